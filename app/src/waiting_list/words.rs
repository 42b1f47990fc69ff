use model::draw::Verdict;
use model::shopper::{Fate, Ticket};

crate::words::phrases! {
    ticket: "Ticket", "签号";
    quantity_is(quantity): "Quantity: {quantity}", "数量：{quantity}";
    your_tickets: "Your draws and waiting lists", "你的抽签和候补";
    enter_the_draw: "Enter the draw", "报名抽签";
    join_the_list: "Join the waiting list", "加入候补";
    leave_the_draw: "Leave the draw", "退出抽签";
    leave_the_list: "Leave the list", "退出候补";
    list_hold_hint(length): "When your turn comes, you have {length} to confirm.", "轮到你时，需在 {length}内确认。";
    you_can_close_this(length): "You can close this page and keep your place. When your turn comes, you have {length} to confirm.", "关闭页面不会失去名额。轮到你时，需在 {length}内确认。";
    get_a_mail_if_you_win: "Get a mail when your turn comes", "轮到我时发邮件通知";
    you_get_a_mail_if_you_win: "You get a mail when your turn comes.", "轮到你时会收到邮件。";
    look_here_for_the_result: "The shop sends no mail, so look here for the result.", "店铺不发送邮件，请回到本页查看结果。";
    your_place_is_lost: "You lose your place, and could only join again at the back.", "退出后将失去当前名次，再次加入只能排在队尾。";
    yes_leave: "Yes, leave it", "确定退出";
    not_drawn: "You were not drawn. ", "你没有抽中。";
    was_called_off: "The shop called this draw off, so nobody was drawn.", "店铺取消了本次抽签，无人中选。";
    in_the_draw: "You are in the draw.", "你已报名抽签。";
    place_on_the_list(place): "You are no. {place} on the waiting list.", "你在候补第 {place} 位。";
    all_sold: "Every unit is sold. Only a cancellation could bring one back.", "商品已全部售出，只有在有人取消订单时才会再放出。";
    your_turn_came: "You won: your turn came.", "轮到你了，你已中选。";
    your_turn_lapsed: "Your turn came, but the hold lapsed.", "曾轮到你，但保留已超时失效。";
    your_turn_never_came: "The sale closed before your turn. Nothing more can come back.", "抢购已结束，未能轮到你，不会再有商品放出。";
    a_fair_draw: "A draw that you can check", "可以验证的抽签";
    how_the_draw_is_fixed: "A secret seed fixes the order of all tickets. The shop published its hash in advance, and reveals the seed at the opening.", "所有签号的顺序由一个保密的种子决定。店铺已提前公布它的哈希值，并在开始时公开种子。";
    commitment: "Hash of the seed", "种子的哈希值";
    seed: "Seed", "种子";
    check_this_draw: "Check this draw", "验证本次抽签";
    draw_is_fair(tickets): "The seed matches its hash, and the order follows from it. Tickets checked: {tickets}.", "种子与哈希值一致，顺序也与种子相符。共验证 {tickets} 个签号。";
    your_position(position): " Yours came no. {position}.", "你的签号排第 {position} 位。";
    not_yet_drawn: "The seed has not been revealed yet.", "种子尚未公开。";
    wrong_seed: "The check failed: the seed is not the one that was promised.", "验证失败：种子与事先公布的哈希值不符。";
    wrong_order: "The check failed: the tickets are not in the seed’s order.", "验证失败：签号顺序与种子不符。";
    ticket_missing: "The check failed: your ticket is not in the draw.", "验证失败：抽签名单中没有你的签号。";
    behind_other_networks: "Your network has had its share, so you wait behind shoppers on other networks.", "你所在网络的名额已满，因此排在其他网络的顾客之后。";
    were_moved(count): " Moved to the back, as past their network’s share: {count}.", "因超出所在网络的名额而排到最后的有 {count} 个。";
    were_removed(count): " Removed by the shop before the draw: {count}.", "抽签前被店铺移除的有 {count} 个。";
}

impl crate::words::Words {
    pub fn fate(self, ticket: &Ticket) -> String {
        let draw = if ticket.is_in_draw { self.not_drawn() } else { "" };
        let place = || draw.to_owned() + &self.place_on_the_list(ticket.place.unwrap_or(1));
        match ticket.fate {
            Fate::Entered | Fate::Waiting if ticket.is_withdrawn => self.no_longer_on_sale().into(),
            Fate::Entered => self.in_the_draw().into(),
            Fate::Waiting if ticket.is_all_sold => format!("{} {}", place(), self.all_sold()),
            Fate::Waiting if ticket.is_moved => {
                format!("{} {}", place(), self.behind_other_networks())
            }
            Fate::Waiting => place(),
            Fate::Won => self.your_turn_came().into(),
            Fate::Lapsed => self.your_turn_lapsed().into(),
            Fate::Lost if ticket.is_called_off => self.was_called_off().into(),
            Fate::Lost => draw.to_owned() + self.your_turn_never_came(),
        }
    }

    /// Such as `Large · Quantity: 2`.
    pub fn ticket_is_for(self, ticket: &Ticket) -> String {
        let (option, quantity) =
            (self.pick(&ticket.option, &ticket.option_zh), self.quantity_is(ticket.quantity));
        if option.is_empty() { quantity } else { format!("{option} · {quantity}") }
    }

    pub fn verdict(self, verdict: Verdict) -> String {
        match verdict {
            Verdict::Fair { tickets, position } => {
                self.draw_is_fair(tickets)
                    + &position.map(|n| self.your_position(n)).unwrap_or_default()
            }
            Verdict::NotYetDrawn => self.not_yet_drawn().into(),
            Verdict::WrongSeed => self.wrong_seed().into(),
            Verdict::WrongOrder => self.wrong_order().into(),
            Verdict::TicketMissing => self.ticket_missing().into(),
        }
    }
}
