use model::reminder::Reminder;

use super::api::Described;

crate::words::phrases! {
    email_and_reminders: "Email and reminders", "邮箱与提醒";
    remind_me: "Remind me", "提醒我";
    tell_me_when_it_is_back: "Tell me when it is back", "到货通知我";
    what_an_address_is_for: "With a verified address, you get a mail when your turn comes in a draw or on a waiting list.", "验证邮箱后，抽签中选或候补轮到你时会收到邮件。";
    before_it_opens(title): "One mail, shortly before the sale of {title} opens.", "{title}开抢前不久，发一封邮件提醒。";
    when_it_is_back(title): "One mail, when {title} is back in stock.", "{title}到货时，发一封邮件通知。";
    new_drops: "News of new drops", "上新通知";
    also_new_drops: "Also tell me of new drops", "上新时也通知我";
    send_me_a_code: "Send me a code", "发送验证码";
    code_is_on_its_way(address): "A code is on its way to {address}.", "验证码已发往 {address}。";
    read_it_here: "This shop sends nothing out. Read the mail here.", "本店不会真的发出邮件，请在这里查看。";
    code_from_the_mail: "Six-digit code", "六位验证码";
    verify: "Verify", "验证";
    no_mail_came: "No mail came, or the address is wrong", "没收到邮件，或地址有误";
    address_is_verified(address): "{address} is verified.", "{address} 已验证。";
    verify_again_for_resets: "It was verified before you signed in. Verify it once more, and it can reset your password.", "此邮箱是登录前验证的。再验证一次，即可用于重置密码。";
    reminder_is_on: "On", "已开启";
    turn_on: "Yes, mail me", "开启";
    turn_off: "Turn off", "关闭";
    change_the_address: "Change or verify it again", "更换或重新验证";
    remove_the_address: "Remove this address", "删除此邮箱";
    reminders_go_with_it: "Your reminders go with it, and you get no mail if you win.", "提醒会一并删除，中选时也不会收到邮件。";
    back_to_where_you_were: "Back to the shop", "返回";
    verify_your_address: "Verify your address", "验证邮箱";
    only_if_you_asked(address): "This verifies {address} for the browser in which the code was asked for. Go on only if that was you.", "这将为索取验证码的浏览器验证 {address}。如果不是你本人操作，请不要继续。";
    verified_go_back: "Your address is verified. You can go back to where you were.", "邮箱已验证，可以回到刚才的页面了。";
    unsubscribe: "Unsubscribe", "退订";
    what_unsubscribing_stops: "This stops all reminders and all news of new drops. Mail about your orders and draws still comes.", "将停止所有提醒和上新通知。订单和抽签相关的邮件不受影响。";
    you_are_unsubscribed: "You are unsubscribed.", "已退订。";
    forgot_your_password: "Forgot your password?", "忘记密码？";
    send_me_a_link: "Send me a link", "发送重置链接";
    reset_may_be_on_its_way: "If an account has verified that address, a link is on its way to it.", "如果有账号验证过该邮箱，重置链接已发出。";
    or_ask_the_shop: "Without a verified address, ask the shop for a reset link.", "如果没有已验证的邮箱，请向店铺索取重置链接。";
}

impl crate::words::Words {
    pub(crate) fn reminder(self, Described { reminder, label, .. }: &Described) -> String {
        match (reminder, label) {
            (Reminder::Sale(_), Some(label)) => self.before_it_opens(self.title(label)),
            (_, Some(label)) => self.when_it_is_back(self.title_and_option(label)),
            (_, None) => self.new_drops().into(),
        }
    }
}
