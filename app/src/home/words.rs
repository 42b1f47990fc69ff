crate::words::phrases! {
    one_here_now: "1 person here now", "1 人正在逛";
    here_now(count): "{count} people here now", "{count} 人正在逛";
    first_visit: "Welcome, this is your first visit", "欢迎首次光临";
    last_visit(when): "Your last visit: {when}", "上次来访：{when}";
    today_on_the_boards: "Today, live", "今日实时榜";
    all_boards: "All boards", "全部榜单";
    new_in: "New in", "新品上架";
    all_products: "All products", "全部商品";
}
