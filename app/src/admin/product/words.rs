use model::catalog::Status;

crate::words::phrases! {
    new_product: "New product", "新建商品";
    search_products: "Title or SKU", "名称或货号";
    current: "Current", "当前";
    published: "Published", "已上架";
    unlisted: "Unlisted", "不公开";
    counted: "Counted", "计库存";
    made_to_order: "Not counted (made to order)", "不计库存（按需制作）";
    stock_is_not_counted: "This variant’s stock is not counted.", "此规格不计库存。";
    draft: "Draft", "草稿";
    archived: "Archived", "已归档";
    stock: "Stock", "库存";
    schedule: "Schedule", "安排";
    see_in_the_shop: "See in the shop", "在店铺中查看";
    product_title: "Title", "名称";
    chinese_title: "Title in Chinese", "中文名称";
    handle: "Name in its web address", "网址中的名称";
    handle_hint: "Made from the title if left blank. It cannot be changed later.", "留空则根据名称生成，之后无法更改。";
    tax_class: "Tax class", "税类";
    standard_class: "Standard", "标准";
    reduced_class: "Reduced", "优惠";
    untaxed_class: "Untaxed", "免税";
    tags: "Tags", "标签";
    tags_hint: "Between commas.", "用逗号分隔。";
    description: "Description", "描述";
    chinese_description: "Description in Chinese", "中文描述";
    variants: "Variants", "规格";
    variant: "Variant", "规格";
    variant_number(number): "Variant {number}", "规格 {number}";
    add_a_variant: "Add a variant", "添加规格";
    move_up: "Move up", "上移";
    option_name: "Option", "规格名称";
    chinese_option: "Option in Chinese", "中文规格名称";
    option_names: "Rows of buttons", "规格分类";
    chinese_option_names: "Rows of buttons in Chinese", "中文规格分类";
    option_names_hint: "Such as “Colour / Size”. Then write each variant’s option as “Red / S”.", "例如“颜色 / 尺码”，各规格名称则写作“红 / S”。";
    variant_picture: "Picture", "图片";
    picture_number(number): "No. {number}", "第 {number} 张";
    its_own_picture: "Its own", "单独的图片";
    sku: "SKU", "货号";
    opening_stock: "Opening stock", "初始库存";
    adjust_stock: "Adjust stock", "调整库存";
    change: "Change", "变动数量";
    change_hint: "10 for a delivery, -1 for a breakage.", "到货填 10，损耗填 -1。";
    reason: "Reason", "原因";
}

impl crate::words::Words {
    pub fn status_name(self, status: Status) -> &'static str {
        match status {
            Status::Published => self.published(),
            Status::Unlisted => self.unlisted(),
            Status::Draft => self.draft(),
            Status::Archived => self.archived(),
        }
    }
}
