//! The till's rules with no Redis, and no counters: stock is worked out from the orders.

use model::lifecycle::State::{self, Cancelled, Expired, Held, Placed};
use model::refusal::Code;

use super::*;

/// A refusal, or the number and the state of the order if the step gives one.
pub type Answer = Result<Option<(usize, State)>, Code>;

struct Order {
    who: usize,
    units: [i64; 2],
    state: State,
    is_in_sale: bool,
    lapses_at: i64,
    had_time_to_pay: bool,
    has_open_page: bool,
    is_paid: bool,
    is_restocked: bool,
    /// Also money that came too late.
    taken: i64,
    given_back: i64,
}

#[derive(Default)]
pub struct Plain {
    minutes: i64,
    received: [i64; 2],
    carts: [[i64; 2]; SHOPPERS],
    last_checkouts: [Option<usize>; SHOPPERS],
    orders: Vec<Order>,
    waiting: Vec<usize>,
    is_closed: bool,
}

fn cost(units: &[i64; 2]) -> i64 {
    units[0] * PRICES[0] + units[1] * PRICES[1]
}

impl Order {
    fn total(&self) -> i64 {
        if self.is_in_sale { self.units[0] * SALE_PRICE } else { cost(&self.units) }
    }

    /// Units that were restocked stay sold, having been received again.
    fn counts_as(&self) -> State {
        if self.is_restocked { Placed } else { self.state }
    }
}

impl Plain {
    pub fn open() -> Self {
        Self { received: [STOCK; 2], ..Self::default() }
    }

    pub fn take(&mut self, step: Step) -> Answer {
        let mut order = None;
        match step {
            Step::Checkout { who, online } => order = Some(self.checkout(who, online)?),
            Step::RepeatCheckout { who } => order = self.last_checkouts[who],
            Step::Claim { who, quantity } => order = Some(self.claim(who, quantity)?),
            Step::Join { who } => self.join(who)?,
            Step::Leave { who } => self.waiting.retain(|other| *other != who),
            Step::On { who, back, action } => {
                order = (0..self.orders.len())
                    .rev()
                    .filter(|nth| self.orders[*nth].who == who)
                    .nth(back);
                order.map(|nth| self.act(nth, action)).transpose()?;
            }
            Step::Add { who, product, quantity } => {
                self.carts[who][product] = (self.carts[who][product] + quantity).max(0);
            }
            Step::Wait => self.minutes += WAIT_MINUTES,
            Step::Sweep => self.lapse(|_, _| true),
            Step::Close => {
                (self.is_closed, self.waiting) = (true, Vec::new());
                self.lapse(|_, order| order.is_in_sale);
            }
            Step::Adjust { product, change } if self.available(product) + change >= 0 => {
                self.received[product] += change;
            }
            Step::Adjust { .. } => return Err(Code::Invalid),
        }
        Ok(order.map(|nth| (nth + 1, self.orders[nth].state)))
    }

    fn add_order(&mut self, who: usize, units: [i64; 2], is_in_sale: bool, minutes: i64) -> usize {
        self.orders.push(Order {
            who,
            units,
            state: Held,
            is_in_sale,
            lapses_at: self.minutes + minutes,
            had_time_to_pay: !is_in_sale,
            has_open_page: false,
            is_paid: false,
            is_restocked: false,
            taken: 0,
            given_back: 0,
        });
        self.orders.len() - 1
    }

    fn checkout(&mut self, who: usize, online: bool) -> Result<usize, Code> {
        let units = self.carts[who];
        if units == [0, 0] {
            return Err(Code::CartChanged);
        } else if (0..2).any(|product| units[product] > self.available(product)) {
            return Err(Code::SoldOut);
        }
        self.carts[who] = [0, 0];
        let nth = self.add_order(who, units, false, PAY_MINUTES);
        if !online {
            (self.orders[nth].state, self.last_checkouts[who]) = (Placed, Some(nth));
        }
        Ok(nth)
    }

    fn claims(&self, who: usize, state: State) -> Vec<usize> {
        let is_it = |order: &Order| order.who == who && order.is_in_sale && order.state == state;
        (0..self.orders.len()).filter(|nth| is_it(&self.orders[*nth])).collect()
    }

    fn live_claim(&self, who: usize) -> Option<usize> {
        self.claims(who, Held).pop().or(self.claims(who, Placed).pop())
    }

    fn claim(&mut self, who: usize, quantity: i64) -> Result<usize, Code> {
        self.lapse(|_, order| order.who == who && order.is_in_sale);
        if let Some(nth) = self.live_claim(who) {
            return Ok(nth);
        } else if quantity > SALE_LIMIT {
            return Err(Code::Invalid);
        } else if self.is_closed {
            return Err(Code::Closed);
        } else if self.claims(who, Expired).len() >= 2 || self.claims(who, Cancelled).len() >= 5 {
            return Err(Code::Forbidden);
        }
        if self.on_sale() < quantity {
            self.lapse(|_, order| order.is_in_sale);
        }
        match self.live_claim(who) {
            Some(served) => Ok(served),
            None if self.on_sale() < quantity => Err(Code::SoldOut),
            None => Ok(self.add_order(who, [quantity, 0], true, HOLD_MINUTES)),
        }
    }

    fn join(&mut self, who: usize) -> Result<(), Code> {
        if !self.waiting.contains(&who) {
            match self.claim(who, 1) {
                Err(Code::SoldOut) => self.waiting.push(who),
                claimed => _ = claimed?,
            }
        }
        Ok(())
    }

    fn act(&mut self, nth: usize, action: OrderStep) -> Result<(), Code> {
        use OrderStep::*;
        if !matches!(action, PagePaid | PageClosed | Refund { .. }) {
            self.lapse(|other, _| other == nth);
        }
        let (minutes, order) = (self.minutes, &mut self.orders[nth]);
        let (total, state, has_open_page) = (order.total(), order.state, order.has_open_page);
        match (action, state) {
            (Confirm | OpenPage, Expired | Cancelled) => return Err(Code::HoldExpired),
            (Confirm | Cancel | OpenPage, Held) if has_open_page => {}
            (Confirm, Held) => order.state = Placed,
            (OpenPage, Held) => {
                if !std::mem::replace(&mut order.had_time_to_pay, true) {
                    order.lapses_at = order.lapses_at.max(minutes + PAY_MINUTES);
                }
                order.has_open_page = true;
            }
            (PagePaid, Held) if has_open_page => {
                (order.state, order.is_paid, order.taken, order.has_open_page) =
                    (Placed, true, total, false);
            }
            (PagePaid, _) if has_open_page => {
                (order.taken, order.given_back, order.has_open_page) = (total, total, false);
            }
            (PageClosed, _) if has_open_page => {
                order.has_open_page = false;
                self.lapse(|other, _| other == nth);
            }
            (MarkPaid, Placed) => (order.is_paid, order.taken) = (true, total),
            (MarkPaid, _) => return Err(Code::Forbidden),
            (Cancel, Placed) if order.is_paid => return Err(Code::Forbidden),
            (Cancel, Held | Placed) => self.end(nth, Cancelled, true),
            (MerchantCancel, Held | Placed) => self.end(nth, Cancelled, false),
            (Refund { amount, restock }, _) => return self.refund(nth, amount, restock),
            _ => {}
        }
        Ok(())
    }

    fn refund(&mut self, nth: usize, amount: i64, restock: bool) -> Result<(), Code> {
        let order = &mut self.orders[nth];
        if !order.is_paid {
            return Err(Code::Forbidden);
        } else if order.given_back + amount > order.taken {
            return Err(Code::Invalid);
        }
        order.given_back += amount;
        if order.given_back == order.taken && (restock || order.is_restocked) {
            self.end(nth, Cancelled, false);
        } else if restock && !std::mem::replace(&mut order.is_restocked, true) {
            (0..2).for_each(|product| self.received[product] += order.units[product]);
        }
        Ok(())
    }

    fn end(&mut self, nth: usize, state: State, refills_cart: bool) {
        let order = &mut self.orders[nth];
        if order.state == Held && !order.is_in_sale && refills_cart {
            let cart = &mut self.carts[order.who];
            *cart = [0, 1].map(|product| cart[product].max(order.units[product]));
        }
        (order.state, order.given_back) = (state, order.taken);
        while self.on_sale() > 0 && !self.waiting.is_empty() {
            let first = self.waiting.remove(0);
            self.add_order(first, [1, 0], true, LIST_HOLD_MINUTES);
        }
    }

    /// A hold never lapses while somebody could still pay for it.
    fn lapse(&mut self, is_met: impl Fn(usize, &Order) -> bool) {
        for nth in 0..self.orders.len() {
            let order = &self.orders[nth];
            let is_due = order.state == Held && order.lapses_at <= self.minutes;
            if is_due && !order.has_open_page && is_met(nth, order) {
                self.end(nth, Expired, true);
            }
        }
    }

    fn in_sale(&self, state: State) -> i64 {
        let orders = self.orders.iter().filter(|order| order.is_in_sale);
        orders.filter(|order| order.counts_as() == state).map(|order| order.units[0]).sum()
    }

    fn on_sale(&self) -> i64 {
        if self.is_closed { 0 } else { SALE_STOCK - self.in_sale(Held) - self.in_sale(Placed) }
    }

    fn available(&self, product: usize) -> i64 {
        let live = self.orders.iter().filter(|order| matches!(order.counts_as(), Held | Placed));
        let set_aside = if product == 0 { self.on_sale() } else { 0 };
        self.received[product] - set_aside - live.map(|order| order.units[product]).sum::<i64>()
    }

    pub fn seen(&self) -> Seen {
        let money = |order: &Order| (order.state, [order.total(), order.taken, order.given_back]);
        Seen {
            available: vec![self.available(0), self.available(1)],
            sale: (self.on_sale(), self.in_sale(Held), self.in_sale(Placed)),
            waiting: self.waiting.len() as i64,
            orders: self.orders.iter().map(money).collect(),
            cart_totals: self.carts.iter().map(cost).collect(),
        }
    }
}
