//! What a merchant asks of an import, and what they are told about it.

use serde::{Deserialize, Serialize};

use crate::catalog::MAX_STOCK;
use crate::form::{Form, choice, flag, number, single_line};
use crate::number::Decimal;
use crate::refusal::{FieldError, Refusal};

pub const MAX_FILE_BYTES: usize = 100_000_000;
pub const MAX_PRODUCTS: usize = 100_000;
pub const MAX_ROWS: usize = 1_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[default]
    Catalog,
    Sales,
}

macro_rules! columns {
    ($($column:ident = $name:literal,)*) => {
        /// What a column of a file can mean.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Column {$(
            #[serde(rename = $name)]
            $column,
        )*}

        impl Column {
            pub fn name(self) -> &'static str {
                match self {$(
                    Self::$column => $name,
                )*}
            }
        }
    };
}

columns! {
    Handle = "handle", Title = "title", TitleZh = "title_zh", Description = "description",
    DescriptionZh = "description_zh", Tags = "tags", Status = "status", Picture = "picture",
    Option = "option", Option2 = "option2", Option3 = "option3", OptionZh = "option_zh",
    Sku = "sku", Price = "price", Stock = "stock", SalePrice = "sale_price", Counted = "counted",
    Tax = "tax", OptionNames = "option_names", Alts = "alts",
    Order = "order", Code = "code", Quantity = "quantity", Time = "time",
    Discount = "discount", OrderDiscount = "order_discount", Refund = "refund", Currency = "currency",
}

impl Kind {
    /// The columns that can be mapped.
    pub fn columns(self) -> &'static [Column] {
        use Column::*;
        match self {
            Self::Catalog => &[
                Title,
                Price,
                Stock,
                Handle,
                Sku,
                Option,
                Option2,
                Option3,
                Description,
                Tags,
                Picture,
                Status,
                SalePrice,
                Counted,
                TitleZh,
                OptionZh,
                DescriptionZh,
            ],
            Self::Sales => &[
                Order,
                Code,
                Quantity,
                Time,
                Price,
                Title,
                Status,
                Discount,
                OrderDiscount,
                Refund,
                Currency,
            ],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub kind: Kind,
    pub dry_run: bool,
    pub skip_bad_rows: bool,
    pub reset_stock: bool,
    pub create_products: bool,
    /// For a new variant that the file has no figure for.
    pub default_stock: Option<i64>,
    /// Such as `gb18030`. UTF-8 unless given.
    pub encoding: Option<String>,
    pub decimal: Option<Decimal>,
    pub dates: Option<DateOrder>,
    /// Headings chosen by the merchant. An empty one means that the file has no such column.
    pub map: Vec<(Column, String)>,
}

impl Options {
    pub fn parse(form: &Form) -> Result<Self, Refusal> {
        let (kind, mut map): (Kind, _) = (form.required("kind", choice)?, Vec::new());
        for column in kind.columns() {
            let heading = form.sent(&format!("map_{}", column.name()), single_line(1000))?;
            map.extend(heading.map(|heading| (*column, heading)));
        }
        let is_on = |name| form.optional(name, flag).map(Option::unwrap_or_default);
        Ok(Self {
            kind,
            dry_run: is_on("dry_run")?,
            skip_bad_rows: is_on("skip_bad_rows")?,
            reset_stock: is_on("reset_stock")?,
            create_products: is_on("create_products")?,
            default_stock: form.optional("default_stock", number(0..=MAX_STOCK))?,
            encoding: form.optional("encoding", single_line(40))?,
            decimal: form.optional("decimal", choice)?,
            dates: form.optional("dates", choice)?,
            map,
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    /// Whether the import went ahead, or on a dry run would.
    pub ok: bool,
    pub written: bool,
    pub products: usize,
    pub new_products: usize,
    pub changed_products: usize,
    /// The first thousand of those.
    pub changes: Vec<Change>,
    pub variants: usize,
    pub published: usize,
    /// Rows of sales, and how many of them the ledger did not have.
    pub rows: usize,
    pub new_rows: usize,
    /// Rows of an earlier import that this one takes out.
    pub replaced_rows: usize,
    pub bad_rows: usize,
    /// The first thousand.
    pub problems: Vec<ImportError>,
    pub notes: Vec<Note>,
    pub headings: Vec<String>,
    /// Those of them that nothing is read from.
    pub ignored: Vec<String>,
    /// Which heading each column was read from.
    pub columns: Vec<(Column, String)>,
    /// The first few products or sales, as they were understood.
    pub sample: Vec<Sample>,
}

/// What an import does to a product that the shop has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Change {
    pub title: String,
    pub differences: Vec<Difference>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Difference {
    pub column: Column,
    /// The variant's, if it is about one.
    pub option: String,
    /// Both are cut short.
    pub from: String,
    pub to: String,
    /// For stock: how many of the units are set aside or held.
    pub reserved: i64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sample {
    pub title: String,
    /// A variant's option, or a sale's day.
    pub detail: String,
    pub money: i64,
    pub units: i64,
    /// Whether `units` is the stock that the shop has already, which the import leaves alone.
    pub is_kept: bool,
    pub is_uncounted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportError {
    /// 0 for the file as a whole.
    pub line: u64,
    pub column: String,
    pub value: String,
    pub cause: Cause,
}

impl From<Cause> for ImportError {
    fn from(cause: Cause) -> Self {
        Self { line: 0, column: String::new(), value: String::new(), cause }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    // These stop the import.
    TooLarge,
    TooManyRows(usize),
    UnknownEncoding,
    WrongEncoding,
    Unreadable,
    NoRows,
    NoColumn(Column),
    NoSuchHeading,
    /// It was mapped, and is for the other kind of file.
    NotOfThisKind(Column),
    TwoColumns(Column),
    AmbiguousNumber,
    AmbiguousDate,
    UnclosedQuote,

    // These make a row bad.
    #[serde(rename = "flaw")]
    Invalid(FieldError),
    NotADate,
    Shifted,
    /// Holds the line of the row that it repeats.
    Repeats(u64),
    NoProduct,
    NoVariants,
    NeedsOption,
    UnknownCode,
    /// A number that a spreadsheet has rounded.
    Spoilt,
    /// Holds the units that are set aside or held, which are more than the file has.
    Reserved(i64),
    /// A kind of product that the shop cannot sell. It is left out, and stops nothing.
    Unsupported,
}

impl Cause {
    /// Whether skipping rows would not help.
    pub fn is_fatal(&self) -> bool {
        use Cause::*;
        !matches!(
            self,
            Invalid(_)
                | NotADate
                | Shifted
                | Repeats(_)
                | NoProduct
                | NoVariants
                | NeedsOption
                | UnknownCode
                | Spoilt
                | Reserved(_)
                | Unsupported
        )
    }
}

/// Something that was decided for the merchant, with how many rows it touches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Note {
    /// With the stock that each starts with.
    NoStock(usize, i64),
    /// A heading, and what it looks like.
    IgnoredColumn(String, Column),
    /// A heading that is not known, and what its place in a WooCommerce export makes it.
    ReadByPlace(String, Column),
    NegativeStock(usize),
    UncountedStock(usize),
    SharedStock(usize),
    SpoiltSkus(usize),
    DroppedPictures(usize),
    /// How many descriptions had any.
    PicturesInDescriptions(usize),
    OnePriceForVariants(usize),
    PricesInOtherCurrency(String),
    CancelledRows(usize),
    UnknownStatus(String),
    OwnOrders(usize),
    /// As they are shown, since a report knows no currency.
    Discounts(String),
    Refunds(String),
    OtherCurrency(String, usize),
}

/// How far the copying of pictures from other sites has got.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Copying {
    pub is_running: bool,
    pub total: usize,
    pub copied: usize,
    pub failed: usize,
    /// The first hundred, each as its address and why.
    pub failures: Vec<(String, String)>,
}
