crate::words::phrases! {
    admin: "Admin", "管理";
    tagline: "A shop that stays fast, fair and exact when everyone arrives at once.", "万人同时涌入，依然快速、公平、分毫不差的商店。";
    language_name: "English", "中文";
    skip_to_content: "Skip to content", "跳到正文";
    main_navigation: "Main", "主导航";
    shop_menu: "Collections and pages", "系列与页面";
    announcement: "Announcement", "公告";
    for_you: "For you", "福利";
    rehearsal: "This is a rehearsal on a copy of the shop. Its orders are not real.", "这是在店铺副本上进行的演练，订单均非真实订单。";
    home: "Home", "首页";
    reconnecting: "Reconnecting…", "正在重新连接…";
    try_again_in: "Too many tries. You can try again in", "操作太频繁，距离可以重试还有";
    try_again_now: "You can try again now.", "现在可以重试了。";
    dismiss: "Dismiss", "关闭";
    demo_note: "This is a demo shop: nothing is charged or sent, and shoppers marked “simulated” are made up. Pictures are Microsoft’s Fluent Emoji.", "这是演示商店，不会扣款或发货，标有“模拟”的顾客均为虚构。图片来自微软 Fluent Emoji。";
}
