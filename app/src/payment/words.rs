crate::words::phrases! {
    pretend_payment: "Pretend payment", "模拟付款";
    no_money_moves: "No money moves here, and no card is asked for. In a real shop this is Stripe’s page.", "这里不会扣款，也不需要银行卡。在真实店铺中，这一步是 Stripe 的付款页面。";
    pretend_to_pay(total): "Pretend to pay {total}", "模拟支付 {total}";
    page_is_closed: "This payment page has closed.", "此付款页面已关闭。";
    back_to_the_order: "Back to the order", "返回订单";
}
