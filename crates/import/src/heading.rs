//! What files call their columns.

use model::form::half_width;
use model::import::{Column, Kind};

/// Only a heading's letters and digits count, in lower case.
pub fn bare(heading: &str) -> String {
    half_width(heading).to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

/// The same without a unit or remark at its end, as in `Price (EUR)`.
pub fn bare_stem(heading: &str) -> String {
    bare(heading.split(['(', '（', '[']).next().unwrap_or_default())
}

/// Bare headings between spaces, the likeliest first.
pub fn names(kind: Kind, column: Column) -> &'static str {
    match (kind, column) {
        (Kind::Catalog, Column::Title) => {
            "title name productname producttitle product itemname item titel titre nom nombre título titulo 标题 商品名称 产品名称 名称 品名"
        }
        (Kind::Catalog, Column::Price) => {
            "variantprice regularprice price sellingprice retailprice unitprice regulärerpreis preis tarifrégulier prix precionormal precio 常规售价 售价 价格 单价"
        }
        (_, Column::Handle) => "handle urlhandle slug",
        (_, Column::TitleZh) => "titlezh 中文名称",
        (_, Column::Description) => {
            "bodyhtml description body beschreibung descripción 描述 商品描述"
        }
        (_, Column::DescriptionZh) => "descriptionzh",
        (_, Column::Tags) => "tags schlagwörter étiquettes etiquetas 标签",
        (_, Column::Status) => {
            "status published publishedononlinestore veröffentlicht publié publicado 状态 已发布"
        }
        (_, Column::Picture) => {
            "imagesrc productimageurl pictures picture images image imageurl photo bilder imágenes 图片"
        }
        (_, Column::Option) => "option1value option variant size größe taille talla 规格 尺码",
        (_, Column::Option2) => "option2value option2 color colour farbe couleur 颜色",
        (_, Column::Option3) => "option3value option3",
        (_, Column::OptionZh) => "optionzh",
        (_, Column::Sku) => {
            "variantsku sku code productcode itemcode stockcode artikelnummer ugs 货号 商品编码"
        }
        (_, Column::Stock) => {
            "variantinventoryqty inventoryquantity stock stockquantity inventory quantity qty lagerbestand bestand inventario 库存 数量"
        }
        (_, Column::Order) => {
            "order ordernumber orderno orderid ordername invoiceno invoice invoicenumber receipt bestellnummer 订单号 订单编号 订单 name"
        }
        (_, Column::Code) => {
            "lineitemsku code sku stockcode productcode itemcode handle artikelnummer 货号 商品编码"
        }
        (_, Column::Quantity) => "lineitemquantity quantity qty units menge quantité cantidad 数量",
        (_, Column::Time) => {
            "createdat time invoicedate orderdate datetime timestamp date datum fecha 下单时间 时间 日期"
        }
        (Kind::Sales, Column::Price) => "lineitemprice unitprice price preis prix precio 单价 价格",
        (Kind::Sales, Column::Title) => {
            "lineitemname title productname product item description 商品名称"
        }
    }
}
