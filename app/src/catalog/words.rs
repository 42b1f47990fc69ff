crate::words::phrases! {
    products: "Products", "商品";
    pictures: "Pictures", "图片";
    in_all(count): "{count} in all", "共 {count} 件";
    no_products: "There are no products here yet.", "这里暂时还没有商品。";
    from_price(price): "From {price}", "{price} 起";
    out_of_stock: "Sold out", "已售罄";
    in_stock: "In stock", "有货";
    left_in_stock(count): "{count} in stock", "库存 {count} 件";
    not_counted: "Not counted", "不计库存";
    only_left(count): "Only {count} left", "仅剩 {count} 件";
    recently_viewed: "Recently viewed", "最近浏览";
    choose_one: "Choose one", "选择规格";
    quantity: "Quantity", "数量";
    add_to_cart: "Add to cart", "加入购物车";
    added_to_cart: "Added to your cart.", "已加入购物车。";
    sales_rank(rank, units): "No. {rank} today, {units} sold", "今日销量第 {rank} 名，已售 {units} 件";
    views_rank(rank): "No. {rank} most viewed today", "今日浏览第 {rank} 名";
}

impl crate::words::Words {
    /// For the merchant, who sees any number.
    pub fn stock_of(self, variant: &model::catalog::Variant) -> String {
        if variant.is_uncounted {
            self.not_counted().into()
        } else {
            self.left_in_stock(variant.available)
        }
    }
}
