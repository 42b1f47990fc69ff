crate::words::phrases! {
    welcome: "Welcome", "欢迎光临";
    shopper_number(number): "Shopper no. {number}", "第 {number} 号顾客";
    nickname: "Nickname", "昵称";
    nickname_hint: "Lists of winners show your nickname, never the name on an order.", "中选名单只显示昵称，不会显示订单上的姓名。";
    nickname_saved: "Nickname saved.", "昵称已保存。";
    save: "Save", "保存";
}
