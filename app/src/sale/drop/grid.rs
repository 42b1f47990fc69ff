//! The pieces, as one form with a button for each.

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos::task::spawn_local;
use model::drop::PieceState;
use model::form::Form;
use model::id::VariantId;
use model::sale::{Entry, Mode, Phase, Sale, SaleVariant};

use super::Scene;
use super::detail::Detail;
use super::marks::Marks;
use crate::context::{shell, words};
use crate::error::ApiError;
use crate::sale::api::{ClaimUnits, claim_units};
use crate::ui::{Field, Picture, on_submit, query_text};
use crate::waiting_list::{EnterSale, enter_sale};

const IN_SIGHT: usize = 4;

/// What a piece's button does, or why it does nothing.
#[derive(Clone, Copy, PartialEq)]
enum Offer {
    Take,
    Wait,
    Enter,
    Nothing(&'static str),
}

impl Scene {
    fn offer(self, place: usize, piece: &VariantId, is_past_share: bool) -> Offer {
        let (t, own, pieces) = (words(), self.own.get(), self.own_pieces());
        let ticket = own.as_ref().and_then(|own| own.waiting_ticket());
        let is_draw = self.sale.read_untracked().mode == Mode::Draw;
        match (self.phase.get(), self.state.read().piece(place)) {
            _ if pieces.contains(piece) => Offer::Nothing(t.piece_yours()),
            (_, PieceState::Withdrawn) => Offer::Nothing(t.phase_withdrawn()),
            (Phase::Closed, _) => Offer::Nothing(t.phase_closed()),
            (_, PieceState::Gone) => Offer::Nothing(t.piece_sold()),
            _ if ticket.is_some_and(|ticket| ticket.variant.as_ref() == Some(piece)) => {
                Offer::Nothing(t.piece_your_pick())
            }
            (Phase::Upcoming, _) if is_draw && ticket.is_none() => Offer::Enter,
            // Without JavaScript nothing could enable the button later, so the till answers.
            (Phase::Upcoming, _) if is_draw || shell().is_hydrated.get() => {
                Offer::Nothing(t.phase_upcoming())
            }
            (Phase::Paused, _) => Offer::Nothing(t.phase_paused()),
            (Phase::Drawing, _) => Offer::Nothing(t.phase_drawing()),
            (_, PieceState::Available) if !is_past_share => Offer::Take,
            _ if ticket.is_none() => Offer::Wait,
            (_, PieceState::Available) => Offer::Nothing(t.piece_available()),
            _ => Offer::Nothing(t.piece_held()),
        }
    }
}

pub fn view(scene: Scene) -> AnyView {
    let (shell, t, sale) = (shell(), words(), scene.sale.get_untracked());
    let (marks, detail) = (Marks::new(&sale), Detail::new());
    let Sale { id, entry, mode, variants, .. } = sale;
    let is_past_share =
        Memo::new(move |was| was == Some(&true) || shell.was_refused_over("network"));

    // A tap on a second piece must not wait for the first, so these are not sent one at a time.
    let submit = on_submit(move |form: Form| {
        let place = scene
            .sale
            .read_untracked()
            .variants
            .iter()
            .position(|piece| form.text("variant") == Some(piece.id.as_str()));
        let variant = VariantId::trusted(form.text("variant").unwrap_or_default());
        let takes = place.is_some_and(|place| {
            untrack(|| scene.offer(place, &variant, is_past_share.get())) == Offer::Take
        });
        shell.tell(None);
        spawn_local(async move {
            let sent = if takes {
                claim_units(form).await.map(drop)
            } else {
                enter_sale(form).await.map(drop)
            };
            sent.unwrap_or_else(|ApiError(refusal)| shell.refuse_in(ClaimUnits::PATH, refusal));
            shell.reload_me();
        });
    });
    let needs_code =
        entry == Entry::Invitation && !scene.own.get_untracked().is_some_and(|own| own.is_invited);
    let cannot_enter = move || {
        scene.phase.get() != Phase::Upcoming
            || scene.own.get().is_some_and(|own| own.waiting_ticket().is_some())
    };
    let for_any = (mode == Mode::Draw && scene.is_early)
        .then(|| view! { <button class="secondary" formaction=EnterSale::PATH disabled=cannot_enter>{t.enter_for_any()}</button> });
    let pieces = variants
        .into_iter()
        .enumerate()
        .map(|(place, variant)| piece(scene, place, variant, (marks, detail, is_past_share)));
    view! {
        <form class="stack" method="post" action=ClaimUnits::PATH on:submit=submit>
            // Enter in the field would otherwise press the first piece's button.
            <button hidden disabled></button>
            <input type="hidden" name="sale" value=id.to_string() />
            <input type="hidden" name="stay" value="true" />
            {needs_code.then(|| view! { <Field name="code" label=t.invitation_code() value=query_text(&["code"]) required=true /> })}
            {for_any}
            <ul class="pieces" aria-label=t.the_pieces()>{pieces.collect_view()}</ul>
        </form>
        {detail.view()}
    }
    .into_any()
}

fn piece(
    scene: Scene,
    place: usize,
    variant: SaleVariant,
    (marks, detail, is_past_share): (Marks, Detail, Memo<bool>),
) -> AnyView {
    let (shell, t, SaleVariant { id, label, price, usual_price, .. }) = (shell(), words(), variant);
    let Some(label) = label else {
        return view! {
            <li class="piece">
                <div class="card">
                    <div class="tile tint-4" aria-hidden="true">"?"</div>
                    <span class="title clipped">{t.secret_piece()}</span>
                    <span class="price">"\u{a0}"</span>
                </div>
                <button class="secondary" name="variant" disabled>{t.phase_upcoming()}</button>
            </li>
        }
        .into_any();
    };
    let (id, title, handle) =
        (StoredValue::new(id), t.title_and_option(&label), label.handle.clone());
    let offer = Memo::new(move |_| scene.offer(place, &id.read_value(), is_past_share.get()));
    let state = Memo::new(move |_| scene.state.read().piece(place));
    let is_own = Memo::new(move |_| scene.own_pieces().contains(&id.read_value()));
    let text = move || match offer.get() {
        Offer::Take => t.take_it(),
        Offer::Wait => t.wait_for_it(),
        Offer::Enter => t.enter_for_it(),
        Offer::Nothing(why) => why,
    };
    let href = handle.path();
    let open = move |event: leptos::ev::MouseEvent| {
        if !(event.ctrl_key() || event.meta_key()) {
            event.prevent_default();
            detail.open(&handle);
        }
    };
    let name = format!("piece-{place}");
    view! {
        <li class="piece" class:first=move || marks.comes_first(&id.read_value()) class:gone=move || !is_own.get() && matches!(state.get(), PieceState::Gone | PieceState::Withdrawn) class:own=is_own>
            <a class="card" href=href on:click=open>
                <Picture label eager={place < IN_SIGHT} />
                <span class="title clipped" id=name.clone()>{title.clone()}</span>
                <span class="price">
                    {shell.money(price)} " "
                    {(usual_price > price).then(|| view! { <s><span class="visually-hidden">{t.usually()}</span>{shell.money(usual_price)}</s> })}
                </span>
                <span class="tag" hidden=move || is_own.get() || state.get() != PieceState::Held>{t.piece_held()}</span>
            </a>
            <button type="button" class="mark" data-repeats aria-label=t.mark_piece(title) aria-pressed=move || marks.has(&id.read_value()).to_string() disabled=move || !shell.is_hydrated.get() on:click=move |_| marks.toggle(&id.read_value())></button>
            <button
                name="variant"
                value=id.get_value().to_string()
                class:hot=move || offer.get() == Offer::Take
                class:secondary=move || offer.get() != Offer::Take
                formaction=move || (offer.get() != Offer::Take).then_some(EnterSale::PATH)
                disabled=move || matches!(offer.get(), Offer::Nothing(_))
                data-eager=move || offer.get() == Offer::Take
                aria-describedby=name
            >
                {text}
            </button>
        </li>
    }
    .into_any()
}
