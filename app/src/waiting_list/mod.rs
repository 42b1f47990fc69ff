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
use crate::ui::{Confirm, Sender};
use crate::words::Words;

/// A ticket that is waiting for its turn.
#[component]
pub fn TicketPanel(sale: SaleId, ticket: Memo<Option<Ticket>>, hold_seconds: i64) -> impl IntoView {
    let (shell, t, email_page) = (shell(), words(), format!("/email?next={}", sale.path()));
    let has_email = Memo::new(move |_| shell.me.read().has_email);
    let is_entered =
        Memo::new(move |_| ticket.get().is_some_and(|ticket| ticket.fate == Fate::Entered));
    let text =
        move |say: fn(Words, &Ticket) -> String| move || ticket.get().map(|ticket| say(t, &ticket));
    view! {
        <div class="ticket">
            <p class="outcome" role="status" translate="no">{text(Words::fate)}</p>
            <p>{text(Words::ticket_is_for)}</p>
            <p class="muted">{t.ticket()} " " <code>{text(|_, ticket| ticket.id.to_string())}</code></p>
            <p class="muted">{t.you_can_close_this(t.duration(hold_seconds))}</p>
            {move || match (shell.has_mail(), has_email.get()) {
                (true, false) => view! { <a class="button secondary" href=email_page.clone()>{t.get_a_mail_if_you_win()}</a> }.into_any(),
                (true, true) => view! { <p class="muted">{t.you_get_a_mail_if_you_win()}</p> }.into_any(),
                (false, _) => view! { <p class="muted">{t.look_here_for_the_result()}</p> }.into_any(),
            }}
        </div>
        {move || leave_form(&sale, is_entered.get().then(|| t.leave_the_draw()))}
    }
}

/// With `at_once` it is one button with that text, where nothing is lost by it. Otherwise it asks first.
pub fn leave_form(sale: &SaleId, at_once: Option<&'static str>) -> AnyView {
    let (shell, t, sender) = (shell(), words(), Sender::new());
    let leave =
        sender.on_submit(move |form| sender.send(leave_sale(form), move |_| shell.reload_me()));
    let button = match at_once {
        Some(text) => {
            view! { <button class="quiet" aria-busy=sender.busy()>{text}</button> }.into_any()
        }
        None => view! {
            <Confirm text=t.leave_the_list() warning=t.your_place_is_lost()>
                <button class="secondary" aria-busy=sender.busy()>{t.yes_leave()}</button>
            </Confirm>
        }
        .into_any(),
    };
    view! {
        <form class="leave" method="post" action=LeaveSale::PATH on:submit=leave>
            <input type="hidden" name="sale" value=sale.to_string() />
            {button}
        </form>
    }
    .into_any()
}
