//! The mails about an order.

use model::country;
use model::details::Details;
use model::history::{Change, Entry, Source};
use model::invoice::Invoice;
use model::mail::Block;
use model::order::{Order, OrderLine};
use model::payment::Pay;
use model::quote::TaxLine;

use super::compose::Writer;

impl Writer<'_> {
    /// Gives the subject.
    pub fn order(&mut self, order: &Order, entry: &Entry) -> String {
        let (t, number) = (self.t, order.number);
        let subject = match entry.what {
            Change::Paid => {
                self.text(t.thank_you_paid());
                match &order.invoice {
                    Some(invoice) => self.invoice(order, invoice),
                    None => self.figures(order),
                }
                t.order_is_paid_subject(number)
            }
            Change::Fulfilled | Change::Tracked => {
                self.text(t.was_fulfilled());
                self.blocks.extend(
                    order
                        .tracking
                        .clone()
                        .map(|tracking| Block::Rows(vec![(t.tracking_number().into(), tracking)])),
                );
                self.lines(order);
                let is_sent = order.details.as_ref().is_some_and(|details| details.deliver)
                    || order.tracking.is_some();
                if is_sent { t.order_is_on_its_way(number) } else { t.order_is_handed_over(number) }
            }
            Change::Cancelled => {
                self.text(match entry.by {
                    Source::Deadline => t.was_not_paid(),
                    Source::Merchant => t.was_cancelled_by_shop(),
                    _ => t.was_cancelled(),
                });
                self.lines(order);
                t.order_is_cancelled(number)
            }
            Change::Refunded => {
                self.text(t.was_refunded(self.money(entry.amount.unwrap_or_default())));
                self.text(match order.paid_with() {
                    Some(Pay::Wallet) => t.credit_went_back(),
                    Some(Pay::Later) => t.shop_returns_it(),
                    Some(Pay::Online) | None => t.bank_may_take_days(),
                });
                t.order_is_refunded(number)
            }
            Change::Withdrawn => {
                self.text(t.withdrawal_received(number, self.time(entry.at)));
                self.lines(order);
                self.text(
                    order.withdrawal.as_ref().map(|notice| notice.note.clone()).unwrap_or_default(),
                );
                t.withdrawal_subject(number)
            }
            _ => {
                self.text(t.thank_you());
                self.figures(order);
                self.how_to_pay(order);
                t.order_is_placed(number)
            }
        };
        // Anyone who knows an order's number and name can withdraw from one that has no email.
        let is_buyer = entry.what != Change::Withdrawn
            || order.details.as_ref().is_some_and(|details| !details.email.is_empty());
        if is_buyer {
            self.button(t.see_order(), &order.link());
        }
        subject
    }

    pub fn lines(&mut self, order: &Order) {
        let row = |OrderLine { quantity, label, price, .. }: &OrderLine| {
            (
                format!("{quantity} × {}", self.t.title_and_option(label)),
                self.money(price * quantity),
            )
        };
        self.blocks.push(Block::Rows(order.lines.iter().map(row).collect()));
    }

    fn figures(&mut self, order: &Order) {
        let t = self.t;
        self.lines(order);
        let tax = |TaxLine { rate, tax, net }: &TaxLine| {
            let name =
                if order.taxation.is_added { t.tax_at(rate) } else { t.includes_tax_at(rate) };
            (format!("{name} ({} {})", t.net(), self.money(*net)), *tax)
        };
        let fee = (order.fee > 0).then(|| (t.delivery().to_owned(), order.fee));
        let sums = fee
            .into_iter()
            .chain(order.taxes.iter().map(tax))
            .chain([(t.total().to_owned(), order.total)]);
        self.blocks
            .push(Block::Rows(sums.map(|(name, amount)| (name, self.money(amount))).collect()));
        if let Some(details) = order.details.as_ref().filter(|details| details.deliver) {
            self.text(self.party(t.delivery(), details));
        }
    }

    fn how_to_pay(&mut self, order: &Order) {
        let (t, settings) = (self.t, self.setting.store.settings());
        if !order.is_unpaid() {
            return;
        }
        self.blocks.push(Block::Heading(t.how_to_pay().into()));
        let (payment, is_delivery) = (
            &settings.policy.payment,
            order.details.as_ref().is_some_and(|details| details.deliver),
        );
        self.text(&payment.text);
        self.text(match (payment.text.is_empty(), payment.picture.is_empty()) {
            (_, false) => t.code_is_on_the_page(),
            (true, true) if is_delivery => t.pay_on_delivery(),
            (true, true) => t.pay_on_collection(),
            (false, true) => "",
        });
        self.text(order.pay_by.map(|until| t.pay_by(self.time(until))).unwrap_or_default());
    }

    fn invoice(&mut self, order: &Order, Invoice { number, date, seller, buyer }: &Invoice) {
        let t = self.t;
        self.blocks.push(Block::Heading(t.invoice_number(number)));
        self.text(t.dated(self.setting.store.settings().region.dates.format(date)));
        let tax_number = if seller.tax_number.is_empty() {
            String::new()
        } else {
            t.tax_number_is(&seller.tax_number)
        };
        self.text(paragraph([t.seller(), &seller.name, &seller.address, &tax_number]));
        self.text(self.party(t.buyer(), buyer));
        self.figures(order);
        let exemption = if order.taxation.is_exempt { t.small_business_note() } else { "" };
        self.text(paragraph([exemption, &order.taxation.note, &seller.note]));
        let url = format!("{}{}/invoice?key={}", self.setting.origin, order.id.path(), order.key);
        self.blocks.push(Block::Link { text: t.invoice_to_print().into(), url });
    }

    fn party(&self, role: &str, details: &Details) -> String {
        paragraph([
            role,
            &details.name,
            &details.address_lines(),
            &country::name(&details.country, self.t.0),
        ])
    }
}

fn paragraph<const N: usize>(lines: [&str; N]) -> String {
    Vec::from_iter(lines.into_iter().filter(|line| !line.is_empty())).join("\n")
}
