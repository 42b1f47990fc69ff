crate::words::phrases! {
    filters: "Filters", "筛选";
    apply: "Apply", "确定";
    lowest_price: "Lowest price", "最低价";
    highest_price: "Highest price", "最高价";
    with_all_of: "With all of", "同时包含";
    with_any_of: "With any of", "包含任意一个";
    with_none_of: "With none of", "不包含";
    or_tag(tag): "any: {tag}", "任一：{tag}";
    not_tag(tag): "not {tag}", "不含 {tag}";
    remove_filter(filter): "Remove {filter}", "去掉 {filter}";
    sort_by: "Sort by", "排序";
    best_match: "Best match", "最相关";
    newest: "Newest", "最新";
    popular: "Popular", "热销";
    price_ascending: "Price: low to high", "价格从低到高";
    price_descending: "Price: high to low", "价格从高到低";
    nothing_found: "Nothing fits all of that. Try taking a filter away.", "没有符合条件的商品，试试去掉一个条件。";
    surprise_me: "Surprise me", "随便看看";
}
