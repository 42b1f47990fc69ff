//! The draw and the waiting list: a shopper's ticket, the news of its fate, and the draw's check.

mod api;
mod check;
mod news;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::id::SaleId;
use model::shopper::{Fate, Ticket};

pub use self::api::{EnterSale, enter_sale};
use self::api::{LeaveSale, leave_sale};
pub use self::check::DrawCheck;
pub use self::news::{MyTickets, TicketNews};
use crate::context::{shell, words};
use crate::ui::{Sender, on_submit};

/// A ticket that is waiting for its turn.
#[component]
pub fn TicketPanel(sale: SaleId, ticket: Memo<Option<Ticket>>, hold_seconds: i64) -> impl IntoView {
    let t = words();
    let is_entered = move || ticket.get().is_some_and(|ticket| ticket.fate == Fate::Entered);
    let leave =
        Signal::derive(move || if is_entered() { t.leave_the_draw() } else { t.leave_the_list() });
    view! {
        <div class="ticket">
            <p class="outcome" role="status" translate="no">{move || ticket.get().map(|ticket| t.fate(&ticket))}</p>
            <p class="muted">{t.ticket()} " " <code>{move || ticket.get().map(|ticket| ticket.id.to_string())}</code></p>
            <p class="muted">{t.you_can_close_this(t.duration(hold_seconds))}</p>
        </div>
        <LeaveForm sale text=leave />
    }
}

#[component]
fn LeaveForm(sale: SaleId, #[prop(into)] text: Signal<&'static str>) -> impl IntoView {
    let (shell, sender) = (shell(), Sender::new());
    let leave = on_submit(move |form| sender.send(leave_sale(form), move |_| shell.reload_me()));
    view! {
        <form class="leave" method="post" action=LeaveSale::PATH on:submit=leave>
            <input type="hidden" name="sale" value=sale.to_string() />
            <button class="quiet" aria-busy=sender.busy()>{move || text.get()}</button>
        </form>
    }
}
