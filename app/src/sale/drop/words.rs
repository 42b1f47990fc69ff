crate::words::phrases! {
    opens_at_in(time, zone): "Opens {time}, {zone} time", "{time} 开始（{zone} 时间）";
    add_to_calendar: "Add to calendar", "添加到日历";
    the_pieces: "The pieces", "本场商品";
    secret_piece: "Shown at the opening", "开场时揭晓";
    piece_available: "Available", "可抢";
    piece_held: "In someone’s hands", "已被保留";
    piece_sold: "Sold", "已售出";
    piece_yours: "Yours", "已是你的";
    piece_your_pick: "Your pick", "你的选择";
    take_it: "Take it", "抢这件";
    wait_for_it: "Wait for it", "候补这件";
    enter_for_it: "Enter for it", "报名这件";
    enter_for_any: "Enter for any piece", "报名，任意一件均可";
    mark_piece(title): "Mark {title}", "标记{title}";
    marked_come_first(limit): "Up to {limit} each. Star the ones that you want, and they come first at the opening.", "每人最多 {limit} 件。给想要的商品加星，开场时它们会排在最前。";
    your_pieces: "Your pieces", "你抢到的商品";
    put_back_piece(title): "Put back {title}", "放回{title}";
    any_piece: "Any piece", "任意一件";
}
