crate::words::phrases! {
    latest_visitors: "Latest visitors", "最近访客";
    last_seen: "Last seen", "最后来访";
    make_a_reset_link: "Make a reset link", "生成重置链接";
    hand_this_to(name): "Hand this to {name} only. It works once, within a day.", "请只把此链接交给 {name}。一天内有效，只能使用一次。";
}
