crate::words::phrases! {
    order: "Order", "订单";
    all: "All", "全部";
    to_fulfil: "To fulfil", "待发货";
    time_placed: "Placed", "下单时间";
    search_orders: "Number, name, phone or product", "订单号、姓名、电话或商品";
    only_the_latest: "Meanwhile this lists the latest orders, and cannot search.", "在此期间只能列出最新订单，无法搜索。";
    choose_order(number): "Choose order no. {number}", "选择订单 {number}";
    choose_all: "Choose all", "全选";
    mark_paid: "Mark paid", "标记已付款";
    mark_unpaid: "Mark unpaid", "标记未付款";
    fulfil: "Fulfil", "发货";
    packing_slips: "Packing slips", "装箱单";
    print: "Print", "打印";
    orders_changed(count): "Orders changed: {count}.", "已更新 {count} 个订单。";
    some_changed(count, rest): "Orders changed: {count}. Cancelled, and left alone: {rest}.", "已更新 {count} 个订单，另有 {rest} 个已取消，未作更改。";
    return_the_money: "It is paid, so return the money yourself.", "此订单已付款，请自行退款。";
}
