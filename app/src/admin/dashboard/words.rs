use model::alert::{Alert, AlertKind};
use model::report::LedgerStatus;

crate::words::phrases! {
    proxy_is_not_trusted(address): "Nearly all requests come through a proxy at {address}, so all shoppers count as one network, and few can take part in a sale. Have it set X-Forwarded-For, and start the server with --trusted-proxy {address}.", "几乎所有请求都经由 {address} 的代理，所有顾客都被算作同一网络，能参加抢购的人很少。请让代理设置 X-Forwarded-For，并用 --trusted-proxy {address} 启动服务器。";
    going_live(done, all): "Going live: {done} of {all} done", "开店清单：已完成 {done}/{all}";
    step_products: "Publish your products", "上架商品";
    step_delivery: "Set delivery fees, or collection only", "设置运费，或仅限自取";
    step_payment: "Say how to pay, or connect Stripe", "填写付款方式，或接入 Stripe";
    step_mail: "Connect a mail server", "接入邮件服务器";
    step_legal_pages: "Write your terms, privacy and returns pages", "撰写服务条款、隐私政策和退换货政策";
    step_address: "Give the shop its public address", "设置公开网址";
    step_backup: "Take a backup", "完成一次备份";
    step_rehearsal: "Rehearse on a copy", "在副本上演练";
    step_done: "Done", "已完成";
    step_to_do: "To do", "待完成";
    unpaid_stock: "Unpaid orders", "未付款订单";
    units_tied_up(units): "Units that are tied up in them: {units}.", "它们占用的库存：{units} 件。";
    lapses_within(hours): "Lapses within {hours} h", "{hours} 小时内失效";
    network_keeps(id, orders, units): "Network {id}. Orders: {orders}. Units: {units}.", "网络 {id}：{orders} 笔订单，{units} 件。";
    cancel_them: "Cancel these", "全部取消";
    cancel_them_warning: "This network’s unpaid cart orders are cancelled, and their units go back on sale.", "该网络所有未付款的购物车订单都会取消，商品重新上架。";
    yes_cancel_them: "Yes, cancel them", "确定全部取消";
    orders_were_cancelled(count): "Orders cancelled: {count}.", "已取消 {count} 笔订单。";
    memory_is_filling(percent): "Redis’s memory is {percent}% full. At 100%, people can browse but not order. Give it more, with --redis-memory or your provider’s setting.", "Redis 内存已用 {percent}%。用满后顾客只能浏览，无法下单。请通过 --redis-memory 或服务商的设置增加内存。";
    disk_is_filling(free): "The server’s disk has {free} MB left. When it is full, the shop stops until there is room.", "服务器磁盘仅剩 {free} MB。写满后商店会停止，直到腾出空间。";
    backup_failed(why): "The daily backup failed, and will be tried again: {why}", "每日备份失败，稍后会重试：{why}";
    first_backup_is_coming: "The first daily backup is taken five minutes after the server starts.", "服务器启动五分钟后会进行第一次每日备份。";
    takes_no_backups: "This shop takes no backups by itself. That needs a real shop with its own Redis; otherwise use your databases’ backups.", "本店不会自动备份。自动备份仅适用于使用内置 Redis 的正式商店，其他情况请使用数据库自带的备份。";
    keep_a_copy_elsewhere: "The last seven are on the server’s own disk, so keep a copy somewhere else. It has your shoppers’ details.", "最近七份备份都在服务器自己的磁盘上，请另存一份。备份含有顾客的个人信息。";
    download_backup: "Download it", "下载备份";
    thirty_days: "30 days", "近 30 天";
    a_year: "Year", "近一年";
    since_the_start: "All time", "全部";
    revenue: "Goods ordered, paid or not", "下单金额（含未付款）";
    takings: "Takings", "收款情况";
    money_kept: "Paid less refunds", "实收";
    still_unpaid: "Still unpaid", "尚未付款";
    paid_with_credit: "Paid with store credit", "余额支付";
    delivery_fees_paid: "Delivery fees in paid orders", "已付订单中的运费";
    tax_after_refunds: "Tax, after refunds", "税额（扣除退款后）";
    no_country: "Here", "本地";
    alert_withdrawal(amount): "The buyer has withdrawn from this purchase of {amount}.", "买家已撤销此笔 {amount} 的购买。";
    alert_refund_failed(amount): "A refund of {amount} failed. Make it again from the order’s page, or return the money another way.", "{amount} 退款失败。请在订单页面重新退款，或以其他方式退还。";
    alert_dispute(amount): "There is news of a dispute over {amount}. Answer it in Stripe’s dashboard.", "关于 {amount} 的争议有新进展，请在 Stripe 后台处理。";
    alert_unknown_payment(amount, id): "Stripe took {amount} for an order that this shop has no record of, as happens after restoring a backup. It was not refunded. Look up {id} in Stripe, and send the goods or refund it there.", "Stripe 收到一笔 {amount} 的付款，但店铺没有对应记录（恢复备份后可能发生），未自动退款。请在 Stripe 中查找 {id}，然后发货或退款。";
    jobs: "Jobs", "后台任务";
    job: "Job", "任务";
    tries: "Tries", "尝试次数";
    jobs_waiting(waiting, failing): "Payments, refunds, mails and webhooks in hand: {waiting}. Failing: {failing}.", "待处理的付款、退款、邮件和 webhook：{waiting} 个，其中失败 {failing} 个。";
    jobs_dropped(count): "Mails and webhooks that were dropped, because their queue was full: {count}.", "因队列已满而丢弃的邮件和 webhook：{count} 个。";
    retry_now: "Retry now", "立即重试";
    jobs_are_retried: "They are being tried again.", "正在重试。";
    units_sold_title: "Units sold", "销量";
    views_and_purchases: "Views against purchases", "浏览与购买";
    view_count: "Views", "浏览";
    active_shoppers: "Active shoppers", "活跃顾客";
    active_today: "today", "今天";
    on_any_day: "on any of 7 days", "7 天内来过";
    on_every_day: "on all 7 days", "连续 7 天都来";
    retention: "Newcomers who came back", "新客留存";
    day_after(day): "Day {day}", "第 {day} 天";
    back_next_day(percent): "{percent}% next day", "次日 {percent}%";
    credit_books(issued, wallets, spent, aside): "Credit issued: {issued} = {wallets} in wallets + {spent} spent + {aside} in packets and prizes.", "已发放余额 {issued} = 钱包 {wallets} + 已消费 {spent} + 红包和奖池 {aside}。";
    audit: "Audit", "对账";
    checking_the_books: "Checking the books…", "正在对账…";
    books_balance(orders): "The books balance. Orders checked: {orders}.", "账目平衡，共核对 {orders} 个订单。";
    books_do_not_balance: "The books do not balance.", "账目不平衡。";
    ledger: "Ledger", "账本";
    error: "Error", "错误";
    ledger_is_current: "The ledger is up to date.", "账本已是最新。";
    ledger_is_behind(events): "Events that the ledger has yet to take in: {events}.", "账本还有 {events} 个事件待处理。";
    parked_orders(count): "Orders that kept failing, and are missing from reports: {count}.", "有 {count} 个订单多次写入失败，未计入报表。";
    ledger_is_down(error): "The ledger is down. Orders go on, and it will catch up. ({error})", "账本暂时不可用。下单不受影响，恢复后会自动补齐。（{error}）";
    ledger_is_foreign: "This server’s ledger is not the shop’s, so it has no reports. Start it with the right --ledger, or if that one is lost run “stampede adopt-ledger”.", "此服务器的账本不属于本店，因此没有报表。请用正确的 --ledger 启动；如原账本已丢失，请运行“stampede adopt-ledger”。";
}

impl crate::words::Words {
    pub fn alert(self, alert: &Alert, amount: String) -> String {
        match alert.kind {
            AlertKind::Withdrawal => self.alert_withdrawal(amount),
            AlertKind::RefundFailed => self.alert_refund_failed(amount),
            AlertKind::Dispute => self.alert_dispute(amount),
            AlertKind::UnknownPayment => {
                self.alert_unknown_payment(amount, alert.intent.as_deref().unwrap_or_default())
            }
            AlertKind::BooksDoNotBalance => self.books_do_not_balance().into(),
        }
    }

    pub fn ledger_status(self, trouble: &LedgerStatus) -> String {
        match trouble {
            LedgerStatus::Down(error) => self.ledger_is_down(error),
            LedgerStatus::Foreign => self.ledger_is_foreign().into(),
        }
    }
}
