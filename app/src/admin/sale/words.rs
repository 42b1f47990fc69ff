crate::words::phrases! {
    schedule_a_sale: "Schedule a sale", "安排抢购";
    schedule_a_drop: "Schedule a drop of many products", "安排多件商品的限量发售";
    edit_the_drop: "Edit or move the drop", "修改或改期";
    choose_from: "Choose from", "选择范围";
    newest_products: "The 200 newest products", "最新的 200 件商品";
    show_these: "Show these", "显示";
    drafts_are_published: "A draft stays a secret until the opening, which publishes it.", "草稿在开场前不会显示，开场时自动上架。";
    a_ticked_piece: "A ticked piece", "勾选的商品";
    drop_title: "Title of the drop", "发售标题";
    a_few_words: "A few words", "简介";
    drop_picture: "Picture", "图片";
    gone_after: "Gone after", "抢光用时";
    wanted_by: "Wanted by", "想要的人数";
    runs_for_thirty_days: "Left blank, it runs for 30 days.", "留空则持续 30 天。";
    opens_in_the_past: "That is in the past, so the sale would open at once.", "该时间已过，抢购将立即开始。";
    above_the_usual_price(usual): "That is above the usual price, {usual}.", "该价格高于原价 {usual}。";
    schedule_the_sale: "Schedule the sale", "确认安排";
    opens: "Opens", "开始时间";
    closes: "Closes", "结束时间";
    units_held: "Held", "保留中";
    units_are_set_aside: "These units are set aside now, and what is unsold goes back at the close.", "这些商品会立即预留，结束时未售出的将退回库存。";
    units_in_the_sale: "Units in the sale", "参加抢购的件数";
    sale_price: "Sale price", "抢购价";
    who_wins: "Who wins", "分配方式";
    first_come: "First come, first served", "先到先得";
    by_draw: "A draw at the opening", "开始时抽签";
    who_may_take_part: "Who may take part", "参与资格";
    anyone: "Anyone", "所有人";
    with_an_account: "Shoppers with an account", "注册用户";
    with_an_invitation: "Shoppers with an invitation", "持邀请码的顾客";
    with_an_email: "Each verified email address, once", "已验证的邮箱，每个限一次";
    email_for_a_draw: "Verified email in a draw, anyone in a rush", "抽签需验证邮箱，抢购不限";
    one_person_one_chance: "One person, one chance", "一人一次机会";
    shoppers_per_network: "Most shoppers from one network", "同一网络最多几位顾客";
    usual_share_is(share): "Left blank, it is {share}: 2% of the sale, and at least 3. For a sale held in one room, raise it, or give 0 for no limit.", "留空为 {share}，即本场的 2%，至少 3 位。如果大家在同一场地，请调高，或填 0 表示不限。";
    one_order_to_each_address: "Refuse a second order to one address or phone", "同一收货地址或电话只接受一单";
    entrants: "Entrants and buyers", "报名者与买家";
    turned_away(share, count): "One network’s share is {share}. Times that it refused a claim or moved a ticket back: {count}.", "同一网络的名额为 {share}。因此被拒绝或排到最后的次数：{count}。";
    flags_are_hints(count): "In all: {count}. Those who share something come first, and have the same number. Families and colleagues share things too.", "共 {count} 位。有共同点的排在前面，并标有相同编号。家人和同事也会有共同点。";
    shares_with_others: "Shared with others", "与他人相同";
    flag_card: "Card", "银行卡";
    flag_domain: "Mail domain", "邮箱域名";
    flag_network: "Network", "网络";
    choose_the_flagged: "Choose all but the first of each group", "每组只留第一位，选中其余";
    choose_entrant(who): "Choose {who}", "选择 {who}";
    remove_entrants: "Remove from the draw", "移出抽签";
    removing_is_counted: "They are told, and cannot enter again. The draw’s proof says how many were removed.", "对方会看到通知，且不能再次报名。抽签证明会写明移除的数量。";
    yes_remove(count): "Yes, remove {count}", "确定移除 {count} 位";
    cancel_their_orders: "Cancel their orders", "取消所选订单";
    refunds_cost_the_fee: "What was paid is refunded, and Stripe keeps its fee. The units go to the waiting list.", "已付款项将退回，Stripe 手续费不退。商品将让给候补的顾客。";
    yes_cancel_these(count): "Yes, cancel {count}", "确定取消 {count} 单";
    how_winners_pay: "How winners pay", "付款方式";
    online_only: "Online only", "仅限在线付款";
    any_way_offered: "Any way that the shop offers", "店铺提供的任意方式";
    online_only_hint: "Online only stops anyone keeping a unit by promising to pay.", "仅限在线付款可防止只下单不付款。";
    units_each: "Most units for one shopper", "每人限购件数";
    minutes_to_confirm: "Minutes to confirm a claim", "抢到后的确认时限（分钟）";
    minutes_for_the_list: "Minutes to confirm after a draw or a wait", "抽签或候补后的确认时限（分钟）";
    leave_time_to_look_in: "Not everyone gets a mail, so leave people time to look in.", "并非所有人都会收到邮件，请留足时间。";
    pause: "Pause", "暂停";
    resume: "Resume", "恢复";
    close_early: "Close early", "提前结束";
    close_early_warning: "Unsold units go back to stock, and those waiting are told. Holds can still be confirmed. This cannot be undone.", "未售出的商品将退回库存，并通知候补的顾客。已保留的仍可确认。此操作无法撤销。";
    close_it_now: "Close it now", "立即结束";
    invitations: "Invitations", "邀请码";
    invitations_used(used, all): "{used} of {all} used. Hand out one of these links to each person.", "已使用 {used} 个，共 {all} 个。请给每人发一条下面的链接。";
    unused_invitations: "Unused invitations", "未使用的邀请码";
    how_many_more: "How many more", "再生成多少个";
    make_invitations: "Make invitations", "生成邀请码";
}

impl crate::words::Words {
    pub(crate) fn flag(self, flag: model::entrant::Flag) -> &'static str {
        use model::entrant::Flag;
        match flag {
            Flag::Card => self.flag_card(),
            Flag::Address => self.address(),
            Flag::Phone => self.phone(),
            Flag::Domain => self.flag_domain(),
            Flag::Network => self.flag_network(),
        }
    }
}
