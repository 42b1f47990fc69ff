crate::words::phrases! {
    loading: "Loading…", "加载中…";
    nothing_here: "Nothing here", "页面不存在";
    be_right_back: "Back in a moment", "请稍候";
    try_again: "Try again", "重试";
    browse_products: "Browse products", "去逛逛";
    pages: "Pages", "分页";
    previous_page: "Previous", "上一页";
    next_page: "Next", "下一页";
    page_number(page): "Page {page}", "第 {page} 页";
    days(days): "{days}d ", "{days}天 ";
    optional: "optional", "选填";
}
