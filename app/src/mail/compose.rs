//! Turns a notification into words.

use model::Millis;
use model::email::CODE_MINUTES;
use model::mail::{Block, Message, Notification};
use model::money::Money;
use model::order::Order;
use model::sale::{Mode, Sale};
use shop::mail::Setting;

use crate::words::Words;

/// Builds a message a block at a time.
pub struct Writer<'a> {
    pub t: Words,
    pub setting: &'a Setting<'a>,
    pub blocks: Vec<Block>,
}

pub fn compose(setting: &Setting, notification: &Notification) -> Message {
    let mut writer = Writer { t: Words(setting.language), setting, blocks: Vec::new() };
    let subject = writer.write(notification);
    let Writer { t, mut blocks, .. } = writer;
    blocks.extend(
        setting
            .unsubscribe
            .map(|url| Block::Link { text: t.unsubscribe().into(), url: url.into() }),
    );
    let name = setting.store.settings().policy.name.clone();
    Message {
        language: setting.language,
        shop: if name.is_empty() { "Stampede".into() } else { name },
        subject,
        blocks,
    }
}

impl Writer<'_> {
    /// Gives the subject.
    fn write(&mut self, notification: &Notification) -> String {
        let t = self.t;
        match notification {
            Notification::Order(order, entry) => self.order(order, entry),
            Notification::Won(order, pass) => {
                self.text(t.confirm_by(self.time(order.expires_at.unwrap_or_default())));
                self.lines(order);
                self.button(t.confirm_order(), &format!("{}?pass={pass}", order.id.path()));
                self.text(t.link_works_anywhere());
                t.won_subject(t.title(&order.lines[0].label))
            }
            Notification::NotDrawn(sale) => {
                self.text(if sale.now < sale.closes_at {
                    t.you_stay_on_the_list(self.time(sale.closes_at))
                } else {
                    t.phase_closed().into()
                });
                self.button(t.see_the_sale(), &sale.id.path());
                t.you_were_not_drawn(t.title(&sale.label))
            }
            Notification::SaleOpens(sale) => {
                let time = self.time(sale.opens_at);
                self.text(if sale.mode == Mode::Draw {
                    t.enter_before(time)
                } else {
                    t.sale_opens_at(time)
                });
                self.button(t.see_the_sale(), &sale.id.path());
                t.opens_soon(t.title(&sale.label))
            }
            Notification::BackInStock(label) => {
                self.text(t.you_asked_to_be_told());
                self.button(t.about_the_product(), &label.handle.path());
                t.is_back(t.title_and_option(label))
            }
            Notification::Code { code, token } => {
                self.blocks.push(Block::Code(code.clone()));
                self.text(t.type_the_code(CODE_MINUTES));
                self.button(t.verify_your_address(), &format!("/email/verify?token={token}"));
                self.text(t.if_it_was_not_you());
                t.your_code_is(code)
            }
            Notification::Reset { account, token } => {
                self.text(t.reset_was_asked(account));
                self.button(t.change_password(), &format!("/account/reset?token={token}"));
                self.text(t.if_it_was_not_you());
                t.choose_a_new_password().into()
            }
            Notification::NewOrders(count, first) => self.new_orders(*count, first),
            Notification::SaleResult(sale) => self.sale_result(sale),
            Notification::Alert(alert) => {
                self.text(t.alert(alert, self.money(alert.amount)));
                self.button(
                    t.admin(),
                    &alert
                        .order
                        .as_ref()
                        .map_or("/admin".into(), |id| format!("/admin/order?id={id}")),
                );
                t.needs_you(
                    alert.number.map_or(t.the_shop().into(), |number| t.order_number(number)),
                )
            }
            Notification::Test => {
                self.text(t.mail_works());
                self.button(t.the_shop(), "/");
                t.a_test_mail().into()
            }
        }
    }

    fn new_orders(&mut self, count: usize, first: &[Order]) -> String {
        let t = self.t;
        if let (1, [order]) = (count, first) {
            self.lines(order);
            self.text(format!("{} · {}", self.money(order.total), t.payment_of(order)));
            self.button(&t.order_number(order.number), &format!("/admin/order?id={}", order.id));
            return t.new_order(order.number);
        }
        let row = |order: &Order| {
            (
                t.order_number(order.number),
                format!("{} · {}", self.money(order.total), t.payment_of(order)),
            )
        };
        self.blocks.push(Block::Rows(first.iter().map(row).collect()));
        if count > first.len() {
            self.text(t.and_more(count - first.len()));
        }
        self.button(t.orders(), "/admin/orders");
        t.new_orders(count)
    }

    fn sale_result(&mut self, sale: &Sale) -> String {
        let t = self.t;
        let counts = [
            (t.units(), sale.stock),
            (t.units_sold_title(), sale.sold),
            (t.state_held(), sale.held),
            (t.back_in_ordinary_stock(), sale.returned),
        ];
        self.text(t.sale_closed_at(self.time(sale.closes_at)));
        self.blocks.push(Block::Rows(
            counts.map(|(name, count)| (name.to_owned(), count.to_string())).into(),
        ));
        self.button(t.see_the_sale(), &format!("/admin/sale?sale={}", sale.id));
        t.sale_has_closed(t.title(&sale.label))
    }

    /// Empty text is left out.
    pub fn text(&mut self, text: impl Into<String>) {
        self.blocks
            .extend(Some(text.into()).filter(|text| !text.trim().is_empty()).map(Block::Text));
    }

    pub fn button(&mut self, text: &str, path: &str) {
        self.blocks.push(Block::Button {
            text: text.into(),
            url: format!("{}{path}", self.setting.origin),
        });
    }

    pub fn money(&self, amount: Money) -> String {
        self.setting.store.settings().currency.format(amount)
    }

    pub fn time(&self, moment: Millis) -> String {
        format!("{} ({})", self.setting.store.shown_time(moment), self.setting.store.zone_name())
    }
}
