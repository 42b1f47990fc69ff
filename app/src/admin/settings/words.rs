crate::words::phrases! {
    set_up_your_shop: "Set up your shop", "设置你的店铺";
    shop_name: "Shop name", "店铺名称";
    shops_country: "Country", "国家或地区";
    country_hint: "Prices and dates are written as they are there.", "价格和日期按当地习惯书写。";
    shops_language: "Language", "语言";
    language_hint: "Shoppers can choose the other one if you turn it on under Storefront.", "在“店面”中开启第二语言后，顾客可以自行切换。";
    currency: "Currency", "币种";
    currency_hint: "Such as USD, EUR or CNY. Prices keep their figures if it changes, and the first order fixes it.", "例如 CNY、USD 或 EUR。更改后价格数字不变，有订单后不能再改。";
    time_zone: "Time zone", "时区";
    time_zone_hint: "Sales are scheduled in it, and days turn at its midnight.", "抢购时间和每日零点都以此为准。";
    orders_are_for: "Orders are for", "取货方式";
    either_way: "Collection or delivery", "自取或送货";
    delivery_fee: "Delivery fee", "运费";
    payment_hint: "Shown on every unpaid order, such as your bank details.", "显示在每个未付款的订单上，例如你的收款账户。";
    payment_code: "Payment picture, such as a QR code", "收款图片，例如收款码";
    unpaid_orders_limit: "Unpaid orders from one network", "同一网络的未付款订单数";
    unpaid_units_limit: "Items in those orders", "这些订单的合计件数";
    unpaid_limit_hint: "The most at a time, so that nobody ties up your stock. 0 is no limit.", "同一时间的上限，防止有人占住库存。0 表示不限。";
    hours_to_pay: "Hours to pay", "付款时限（小时）";
    hours_to_pay_hint: "After this, an order that you have not marked paid or fulfilled is cancelled.", "超过时限仍未标记为已付款或已发货的订单会自动取消。";
    board_minimum: "Units to be a best seller", "热销榜最低销量";
    board_minimum_hint: "Products that have sold fewer are not listed.", "销量低于此数的商品不上榜。";
    save_and_go_on: "Save and add products", "保存并添加商品";
}
