use model::packet::Packet;

use crate::ui::Input;

crate::words::phrases! {
    red_packet: "Red packet", "红包";
    packet_from_shop: "A red packet from the shop", "店铺发的红包";
    packet_from_shopper(name): "A red packet from {name}", "{name}发的红包";
    split_among(total, count): "{total}, split at random. Shares: {count}.", "共 {total}，随机分成 {count} 份。";
    grab_a_share: "Grab a share", "抢红包";
    sign_in_to_grab: "Sign in to grab a share", "登录后抢红包";
    in_your_wallet: "It is in your wallet", "已存入你的钱包";
    expires_in: "Expires in", "距离过期还有";
    has_expired: "Expired", "已过期";
    shares_taken(taken, count): "{taken} of {count} taken", "已领取 {taken}/{count}";
    luckiest: "Luckiest", "手气最佳";
    share_it: "Pass it on", "分享红包";
    qr_code: "A QR code of the link", "链接的二维码";
    send_a_packet: "Send a red packet", "发红包";
    send_the_packet: "Send the packet", "塞钱进红包";
    shares: "Number of shares", "红包个数";
    greeting: "Greeting", "祝福语";
    at_least(amount): "At least {amount}.", "至少 {amount}。";
    each_at_least(amount): "Each is at least {amount}.", "每份至少 {amount}。";
    lasts_a_day: "What is left after a day comes back to your wallet.", "一天后未领完的金额将退回你的钱包。";
}

impl crate::words::Words {
    pub(crate) fn packet_from(self, packet: &Packet) -> String {
        match &packet.sender {
            Some(nickname) => self.packet_from_shopper(self.nickname_of(nickname)),
            None => self.packet_from_shop().into(),
        }
    }

    pub(crate) fn audiences(self) -> Input {
        Input::one_of([("anyone", self.anyone()), ("account", self.with_an_account())])
    }
}
