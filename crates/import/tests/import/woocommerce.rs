use model::catalog::Status;
use model::import::{Column, Note, Options};

use crate::catalog::{read, variants};
use crate::{problems, products};

/// Every column of an export, with those that nothing is read from filled in too.
const ROWS: &str = r#"
1,simple,MUG,400638,Mug,1,0,visible,Short,Long,2020-11-28 0:00:00,2020-12-01 23:59:59,taxable,,1,4,2,0,0,0.4,9,9,11,1,,9,15,Home,,,https://a.example/m.jpg,,,,,,,,,0,,,,
2,simple,CAP,,Cap,1,1,hidden,,,,,taxable,,1,,,0,1,0.1,,,,1,,18,20,Wear,,,,,,,,,,,,0,,,,
3,variable,TEE,,Tee,2,0,visible,,,,,taxable,,1,,,0,0,,,,,1,,,,Wear,,,,,,,,,,,,0,Size,"S, M",1,1
4,variation,T-S,,Tee - S,1,0,visible,,,,,taxable,parent,1,3,,0,0,,,,,0,,,25,,,,,,,TEE,,,,,,1,Size,S,,1
5,variation,T-M,,Tee - M,1,0,visible,,,,,taxable,parent,0,,,0,0,,,,,0,,,27,,,,,,,id:3,,,,,,2,Size,M,,1"#;

#[test]
fn a_whole_export_is_read_in_a_language_of_which_no_heading_is_known() {
    let heading = |place: u8| match (
        place,
        format!("ქ{}", char::from_u32(0x10d0 + u32::from(place % 30)).unwrap()),
    ) {
        (19..=22, word) => format!("{word} (cm)"),
        (40.., word) => format!("{word} 1"),
        (30.., word) => word + "ა",
        (_, word) => word,
    };
    let (edits, report) =
        products(Vec::from_iter((0..44).map(heading)).join(",") + ROWS, &Options::default());
    assert_eq!(problems(&report), [""; 0]);
    assert_eq!(
        variants(&edits),
        [r#"mug "" 1500 4"#, r#"cap "" 1800 any"#, r#"tee "S" 2500 3"#, r#"tee "M" 2700 0"#]
    );
    assert_eq!(
        Vec::from_iter(edits.iter().flat_map(|edit| edit.status)),
        [Status::Published, Status::Unlisted, Status::Draft]
    );
    assert_eq!(
        (edits[0].description.as_deref(), edits[0].variants[0].sku.as_deref()),
        (Some("Long"), Some("MUG"))
    );
    assert!(report.notes.contains(&Note::ReadByPlace(heading(26), Column::Price)));
}

#[test]
fn some_columns_of_an_export_are_read_in_each_language() {
    let rows = "
1.0,simple,MUG,Mug,1.0,2020-11-28,2020-12-01,1.0,4,9,15,,,
3.0,variable,,Tee,1.0,,,1.0,,,,,Size,\"S, M\"
4.0,variation,T-S,Tee - S,1.0,,,0.0,,20,25,id:3,Size,S";
    for headings in [
        "ID,Typ,Artikelnummer,Name,Veröffentlicht,Beginn,Ende,Vorrätig?,Lager,Angebotspreis,Regulärer Preis,Eltern,Attribut 1 Name,Attribut 1 Wert(e)",
        "ID,Type,UGS,Nom,Publié,Date de début de promo,Date de fin de promo,En stock ?,Stock,Tarif promo,Tarif régulier,Parent,Nom de l’attribut 1,Valeur(s) de l’attribut 1",
        "ID,Tipo,SKU,Nombre,Publicado,Empieza,Termina,¿Existencias?,Inventario,Precio rebajado,Precio normal,Superior,Nombre del atributo 1,Valor(es) del atributo 1",
        "ID,Tipo,SKU,Nome,Pubblicato,Inizio offerta,Fine offerta,In stock?,Magazzino,Prezzo in offerta,Prezzo di listino,Genitore,Nome dell'attributo 1,Valore dell'attributo 1",
        "ID,Type,SKU,Naam,Gepubliceerd,Startdatum,Einddatum,Op voorraad?,Voorraad,Actieprijs,Reguliere prijs,Hoofd,Naam eigenschap 1,Waarde(n) eigenschap 1",
        "ID,Tipo,SKU,Nome,Publicado,Começa em,Termina em,Em estoque?,Estoque,Preço promocional,Preço,Ascendente,Nome do atributo 1,Valores do atributo 1",
        "ID,Тип,Артикул,Имя,Опубликован,Дата начала скидки,Дата окончания скидки,В наличии?,Запасы,Цена распродажи,Базовая цена,Родительский,Имя атрибута 1,Значение(-я) аттрибута(-ов) 1",
        "ID,タイプ,SKU,名前,公開済み,セール開始日,セール終了日,在庫有無,在庫,セール価格,標準価格,親,属性 1 の名前,属性 1 の値",
        "ID,类型,SKU,名称,已发布,促销开始日期,促销截止日期,有货？,库存,促销价格,常规售价,父级,属性 1 名称,属性 1 值",
        "代碼,類型,貨號,名稱,已發佈,折扣價開始日期,折扣價結束日期,有庫存？,庫存,特價,原價,上層,屬性 1 名稱,屬性 1 值",
    ] {
        assert_eq!(
            read(&format!("{headings}{rows}")),
            [r#"mug "" 1500 4"#, r#"tee "S" 2000 0"#],
            "{headings}"
        );
    }
}

#[test]
fn any_size_keeps_the_choice_and_shared_stock_is_never_multiplied() {
    let file = "Type,SKU,Name,In stock?,Stock,Regular price,Parent,Attribute 1 name,Attribute 1 value(s),Attribute 2 name,Attribute 2 value(s)
variable,P,Polo,1,3,,,Colour,\"Red, Blue\",Size,\"S, M, L\"
variation,,,1,5,20,P,Colour,Red,Size,
variation,,,1,1,22,P,Size,L,Colour,Red
variation,,,1,parent,20,P,Colour,Blue,Size,S
variation,,,1,,20,P,Colour,Blue,Size,M";
    let expected = [
        "Red / L\" 2200 1",
        "Blue / S\" 2000 2",
        "Blue / M\" 2000 1",
        "Red / S\" 2000 3",
        "Red / M\" 2000 2",
    ];
    assert_eq!(read(file), expected.map(|rest| format!("polo \"{rest}")));
    assert_eq!(products(file, &Options::default()).1.notes, [Note::SharedStock(4)]);
    assert_eq!(read("Type,Name,In stock?,Regular price\nsimple,Jam,1,4"), [r#"jam "" 400 0"#]);
}
