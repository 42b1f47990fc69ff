crate::words::phrases! {
    boards: "Boards", "榜单";
    live_rankings: "Live rankings", "实时排名";
    period: "Period", "时间范围";
    today: "Today", "今天";
    seven_days: "7 days", "近 7 天";
    all_time: "All time", "总榜";
    best_sellers: "Best sellers", "热销榜";
    most_viewed: "Most viewed", "人气榜";
    nothing_sold: "Nothing has sold yet. The first order takes first place.", "还没有成交，第一笔订单就能登顶。";
    nothing_viewed: "Nothing has been viewed yet. Open a product and watch it climb.", "还没有浏览记录，打开一件商品就能看它上榜。";
    nothing_that_day: "Nothing on that day.", "当天没有记录。";
    units_sold(units): "{units} sold", "已售 {units}";
    one_view: "1 view", "1 次浏览";
    views(count): "{count} views", "{count} 次浏览";
    moved_up: "up", "上升";
    moved_down: "down", "下降";
}
