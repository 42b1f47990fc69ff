//! Products, their variants, and the merchant's edits to them.

use serde::{Deserialize, Serialize};

use crate::board::Rank;
use crate::form::{Form, choice, flag, number, paragraph, single_line};
use crate::id::{Handle, OperationId, VariantId};
use crate::money::Money;
use crate::refusal::{FieldError, Refusal};
use crate::tax::TaxClass;

pub const PAGE_SIZE: usize = 24;
pub const MAX_VARIANTS: usize = 2048;
pub const MAX_STOCK: i64 = 1_000_000_000;
pub const MAX_PICTURES: usize = 20;
pub const MAX_PICTURE_BYTES: usize = 25_000_000;
pub const MAX_TITLE_CHARS: usize = 255;
pub const MAX_DESCRIPTION_CHARS: usize = 50_000;
pub const MAX_ALT_CHARS: usize = 512;
/// Between the parts of an option, as in `Red / S`.
pub const OPTION_SEPARATOR: &str = " / ";
const MAX_TAGS: usize = 250;
/// The fields that a product's form has once for each variant.
pub const VARIANT_FIELDS: &[&str] = &[
    "variant",
    "option",
    "option_zh",
    "sku",
    "price",
    "stock",
    "remove",
    "position",
    "variant_picture",
    "counted",
];

/// Shoppers see only what is published, or unlisted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Published,
    /// It can be bought at its address, and is in no list or search.
    Unlisted,
    Draft,
    Archived,
}

impl Status {
    pub fn is_for_sale(self) -> bool {
        matches!(self, Self::Published | Self::Unlisted)
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Published => "published",
            Self::Unlisted => "unlisted",
            Self::Draft => "draft",
            Self::Archived => "archived",
        }
    }
}

/// Enough to name and picture a product, or one variant of it. Absent text is empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub handle: Handle,
    pub title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title_zh: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub option: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub option_zh: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub picture: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Product {
    pub handle: Handle,
    pub title: String,
    pub title_zh: String,
    /// Markdown, with no HTML in it but safe formatting.
    pub description: String,
    pub description_zh: String,
    /// The first of `pictures`.
    pub picture: String,
    pub pictures: Vec<String>,
    /// The text of each picture, for those who cannot see it. Empty if none has any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub alts: Vec<String>,
    /// What the parts of its variants' options are, such as `Colour / Size`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub option_names: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub option_names_zh: String,
    pub status: Status,
    pub tags: Vec<String>,
    #[serde(default)]
    pub tax: TaxClass,
    pub variants: Vec<Variant>,
    /// Today's places on the boards.
    pub sales_rank: Option<Rank>,
    pub views_rank: Option<Rank>,
}

impl Product {
    /// As [`alts`] reads them.
    pub fn alts_by_address(&self) -> String {
        let alts = self.pictures.iter().zip(&self.alts).filter(|(_, text)| !text.is_empty());
        alts.map(|(picture, text)| format!("{picture}\t{text}\n")).collect()
    }

    pub fn label(&self) -> Label {
        Label {
            handle: self.handle.clone(),
            title: self.title.clone(),
            title_zh: self.title_zh.clone(),
            option: String::new(),
            option_zh: String::new(),
            picture: self.picture.clone(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Variant {
    pub id: VariantId,
    /// Such as a size. Empty for a product without options.
    pub option: String,
    pub option_zh: String,
    pub sku: String,
    pub price: Money,
    /// [`MAX_STOCK`] if it is not counted.
    pub available: i64,
    /// Whether it is made to order, and so can always be bought.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub is_uncounted: bool,
    /// Units that are still on the shelf, but set aside for a sale or held.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub reserved: i64,
    /// Empty if it has none of its own.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub picture: String,
}

/// What changes on a product's page while it is open.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    /// None, once the product is no longer published.
    pub variants: Vec<Variant>,
    pub sales_rank: Option<Rank>,
    pub views_rank: Option<Rank>,
}

impl From<Product> for Offer {
    fn from(Product { variants, sales_rank, views_rank, .. }: Product) -> Self {
        Self { variants, sales_rank, views_rank }
    }
}

/// A product as lists show it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub handle: Handle,
    pub label: Label,
    pub status: Status,
    pub lowest_price: Money,
    pub highest_price: Money,
    pub available: i64,
    /// If none is available: a sale in which some can be claimed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sale: Option<crate::id::SaleId>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Listing {
    pub total: usize,
    pub page: usize,
    pub items: Vec<Card>,
}

/// Creates a product or changes it. `None` keeps what is stored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ProductEdit {
    pub handle: Handle,
    pub title: String,
    pub title_zh: Option<String>,
    pub description: Option<String>,
    pub description_zh: Option<String>,
    pub pictures: Option<Vec<String>>,
    /// Pictures' addresses, each with its text.
    pub alts: Option<Vec<(String, String)>>,
    pub option_names: Option<String>,
    pub option_names_zh: Option<String>,
    pub status: Option<Status>,
    pub tags: Option<Vec<String>>,
    pub tax: Option<TaxClass>,
    /// Never empty. One variant without an option stands for all that the product has.
    pub variants: Vec<VariantEdit>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct VariantEdit {
    /// Without it, the variant is known by its option.
    pub id: Option<VariantId>,
    pub option: String,
    pub option_zh: Option<String>,
    pub sku: Option<String>,
    pub picture: Option<String>,
    pub price: Money,
    /// Counts only when the variant is new, so that an edit never restores units sold meanwhile.
    pub stock: i64,
    /// Whether its stock is counted from now on. Where counting begins, it begins at `stock`.
    pub counted: Option<bool>,
    /// Makes `stock` count for a variant that is not new, with its reserved units among them. Only
    /// an import can ask for this.
    pub resets_stock: bool,
    /// Makes `stock` count for a variant that was removed, and now comes back.
    pub has_stock: bool,
    /// In an import, the variants with the same number here have shares of one figure as their `stock`.
    #[serde(skip)]
    pub pool: Option<usize>,
    /// Its place among the product's variants, from 1. Without one it stays where it is.
    pub position: Option<i64>,
    /// Takes it off the product. Its books stay, and it comes back if its option is added again.
    pub remove: bool,
}

/// Divides units as evenly as they go.
pub fn share_out(units: i64, variants: Vec<&mut VariantEdit>) {
    let count = variants.len() as i64;
    for (nth, variant) in (0..).zip(variants) {
        variant.stock = units / count + i64::from(nth < units % count);
    }
}

impl ProductEdit {
    /// Changes nothing but the title, and has no variants yet.
    pub fn new(handle: Handle, title: String) -> Self {
        Self {
            handle,
            title,
            title_zh: None,
            description: None,
            description_zh: None,
            pictures: None,
            alts: None,
            option_names: None,
            option_names_zh: None,
            status: None,
            tags: None,
            tax: None,
            variants: Vec::new(),
        }
    }

    pub fn parse(form: &Form) -> Result<Self, Refusal> {
        Ok(Self {
            handle: form.required("handle", Handle::parse)?,
            title: form.required("title", single_line(MAX_TITLE_CHARS))?,
            title_zh: form.sent("title_zh", single_line(MAX_TITLE_CHARS))?,
            description: form.sent("description", paragraph(MAX_DESCRIPTION_CHARS))?,
            description_zh: form.sent("description_zh", paragraph(MAX_DESCRIPTION_CHARS))?,
            pictures: form.sent("pictures", pictures)?.or(form.sent("picture", pictures)?),
            alts: form.sent("alts", alts)?,
            option_names: form.sent("option_names", single_line(MAX_TITLE_CHARS))?,
            option_names_zh: form.sent("option_names_zh", single_line(MAX_TITLE_CHARS))?,
            status: form.optional("status", choice)?,
            tags: form.sent("tags", tags)?,
            tax: form.optional("tax", choice)?,
            variants: variant_edits(form)?,
        })
    }
}

fn variant_edits(form: &Form) -> Result<Vec<VariantEdit>, Refusal> {
    let first_price = form.required("price", form.price())?;
    let suffixes = form.suffixes(VARIANT_FIELDS, MAX_VARIANTS)?;
    let mut variants: Vec<VariantEdit> = Vec::new();
    for suffix in &suffixes {
        let field = |name| format!("{name}{suffix}");
        let option = match suffixes.len() {
            1 => form.optional("option", single_line(255))?.unwrap_or_default(),
            _ => form.required(&field("option"), single_line(255))?,
        };
        if variants.iter().any(|earlier| earlier.option == option) {
            return Err(Refusal::invalid(&field("option"), FieldError::Repeated));
        }
        let stock = form.optional(&field("stock"), number(0..=MAX_STOCK))?;
        variants.push(VariantEdit {
            id: form.optional(&field("variant"), VariantId::parse)?,
            option,
            option_zh: form.sent(&field("option_zh"), single_line(255))?,
            sku: form.sent(&field("sku"), single_line(255))?,
            picture: form.sent(&field("variant_picture"), picture)?,
            counted: form.optional(&field("counted"), flag)?,
            resets_stock: false,
            remove: form.optional(&field("remove"), flag)?.unwrap_or(false),
            price: form.optional(&field("price"), form.price())?.unwrap_or(first_price),
            stock: stock.unwrap_or(0),
            has_stock: stock.is_some(),
            pool: None,
            position: form.optional(&field("position"), number(1..=MAX_VARIANTS as i64))?,
        });
    }
    Ok(variants)
}

/// A web address, or a path on the shop itself.
pub fn picture(text: &str) -> Result<String, FieldError> {
    let address = single_line(2000)(text)?;
    let known = ["https://", "http://", "/"].iter().any(|start| address.starts_with(start));
    if known || address.is_empty() { Ok(address) } else { Err(FieldError::Malformed) }
}

/// One address on each line.
pub fn pictures(text: &str) -> Result<Vec<String>, FieldError> {
    let addresses = text.lines().filter(|line| !line.trim().is_empty()).map(picture);
    let addresses = addresses.collect::<Result<Vec<_>, _>>()?;
    if addresses.len() > MAX_PICTURES {
        Err(FieldError::TooMany(MAX_PICTURES as i64))
    } else {
        Ok(addresses)
    }
}

/// On each line a picture's address, a tab, and its text.
pub fn alts(text: &str) -> Result<Vec<(String, String)>, FieldError> {
    let pair = |line: &str| {
        let (address, text) = line.split_once('\t').unwrap_or((line, ""));
        Ok((picture(address)?, single_line(MAX_ALT_CHARS)(text)?))
    };
    text.lines().map(pair).collect()
}

/// Tags between commas, in lower case and without repeats.
pub fn tags(text: &str) -> Result<Vec<String>, FieldError> {
    let mut tags = Vec::new();
    for typed in text.split([',', '，', '、']) {
        let tag = single_line(255)(typed)?.to_lowercase();
        if !tag.is_empty() && !tags.contains(&tag) {
            tags.push(tag);
        }
        if tags.len() > MAX_TAGS {
            return Err(FieldError::TooMany(MAX_TAGS as i64));
        }
    }
    Ok(tags)
}

/// Units arriving or written off.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Adjustment {
    pub variant: VariantId,
    pub change: i64,
    pub reason: String,
    pub op: Option<OperationId>,
}

impl Adjustment {
    pub fn parse(form: &Form) -> Result<Self, Refusal> {
        Ok(Self {
            variant: form.required("variant", VariantId::parse)?,
            change: form.required("change", number(-MAX_STOCK..=MAX_STOCK))?,
            reason: form.required("reason", single_line(200))?,
            op: form.optional("op", OperationId::parse)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shirt() -> Form {
        Form::from_iter([("handle", "shirt"), ("title", "Shirt"), ("price", "900")])
    }

    #[test]
    fn further_variants_share_the_first_price_unless_given_their_own() {
        let form = shirt().with("option", "S").with("option_2", "M");
        let form = form.with("option_3", "L").with("price_3", 950);
        let prices: Vec<_> =
            ProductEdit::parse(&form).unwrap().variants.iter().map(|v| v.price).collect();
        assert_eq!(prices, [900, 900, 950]);
    }

    #[test]
    fn several_variants_need_distinct_options() {
        let unnamed = ProductEdit::parse(&shirt().with("option_2", "M"));
        assert_eq!(unnamed, Err(Refusal::invalid("option", FieldError::Missing)));
        let twice = ProductEdit::parse(&shirt().with("option", "M").with("option_2", "M"));
        assert_eq!(twice, Err(Refusal::invalid("option_2", FieldError::Repeated)));
    }

    #[test]
    fn tags_are_tidied() {
        assert_eq!(tags(" Tea ,tea,, green  tea，礼物").unwrap(), ["tea", "green tea", "礼物"]);
    }

    #[test]
    fn a_picture_cannot_be_a_script() {
        assert_eq!(picture("javascript:alert(1)"), Err(FieldError::Malformed));
    }
}
