//! The command line uses these too, and adds the flag that settles each.

use model::import::{
    Cause, Change, Column, Difference, ImportError, Kind, MAX_FILE_BYTES, Note, Report,
};

crate::words::phrases! {
    add_one_by_hand: "Add a product by hand", "手动添加商品";
    what_it_holds: "What it holds", "文件内容";
    a_catalog: "Products", "商品";
    sales_history: "Past sales", "历史销售记录";
    file: "File", "文件";
    which_files: "An export from Shopify, WooCommerce, Etsy or Square, or any CSV or xlsx table. You see a preview first.", "支持 Shopify、WooCommerce、Etsy、Square 的导出文件，以及任意 CSV 或 xlsx 表格。导入前会先显示预览。";
    encoding: "Encoding", "编码";
    numbers: "Numbers", "数字格式";
    dates: "Dates", "日期格式";
    from_the_file: "As the file shows", "根据文件判断";
    day_first: "Day first", "日在前";
    month_first: "Month first", "月在前";
    default_stock: "Stock where the file has no figure", "文件未提供库存时的数量";
    skip_bad_rows: "Skip bad rows", "跳过有问题的行";
    reset_stock: "Also set the stock of existing products", "同时重设已有商品的库存";
    create_products: "Create products for unknown codes", "为未知货号创建商品";
    working: "Working…", "正在处理…";
    imported: "Imported.", "导入完成。";
    ready_to_import: "Ready to import.", "可以导入。";
    cannot_be_read: "This file cannot be imported yet.", "此文件暂时无法导入。";
    has_bad_rows(count): "Bad rows: {count}. Fix them, or choose to skip them.", "有 {count} 行存在问题。请修正，或选择跳过。";
    first_rows: "The first rows", "前几行";
    see_the_products: "See the products", "查看商品";
    see_the_report: "See the report", "查看报表";
    which_column_is_which: "Which column is which", "列的对应关系";
    second_option: "Second option", "第二规格";
    third_option: "Third option", "第三规格";
    product_code: "Product code", "商品编码";
    time: "Time", "时间";
    catalog_counts(products, new, variants, published): "Products: {products} ({new} new), variants: {variants}, published: {published}.", "商品 {products} 个（新增 {new} 个），规格 {variants} 个，上架 {published} 个。";
    sales_counts(rows, new, products, created): "Rows: {rows} ({new} new), products: {products} ({created} new).", "共 {rows} 行（新增 {new} 行），涉及商品 {products} 个（新建 {created} 个）。";

    at_line(line): "Line {line}", "第 {line} 行";
    in_column(column): ", column “{column}”", "，“{column}”列";
    this_value: "This", "此值";
    too_many_rows(most): "A file can have at most {most} of these. Split it.", "一个文件最多 {most} 条，请拆分后导入。";
    unknown_encoding: "No encoding has this name.", "没有这种编码。";
    wrong_encoding: "The file is not in this encoding. Choose its own, such as gb18030 for Chinese or windows-1252 for Western European.", "文件不是这种编码。请选择正确的编码，例如中文用 gb18030，西欧文字用 windows-1252。";
    unreadable: "This is neither CSV nor xlsx. Save it as one of those.", "文件既不是 CSV 也不是 xlsx，请另存为其中一种。";
    no_rows: "The file has no rows under its headings.", "文件的表头下没有数据。";
    no_column(column): "No column was found for {column}. Say which it is.", "没有找到“{column}”对应的列，请指定。";
    no_such_heading: "The file has no such heading.", "文件中没有这个表头。";
    two_columns(column): "More than one column could be {column}. Say which.", "有多列都可能是“{column}”，请指定。";
    see_setting(label): " See “{label}” on this page.", "见本页的“{label}”。";
    stock_stays(units): "{units}, as it is now", "{units}（保持不变）";
    ambiguous_number: "This could be a fraction or thousands. Say how numbers are written.", "无法确定这是小数还是千位分隔，请指定数字格式。";
    ambiguous_date: "The day and the month could be either way round. Say how dates are written.", "无法确定日和月的顺序，请指定日期格式。";
    unclosed_quote: "A quotation mark is never closed, so the rows after it cannot be told apart.", "有一个引号没有闭合，后面的行无法区分。";
    not_a_date: "This is not a date from 1970 until today.", "这不是 1970 年至今的有效日期。";
    shifted: "This does not belong here, so the row’s cells seem to have slipped.", "此内容不应出现在这里，该行的单元格可能错位了。";
    repeats_line(line): "Nothing tells this variant from that on line {line}. Give each an option.", "无法与第 {line} 行的规格区分，请为每行指定规格。";
    no_product: "The product that this row belongs to is missing or bad.", "此行所属的商品不存在或有问题。";
    no_variants: "This product has no price.", "此商品没有价格。";
    needs_option: "This SKU is one variant of a product that has several. Give the product’s handle, or the variant’s option.", "此货号属于一个多规格商品，请提供该商品的 handle 或此规格的名称。";
    unknown_code: "No product has this SKU or handle. Import the catalog first, or create products for unknown codes.", "没有商品使用此货号。请先导入商品，或为未知货号创建商品。";
    unsupported: "This type of product is unsupported, and is left out.", "不支持这类商品，已略过。";

    negative_stock(count): "Variants with negative stock, which start at 0: {count}.", "{count} 个规格的库存为负，将从 0 开始。";
    no_stock(count, units): "Variants that the file has no stock figure for: {count}. New ones start with {units}.", "{count} 个规格在文件中没有库存数，新建时按 {units} 件计。";
    uncounted_stock(count): "Variants that the file says are not counted, which can always be bought: {count}.", "{count} 个规格在文件中标为不计库存，始终可以购买。";
    shared_stock(count): "Variants that share one stock figure with others, which is divided evenly among them: {count}.", "{count} 个规格共用一个库存数，已在它们之间平均分配。";
    spoilt_skus(count): "SKUs that a spreadsheet has spoilt, as in 6.9E+12, which are left out: {count}. Export the file again, and keep that column as text.", "{count} 个货号已被表格软件改成 6.9E+12 这样的形式，未予导入。请重新导出，并将该列设为文本。";
    spoilt: "A spreadsheet has rounded this number. Export the file again, and keep that column as text.", "此数字已被表格软件舍入。请重新导出，并将该列设为文本。";
    fewer_than_reserved(units): "{units} of its units are set aside for a sale or held, which is more than the file has. End the sale first.", "有 {units} 件已预留给抢购或被保留，多于文件中的数量。请先结束抢购。";
    dropped_pictures(count, most): "Pictures past a product’s first {most}, which are left out: {count}.", "每件商品最多 {most} 张图片，已略过 {count} 张。";
    pictures_in_descriptions(count): "Descriptions with pictures in them, which come without those: {count}.", "{count} 段商品描述中含有图片，这些图片不会导入。";
    one_price_for_variants(count): "Listings whose variants all get one price, since Etsy exports no more: {count}.", "Etsy 只导出一个价格，{count} 件商品的各规格均按此价格导入。";
    prices_in_other_currency(code): "The file’s prices are in {code}, which is not the shop’s currency. They are not converted.", "文件中的价格以 {code} 计，与店铺币种不同，未作换算。";
    ignored_column(heading, column): "The column “{heading}” is ignored, and may be about this: {column}.", "“{heading}”列被忽略，但可能与此有关：{column}。";
    read_by_place(heading, column): "The heading “{heading}” is not known. By its place it is read as this: {column}.", "无法识别表头“{heading}”，根据位置将其读作：{column}。";
    not_of_this_kind(column): "This kind of file has no column for {column}.", "此类文件没有“{column}”列。";
    cancelled_rows(count): "Rows of cancelled, failed or refunded orders, which are left out: {count}.", "{count} 行属于已取消、失败或已退款的订单，已略过。";
    unknown_status(status): "The status “{status}” is not known, and counts as sold.", "无法识别状态“{status}”，按已售出计。";
    own_orders(count): "Rows of this shop’s own orders, which add nothing: {count}.", "{count} 行是本店自己的订单，不会重复计入。";
    discounts_taken_off(amount): "Discounts taken off: {amount}.", "已扣除折扣 {amount}。";
    refunds_taken_off(amount): "Part refunds taken off: {amount}.", "已扣除部分退款 {amount}。";
    other_currency(code, count): "Rows in {code}, whose units count and whose amounts are left out: {count}.", "{count} 行以 {code} 计价，只计销量，不计金额。";
    replaced_rows(count): " Rows of an earlier import that it replaces: {count}.", "替换了此前导入的 {count} 行。";
    products_that_change(count): "Products that change: {count}", "有变动的商品：{count} 个";
    of_which_reserved(free, reserved): " ({free} available + {reserved} set aside or held)", "（可售 {free} + 已预留 {reserved}）";
    used_columns(headings): "Columns used: {headings}", "已使用的列：{headings}";
    ignored_columns(headings): "Columns ignored: {headings}", "已忽略的列：{headings}";
    sale_price_column: "Sale price", "促销价";
    alt_texts: "Alt texts", "替代文本";
    counted_column: "Whether stock is counted", "是否计库存";
    line_discount: "Discount on a line", "单行折扣";
    order_discount: "Discount on an order", "整单折扣";
    refunded_amount: "Amount refunded", "退款金额";
    old_pictures: "Pictures at the old shop", "旧店铺的图片";
    why_copy_pictures: "Imported pictures stay at their old addresses, and vanish when that shop closes.", "导入的图片仍在原来的网址，旧店铺关闭后就会失效。";
    copy_them_in: "Copy them in", "复制到本店";
    copying_progress(copied, failed, total): "Copied: {copied} of {total}. Failed: {failed}.", "已复制 {copied}/{total} 张，失败 {failed} 张。";
    no_pictures_to_copy: "No picture is at another site.", "没有存放在其他网站的图片。";
}

impl crate::words::Words {
    pub fn import_counts(self, kind: Kind, report: &Report) -> String {
        let Report { products, new_products, variants, published, rows, new_rows, .. } = report;
        match kind {
            Kind::Catalog => self.catalog_counts(products, new_products, variants, published),
            Kind::Sales if report.replaced_rows > 0 => {
                self.sales_counts(rows, new_rows, products, new_products)
                    + &self.replaced_rows(report.replaced_rows)
            }
            Kind::Sales => self.sales_counts(rows, new_rows, products, new_products),
        }
    }

    /// Such as `Mug: price (Large) $9.00 → $12.00`.
    pub fn product_change(self, Change { title, differences }: &Change) -> String {
        let difference = |Difference { column, option, from, to, reserved }: &Difference| {
            let option = if option.is_empty() { String::new() } else { format!(" ({option})") };
            let sum = to
                .parse::<i64>()
                .ok()
                .filter(|_| *reserved > 0)
                .map(|all| self.of_which_reserved(all - reserved, reserved));
            let [from, to] = [from, to].map(|text| if text.is_empty() { "—" } else { text });
            format!(
                "{}{option} {from} → {to}{}",
                self.column(*column).to_lowercase(),
                sum.unwrap_or_default()
            )
        };
        format!("{title}: {}", differences.iter().map(difference).collect::<Vec<_>>().join("; "))
    }

    /// A line for those that are used, and one for any that are not.
    pub fn column_lists(self, Report { headings, ignored, .. }: &Report) -> Vec<String> {
        let used = Vec::from_iter(
            headings
                .iter()
                .filter(|heading| !heading.is_empty() && !ignored.contains(heading))
                .cloned(),
        );
        let ignored = (!ignored.is_empty()).then(|| self.ignored_columns(ignored.join(", ")));
        [self.used_columns(used.join(", "))].into_iter().chain(ignored).collect()
    }

    /// Such as `Line 11, column “Stock”: “DENY”. This is not…`
    pub fn problem(self, ImportError { line, column, value, cause }: &ImportError) -> String {
        let place = match (line, column.as_str()) {
            (0, _) => String::new(),
            (_, "") => self.at_line(line) + ": ",
            _ => self.at_line(line) + &self.in_column(column) + ": ",
        };
        let value = if value.is_empty() {
            String::new()
        } else {
            format!("“{}”. ", value.replace(char::is_control, " "))
        };
        place + &value + &self.cause(cause)
    }

    /// Points to the choice on the Import page that settles it.
    pub(super) fn remedy(self, cause: &Cause) -> String {
        self.see_setting(match cause {
            Cause::UnknownEncoding | Cause::WrongEncoding => self.encoding(),
            Cause::NoColumn(_)
            | Cause::TwoColumns(_)
            | Cause::NoSuchHeading
            | Cause::Repeats(_) => self.which_column_is_which(),
            Cause::AmbiguousNumber => self.numbers(),
            Cause::AmbiguousDate => self.dates(),
            _ => return String::new(),
        })
    }

    fn cause(self, cause: &Cause) -> String {
        match cause {
            Cause::TooLarge => return self.file_too_large(MAX_FILE_BYTES / 1_000_000),
            Cause::TooManyRows(most) => return self.too_many_rows(most),
            Cause::NoColumn(column) => return self.no_column(self.column(*column).to_lowercase()),
            Cause::TwoColumns(column) => {
                return self.two_columns(self.column(*column).to_lowercase());
            }
            Cause::Invalid(error) => return self.field_error(self.this_value(), *error),
            Cause::Repeats(line) => return self.repeats_line(line),
            Cause::Reserved(units) => return self.fewer_than_reserved(units),
            Cause::NotOfThisKind(column) => return self.not_of_this_kind(column.name()),
            Cause::Spoilt => self.spoilt(),
            Cause::UnknownEncoding => self.unknown_encoding(),
            Cause::WrongEncoding => self.wrong_encoding(),
            Cause::Unreadable => self.unreadable(),
            Cause::NoRows => self.no_rows(),
            Cause::NoSuchHeading => self.no_such_heading(),
            Cause::AmbiguousNumber => self.ambiguous_number(),
            Cause::AmbiguousDate => self.ambiguous_date(),
            Cause::UnclosedQuote => self.unclosed_quote(),
            Cause::NotADate => self.not_a_date(),
            Cause::Shifted => self.shifted(),
            Cause::NoProduct => self.no_product(),
            Cause::NoVariants => self.no_variants(),
            Cause::NeedsOption => self.needs_option(),
            Cause::UnknownCode => self.unknown_code(),
            Cause::Unsupported => self.unsupported(),
        }
        .to_owned()
    }

    pub fn import_note(self, note: &Note) -> String {
        match note {
            Note::NegativeStock(count) => self.negative_stock(count),
            Note::NoStock(count, units) => self.no_stock(count, units),
            Note::IgnoredColumn(heading, column) => {
                self.ignored_column(heading, self.column(*column).to_lowercase())
            }
            Note::ReadByPlace(heading, column) => {
                self.read_by_place(heading, self.column(*column).to_lowercase())
            }
            Note::UncountedStock(count) => self.uncounted_stock(count),
            Note::SharedStock(count) => self.shared_stock(count),
            Note::SpoiltSkus(count) => self.spoilt_skus(count),
            Note::DroppedPictures(count) => {
                self.dropped_pictures(count, model::catalog::MAX_PICTURES)
            }
            Note::PicturesInDescriptions(count) => self.pictures_in_descriptions(count),
            Note::OnePriceForVariants(count) => self.one_price_for_variants(count),
            Note::PricesInOtherCurrency(code) => self.prices_in_other_currency(code),
            Note::CancelledRows(count) => self.cancelled_rows(count),
            Note::UnknownStatus(status) => self.unknown_status(status),
            Note::OwnOrders(count) => self.own_orders(count),
            Note::Discounts(amount) => self.discounts_taken_off(amount),
            Note::Refunds(amount) => self.refunds_taken_off(amount),
            Note::OtherCurrency(code, count) => self.other_currency(code, count),
        }
    }

    pub(super) fn column(self, column: Column) -> &'static str {
        match column {
            Column::Handle => self.handle(),
            Column::Title => self.product_title(),
            Column::TitleZh => self.chinese_title(),
            Column::Description => self.description(),
            Column::DescriptionZh => self.chinese_description(),
            Column::Tags => self.tags(),
            Column::Status => self.status(),
            Column::Picture => self.pictures(),
            Column::Option => self.option_name(),
            Column::Option2 => self.second_option(),
            Column::Option3 => self.third_option(),
            Column::OptionZh => self.chinese_option(),
            Column::Sku => self.sku(),
            Column::Price => self.price(),
            Column::Stock => self.stock(),
            Column::SalePrice => self.sale_price_column(),
            Column::Counted => self.counted_column(),
            Column::Tax => self.tax_class(),
            Column::OptionNames => self.option_names(),
            Column::Alts => self.alt_texts(),
            Column::Discount => self.line_discount(),
            Column::OrderDiscount => self.order_discount(),
            Column::Refund => self.refunded_amount(),
            Column::Currency => self.currency(),
            Column::Order => self.order(),
            Column::Code => self.product_code(),
            Column::Quantity => self.quantity(),
            Column::Time => self.time(),
        }
    }
}
