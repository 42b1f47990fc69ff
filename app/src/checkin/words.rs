crate::words::phrases! {
    check_in: "Check in", "签到";
    daily_check_in: "Daily check-in", "每日签到";
    checked_in: "Checked in.", "已签到。";
    network_has_had_its_credit: "Checked in, without credit: others on your network have had today’s share.", "已签到，但没有余额奖励：你所在网络今天的份额已被领完。";
    todays_credit_is_gone: "Checked in, without credit: today’s has all been given out.", "已签到，但今天的余额奖励已发完。";
    checked_in_for(amount): "Checked in. {amount} is in your wallet.", "已签到，{amount} 已存入钱包。";
    come_back_tomorrow: "Done for today", "今天已签到";
    day_in_a_row: "day in a row", "天连续签到";
    days_in_a_row: "days in a row", "天连续签到";
    earns_a_ticket: "Each day’s check-in earns a ticket for a prize draw.", "每天签到可得一张抽奖券。";
    earns_credit(amount): "Each day’s check-in earns {amount} and a ticket for a prize draw.", "每天签到可得 {amount} 和一张抽奖券。";
    earns_only_credit(amount): "Each day’s check-in earns {amount}.", "每天签到可得 {amount}。";
    sign_in_to_earn(amount): "Sign in today to earn {amount} too.", "今天登录，还可获得 {amount}。";
    weekdays: "Mo Tu We Th Fr Sa Su", "一 二 三 四 五 六 日";
    earlier: "Earlier", "上个月";
    later: "Later", "下个月";
    longest_streaks: "Longest streaks", "连续签到榜";
    streak_length(days): "{days} d", "{days} 天";
    your_streak_rank(rank): "You are no. {rank}.", "你排在第 {rank} 名。";
    no_streak_yet: "Check in to get on this board.", "签到即可上榜。";
}
