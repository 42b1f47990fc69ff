crate::words::phrases! {
    rewards: "Rewards", "福利";
    checkin_reward: "Credit for each check-in", "每次签到奖励";
    who_earns_it: "Who earns it", "领取资格";
    rewards_per_day: "Most check-ins that earn it in a day", "每天最多奖励的签到次数";
    a_network_gets_a_share: "One network gets 2% of them, and at least 3.", "同一网络最多获得其中的 2%，至少 3 次。";
    guests_are_free: "Anyone can become a new guest by clearing their cookies, and earn again.", "任何人清除 Cookie 后都能以新访客身份再次领取。";
    smallest_packet: "Smallest red packet", "红包最低总额";
    smallest_share: "Smallest share", "每份最低金额";
    expires: "Expires", "过期时间";
    show_it_on_home: "Show it on the home page", "在首页展示";
    give_credit: "Give credit", "赠送余额";
    amount: "Amount", "金额";
    their_balance(amount): "Given. Their wallet has {amount}.", "已赠送，对方余额为 {amount}。";
    new_prize_draw: "New prize draw", "新建抽奖";
    end_early: "End early", "提前结束";
    end_early_warning: "What has not been won goes back. This cannot be undone.", "未抽出的奖品将退回，此操作无法撤销。";
    prizes_are_set_aside: "Prizes are set aside now, and what is not won goes back at the end. Rows without a number are left out.", "奖品会立即预留，结束时未抽出的将退回。未填数量的行不计入。";
    credit: "Credit", "余额";
    how_many: "How many", "数量";
    start_the_draw: "Start the prize draw", "开始抽奖";
    end_it_now: "End it now", "立即结束抽奖";
}
