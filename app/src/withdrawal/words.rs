crate::words::phrases! {
    withdraw_here: "Withdraw from contract here", "在此撤销购买";
    withdraw_from_a_purchase: "Withdraw from a purchase", "撤销购买";
    no_reason_needed: "You need no account and no reason. Give the name and email that you ordered with.", "无需账号，也无需理由。请填写下单时的姓名和电子邮箱。";
    number_of_the_order: "Order number", "订单号";
    which_items: "Which items, if not all", "涉及哪些商品（如非全部）";
    confirm_withdrawal: "Confirm withdrawal", "确认撤销";
    withdrawal_received(number, time): "Your withdrawal from order no. {number} was received at {time}.", "已于 {time} 收到你对订单 {number} 的撤销申请。";
    what_follows_a_withdrawal: "Print or save this page. The shop will tell you how to return the goods, and refund you.", "请打印或保存本页。店铺会告知退货方式并为你退款。";
    withdrawal_was_received: "The shop has received your withdrawal from this purchase.", "店铺已收到你的撤销申请。";
}
