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

/// Bare headings between spaces, the likeliest first. One that ends in `*` is how a heading starts.
pub fn names(kind: Kind, column: Column) -> &'static str {
    match (kind, column) {
        (Kind::Catalog, Column::Title) => {
            "title name productname producttitle product itemname item titel titre nom nombre título titulo \
             nome titolo naam имя название наименование 标题 商品名称 产品名称 名称 品名 標題 商品名稱 產品名稱 名稱 名前 商品名"
        }
        (Kind::Catalog, Column::Price) => {
            "variantprice regularprice price sellingprice retailprice unitprice regulärerpreis normalpreis preis \
             tarifrégulier prixdebase prix precionormal precio prezzodilistino prezzo reguliereprijs normaleprijs prijs \
             preçonormal preço базоваяцена обычнаяцена цена 常规售价 常规价格 售价 价格 单价 售價 價格 單價 原價 \
             標準価格 通常価格 価格"
        }
        (Kind::Catalog, Column::Status) => {
            "status published publishedononlinestore veröffentlicht publié publicado pubblicato gepubliceerd \
             опубликован опубликовано статус 状态 已发布 狀態 已發佈 已發布 公開済み 公開"
        }
        (_, Column::Handle) => "handle urlhandle slug",
        (_, Column::TitleZh) => "titlezh 中文名称",
        (_, Column::Description) => {
            "bodyhtml description body beschreibung descripción descrizione beschrijving descrição описание 描述 商品描述 説明"
        }
        (_, Column::DescriptionZh) => "descriptionzh",
        (_, Column::Tags) => {
            "tags schlagwörter schlagworte étiquettes etiquetas tag метки 标签 標籤 タグ"
        }
        (_, Column::Picture) => {
            "imagesrc productimageurl pictures picture images image imageurl image1 photo bilder imágenes immagini \
             immagine afbeeldingen imagens изображения 图片 圖片 画像"
        }
        (_, Column::Option) => {
            "option1value option variant variationname size größe taille talla taglia maat tamanho размер 规格 尺码 \
             規格 樣式 款式 尺碼 サイズ"
        }
        (_, Column::Option2) => {
            "option2value option2 color colour farbe couleur colore kleur cor цвет 颜色 顏色 カラー"
        }
        (_, Column::Option3) => "option3value option3",
        (_, Column::OptionZh) => "optionzh",
        (_, Column::Sku) => {
            "variantsku sku code productcode itemcode stockcode artikelnummer ugs cod ref артикул 货号 商品编码 貨號 品號 商品コード"
        }
        (_, Column::Stock) => {
            "variantinventoryqty inventoryquantity stock stockquantity inventory currentquantity* quantity qty \
             lagerbestand bestand lager inventario magazzino giacenza voorraad estoque запасы остаток 库存 数量 庫存 數量 在庫 在庫数"
        }
        (_, Column::SalePrice) => "",
        // Only the shop's own export has these, and it is read by their exact names.
        (_, Column::Tax | Column::OptionNames | Column::Alts) => "",
        (_, Column::Counted) => "counted trackinventory trackquantity trackstock",
        (_, Column::Order) => {
            "order ordernumber orderno orderid ordername invoiceno invoice invoicenumber receipt transactionid bestellnummer 订单号 订单编号 订单 name"
        }
        (_, Column::Code) => {
            "lineitemsku code sku stockcode productcode itemcode handle artikelnummer 货号 商品编码"
        }
        (_, Column::Quantity) => "lineitemquantity quantity qty units menge quantité cantidad 数量",
        (_, Column::Time) => {
            "createdat invoicedate orderdate datetime timestamp date datum fecha time 下单时间 日期 时间"
        }
        (Kind::Sales, Column::Price) => {
            "lineitemprice unitprice price itemcost preis prix precio 单价 价格 grosssales"
        }
        (Kind::Sales, Column::Title) => {
            "lineitemname title productname product itemname item description 商品名称"
        }
        (Kind::Sales, Column::Status) => {
            "financialstatus orderstatus status state paymentstatus bestellstatus statutdelacommande étatdelacommande \
             estadodelpedido statoordine statusdopedido статусзаказа statut état estado stato situação статус 订单状态 状态 訂單狀態 \
             狀態 注文ステータス ステータス 状態"
        }
        (_, Column::Discount) => {
            "lineitemdiscount linediscount itemdiscount discount discounts rabatt remise descuento 折扣 优惠"
        }
        (_, Column::OrderDiscount) => {
            "discountamount orderdiscount cartdiscountamount cartdiscount totaldiscount"
        }
        (_, Column::Refund) => {
            "refundedamount orderrefundamount refundamount amountrefunded refunded refund 退款金额"
        }
        (_, Column::Currency) => "currency currencycode ordercurrency währung devise moneda 币种",
    }
}

/// What a heading that nothing is read from looks like, if leaving it out may give a wrong result.
pub fn resembles(kind: Kind, heading: &str) -> Option<Column> {
    const HARMLESS: &str = "compare cost lowstock alert policy tax google grams weight barcode shipping billing \
        fulfillment linkedto metafields measure international discountcode";
    const STOCK: &str = "stock qty quantit inventory onhand available lager bestand menge anzahl voorraad aantal \
        cantidad existencias inventario estoque giacenza magazzino остат запас колич 库存 庫存 在庫 数量 數量";
    const PRICE: &str = "price preis prix tarif precio prezzo prijs preço цена 价 價 価格";
    const OPTION: &str = "variant variation option attribut size colour color größe farbe taille couleur talla taglia \
        kleur размер цвет 规格 規格 尺码 尺寸 颜色 顏色 サイズ";
    const STATUS: &str = "status publish active visib hidden archiv draft cancel statut état estado stato situação \
        статус 状态 狀態 上架 ステータス 状態 상태";
    let looks: &[_] = match kind {
        Kind::Catalog => &[
            (Column::Stock, STOCK),
            (Column::Price, PRICE),
            (Column::Status, STATUS),
            (Column::Option, OPTION),
        ],
        Kind::Sales => &[
            (Column::Status, STATUS),
            (
                Column::Discount,
                "discount coupon rabatt remise descuento sconto korting réduction desconto скидк 折扣 优惠 優惠 折價 割引 値引",
            ),
            (
                Column::Refund,
                "refund erstatt rembours reembols rimbors terugbeta возврат 退款 返金",
            ),
        ],
    };
    let has_any = |words: &str| words.split_whitespace().any(|word| bare(heading).contains(word));
    looks.iter().find(|(_, words)| has_any(words) && !has_any(HARMLESS)).map(|(column, _)| *column)
}

/// Where one of these is read as the price, it is that of the whole line.
pub const LINE_TOTALS: &str =
    "grosssales netsales linetotal lineitemtotal itemtotal totalprice 小计 小計";
/// And one of these is after every discount.
pub const NET_PRICES: &str = "netsales itemcost";

/// The headings that go by the first of `names` that any does.
pub fn matching(headings: &[String], names: &str) -> Vec<usize> {
    let spellings = [bare, bare_stem]
        .map(|spell| headings.iter().map(|heading| spell(heading)).collect::<Vec<_>>());
    let searches = names
        .split_whitespace()
        .flat_map(|name| spellings.iter().map(move |spelled| (name, spelled)));
    let is = |name: &str, heading: &str| {
        name.strip_suffix('*').map_or(heading == name, |start| heading.starts_with(start))
    };
    let mut found = searches.map(|(name, spelled)| {
        (0..spelled.len()).filter(|index| is(name, &spelled[*index])).collect()
    });
    found.find(|indexes: &Vec<usize>| !indexes.is_empty()).unwrap_or_default()
}
