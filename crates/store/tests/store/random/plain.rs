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
    /// Only a sale's orders have one.
    lapses_at: Option<i64>,
}

#[derive(Default)]
pub struct Plain {
    minutes: i64,
    received: [i64; 2],
    carts: [[i64; 2]; SHOPPERS],
    last_checkouts: [Option<usize>; SHOPPERS],
    orders: Vec<Order>,
    is_closed: bool,
}

impl Plain {
    pub fn open() -> Self {
        Self { received: [STOCK; 2], ..Self::default() }
    }

    pub fn take(&mut self, step: Step) -> Answer {
        let order = match step {
            Step::Checkout { who } => Some(self.checkout(who)?),
            Step::RepeatCheckout { who } => self.last_checkouts[who],
            Step::Claim { who, quantity } => Some(self.claim(who, quantity)?),
            Step::Confirm { who, back } => self.move_order(who, back, &[Held], Placed),
            Step::Cancel { who, back } => self.move_order(who, back, &[Held, Placed], Cancelled),
            Step::Add { who, product, quantity } => {
                self.carts[who][product] = (self.carts[who][product] + quantity).max(0);
                None
            }
            Step::Wait => {
                self.minutes += WAIT_MINUTES;
                None
            }
            Step::Sweep | Step::Close => {
                self.is_closed |= matches!(step, Step::Close);
                self.lapse(|_| true);
                None
            }
            Step::Adjust { product, change } if self.available(product) + change >= 0 => {
                self.received[product] += change;
                None
            }
            Step::Adjust { .. } => return Err(Code::Invalid),
        };
        match (step, order.map(|nth| (nth + 1, self.orders[nth].state))) {
            (Step::Confirm { .. }, Some((_, Expired | Cancelled))) => Err(Code::HoldExpired),
            (_, order) => Ok(order),
        }
    }

    fn checkout(&mut self, who: usize) -> Result<usize, Code> {
        let units = self.carts[who];
        if units == [0, 0] {
            return Err(Code::CartChanged);
        } else if (0..2).any(|product| units[product] > self.available(product)) {
            return Err(Code::SoldOut);
        }
        (self.carts[who], self.last_checkouts[who]) = ([0, 0], Some(self.orders.len()));
        self.orders.push(Order { who, units, state: Placed, lapses_at: None });
        Ok(self.orders.len() - 1)
    }

    fn claim(&mut self, who: usize, quantity: i64) -> Result<usize, Code> {
        self.lapse(|(_, order)| order.who == who);
        let own = |state| {
            let is_it = move |order: &Order| {
                order.who == who && order.lapses_at.is_some() && order.state == state
            };
            self.orders.iter().enumerate().filter(move |(_, order)| is_it(order))
        };
        if let Some((nth, _)) = own(Held).chain(own(Placed)).next() {
            return Ok(nth);
        } else if quantity > SALE_LIMIT {
            return Err(Code::Invalid);
        } else if self.is_closed {
            return Err(Code::Closed);
        } else if own(Expired).count() >= 2 || own(Cancelled).count() >= 5 {
            return Err(Code::Forbidden);
        }
        if self.on_sale() < quantity {
            self.lapse(|_| true);
        }
        if self.on_sale() < quantity {
            return Err(Code::SoldOut);
        }
        let lapses_at = Some(self.minutes + HOLD_MINUTES);
        self.orders.push(Order { who, units: [quantity, 0], state: Held, lapses_at });
        Ok(self.orders.len() - 1)
    }

    fn move_order(&mut self, who: usize, back: usize, from: &[State], to: State) -> Option<usize> {
        let nth =
            (0..self.orders.len()).rev().filter(|nth| self.orders[*nth].who == who).nth(back)?;
        self.lapse(|(other, _)| other == nth);
        if from.contains(&self.orders[nth].state) {
            self.orders[nth].state = to;
        }
        Some(nth)
    }

    fn lapse(&mut self, is_met: impl Fn((usize, &Order)) -> bool) {
        for (nth, order) in self.orders.iter_mut().enumerate() {
            if order.state == Held && order.lapses_at <= Some(self.minutes) && is_met((nth, order))
            {
                order.state = Expired;
            }
        }
    }

    fn in_sale(&self, state: State) -> i64 {
        let orders = self.orders.iter().filter(|order| order.lapses_at.is_some());
        orders.filter(|order| order.state == state).map(|order| order.units[0]).sum()
    }

    fn on_sale(&self) -> i64 {
        if self.is_closed { 0 } else { SALE_STOCK - self.in_sale(Held) - self.in_sale(Placed) }
    }

    fn available(&self, product: usize) -> i64 {
        let live = self.orders.iter().filter(|order| matches!(order.state, Held | Placed));
        let set_aside = if product == 0 { self.on_sale() } else { 0 };
        self.received[product] - set_aside - live.map(|order| order.units[product]).sum::<i64>()
    }

    pub fn seen(&self) -> Seen {
        let cost = |units: &[i64; 2]| units[0] * PRICES[0] + units[1] * PRICES[1];
        let total = |order: &Order| match order.lapses_at {
            Some(_) => order.units[0] * SALE_PRICE,
            None => cost(&order.units),
        };
        Seen {
            available: vec![self.available(0), self.available(1)],
            sale: (self.on_sale(), self.in_sale(Held), self.in_sale(Placed)),
            orders: self.orders.iter().map(|order| (order.state, total(order))).collect(),
            cart_totals: self.carts.iter().map(cost).collect(),
        }
    }
}
