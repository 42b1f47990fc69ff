//! Finds WooCommerce's columns, whose headings are in the shop's language.
//!
//! Known headings come first. The rest follow from what never changes: the order of the columns,
//! and their values, which stay English.

use std::collections::HashMap;

use model::import::{Cause, Column, Note, Options};
use model::number::{Decimal, Number};

use crate::heading::{bare, matching};
use crate::row::Row;
use crate::table::Table;
use crate::time::Written;

const ROWS_LOOKED_AT: usize = 500;
const TYPES: &str = "simple variable variation grouped external virtual downloadable";
const KNOWN: u32 = 1000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Field {
    Id,
    Type,
    Visibility,
    Summary,
    SaleStarts,
    SaleEnds,
    InStock,
    Categories,
    Parent,
    /// One that the merchant can map.
    Own(Column),
    Needless,
}

/// What a column's cells look like.
#[derive(Clone, Copy)]
enum Shape {
    Text,
    /// Text, in every row.
    Name,
    /// A number, in some row.
    Price,
    /// A number, one of these words, or blank.
    NumberOr(&'static str),
    /// One of these, in some row.
    Words(&'static str),
    Date,
    /// With a unit in its heading.
    Measure,
    Address,
    /// Filled in for variations only.
    Parent,
}

const FLAG: Shape = Shape::Words("0 1 backorder notify");
const NUMBER: Shape = Shape::NumberOr("");

/// In the order of an export. With how strongly each claims a column that fits, and its headings.
const FIELDS: [(Field, Shape, u32, &str); 34] = [
    (Field::Id, NUMBER, 9, "id 代碼"),
    (Field::Type, Shape::Name, 9, ""),
    (Field::Own(Column::Sku), Shape::Text, 5, ""),
    (Field::Needless, Shape::Text, 1, "gtin*"),
    (Field::Own(Column::Title), Shape::Name, 40, ""),
    (Field::Own(Column::Status), Shape::Words("-1 0 1 2"), 9, ""),
    (Field::Needless, FLAG, 1, "isfeatured"),
    (
        Field::Visibility,
        Shape::Words("visible catalog search hidden"),
        40,
        "visibilityincatalog visibilityincatalogue",
    ),
    (
        Field::Summary,
        Shape::Text,
        2,
        "shortdescription kurzbeschreibung descriptioncourte descripcióncorta brevedescrizione \
        kortebeschrijving descriçãocurta краткоеописание короткоеописание 简短描述 簡短內容說明 簡単な説明",
    ),
    (Field::Own(Column::Description), Shape::Text, 3, ""),
    (
        Field::SaleStarts,
        Shape::Date,
        6,
        "datesalepricestarts datumandemangebotspreisbeginnt datededébutdepromo \
        díaenqueempiezaelpreciorebajado datadepreçopromocionalcomeçaem датаначала* 促销开始日期 折扣價開始日期",
    ),
    (
        Field::SaleEnds,
        Shape::Date,
        7,
        "datesalepriceends datumandemangebotspreisendet datedefindepromo \
        díaenqueterminaelpreciorebajado datadepreçopromocionalterminaem датаокончания* 促销截止日期 折扣價結束日期",
    ),
    (Field::Needless, Shape::Words("taxable shipping none"), 40, "taxstatus"),
    (Field::Needless, Shape::Text, 1, "taxclass"),
    (
        Field::InStock,
        FLAG,
        8,
        "instock vorrätig enstock eninventario existencias opvoorraad emestoque emstock вналичии \
        有货 有庫存 在庫あり",
    ),
    (Field::Own(Column::Stock), Shape::NumberOr("parent"), 8, ""),
    (Field::Needless, NUMBER, 1, "lowstockamount"),
    (Field::Needless, FLAG, 2, "backordersallowed"),
    (Field::Needless, FLAG, 2, "soldindividually"),
    (Field::Needless, Shape::Measure, 20, "weight"),
    (Field::Needless, Shape::Measure, 20, "length"),
    (Field::Needless, Shape::Measure, 20, "width"),
    (Field::Needless, Shape::Measure, 20, "height"),
    (Field::Needless, FLAG, 2, "allowcustomerreviews allowreviews"),
    (Field::Needless, Shape::Text, 1, "purchasenote"),
    (
        Field::Own(Column::SalePrice),
        NUMBER,
        6,
        "saleprice angebotspreis tarifpromo prixdevente preciorebajado prezzoinofferta \
        actieprijs preçopromocional ценараспродажи акционнаяцена 促销价格 特價 セール価格",
    ),
    (Field::Own(Column::Price), Shape::Price, 40, ""),
    (
        Field::Categories,
        Shape::Text,
        4,
        "categories kategorien catégories categorías categorie categorieën categorias \
        категории 分类 分類 カテゴリー",
    ),
    (Field::Own(Column::Tags), Shape::Text, 3, ""),
    (Field::Needless, Shape::Text, 1, "shippingclass"),
    (Field::Own(Column::Picture), Shape::Address, 9, ""),
    (Field::Needless, NUMBER, 1, "downloadlimit"),
    (Field::Needless, NUMBER, 1, "downloadexpirydays"),
    (
        Field::Parent,
        Shape::Parent,
        40,
        "parent übergeordnetesprodukt superior genitore hoofd ascendente родительский 父级 上層 親",
    ),
];

pub struct Layout {
    fields: HashMap<Field, usize>,
    /// The columns of each one's name and values.
    pub attributes: Vec<[Option<usize>; 2]>,
}

impl Layout {
    /// `None` if the table is not WooCommerce's.
    pub fn of(table: &mut Table, options: &Options, notes: &mut Vec<Note>) -> Option<Self> {
        let rows: Vec<_> = table.rows().flatten().take(ROWS_LOOKED_AT).collect();
        let is_type = |index: &usize| {
            let is_known = |row: &&Row| {
                row.get(Some(*index)).split(',').any(|word| is_one_of(TYPES, word.trim()))
            };
            rows.iter().filter(is_known).count() * 2 > rows.len()
        };
        let kind = (0..table.headings.len()).find(is_type)?;
        let known = FIELDS.map(|(field, _, _, names)| match field {
            Field::Type => Some(kind),
            Field::Own(column) if table.column(column).is_some() => table.column(column),
            _ => matching(&table.headings, names).first().copied(),
        });
        let fits = |index, shape| {
            let heading: &String = &table.headings[index];
            let is_listed_apart = heading.contains([':', '：']) || number_in(heading).is_some();
            !known.contains(&Some(index)) && !is_listed_apart && fits(&rows, index, kind, shape)
        };
        let mut placed =
            align(table.headings.len(), |field, index| match (known[field], FIELDS[field]) {
                (Some(own), _) => (own == index).then_some(KNOWN),
                (None, (_, shape, claim, _)) => fits(index, shape).then_some(claim),
            });
        drop(rows);

        let place_of =
            |field| FIELDS.iter().position(|(own, ..)| *own == field).unwrap_or_default();
        let column_of =
            |placed: &[Option<usize>], field| known[place_of(field)].or(placed[place_of(field)]);
        // A blank column could be any, so these two count only beside their neighbours.
        for (column, neighbour) in
            [(Column::Stock, Field::InStock), (Column::SalePrice, Field::Own(Column::Price))]
        {
            let beside = column_of(&placed, neighbour);
            placed[place_of(Field::Own(column))]
                .take_if(|index| beside.is_none_or(|beside| beside.abs_diff(*index) != 1));
        }
        // In English every heading is known, so the others are a plugin's.
        let may_guess = !table.has("regularprice");
        let mut fields = HashMap::new();
        for (((field, ..), known), placed) in FIELDS.into_iter().zip(known).zip(placed) {
            let is_mapped = |column| options.map.iter().any(|(mapped, _)| *mapped == column);
            match (field, known.or(placed.filter(|_| may_guess))) {
                (Field::Own(column), Some(index)) if !is_mapped(column) => {
                    table.assign(column, Some(index));
                    let decides_much =
                        matches!(column, Column::Price | Column::SalePrice | Column::Stock);
                    notes.extend(
                        (known.is_none() && decides_much)
                            .then(|| Note::ReadByPlace(table.headings[index].clone(), column)),
                    );
                }
                (Field::Own(_), _) | (_, None) => {}
                (Field::Needless, Some(index)) => _ = table.columns.needless.insert(index),
                (field, Some(index)) => _ = fields.insert(field, table.reading(index)),
            }
        }
        [Column::Option, Column::Option2, Column::Option3]
            .into_iter()
            .for_each(|column| table.assign(column, None));
        Some(Self { fields, attributes: attributes(table) })
    }

    pub fn column(&self, field: Field) -> Option<usize> {
        self.fields.get(&field).copied()
    }

    /// A type is a list, such as `simple, downloadable`.
    pub fn is(&self, row: &Row, word: &str) -> bool {
        row.get(self.column(Field::Type))
            .split(',')
            .any(|part| part.trim().eq_ignore_ascii_case(word))
    }
}

fn is_one_of(words: &str, text: &str) -> bool {
    words.split(' ').any(|word| word.eq_ignore_ascii_case(text))
}

fn fits(rows: &[Row], index: usize, kind: usize, shape: Shape) -> bool {
    let cells: Vec<_> =
        rows.iter().map(|row| row.code(Some(index))).filter(|cell| !cell.is_empty()).collect();
    let is_number = |cell: &&str| Number::parse(cell, Some(Decimal::Point)).is_ok();
    let is_variation = |row: &Row| row.get(Some(kind)).contains("variation");
    match shape {
        Shape::Text => true,
        Shape::Name => cells.len() * 2 > rows.len() && !cells.iter().all(is_number),
        Shape::Price => !cells.is_empty() && cells.iter().all(is_number),
        Shape::NumberOr(word) => cells.iter().all(|cell| is_number(cell) || *cell == word),
        Shape::Words(words) => !cells.is_empty() && cells.iter().all(|cell| is_one_of(words, cell)),
        Shape::Date => cells
            .iter()
            .all(|cell| cell.len() >= 8 && Written::parse(cell, None) != Err(Cause::NotADate)),
        Shape::Measure => {
            rows[0].table.headings[index].ends_with([')', '）']) && cells.iter().all(is_number)
        }
        Shape::Address => !cells.is_empty() && cells.iter().all(|cell| cell.starts_with("http")),
        Shape::Parent => {
            !cells.is_empty()
                && rows.iter().all(|row| is_variation(row) != row.get(Some(index)).is_empty())
        }
    }
}

/// Gives each field a column or none, in the same order, so that the scores add up to the most.
fn align(columns: usize, score: impl Fn(usize, usize) -> Option<u32>) -> Vec<Option<usize>> {
    // The best for the fields from one on, with the columns from one on.
    let mut best = vec![vec![0; columns + 1]; FIELDS.len() + 1];
    let mut is_taken = vec![vec![false; columns]; FIELDS.len()];
    for (field, index) in (0..FIELDS.len())
        .rev()
        .flat_map(|field| (0..columns).rev().map(move |index| (field, index)))
    {
        let taking = score(field, index).map(|score| score + best[field + 1][index + 1]);
        let passing = best[field + 1][index].max(best[field][index + 1]);
        is_taken[field][index] = taking >= Some(passing);
        best[field][index] = passing.max(taking.unwrap_or(0));
    }
    let (mut placed, mut field, mut index) = (vec![None; FIELDS.len()], 0, 0);
    while field < FIELDS.len() && index < columns {
        if is_taken[field][index] {
            placed[field] = Some(index);
            (field, index) = (field + 1, index + 1);
        } else if best[field + 1][index] >= best[field][index + 1] {
            field += 1;
        } else {
            index += 1;
        }
    }
    placed
}

fn number_in(heading: &str) -> Option<u32> {
    bare(heading).matches(|c: char| c.is_ascii_digit()).collect::<String>().parse().ok()
}

/// Each is a run of headings with one number: its name, its values, and some flags. A download's run has its URL.
fn attributes(table: &mut Table) -> Vec<[Option<usize>; 2]> {
    let numbered = |heading: &String| number_in(heading).filter(|_| !heading.contains([':', '：']));
    let all: Vec<_> = table.headings.iter().map(numbered).enumerate().collect();
    let mut found = Vec::new();
    for run in all.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1.is_some()) {
        let says = |words: &str, index: usize| {
            words.split(' ').any(|word| bare(&table.headings[index]).contains(word))
        };
        let indexes = run.iter().map(|(index, _)| *index);
        let mut own = indexes.clone().filter(|index| {
            !says("url download télécharg descarga загруз 下载 下載 ダウンロード", *index)
        });
        match (own.next(), own.next()) {
            (Some(values), _) if says("value", values) => {
                found.push([None, Some(table.reading(values))])
            }
            (Some(name), Some(values))
                if values == name + 1 && !(run.len() == 3 && says("url", run[2].0)) =>
            {
                found.push([name, values].map(|index| Some(table.reading(index))));
            }
            _ => {}
        }
        table.columns.needless.extend(indexes);
    }
    found
}
