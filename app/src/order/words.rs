use model::lifecycle::State;
use model::order::Order;
use model::payment::Pay;

crate::words::phrases! {
    orders: "Orders", "订单";
    my_orders: "My orders", "我的订单";
    no_orders: "You have not ordered anything yet.", "你还没有订单。";
    order_number(number): "Order no. {number}", "订单 {number}";
    state_held: "Held", "保留中";
    state_placed: "Placed", "已下单";
    state_fulfilled: "Fulfilled", "已发货";
    paid: "Paid", "已付款";
    unpaid: "Not paid", "未付款";
    state_expired: "Lapsed", "已超时";
    state_cancelled: "Cancelled", "已取消";
    thank_you: "Thank you. Your order is placed.", "谢谢，你的订单已提交。";
    is_placed: "Your order is placed.", "你的订单已提交。";
    already_ordered_this: "This order had already gone through. Nothing was ordered twice.", "此订单之前已经提交成功，没有重复下单。";
    first_try_stands: "Your first try had already gone through, as shown here. What you changed since was not saved.", "你的上一次提交已经成功，内容如下。之后的修改没有保存。";
    given_up_for_a_claim: "This hold was given up when you signed in. A sale allows one order each, and with your account you had two.", "登录时已放弃此保留：每人限一单，而你和你的账号各有一单。";
    given_up_for_a_ticket: "This prize was given up when you signed in. Your account had already earned that day’s ticket.", "登录时已放弃此奖品：你的账号已领取过当天的抽奖券。";
    sign_in_to_see_it: "Sign in to see your order", "登录后查看订单";
    or_use_its_link: "If you ordered without an account, use the same browser, or the order’s secret link.", "如果下单时没有账号，请使用同一个浏览器，或打开订单的私密链接。";
    release_warning: "It goes to the next shopper, and you may not get another.", "商品将让给下一位顾客，你可能无法再次抢到。";
    yes_release: "Yes, release it", "确定放弃";
    was_fulfilled: "Your order has been sent or handed over.", "你的订单已发货或已取货。";
    was_not_paid: "This order was not paid in time, so it was cancelled.", "此订单未按时付款，已自动取消。";
    was_cancelled_by_shop: "The shop cancelled this order. Anything that you paid is refunded.", "店铺已取消此订单，已付款项将退还。";
    how_to_pay: "How to pay", "付款方式";
    payment_picture: "The shop’s payment code", "店铺收款码";
    time_to_pay: "Time left to pay, before the order is cancelled", "剩余付款时间，超时将自动取消";
    tracking_number: "Tracking number", "快递单号";
    awaiting_confirmation: "This order is held until its owner confirms it.", "此订单保留中，等待下单人确认。";
    hold_lapsed: "This hold was not confirmed in time, so its units went back.", "未在规定时间内确认，商品已重新放出。";
    was_cancelled: "This order was cancelled. There is nothing to pay.", "此订单已取消，无需付款。";
    back_to_sale: "Back to the sale", "返回抢购";
    you_got_it: "It is yours to confirm", "抢到了，请确认订单";
    time_to_confirm: "Time left to confirm", "剩余确认时间";
    confirm_order: "Confirm order", "确认订单";
    release_hold: "Release it for someone else", "放弃，让给别人";
    cancel_order: "Cancel order", "取消订单";
    cancel_warning: "Its units go back on sale. This cannot be undone.", "商品将重新上架，此操作无法撤销。";
    yes_cancel: "Yes, cancel it", "确定取消";
    secret_link: "Secret link", "私密链接";
    secret_link_hint: "Keep this link. It opens this order in any browser, for anyone who has it.", "请保存此链接。任何人都可以用它在任意浏览器中查看此订单。";
    name: "Name", "姓名";
    phone: "Phone", "电话";
    address: "Address", "地址";
    note: "Note", "备注";
    how_to_receive: "How you get it", "取货方式";
    collection: "Collection", "到店自取";
    delivery: "Delivery", "送货上门";
    free: "Free", "免费";
    payment: "Payment", "付款";
    pay_on_collection: "Pay when you collect", "自取时付款";
    pay_on_delivery: "Pay on delivery", "货到付款";
    pay_later_hint: "Nothing is charged now. Your order will say how to pay.", "现在无需付款，下单后会显示付款方式。";
    pay_now: "Pay now", "立即付款";
    pretend: "Pretend", "模拟";
    card_and_more: "Card and more", "银行卡等";
    pay_now_hint: "You pay on the next page. Your order is held for you meanwhile.", "下一页付款，付款期间为你保留商品。";
    pay_amount(total): "Pay {total}", "支付 {total}";
    not_paid_yet: "It is not paid yet", "尚未付款";
    time_to_pay_online: "Time left to pay", "剩余付款时间";
    awaiting_payment: "This order is held until it is paid. If you have just paid, this page says so in a moment.", "此订单保留中，等待付款。如果你刚刚付款，本页稍后会自动更新。";
    thank_you_paid: "Thank you. Your order is paid.", "谢谢，你的订单已付款。";
    went_back_to_cart: "This order was not paid in time, so its items went back to your cart.", "此订单未按时付款，商品已放回购物车。";
    back_to_cart: "Put it back in the cart", "放回购物车";
    confirm_and_pay: "Confirm order with obligation to pay", "确认订单（须付款）";
    paid_online: "Paid online", "已在线付款";
    refunded: "Refunded", "已退款";
    partly_refunded: "Partly refunded", "部分退款";
    refund_pending: "Refund on its way", "退款中";
    disputed: "Disputed", "有争议";
    was_refunded(amount): "{amount} was refunded.", "已退款 {amount}。";
    refund_is_on_its_way(amount): "A refund of {amount} is on its way.", "{amount} 正在退款中。";
    refund_failed(amount): "A refund of {amount} failed, and the shop has been told.", "{amount} 退款失败，已通知店铺。";
    stray_payment(amount): "A payment of {amount} came too late, twice or in the wrong amount, and bought nothing.", "有一笔 {amount} 的付款因过晚、重复或金额不符而未生效。";
    dispute_is_open(amount): "{amount} is disputed with the buyer’s bank.", "买家银行对 {amount} 提出了争议。";
    dispute_was_won(amount): "A dispute over {amount} has ended, and the payment stands.", "关于 {amount} 的争议已结束，付款有效。";
    dispute_was_lost(amount): "After a dispute, the buyer’s bank took back {amount}.", "争议结束，买家银行已收回 {amount}。";
    email: "Email", "电子邮箱";
    country: "Country", "国家或地区";
    choose_a_country: "Choose…", "请选择…";
    street: "Street address", "街道地址";
    postcode: "Postcode", "邮政编码";
    city: "City", "城市";
    region: "State or province", "省或州";
    delivery_time: "Delivery time", "送达时间";
    usually_takes(time): "Usual delivery time: {time}", "通常送达时间：{time}";
    update_the_total: "Show the total for this country", "显示该国家或地区的总价";
    total_needs_a_country: "Choose a country that the shop delivers to, to see the total.", "请选择可配送的国家或地区以查看总价。";
    goods: "Goods", "商品";
    tax_at(rate): "Tax at {rate}%", "税额（{rate}%）";
    includes_tax_at(rate): "Includes tax at {rate}%", "含税（{rate}%）";
    total: "Total", "合计";
    total_with_delivery: "Total with delivery", "合计（含运费）";
}

impl crate::words::Words {
    pub fn payment_of(self, order: &Order) -> &'static str {
        match order.paid_with() {
            Some(Pay::Wallet) if order.refundable() == 0 => self.credit_went_back(),
            Some(_) if order.refundable() == 0 => self.refunded(),
            Some(Pay::Wallet) => self.paid_from_wallet(),
            Some(Pay::Online) => self.paid_online(),
            _ if order.paid_at.is_some() => self.paid(),
            _ => self.unpaid(),
        }
    }

    pub fn state(self, state: State) -> &'static str {
        match state {
            State::Held => self.state_held(),
            State::Placed => self.state_placed(),
            State::Fulfilled => self.state_fulfilled(),
            State::Expired => self.state_expired(),
            State::Cancelled => self.state_cancelled(),
        }
    }
}
