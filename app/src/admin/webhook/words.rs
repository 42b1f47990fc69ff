use model::webhook::DeliveryStatus;

crate::words::phrases! {
    webhooks: "Webhooks", "Webhook";
    webhook: "Webhook", "Webhook";
    receivers_address: "Receiver’s address", "接收方网址";
    what_webhooks_are: "It is told when an order is placed, paid, fulfilled, cancelled or refunded, with the buyer’s name and address.", "订单提交、付款、发货、取消或退款时会通知此网址，内容包含买家的姓名和地址。";
    add_a_receiver: "Add a receiver", "添加接收方";
    signing_secret: "Signing secret", "签名密钥";
    recent_deliveries: "Recent deliveries", "最近的推送";
    event: "Event", "事件";
    send_again: "Send again", "重新推送";
    is_sent_again: "It is being sent again.", "正在重新推送。";
    delivery_pending: "Being tried", "重试中";
    delivery_delivered: "Delivered", "已送达";
    delivery_failed: "Given up", "已放弃";
    remove_the_receiver: "Remove this receiver", "删除此接收方";
    what_waits_is_dropped: "What has not reached it yet is dropped.", "尚未送达的推送将被丢弃。";
}

impl crate::words::Words {
    pub fn delivery_status(self, status: DeliveryStatus) -> &'static str {
        match status {
            DeliveryStatus::Pending => self.delivery_pending(),
            DeliveryStatus::Delivered => self.delivery_delivered(),
            DeliveryStatus::Failed => self.delivery_failed(),
        }
    }
}
