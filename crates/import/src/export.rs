//! CSV that Excel opens properly: UTF-8 with a byte-order mark, and no text that becomes a formula.

use std::io::{self, Write};

use jiff::Timestamp;
use model::Millis;
use model::catalog::Product;
use model::email::VerifiedEmail;
use model::order::Order;
use model::payment::Pay;
use model::report::TaxTotal;

use crate::Context;
use crate::spreadsheet::{guard, guard_name, guard_throughout};

const CATALOG: [&str; 20] = [
    "handle",
    "title",
    "title_zh",
    "status",
    "option",
    "option_zh",
    "sku",
    "price",
    "stock",
    "tags",
    "pictures",
    "description",
    "description_zh",
    "counted",
    "available",
    "tax",
    "option_names",
    "option_names_zh",
    "variant_picture",
    "alts",
];
const ORDERS: [&str; 36] = [
    "order",
    "state",
    "time",
    "paid",
    "sale",
    "handle",
    "title",
    "option",
    "quantity",
    "price",
    "fee",
    "total",
    "currency",
    "name",
    "handover",
    "phone",
    "address",
    "note",
    "tracking",
    "email",
    "country",
    "postcode",
    "city",
    "region",
    "paid_with",
    "amount_paid",
    "amount_refunded",
    "amount_unpaid",
    "credit",
    "delivery_paid",
    "tax",
    "tax_rate",
    "net_paid",
    "tax_paid",
    "invoice",
    "credit_notes",
];

pub struct Sheet<'a, W: Write> {
    csv: csv::Writer<W>,
    context: &'a Context,
}

impl<'a, W: Write> Sheet<'a, W> {
    pub fn for_catalog(out: W, context: &'a Context) -> io::Result<Self> {
        Self::begin(out, context, &CATALOG)
    }

    pub fn for_orders(out: W, context: &'a Context) -> io::Result<Self> {
        Self::begin(out, context, &ORDERS)
    }

    pub fn for_subscribers(out: W, context: &'a Context) -> io::Result<Self> {
        Self::begin(out, context, &["email", "language", "agreed_at", "unsubscribe"])
    }

    fn begin(mut out: W, context: &'a Context, headings: &[&str]) -> io::Result<Self> {
        out.write_all("\u{feff}".as_bytes())?;
        let mut csv = csv::WriterBuilder::new()
            .terminator(csv::Terminator::CRLF)
            .quote_style(csv::QuoteStyle::NonNumeric)
            .from_writer(out);
        csv.write_record(headings)?;
        Ok(Self { csv, context })
    }

    /// A row for each variant. The first describes the product.
    pub fn add_product(&mut self, product: &Product) -> io::Result<()> {
        for (index, variant) in product.variants.iter().enumerate() {
            let once = |text: &str| if index == 0 { guard_name(text) } else { String::new() };
            let units =
                |units: i64| if variant.is_uncounted { String::new() } else { units.to_string() };
            self.csv.write_record([
                guard_name(product.handle.as_str()),
                once(&product.title),
                once(&product.title_zh),
                once(product.status.as_str()),
                guard_name(&variant.option),
                guard_name(&variant.option_zh),
                guard_name(&variant.sku),
                self.context.currency.plain(variant.price),
                units(variant.available + variant.reserved),
                once(&product.tags.join(", ")),
                once(&product.pictures.join("\n")),
                once(&product.description),
                once(&product.description_zh),
                if variant.is_uncounted { "no" } else { "yes" }.into(),
                units(variant.available),
                once(product.tax.as_str()),
                once(&product.option_names),
                once(&product.option_names_zh),
                variant.picture.clone(),
                once(&product.alts_by_address()),
            ])?;
        }
        Ok(())
    }

    /// A row for each line. The order's amounts are on the first only, and each rate's on the first
    /// at that rate, so that their columns add up.
    pub fn add_order(&mut self, order: &Order) -> io::Result<()> {
        let (Context { currency, now }, details) =
            (self.context, order.details.clone().unwrap_or_default());
        let time = |moment: Millis| {
            let moment = Timestamp::from_millisecond(moment).unwrap_or_default();
            now.time_zone().to_datetime(moment).strftime("%F %T").to_string()
        };
        let handover = order
            .details
            .as_ref()
            .map_or("", |details| if details.deliver { "delivery" } else { "collection" });
        let mut takings = order.takings();
        let notes: Vec<_> = order.credit_notes.iter().map(|note| note.number.as_str()).collect();
        for (index, line) in order.lines.iter().enumerate() {
            let rate = order.taxation.rates.of(line.tax).to_string();
            let is_its = |total: &TaxTotal| total.rate == rate || order.taxes.len() < 2;
            let at_rate = takings.taxes.iter().position(is_its).map(|at| takings.taxes.remove(at));
            let once = |amount| if index == 0 { currency.plain(amount) } else { String::new() };
            self.csv.write_record([
                order.number.to_string(),
                order.state.as_str().into(),
                time(order.placed_at.unwrap_or(order.created_at)),
                order.paid_at.map(time).unwrap_or_default(),
                guard(order.sale.as_ref().map_or("", |sale| sale.as_str())),
                guard(line.label.handle.as_str()),
                guard(&line.label.title),
                guard(&line.label.option),
                line.quantity.to_string(),
                currency.plain(line.price),
                once(order.fee),
                once(order.total),
                currency.code.clone(),
                guard_throughout(&details.name),
                handover.into(),
                guard_throughout(&details.phone),
                guard_throughout(&details.address),
                guard_throughout(&details.note),
                guard(order.tracking.as_deref().unwrap_or_default()),
                guard_throughout(&details.email),
                order.taxation.country.clone(),
                guard_throughout(&details.postcode),
                guard_throughout(&details.city),
                guard_throughout(&details.region),
                paid_with(order).into(),
                once(takings.paid),
                once(takings.refunded),
                once(takings.unpaid),
                once(takings.credit),
                once(takings.delivery),
                once(order.tax),
                at_rate.as_ref().map_or(rate, |total| total.rate.clone()),
                at_rate.as_ref().map(|total| currency.plain(total.net)).unwrap_or_default(),
                at_rate.as_ref().map(|total| currency.plain(total.tax)).unwrap_or_default(),
                order.invoice.as_ref().map(|invoice| invoice.number.clone()).unwrap_or_default(),
                notes.join(" "),
            ])?;
        }
        Ok(())
    }

    pub fn add_subscriber(
        &mut self,
        email: &VerifiedEmail,
        agreed_at: &str,
        unsubscribe: &str,
    ) -> io::Result<()> {
        Ok(self.csv.write_record([
            &guard(&email.address),
            email.language.tag(),
            agreed_at,
            unsubscribe,
        ])?)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.csv.flush()
    }
}

fn paid_with(order: &Order) -> &'static str {
    match order.paid_with() {
        Some(Pay::Later) => "hand",
        Some(way) => way.as_str(),
        None if order.is_prize => "prize",
        None => "",
    }
}
