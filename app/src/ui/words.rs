crate::words::phrases! {
    loading: "Loading…", "加载中…";
    nothing_here: "Nothing here", "页面不存在";
    be_right_back: "Back in a moment", "请稍候";
    many_from_here: "A great many people have just arrived from your network.", "你所在的网络刚刚涌入了大量访客。";
    seconds_until_reload: "Seconds until this page tries again", "自动重试倒计时（秒）";
    try_again: "Try again", "重试";
    browse_products: "Browse products", "去逛逛";
    pages: "Pages", "分页";
    previous_page: "Previous", "上一页";
    next_page: "Next", "下一页";
    page_number(page): "Page {page}", "第 {page} 页";
    days(days): "{days}d ", "{days}天 ";
    day: "Day", "日期";
    day_before: "Day before", "前一天";
    next_day: "Day after", "后一天";
    show_that_day: "Show", "查看";
    optional: "optional", "选填";
}
