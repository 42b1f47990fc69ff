//! The cart answers at once. A page shows what the till last said, with the changes that are still
//! on their way laid over it, so a refused change is undone just by forgetting it.

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use model::cart::{Amount, Cart, CartChange, MAX_PER_LINE};
use model::form::Form;
use model::refusal::Code;

use super::api::{add_to_cart, read_cart, set_in_cart};
use crate::context::{CartState, Notice, Shell};
use crate::error::ApiError;

const TRIES: u32 = 3;

impl CartState {
    pub fn is_settled(self) -> bool {
        self.waiting.read().is_empty()
    }

    /// Takes a cart that has just come from the till.
    pub fn confirm(self, cart: Cart) {
        self.confirmed.set(Some(cart));
    }
}

impl Shell {
    pub fn cart_units(self) -> i64 {
        if self.cart.is_settled() {
            self.me.read().cart_units
        } else {
            self.cart.expected_units.get()
        }
    }

    /// The cart to show, starting from one that a page has just loaded.
    pub fn show_cart(self, loaded: Cart) -> Memo<Cart> {
        let CartState { confirmed, waiting, .. } = self.cart;
        confirmed.set(None);
        Memo::new(move |_| {
            let cart = confirmed.get().unwrap_or_else(|| loaded.clone());
            waiting.read().iter().fold(cart, Cart::expecting)
        })
    }

    pub fn reload_cart(self) {
        spawn_local(async move {
            let before = self.cart.confirmed.get_untracked();
            if let Ok(cart) = read_cart().await
                && untrack(|| self.cart.is_settled() && self.cart.confirmed.get() == before)
            {
                self.cart.confirm(cart);
            }
        });
    }

    /// Queues a change. `done` is announced once the till has taken it.
    pub fn change_cart(self, change: CartChange, done: Option<&'static str>) {
        let (was_idle, units) = untrack(|| (self.cart.is_settled(), self.cart_units()));
        let more = if let Amount::Add(more) = change.amount { more } else { 0 };
        self.cart.expected_units.set(units + more);
        self.cart.waiting.update(|waiting| enqueue(waiting, change));
        self.tell(None);
        if was_idle {
            spawn_local(self.send_waiting(done));
        }
    }

    async fn send_waiting(self, done: Option<&'static str>) {
        while let Some(change) =
            self.cart.waiting.with_untracked(|waiting| waiting.first().cloned())
        {
            match send(&change).await {
                Ok(cart) => {
                    self.me.write().cart_units = cart.units();
                    if let Some(done) = done {
                        let short = cart.lines.iter().find(|line| {
                            line.variant == change.variant && line.available < line.quantity
                        });
                        self.tell(Some(match short {
                            Some(line) => Notice::Warning(
                                done.to_owned()
                                    + &self.words.more_than_stock(line.quantity, line.available),
                            ),
                            None => Notice::Done(done.into()),
                        }));
                    }
                    self.cart.confirm(cart);
                }
                Err(ApiError(refusal)) => self.refuse(refusal),
            }
            self.cart.waiting.write().remove(0);
        }
    }
}

/// Clicks that pile up behind a slow request go as one.
fn enqueue(waiting: &mut Vec<CartChange>, change: CartChange) {
    if let [_, .., last] = &mut waiting[..]
        && let (Amount::Add(earlier), Amount::Add(more)) = (last.amount, change.amount)
        && last.variant == change.variant
        && earlier.signum() == more.signum()
        && (earlier + more).abs() <= MAX_PER_LINE
    {
        last.amount = Amount::Add(earlier + more);
    } else {
        waiting.push(change);
    }
}

/// Every try carries the same operation id, so one whose reply was lost does not count twice.
async fn send(change: &CartChange) -> Result<Cart, ApiError> {
    let op = (js_sys::Math::random() * 2_f64.powi(53)) as u64;
    let form = Form::default().with("variant", &change.variant).with("op", op);
    let mut tries = 0;
    loop {
        let reply = match change.amount {
            Amount::Add(more) => add_to_cart(form.clone().with("quantity", more)).await,
            Amount::Set(quantity) => set_in_cart(form.clone().with("quantity", quantity)).await,
        };
        tries += 1;
        match reply {
            Err(ApiError(refusal)) if refusal.code == Code::Unavailable && tries < TRIES => {
                TimeoutFuture::new(400 * tries).await;
            }
            reply => return reply,
        }
    }
}
