use leptos::prelude::*;
use leptos_router::hooks::use_location;
use model::id::SaleId;
use model::shopper::{Fate, Participation};

use super::leave_form;
use crate::context::shell;
use crate::ui::Picture;

/// Tells of a ticket that was not drawn or came to nothing, on every page but its sale's, until it is dismissed.
/// One that won has a hold's banner instead.
#[component]
pub fn TicketNews() -> impl IntoView {
    let (shell, path) = (shell(), use_location().pathname);
    let t = shell.words;
    let news_of = move |participation: &Participation| {
        let ticket =
            participation.ticket.as_ref().filter(|_| participation.sale.path() != path.get())?;
        let (text, action) = match ticket.fate {
            Fate::Lapsed | Fate::Lost => (t.fate(ticket), Some(t.dismiss())),
            Fate::Waiting if ticket.is_all_sold => (t.all_sold().to_owned(), None),
            Fate::Waiting if ticket.is_in_draw => (t.fate(ticket), None),
            Fate::Entered | Fate::Waiting | Fate::Won => return None,
        };
        Some((participation.sale.clone(), t.title(&participation.label), text, action))
    };
    let news = Memo::new(move |_| {
        shell.me.read().standings.iter().filter_map(news_of).take(3).collect::<Vec<_>>()
    });
    let banner = |(sale, title, text, action): (SaleId, String, String, Option<&'static str>)| {
        view! {
            <div class="ticket-news">
                <p><a class="title" href=sale.path()>{title}</a> " " {text}</p>
                {leave_form(&sale, action)}
            </div>
        }
    };
    view! {
        <aside aria-label=t.your_tickets() aria-live="polite">
            {move || news.get().into_iter().map(banner).collect_view()}
        </aside>
    }
}

/// The draws and waiting lists that the shopper is in.
#[component]
pub fn MyTickets() -> impl IntoView {
    let (t, me) = (shell().words, shell().me);
    let row = move |participation: &Participation| {
        let (ticket, label) = (participation.waiting_ticket()?, participation.label.clone());
        Some(view! {
            <li class="line order-row">
                <Picture label />
                <div>
                    <a class="title" href=participation.sale.path()>{t.title(&participation.label)}</a>
                    <p>{t.ticket_is_for(ticket)}</p>
                    <p class="muted">{t.fate(ticket)}</p>
                </div>
            </li>
        })
    };
    view! { <ul class="lines tickets">{move || me.read().standings.iter().filter_map(row).collect_view()}</ul> }
}
