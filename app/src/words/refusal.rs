//! What each refusal says. Each names the cause, and what to do next where there is something.

use model::money::Currency;
use model::refusal::{Code, FieldError, Refusal};

use super::{Words, phrases};

phrases! {
    sign_in_required: "This needs the right admin token.", "此操作需要正确的管理员令牌。";
    wrong_password: "That name and password do not match an account.", "账号或密码不正确。";
    account_required: "This needs an account. Sign in or register first.", "此操作需要账号，请先登录或注册。";
    name_taken: "That name is taken. Choose another, or sign in if it is yours.", "该账号名已被使用。请换一个；如果是你的账号，请直接登录。";
    code_required: "This sale needs an invitation code that has not been used.", "本场抢购需要一个未使用过的邀请码。";
    no_more_tries: "You have let too many holds go, so this sale is now for others.", "你放弃或超时的次数过多，不能再参加本场抢购。";
    already_ordered: "You already have an order in this sale.", "你在本场抢购中已有订单。";
    rate_limited(seconds): "Too many tries. Try again in {seconds} s.", "操作太频繁，请在 {seconds} 秒后重试。";
    order_is_paid: "This order is paid or on its way, so only the shop can change it.", "此订单已付款或已发货，如需更改请联系店铺。";
    wrong_state: "The order has changed, and no longer allows this.", "订单状态已变化，无法执行此操作。";
    not_published: "Publish the product first.", "请先上架该商品。";
    sign_in_link_is_spent: "That link has been used, or is over an hour old. The command “stampede sign-in-link” makes another.", "该链接已使用或已超过一小时。运行 “stampede sign-in-link” 可以生成新链接。";
    too_many_unpaid: "Several orders from your network are still unpaid. Pay or cancel one, or try from another network. Your cart is kept.", "你所在的网络已有多笔订单尚未付款。请先付款或取消一笔，或换一个网络再试。购物车会为你保留。";
    too_many_units_unpaid(most): "Unpaid orders from one network can have {most} units among them. Order fewer, pay for an earlier order, or ask the shop. Your cart is kept.", "同一网络的未付款订单合计最多 {most} 件。请减少数量、先支付之前的订单，或联系店铺。购物车会为你保留。";
    link_is_spent: "This link has been used, or is more than a day old. Ask for another.", "此链接已使用或已超过一天，请重新获取。";
    sale_is_paused: "The shop has paused this sale. Try again when it resumes.", "店铺暂停了本场抢购，请在恢复后再试。";
    ledger_is_away: "The ledger cannot be used just now. The dashboard says why.", "账本暂时无法使用，原因见总览页。";
    not_a_picture: "That is not a JPEG, PNG, WebP or GIF picture of up to 60 megapixels.", "请上传 JPEG、PNG、WebP 或 GIF 图片，不超过 6000 万像素。";
    file_too_large(megabytes): "A file of this kind can be at most {megabytes} MB.", "此类文件不能超过 {megabytes} MB。";
    forbidden: "That request came from another site, so it was refused.", "该请求来自其他网站，已被拒绝。";
    currency_fixed: "The currency cannot change once the shop has orders, credit or past sales.", "店铺已有订单、余额或销售记录，无法更改币种。";
    not_found: "We could not find that. Check the link and try again.", "没有找到相关内容，请检查链接后重试。";
    no_such_account: "No account has that name. Check its spelling.", "没有这个账号，请检查拼写。";
    no_longer_on_sale: "This is no longer on sale.", "此商品已下架。";
    variant_was_removed: "This variant was removed while the page was open. Tick “Remove” here too, and save.", "此规格已在别处被移除。请在这里也勾选“移除”再保存。";
    handle_taken: "Another product has this name in its web address. Choose another.", "已有商品使用此网址名称，请换一个。";
    prices_do_not_fit: "A price cannot be written in that currency. Round the prices first.", "有价格无法用该币种表示，请先将价格取整。";
    cart_is_full: "Your cart is full. Remove something first.", "购物车已满，请先移除一些商品。";
    way_is_gone: "The shop no longer offers that way to get your order. Check the form, then order again.", "店铺已不再提供该取货方式，请核对后重新下单。";
    too_few_left(left): "Only {left} left. Lower the quantity.", "仅剩 {left} 件，请减少数量。";
    check_the_form: "That did not go through. Check the form, and try again.", "未能提交，请检查表单后重试。";
    changed_meanwhile: "That was changed elsewhere while this page was open. Check it, and save again.", "此内容已在别处被修改，请核对后重新保存。";
    changed_to(field, value): "{field} was changed to “{value}” while this page was open. Save again to replace that with yours.", "{field}已在别处被改为“{value}”。再次保存将用你的内容覆盖。";
    already_done: "Your first try had gone through, so what you changed since was not done.", "上一次提交已经成功，之后的修改未生效。";
    first_try_had(field, value): "Your first try had gone through, with {field} “{value}”. Nothing more was done.", "上一次提交已经成功，{field}为“{value}”。本次未再执行。";
    not_open: "This sale has not opened yet. Try again when the countdown ends.", "抢购尚未开始，请在倒计时结束后再试。";
    closed: "This sale has closed.", "本场抢购已结束。";
    sold_out: "Not enough are left. Join the waiting list for any that come back.", "剩余数量不足。可以加入候补，等待重新放出的商品。";
    cart_short: "Something in your cart has run short, so nothing was ordered. Lower its quantity or remove it.", "购物车中有商品库存不足，订单未提交。请减少数量或将其移除。";
    hold_expired: "Your hold has ended, and the units went back.", "保留已失效，商品已重新放出。";
    cart_changed: "Your cart changed since this page was shown. Check it, then order again.", "购物车内容已有变化，请核对后重新下单。";
    price_changed: "A price has changed, so nothing was ordered. Check the new total, then order again.", "价格有变动，订单未提交。请核对新的总价后重新下单。";
    insufficient_credit: "Your wallet does not cover this order. Choose another way to pay.", "钱包余额不足，请选择其他付款方式。";
    too_little_to_send: "Your wallet does not have that much. Send less.", "钱包余额不足，请减少金额。";
    packet_empty: "Every share of this packet has been taken.", "手慢了，红包已被抢完。";
    packet_expired: "This packet has expired.", "这个红包已过期。";
    no_ticket: "You have no ticket. Checking in earns one each day.", "你没有抽奖券，每天签到可得一张。";
    pool_is_empty: "Every prize has been drawn. You keep your ticket.", "奖品已抽完，抽奖券不会扣除。";
    too_many_pools(most): "At most {most} prize draws can be open at once. End one first.", "最多同时进行 {most} 场抽奖，请先结束一场。";
    pool_is_over: "This prize draw has ended. You keep your ticket.", "本次抽奖已结束，抽奖券不会扣除。";
    too_busy: "The shop is serving all that it can. It is safe to try again in a moment.", "当前访问量过大，请稍后重试，不会重复下单。";
    server_too_old: "The shop has been upgraded, and this server has not yet. It is safe to try again in a moment.", "店铺已升级，此服务器尚未更新。请稍后重试，不会重复下单。";
    order_too_large: "That is more than one order can come to. Order it in parts.", "订单金额超出上限，请分批下单。";
    no_crowd_here: "A crowd would buy this shop’s real stock. Restore a backup with --rehearsal, and send it there.", "模拟人群会买走本店的真实库存。请用 --rehearsal 恢复一份备份，再对其运行。";
    unavailable: "The shop cannot be reached just now. It is safe to try again in a moment.", "暂时无法连接到商店，请稍后重试，不会重复下单。";

    payment_is_away: "The payment service is not answering, and nothing was charged or changed. Try again in a moment.", "支付服务暂无响应，未扣款，订单也未改动。请稍后重试。";
    cannot_be_paid_online: "This total cannot be paid online. Choose another way to pay, or ask the shop.", "此金额无法在线支付，请选择其他付款方式或联系店铺。";
    way_to_pay_is_gone: "That way to pay is not offered for this order. Choose another.", "此订单不支持该付款方式，请另选一种。";
    total_for_the_country: "Nothing is ordered yet. Check the total for this country, then order again.", "订单尚未提交。请核对该国家或地区的总价后重新下单。";
    not_delivered_to(country): "The shop does not deliver to {country}.", "店铺不配送至{country}。";
    in_another_zone(country): "{country} is in another zone already. Take it out of one of them.", "{country}已在另一个区域中，请从其中一个移除。";
    not_a_country(text): "“{text}” is not a country’s code or name.", "“{text}”不是国家或地区的代码或名称。";
    no_such_order: "No order has that number together with that email and name. Check them against your order’s page.", "没有与该订单号、邮箱和姓名相符的订单，请对照订单页面核对。";
    nothing_to_refund: "This order is not paid, so there is nothing to refund.", "此订单未付款，无款可退。";
    refunded_meanwhile: "Something was refunded while this page was open, so this refund was not made. Check what is left.", "本页打开期间已有退款，本次退款未执行。请核对剩余金额。";
    behind_stripe: "The shop was restored from a backup, and refunds nothing until it has caught up with Stripe. Try again in a minute.", "店铺刚从备份恢复，与 Stripe 核对完成前不会退款。请一分钟后重试。";
    not_for_this_key: "Your key does not allow this. Ask the shop’s owner.", "你的密钥没有此权限，请联系店主。";
    network_has_its_share: "Others on your network have had its share for now, so that no script can take everything. Join the waiting list, or use mobile data.", "为防止脚本抢光，同一网络的名额有限，目前已用完。可以加入候补，或改用手机流量。";
    network_has_had_its_share: "Others on your network have had its share, so that no script can take everything. Try on mobile data.", "为防止脚本领光，同一网络的名额有限，已被用完。可以改用手机流量再试。";
    mailbox_has_taken_part: "This mailbox has taken part already. Go back to the browser that you used, or watch for a mail.", "此邮箱已参加过本场。请回到原来的浏览器，或留意邮件通知。";
    entry_was_removed: "The shop took your entry out of this draw. Ask the shop if that is a mistake.", "店铺已取消你在本场的报名。如有疑问，请联系店铺。";
    one_order_to_an_address: "This sale takes one order to each address and phone, and has one to yours. Nothing was charged.", "本场每个收货地址和电话限一单，你填写的已有订单。未扣款。";
    entries_are_frozen: "The draw has opened, so its entries can no longer change.", "抽签已开始，报名名单不能再更改。";
    at_the_limit: "You have as many as one shopper may. Put one back to take another.", "已达到每人限购数量。放回一件后才能再拿。";
    payment_is_open: "Your payment page is open. Pay there, or put a piece back to close it.", "付款页面已打开。请完成付款，或放回一件商品以关闭它。";
    too_late_to_edit: "This sale has opened, so it can no longer be edited.", "抢购已经开始，不能再修改。";
    shop_sends_no_mail: "This shop sends no mail.", "本店不发送邮件。";
    verify_an_address_first: "This needs a verified email address.", "此操作需要已验证的电子邮箱。";
    code_is_spent: "That code or link has expired, or has had too many tries. Ask for a new one.", "验证码或链接已过期，或尝试次数过多，请重新获取。";
    wrong_code: "That is not the code in the mail.", "验证码与邮件中的不符。";
    too_late_to_remind: "This sale has opened, so there is nothing to be reminded of.", "本场抢购已经开始，无需提醒。";
    unsafe_receiver: "A receiver’s address must start with https://, unless it is on the shop’s own machine, and cannot be link-local.", "接收方网址必须以 https:// 开头（店铺本机除外），且不能是链路本地地址。";
    list_is_full(most): "There can be at most {most}. Remove one first.", "最多只能有 {most} 个，请先删除一个。";
    missing(field): "{field} is required.", "请填写{field}。";
    malformed(field): "{field} is not written in a way that the shop can read.", "{field}的格式不正确。";
    not_a_whole_number(field): "{field} must be a whole number.", "{field}必须是整数。";
    not_a_choice(field): "{field} is not one of the choices.", "{field}不在可选范围内。";
    ambiguous(field): "{field} could be read in two ways. Write it without a thousands sign.", "{field}有两种读法，请不要使用千位分隔符。";
    clock_change(field): "{field} falls in the hour when the clocks change. Choose another time.", "{field}处于夏令时切换的那一小时，请换一个时间。";
    taken(field): "{field} is the name of another variant, whose stock would not follow it. To change their order, use “Move up”.", "{field}与另一个规格同名，库存不会随名称交换。如需调整顺序，请用“上移”。";
    too_precise(field, most): "{field} can have at most {most} decimals.", "{field}最多 {most} 位小数。";
    repeated(field): "{field} repeats an earlier one.", "{field}与前面的内容重复。";
    too_early(field): "{field} is too early. It must be in the future, and after the opening.", "{field}过早，必须晚于当前时间和开始时间。";
    too_short(field, fewest): "{field} must be at least {fewest} characters long.", "{field}至少需要 {fewest} 个字符。";
    too_long(field, most): "{field} can be at most {most} characters long.", "{field}最多 {most} 个字符。";
    too_many(field, most): "{field}: there can be at most {most} different ones.", "{field}：最多只能有 {most} 种。";
    too_small(field, least): "{field} must be at least {least}.", "{field}不能小于 {least}。";
    too_large(field, most): "{field} can be at most {most}.", "{field}不能大于 {most}。";
}

impl Words {
    /// Away from any field. A page never shows a name that only programs know.
    pub(crate) fn on_a_page(self, refusal: &Refusal) -> String {
        match (refusal.code, refusal.field.as_deref(), refusal.flaw) {
            (Code::Invalid, Some("deliver"), _) => self.way_is_gone().into(),
            (Code::Invalid, Some("pieces"), Some(FieldError::TooMany(most))) => {
                self.list_is_full(most)
            }
            (Code::Invalid, Some("variant"), Some(FieldError::TooMany(_))) => {
                self.cart_is_full().into()
            }
            (Code::Invalid, ..) if let Some(text) = self.particular(refusal) => text,
            (Code::Invalid, Some("upload"), _)
            | (Code::Invalid, Some("file"), Some(FieldError::TooLarge(_))) => self.refusal(refusal),
            (Code::Invalid, field, _)
                if field.and_then(|field| self.field_label(field)).is_none() =>
            {
                self.check_the_form().into()
            }
            _ => self.refusal(refusal),
        }
    }

    /// Beside the field with this label.
    pub(crate) fn beside(self, label: &str, refusal: &Refusal) -> String {
        let current =
            refusal.current.as_ref().map(|text| text.chars().take(200).collect::<String>());
        match (refusal.code, refusal.flaw, current) {
            (Code::Invalid, ..) if let Some(text) = self.particular(refusal) => text,
            (Code::Invalid, Some(error), _) => self.field_error(label, error),
            (Code::Conflict, _, Some(current)) => self.changed_to(label, current),
            (Code::AlreadyDone, _, Some(current)) => self.first_try_had(label, current),
            _ => self.on_a_page(refusal),
        }
    }

    /// For a field's value that is well formed, but cannot be had.
    fn particular(self, refusal: &Refusal) -> Option<String> {
        let value = refusal.current.as_deref().unwrap_or("…");
        // In a browser the field has given the country its name, so that not every page needs the table.
        let country = || {
            if cfg!(feature = "ssr") { model::country::name(value, self.0) } else { value.into() }
        };
        Some(match (refusal.field.as_deref()?, refusal.flaw) {
            (_, Some(FieldError::NotDelivered)) => self.not_delivered_to(country()),
            (_, Some(FieldError::InAnotherZone)) => self.in_another_zone(country()),
            ("countries", Some(FieldError::NotAChoice)) => self.not_a_country(value),
            ("pay", Some(FieldError::NotAChoice)) => self.way_to_pay_is_gone().into(),
            ("code", Some(FieldError::NotAChoice)) => self.wrong_code().into(),
            ("url", None) => self.unsafe_receiver().into(),
            ("keys" | "receivers" | "reminders", Some(FieldError::TooMany(most))) => {
                self.list_is_full(most)
            }
            ("total", None) => self.cannot_be_paid_online().into(),
            _ => return None,
        })
    }

    /// As the API gives it.
    pub fn refusal(self, refusal: &Refusal) -> String {
        let field = refusal.field.as_deref();
        match (refusal.code, field) {
            (Code::Invalid, _) if let Some(text) = self.particular(refusal) => return text,
            (Code::Invalid, Some("upload")) => self.not_a_picture(),
            (Code::Invalid, Some("file"))
                if let Some(FieldError::TooLarge(bytes)) = refusal.flaw =>
            {
                return self.file_too_large(bytes / 1_000_000);
            }
            (Code::Invalid, _) => {
                return self.field_error(
                    field.unwrap_or("form"),
                    refusal.flaw.unwrap_or(FieldError::Malformed),
                );
            }
            (Code::NotFound | Code::Closed, Some(field)) if field.starts_with("variant") => {
                self.no_longer_on_sale()
            }
            (Code::NotFound, Some(field)) if field.starts_with("option") => {
                self.variant_was_removed()
            }
            (Code::NotFound, Some("number")) => self.no_such_order(),
            (Code::NotFound, Some("name")) => self.no_such_account(),
            (Code::NotFound, _) => self.not_found(),
            (Code::RateLimited, Some("network")) => self.network_has_its_share(),
            (Code::RateLimited, _) => {
                return self.rate_limited(refusal.wait_seconds().unwrap_or(1));
            }
            (Code::Conflict, Some("refunded")) => self.refunded_meanwhile(),
            (Code::Conflict, _) => self.changed_meanwhile(),
            (Code::AlreadyDone, _) => self.already_done(),
            (Code::NameTaken, Some("handle")) => self.handle_taken(),
            (Code::NameTaken, Some("slug")) => self.slug_taken(),
            (Code::NameTaken, _) => self.name_taken(),
            (Code::SignInRequired, Some("link")) => self.sign_in_link_is_spent(),
            (Code::SignInRequired, Some("password")) => self.wrong_password(),
            (Code::SignInRequired, Some(_)) => self.account_required(),
            (Code::SignInRequired, _) => self.sign_in_required(),
            (Code::Forbidden, Some("counted")) => self.stock_is_not_counted(),
            (Code::Forbidden, Some("currency")) if refusal.flaw.is_some() => {
                self.prices_do_not_fit()
            }
            (Code::Forbidden, Some("currency")) => self.currency_fixed(),
            (Code::Forbidden, Some("code")) => self.code_required(),
            (Code::Forbidden, Some("tries")) => self.no_more_tries(),
            (Code::Forbidden, Some("order")) => self.already_ordered(),
            (Code::Forbidden, Some("paid")) => self.order_is_paid(),
            (Code::Forbidden, Some("unpaid")) => self.nothing_to_refund(),
            (Code::Forbidden, Some("unpaid_orders")) => self.too_many_unpaid(),
            (Code::Forbidden, Some("unpaid_units")) => {
                let Some(FieldError::TooLarge(most)) = refusal.flaw else {
                    return self.too_many_unpaid().into();
                };
                return self.too_many_units_unpaid(most);
            }
            (Code::Forbidden, Some("state")) => self.wrong_state(),
            (Code::Forbidden, Some("status")) => self.not_published(),
            (Code::Forbidden, Some("token")) => self.link_is_spent(),
            (Code::Forbidden, Some("ticket")) => self.no_ticket(),
            (Code::Forbidden, Some("pools")) => {
                return self.too_many_pools(model::prize::MAX_OPEN_POOLS);
            }
            (Code::Forbidden, Some("total")) => self.order_too_large(),
            (Code::Forbidden, Some("crowd")) => self.no_crowd_here(),
            (Code::Forbidden, Some("scope")) => self.not_for_this_key(),
            (Code::Forbidden, Some("mail")) => self.shop_sends_no_mail(),
            (Code::Forbidden, Some("email")) => self.verify_an_address_first(),
            (Code::Forbidden, Some("email_code")) => self.code_is_spent(),
            (Code::Forbidden, Some("network")) => self.network_has_had_its_share(),
            (Code::Forbidden, Some("mailbox")) => self.mailbox_has_taken_part(),
            (Code::Forbidden, Some("removed")) => self.entry_was_removed(),
            (Code::Forbidden, Some("address" | "phone")) => self.one_order_to_an_address(),
            (Code::Forbidden, Some("limit")) => self.at_the_limit(),
            (Code::Forbidden, Some("paying")) => self.payment_is_open(),
            (Code::Closed, Some("terms")) => self.too_late_to_edit(),
            (Code::Closed, Some("entries")) => self.entries_are_frozen(),
            (Code::Closed, Some("reminder")) => self.too_late_to_remind(),
            (Code::Forbidden, _) => self.forbidden(),
            (Code::NotOpen, Some(_)) => self.sale_is_paused(),
            (Code::NotOpen, _) => self.not_open(),
            (Code::Closed, Some("pool")) => self.pool_is_over(),
            (Code::SoldOut, Some("pool")) => self.pool_is_empty(),
            (Code::Closed, _) => self.closed(),
            (Code::SoldOut, Some("cart")) => self.cart_short(),
            (Code::SoldOut, _) if let Some(FieldError::TooLarge(left)) = refusal.flaw => {
                return self.too_few_left(left);
            }
            (Code::SoldOut, _) => self.sold_out(),
            (Code::HoldExpired, _) => self.hold_expired(),
            (Code::CartChanged, _) => self.cart_changed(),
            (Code::PriceChanged, Some("country")) => self.total_for_the_country(),
            (Code::PriceChanged, _) => self.price_changed(),
            (Code::InsufficientCredit, Some(_)) => self.too_little_to_send(),
            (Code::InsufficientCredit, _) => self.insufficient_credit(),
            (Code::PacketEmpty, _) => self.packet_empty(),
            (Code::PacketExpired, _) => self.packet_expired(),
            (Code::Unavailable, Some("pay")) => self.payment_is_away(),
            (Code::Unavailable, Some("restored")) => self.behind_stripe(),
            (Code::Unavailable, Some("load")) => self.too_busy(),
            (Code::Unavailable, Some("format")) => self.server_too_old(),
            (Code::Unavailable, Some(_)) => self.ledger_is_away(),
            (Code::Unavailable, _) => self.unavailable(),
        }
        .to_owned()
    }

    pub(crate) fn field_error(self, field: &str, error: FieldError) -> String {
        let field = self.field_label(field).unwrap_or(field);
        let amount = |amount, decimals: u32| {
            Currency { decimals: decimals.min(4), ..Currency::default() }.format(amount)
        };
        match error {
            FieldError::Missing => self.missing(field),
            FieldError::Malformed => self.malformed(field),
            FieldError::NotAWholeNumber => self.not_a_whole_number(field),
            FieldError::NotAChoice | FieldError::NotDelivered | FieldError::InAnotherZone => {
                self.not_a_choice(field)
            }
            FieldError::Ambiguous => self.ambiguous(field),
            FieldError::TooPrecise(most) => self.too_precise(field, most),
            FieldError::ClockChange => self.clock_change(field),
            FieldError::Taken => self.taken(field),
            FieldError::Repeated => self.repeated(field),
            FieldError::TooEarly => self.too_early(field),
            FieldError::TooShort(fewest) => self.too_short(field, fewest),
            FieldError::TooLong(most) => self.too_long(field, most),
            FieldError::TooMany(most) => self.too_many(field, most),
            FieldError::TooSmall(least) => self.too_small(field, least),
            FieldError::TooLittle { least, decimals } => {
                self.too_small(field, amount(least, decimals))
            }
            FieldError::TooMuch { most, decimals } => self.too_large(field, amount(most, decimals)),
            FieldError::TooLarge(most) => self.too_large(field, most),
        }
    }

    /// What pages call a field. Fields that only programs send go by their own names.
    fn field_label(self, field: &str) -> Option<&'static str> {
        Some(match field {
            "name" => self.name(),
            "phone" => self.phone(),
            "address" => self.address(),
            "note" => self.note(),
            "email" => self.email(),
            "country" => self.country(),
            "postcode" => self.postcode(),
            "city" => self.city(),
            "region" => self.region(),
            "quantity" => self.quantity(),
            "nickname" => self.nickname(),
            "password" => self.password(),
            "new_password" => self.new_password(),
            "code" => self.invitation_code(),
            "deliver" => self.how_to_receive(),

            "likes" => self.my_likes(),
            "follows" => self.following(),
            "from" => self.lowest_price(),
            "to" => self.highest_price(),
            _ => return None,
        })
    }
}
