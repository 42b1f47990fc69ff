crate::words::phrases! {
    your_mail: "Your mail", "你的邮件";
    look_again: "Look again", "刷新";
    a_real_shop_sends_these: "This shop sends nothing out. A real one would have sent you these.", "本店不会真的发出邮件。正式店铺会把这些邮件发给你。";
    no_mail_yet: "No mail yet.", "还没有邮件。";

    order_is_placed(number): "Order no. {number} is placed", "订单 {number} 已提交";
    order_is_paid_subject(number): "Order no. {number} is paid", "订单 {number} 已付款";
    order_is_on_its_way(number): "Order no. {number} has shipped", "订单 {number} 已发货";
    order_is_handed_over(number): "Order no. {number} is fulfilled", "订单 {number} 已交付";
    order_is_cancelled(number): "Order no. {number} is cancelled", "订单 {number} 已取消";
    order_is_refunded(number): "A refund for order no. {number}", "订单 {number} 的退款";
    withdrawal_subject(number): "Your withdrawal from order no. {number} was received", "已收到订单 {number} 的撤销申请";
    code_is_on_the_page: "The shop’s payment code is on your order’s page.", "收款码在订单页面上。";
    pay_by(time): "Unless it is paid by {time}, the order is cancelled.", "如未在 {time} 前付款，订单将自动取消。";
    invoice_to_print: "The invoice, to print or save", "打印或保存发票";
    shop_returns_it: "The shop returns the money itself.", "款项由店铺自行退还。";
    bank_may_take_days: "It goes back to where it came from. Your bank may take some days to show it.", "款项将原路退回，银行可能需要几天才会显示。";

    won_subject(title): "You won: {title}", "你已中选：{title}";
    confirm_by(time): "Your turn has come. It is held for you until {time}, and then goes to the next in line.", "轮到你了。商品将为你保留至 {time}，过时将让给下一位。";
    link_works_anywhere: "The link works on any device, for anyone who has it. Do not pass it on.", "此链接可在任何设备上使用，任何人都能打开，请勿转发。";
    you_were_not_drawn(title): "You were not drawn: {title}", "你没有抽中：{title}";
    you_stay_on_the_list(time): "You are on the waiting list until {time}. If a unit comes back and your turn comes, you get a mail.", "你将候补至 {time}。如有商品放出并轮到你，会再发邮件通知。";
    opens_soon(title): "Opening soon: {title}", "即将开始：{title}";
    sale_opens_at(time): "The sale opens at {time}.", "抢购将于 {time} 开始。";
    enter_before(time): "The draw is made at {time}. Enter before then.", "抽签将于 {time} 进行，请在此之前报名。";
    is_back(title): "Back in stock: {title}", "已到货：{title}";
    you_asked_to_be_told: "You asked to be told once. Nothing is held for you.", "你设置过到货通知，仅通知这一次。商品不会为你保留。";

    your_code_is(code): "Your code is {code}", "你的验证码是 {code}";
    type_the_code(minutes): "Type this code where you asked for it, or use the link. Both work for {minutes} minutes.", "请在索取验证码的页面输入，或点击链接。{minutes} 分钟内有效。";
    if_it_was_not_you: "If you did not ask for this, do nothing.", "如果不是你本人操作，请忽略此邮件。";
    choose_a_new_password: "Choose a new password", "重置密码";
    reset_was_asked(account): "Someone asked to reset the password of the account “{account}”. The link works once, for a day.", "有人请求重置账号“{account}”的密码。链接一天内有效，只能使用一次。";

    new_order(number): "New order: no. {number}", "新订单：{number}";
    new_orders(count): "{count} new orders", "{count} 个新订单";
    sale_has_closed(title): "The sale has closed: {title}", "抢购已结束：{title}";
    sale_closed_at(time): "It closed at {time}.", "结束于 {time}。";
    back_in_ordinary_stock: "Back in ordinary stock", "已退回普通库存";
    needs_you(what): "{what} needs you", "{what}需要你处理";
    a_test_mail: "A test mail", "测试邮件";
    mail_works: "The shop’s mail reaches you. Check that this link opens the shop.", "店铺邮件可以送达。请确认此链接能打开店铺。";
}
