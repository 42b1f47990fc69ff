use model::history::{Change, Source};
use model::payment::Pay;

crate::words::phrases! {
    order: "Order", "订单";
    all: "All", "全部";
    to_fulfil: "To fulfil", "待发货";
    time_placed: "Placed", "下单时间";
    search_orders: "Number, name, phone, product or SKU", "订单号、姓名、电话、商品或货号";
    only_the_latest: "Meanwhile this lists the latest orders, and cannot search.", "在此期间只能列出最新订单，无法搜索。";
    choose_order(number): "Choose order no. {number}", "选择订单 {number}";
    choose_all: "Choose all", "全选";
    mark_paid: "Mark paid", "标记已付款";
    mark_unpaid: "Mark unpaid", "标记未付款";
    fulfil: "Fulfil", "发货";
    yes_fulfil: "Yes, fulfil it", "确定发货";
    fulfil_warning: "This cannot be undone, and a fulfilled order cannot be cancelled.", "此操作无法撤销，已发货的订单不能取消。";
    fulfil_unpaid_warning: "It is not paid. This cannot be undone, and a fulfilled order cannot be cancelled.", "此订单尚未付款。此操作无法撤销，已发货的订单不能取消。";
    fulfil_paid(count): "Fulfil the paid ones: {count}", "发出已付款的 {count} 单";
    fulfil_unpaid(count): "Fulfil the unpaid ones: {count}", "发出未付款的 {count} 单";
    has_no_slip(number, state): "Order no. {number} has no slip, and is not to be packed: {state}.", "订单 {number} {state}，没有装箱单，请勿装箱。";
    details_will_be_erased: "Its shopper has deleted their account. Its name, phone and address are erased once it is fulfilled or cancelled, so print its slip first.", "顾客已注销账号。发货或取消后，姓名、电话和地址将被清除，请先打印装箱单。";
    packing_slips: "Packing slips", "装箱单";
    print: "Print", "打印";
    orders_changed(count): "Orders changed: {count}.", "已更新 {count} 个订单。";
    some_changed(count, rest): "Orders changed: {count}. Cancelled or not yet confirmed, and left alone: {rest}.", "已更新 {count} 个订单，另有 {rest} 个已取消或尚未确认，未作更改。";
    return_the_money: "It was paid by hand. The refund is recorded here, and you return the money yourself.", "此订单为线下付款。退款会记录在此，款项请自行退还。";
    stripe_returns_it: "The money goes back to where it came from, through Stripe.", "款项将通过 Stripe 原路退回。";
    fulfil_refunded_warning: "It has been refunded, in part or in whole. This cannot be undone.", "此订单已部分或全额退款。此操作无法撤销。";
    refund: "Refund", "退款";
    amount_to_refund: "Amount to refund", "退款金额";
    restock_everything: "Put everything back in stock", "全部退回库存";
    units_to_restock: "Units to put back", "退回库存的件数";
    of_units(units, title): "Of {units} × {title}", "共 {units} 件：{title}";
    whole_refund_cancels: "Refunding and restocking everything cancels the order.", "全额退款并全部退回库存将取消订单。";
    yes_refund: "Yes, refund it", "确定退款";
    refund_was_made: "The refund is recorded.", "退款已记录。";
    order_history: "History", "订单记录";
    when: "When", "时间";
    what_happened: "What", "事项";
    by_whom: "By", "操作者";
    marked_unpaid: "Marked unpaid", "标记为未付款";
    tracking_changed: "Tracking number changed", "快递单号已更改";
    refund_did_fail: "Refund failed", "退款失败";
    mail_was_sent: "Mail sent", "邮件已发送";
    mail_was_not_sent: "Mail not sent", "邮件未发送";
    by_the_shopper: "Shopper", "顾客";
    by_the_owner: "Owner", "店主";
    by_the_deadline: "Deadline", "超时";
    buyer_gets_no_mail: "The shop sends no mail, so the buyer is not told of changes.", "店铺不发送邮件，买家不会收到变更通知。";
    withdrawn: "Withdrawn", "已撤销";
    buyer_withdrew(days): "The buyer has withdrawn from this purchase. Days since: {days}. In the EU you have 14 to refund it.", "买家已于 {days} 天前撤销此次购买。在欧盟须于 14 天内退款。";
}

impl crate::words::Words {
    pub fn change_to_order(self, change: Change) -> &'static str {
        match change {
            Change::Held => self.state_held(),
            Change::Placed => self.state_placed(),
            Change::Paid => self.paid(),
            Change::Unpaid => self.marked_unpaid(),
            Change::Tracked => self.tracking_changed(),
            Change::Fulfilled => self.state_fulfilled(),
            Change::Expired => self.state_expired(),
            Change::Cancelled => self.state_cancelled(),
            Change::RefundStarted => self.refund_pending(),
            Change::Refunded => self.refunded(),
            Change::RefundFailed => self.refund_did_fail(),
            Change::Withdrawn => self.withdrawn(),
            Change::Mailed => self.mail_was_sent(),
            Change::NotMailed => self.mail_was_not_sent(),
        }
    }

    pub fn source(self, source: Source) -> &'static str {
        match source {
            Source::Shopper => self.by_the_shopper(),
            Source::Merchant => self.by_the_owner(),
            Source::Deadline => self.by_the_deadline(),
            Source::Stripe => "Stripe",
            Source::Shop => "Stampede",
        }
    }

    pub fn where_a_refund_goes(self, paid_with: Pay) -> &'static str {
        match paid_with {
            Pay::Online => self.stripe_returns_it(),
            Pay::Wallet => self.credit_goes_back(),
            Pay::Later => self.return_the_money(),
        }
    }
}
