crate::words::phrases! {
    mail: "Mail", "邮件";
    sending_mail: "Sending mail", "发送邮件";
    mail_is_off_how: "The shop sends no mail: no receipts, no word to a draw’s winners, no password resets. To turn it on, start the server with --smtp and --mail-from.", "店铺不发送任何邮件：没有订单邮件、中签通知和密码重置。如需开启，请用 --smtp 和 --mail-from 启动服务器。";
    mail_is_kept: "This is a demo, a workshop or a rehearsal, so nothing is sent. Each recipient reads their mail on a page, and yours is under Mail.", "这是演示、课堂或演练，不会发出邮件。收件人在页面上查看自己的邮件，你的邮件在“邮件”页。";
    mail_is_on(from, origin): "Mail is sent from {from}, and its links lead to {origin}.", "邮件由 {from} 发出，其中的链接指向 {origin}。";
    send_it_to: "Send it to", "发送至";
    send_a_test_mail: "Send a test mail", "发送测试邮件";
    test_was_taken: "The mail server took it. Look for it in the inbox, and among the spam.", "邮件服务器已接收，请查看收件箱和垃圾邮件。";
    test_failed(error): "It was not sent: {error}", "未能发送：{error}";
    your_own_mail: "Your own mail goes to", "你的收件地址";
    or_the_senders: "New orders, sales’ results and anything that needs you. Left blank, it is the address that mail comes from.", "用于接收新订单、抢购结果和需要你处理的事项。留空则使用发件地址。";
    its_language: "Its language", "邮件语言";
    mails_a_minute: "Most mails in a minute", "每分钟最多发送";
    mailboxes_allow_few: "An ordinary mailbox allows only some hundreds a day.", "普通邮箱每天只能发送几百封。";
    those_not_drawn: "Those who are not drawn", "未中签的人";
    get_a_mail: "Get a mail", "发送邮件";
    get_no_mail: "Get none", "不发送";
    agreed_to_hear(count): "Shoppers who agreed to hear of new drops: {count}. The export has each one’s link to unsubscribe.", "同意接收上新通知的顾客：{count} 位。导出文件含每人的退订链接。";
    asked_for_a_reminder(count): "Shoppers who asked for a reminder: {count}.", "已有 {count} 位顾客设置了提醒。";
    waiting_for_a_restock(count): "Shoppers who want to be told when it is back: {count}.", "有 {count} 位顾客在等待到货通知。";
    draw_will_send(mails, entrants): "Mails that the draw will send, as it stands: {mails}. Entrants with an address: {entrants}.", "按目前情况，抽签将发送 {mails} 封邮件。已留邮箱的报名者：{entrants} 位。";
    mail_only_winners: "Mail only the winners, in every draw", "所有抽签都只通知中签者";
    mail_everyone: "Also mail those who are not drawn", "也通知未中签的人";
    nobody_is_mailed: "The shop sends no mail, so nobody is reminded, and winners learn of it only on the site.", "店铺不发送邮件，因此没有提醒，中签者只能在网站上得知结果。";
}
