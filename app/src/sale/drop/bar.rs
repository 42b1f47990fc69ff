//! What the shopper has and waits for. It lies over the grid, so that it moves nothing.

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::catalog::Label;
use model::id::VariantId;
use model::lifecycle::State;
use model::shopper::{Claimed, Fate, Ticket};

use super::Scene;
use crate::context::{shell, words};
use crate::sale::api::{PutBack, put_back};
use crate::ui::{ActionForm, Countdown, Picture};
use crate::waiting_list::leave_form;

impl Scene {
    fn label_of(self, id: &VariantId) -> Option<Label> {
        self.sale.read_untracked().variants.iter().find(|piece| piece.id == *id)?.label.clone()
    }
}

pub fn view(scene: Scene) -> AnyView {
    let order = Memo::new(move |_| scene.own.get()?.order);
    let ticket = Memo::new(move |_| {
        scene
            .own
            .get()?
            .ticket
            .filter(|ticket| matches!(ticket.fate, Fate::Entered | Fate::Waiting | Fate::Lost))
    });
    let is_entered = Memo::new(move |_| {
        Some(ticket.get()?.fate)
            .filter(|fate| *fate != Fate::Lost)
            .map(|fate| fate == Fate::Entered)
    });
    let (shell, t, id) = (shell(), words(), scene.sale.read_untracked().id.clone());
    let email_page = format!("/email?next={}", id.path());
    view! {
        <aside class="drop-bar" aria-label=t.your_pieces() aria-live="polite">
            {move || ticket.get().map(|ticket| wait(scene, &ticket))}
            {move || is_entered.get().map(|is_entered| view! {
                <div class="actions">
                    {leave_form(&id, is_entered.then(|| t.leave_the_draw()))}
                    {shell.has_mail().then(|| view! { <a href=email_page.clone() hidden=move || shell.me.read().has_email>{t.get_a_mail_if_you_win()}</a> })}
                </div>
            })}
            {move || order.get().and_then(|order| hold(scene, order))}
        </aside>
    }
    .into_any()
}

fn wait(scene: Scene, ticket: &Ticket) -> AnyView {
    let t = words();
    let label = ticket.variant.as_ref().and_then(|id| scene.label_of(id));
    let title = label.map_or(t.any_piece().into(), |label| t.title_and_option(&label));
    view! { <p><b><bdi>{title}</bdi></b> " · " {t.fate(ticket)}</p> }.into_any()
}

fn hold(scene: Scene, Claimed { id, state, expires_at, pieces, .. }: Claimed) -> Option<AnyView> {
    let (shell, t, sale) = (shell(), words(), scene.sale.read_untracked().id.to_string());
    match state {
        State::Held => {}
        State::Cancelled => return None,
        State::Expired => return Some(view! { <p>{t.your_hold_lapsed()}</p> }.into_any()),
        State::Placed | State::Fulfilled => {
            return Some(
                view! { <p>{t.you_bought_it()} " " <a href=id.path()>{t.see_order()}</a></p> }
                    .into_any(),
            );
        }
    }
    let piece = |id: VariantId| {
        let label = scene.label_of(&id)?;
        let text = t.put_back_piece(t.title_and_option(&label));
        Some(
            view! { <button class="quiet" name="variant" value=id.to_string() aria-label=text.clone() title=text><Picture label /></button> },
        )
    };
    let pieces = Vec::from_iter(pieces.into_iter().map(piece));
    let bar = view! {
        <div class="in-hand">
            <ActionForm action=PutBack::PATH send=put_back then=move |_| shell.reload_me() class="">
                <input type="hidden" name="sale" value=sale />
                {pieces}
            </ActionForm>
            <Countdown until=expires_at.unwrap_or_default() />
            <a class="button hot" href=id.path()>{t.check_out()}</a>
        </div>
    };
    Some(bar.into_any())
}
