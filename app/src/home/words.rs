crate::words::phrases! {
    one_here_now: "1 person here now", "1 人正在逛";
    here_now(count): "{count} people here now", "{count} 人正在逛";
    first_visit: "Welcome, this is your first visit", "欢迎首次光临";
    last_visit(when): "Your last visit: {when}", "上次来访：{when}";
    today_on_the_boards: "Today, live", "今日实时榜";
    all_boards: "All boards", "全部榜单";
    crowd_is_here: "A simulated crowd is shopping.", "一群模拟顾客正在购物。";
    crowd_is_away: "The simulated crowd has stopped.", "模拟人群已停止。";
    try_next: "Claim a unit, and watch it change in a second window. The terminal has the merchant’s link.", "抢一件试试，再开一个窗口看它变化。商家后台的链接在终端里。";
    collections: "Collections", "系列";
    new_in: "New in", "新品上架";
    all_products: "All products", "全部商品";
}
