use model::credit::Why;

crate::words::phrases! {
    wallet: "Wallet", "钱包";
    spend_it_at_checkout: "Store credit, to spend at checkout on an order that it covers.", "店铺余额，足额时可在结算时使用。";
    how_to_earn: "Credit from check-ins, red packets and prize draws arrives here.", "签到、红包和抽奖获得的余额都会存入这里。";
    pay_later: "Pay later", "稍后付款";
    paid_from_wallet: "Paid from the wallet", "已用钱包支付";
    credit_goes_back: "The credit goes back to the wallet.", "余额将退回钱包。";
    credit_went_back: "Returned to the wallet", "已退回钱包";
    from_a_packet: "Red packet", "领取红包";
    packet_sent: "Red packet sent", "发出红包";
    packet_refunded: "Left over from a red packet", "红包退款";
    from_a_prize: "Prize", "抽奖所得";
    from_the_shop: "From the shop", "店铺赠送";
    order_cancelled: "Order cancelled", "订单取消退款";
    order_refunded: "Refund", "订单退款";
    earned_twice: "Already earned by your account", "账号已领取过，予以扣回";
}

impl crate::words::Words {
    pub(crate) fn why(self, why: Why) -> &'static str {
        match why {
            Why::CheckIn => self.daily_check_in(),
            Why::PacketGrabbed => self.from_a_packet(),
            Why::PacketSent => self.packet_sent(),
            Why::PacketRefunded => self.packet_refunded(),
            Why::Prize => self.from_a_prize(),
            Why::Gift => self.from_the_shop(),
            Why::Order => self.order(),
            Why::OrderCancelled => self.order_cancelled(),
            Why::OrderRefunded => self.order_refunded(),
            Why::EarnedTwice => self.earned_twice(),
        }
    }
}
