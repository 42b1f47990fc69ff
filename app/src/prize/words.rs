crate::words::phrases! {
    prizes: "Prizes", "抽奖";
    prize: "Prize", "奖品";
    prize_draw: "Prize draw", "幸运抽奖";
    prize_draws: "Prize draws", "抽奖";
    no_prize_draw: "No prize draw is on just now. Your tickets keep.", "现在没有抽奖活动，抽奖券不会过期。";
    ticket_left: "ticket", "张抽奖券";
    tickets_left: "tickets", "张抽奖券";
    use_a_ticket: "Use a ticket", "抽一次";
    still_in_it: "Left", "剩余";
    odds_now: "Odds now", "当前概率";
    blank: "No prize", "谢谢参与";
    in_credit(amount): "{amount} in credit", "{amount} 余额";
    no_luck: "No prize this time.", "这次没有中奖。";
    you_won(prize): "You won: {prize}", "恭喜获得：{prize}";
    collect_it: "Its order", "查看订单";
}
