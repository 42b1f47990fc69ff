use model::sale::{Mode, Phase};

crate::words::phrases! {
    flash_sale: "Flash sale", "限时抢购";
    a_drop: "Drop", "限量发售";
    all_sales: "All sales", "全部抢购";
    running_now: "Running now", "进行中";
    in_a_sale: "In a sale", "抢购商品";
    only_in_the_sale: "Only in the sale below", "仅在下方的抢购中发售";
    draw: "Draw", "抽签发售";
    phase_entering: "Open for entries", "报名中";
    phase_paused: "Paused", "已暂停";
    phase_drawing: "Drawing", "正在抽签";
    phase_upcoming: "Coming up", "即将开始";
    phase_open: "Live now", "正在抢购";
    phase_all_held: "All held", "已全部被保留";
    phase_withdrawn: "No longer on sale", "已下架";
    phase_closed: "Closed", "已结束";
    opens_in: "Opens in", "距开始";
    draw_in: "Draw in", "距抽签";
    closes_in: "Closes in", "距结束";
    usually: "Usually", "原价";
    count_available: "available", "可抢";
    count_held: "held", "保留中";
    count_sold: "sold", "已售";
    count_entered: "entered", "人已报名";
    count_waiting: "waiting", "人候补";
    accounts_only: "This sale is for shoppers with an account.", "本场抢购仅限注册用户参加。";
    sign_in_or_register: "Sign in or register", "登录或注册";
    invitation_code: "Invitation code", "邀请码";
    join_the_sale: "Join the sale", "去抢购";
    see_the_sale: "See the sale", "查看抢购";
    claim_now: "Claim now", "立即抢购";
    opens_by_itself: "Opens by itself at zero", "倒计时结束后自动开启";
    you_hold_it: "You have a hold. Confirm it before it lapses.", "你已抢到，请在超时前确认。";
    you_bought_it: "You got it. Your order is placed.", "你已抢到，订单已提交。";
    your_hold_lapsed: "Your hold lapsed before it was confirmed.", "你的保留已超时失效。";
    see_order: "See your order", "查看订单";
    held_for_you(title): "Held for you: {title}", "已为你保留：{title}";
    your_holds: "Your holds", "你的保留";
    confirm: "Confirm", "去确认";
    winners: "Winners", "中选名单";
    no_winners: "Nobody yet. Winners appear here as they land.", "还没有人抢到，名单会实时更新。";
    and_more(count): "and {count} more", "另有 {count} 人";
    you: "You", "你";
    confirmed: "Confirmed", "已确认";
    how_it_works: "How it works", "抢购规则";
    rule_times(opens, closes, zone): "Open from {opens} to {closes}, {zone} time.", "{opens} 开始，{closes} 结束（{zone} 时间）。";
    your_own_times(opens, closes): " Where you are, that is {opens} to {closes}.", "你的当地时间为 {opens} 至 {closes}。";
    rule_first_come(limit): "First come, first served: one order each, of up to {limit}.", "先到先得，每人限一单，最多 {limit} 件。";
    rule_draw(opens, limit): "Enter at any time before {opens}: being early or quick gains nothing. One ticket each, for up to {limit}.", "在 {opens} 之前随时报名，早晚快慢都不影响结果。每人一个签号，最多 {limit} 件。";
    rule_hold(length): "A claim is held for {length} while you confirm it.", "抢到后保留 {length}，请及时确认。";
    rule_list(length): "Those on the waiting list are served in order, and have {length} to confirm. What is not confirmed goes to the next.", "排队者按顺序获得商品，需在 {length}内确认，未确认的将顺延给下一位。";
    rule_one_more_try: "If your hold lapses, you may try once more, from the back.", "保留超时后，还可以从队尾再试一次。";
    rule_network(share): "One network, such as an office’s Wi-Fi, counts for up to {share} shoppers. Any more wait behind everyone else.", "同一网络（如办公室的 Wi-Fi）最多算 {share} 位顾客，超出的排在所有人之后。";
    rule_one_per_address: "One order to each delivery address and phone.", "每个收货地址和电话限一单。";
    mailboxes_only: "This sale lets in each verified email address once.", "本场需验证邮箱，每个邮箱限参加一次。";
    about_the_product: "About the product", "查看商品详情";
    seconds(count): "{count} s", "{count} 秒";
    minutes(count): "{count} min", "{count} 分钟";
    hours(count): "{count} h", "{count} 小时";
}

impl crate::words::Words {
    pub fn kind_of(self, mode: Mode, is_drop: bool) -> &'static str {
        match mode {
            Mode::Rush if is_drop => self.a_drop(),
            Mode::Rush => self.flash_sale(),
            Mode::Draw => self.draw(),
        }
    }

    pub fn phase(self, mode: Mode, phase: Phase) -> &'static str {
        match phase {
            Phase::Upcoming if mode == Mode::Draw => self.phase_entering(),
            Phase::Drawing => self.phase_drawing(),
            Phase::Upcoming => self.phase_upcoming(),
            Phase::Open => self.phase_open(),
            Phase::Paused => self.phase_paused(),
            Phase::AllHeld => self.phase_all_held(),
            Phase::SoldOut => self.out_of_stock(),
            Phase::Withdrawn => self.phase_withdrawn(),
            Phase::Closed => self.phase_closed(),
        }
    }

    /// In the largest unit that gives a whole number.
    pub fn duration(self, seconds: i64) -> String {
        match seconds {
            _ if seconds % 3600 == 0 => self.hours(seconds / 3600),
            _ if seconds % 60 == 0 => self.minutes(seconds / 60),
            _ => self.seconds(seconds),
        }
    }
}
