use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos::task::spawn_local;
use model::form::Form;
use model::id::SaleId;
use model::live::Topic;
use model::order::Order;
use model::sale::{Entry, Phase, Sale};

use super::api::{
    ControlSale, Invite, Issued, WatchPage, control_sale, invite, list_winners, load_watch,
};
use crate::admin::frame::admin_page;
use crate::admin::order::order_link;
use crate::admin::parts::{Table, cells};
use crate::context::{shell, words};
use crate::live::following;
use crate::order::StateTag;
use crate::sale::{SaleHero, phase_of};
use crate::ui::{ActionForm, Confirm, Field, Input};
use crate::workarounds::{set_title, textarea_content};

pub fn page() -> AnyView {
    admin_page(
        &["sale"],
        load_watch,
        |WatchPage { sale, link, times, invitations, waiting, turned_away, demand }| {
            let (t, id, by_invitation) =
                (words(), sale.id.clone(), sale.entry == Entry::Invitation);
            set_title(&t.title(&sale.label));
            let mail = (sale.now < sale.opens_at)
                .then(|| crate::admin::mail::sale_panel(waiting, sale.stock));
            let (entrants, share) = (format!("/admin/entrants?sale={id}"), sale.per_network);
            let results = super::drop::results(&sale, demand);
            let edit = (sale.is_drop && sale.now < sale.opens_at)
                .then(|| format!("/admin/drop?sale={id}"));
            let sale = following(Topic::Sale(id.clone()), sale);
            let invitations = invitations
                .filter(|_| by_invitation)
                .map(|invitations| view! { <Invitations sale=id link=link.clone() invitations /> });
            view! {
                <SaleHero sale=sale.into() is_page=true>
                    <p class="muted">{t.rule_times(times.0, times.1, times.2)} " " <a href=link.clone()>{link.clone()}</a></p>
                    {edit.map(|href| view! { <a class="button secondary" href=href>{t.edit_the_drop()}</a> })}
                    <Controls sale />
                </SaleHero>
                <div class="panel stack">
                    <h2>{t.one_person_one_chance()}</h2>
                    {(share > 0).then(|| view! { <p>{t.turned_away(share, turned_away)}</p> })}
                    <a href=entrants>{t.entrants()}</a>
                </div>
                {mail}
                {invitations}
                {results}
                <Winners sale />
            }
            .into_any()
        },
    )
}

#[component]
fn Controls(sale: RwSignal<Sale>) -> impl IntoView {
    let (t, phase, id) = (words(), phase_of(sale.into()), sale.read_untracked().id.to_string());
    let is_paused = move || sale.read().is_paused;
    view! {
        <div hidden=move || phase.get() == Phase::Closed>
            <ActionForm action=ControlSale::PATH send=control_sale then=move |latest| sale.set(latest)>
                <input type="hidden" name="sale" value=id />
                <button class="secondary" name="control" value=move || if is_paused() { "resume" } else { "pause" }>
                    {move || if is_paused() { t.resume() } else { t.pause() }}
                </button>
                <Confirm text=t.close_early() warning=t.close_early_warning()>
                    <button class="secondary" name="control" value="close">{t.close_it_now()}</button>
                </Confirm>
            </ActionForm>
        </div>
    }
}

/// With the names on their orders, which the public list never has.
#[component]
fn Winners(sale: RwSignal<Sale>) -> impl IntoView {
    let (shell, orders, id) =
        (shell(), RwSignal::new(Vec::new()), sale.read_untracked().id.clone());
    let (t, query) = (shell.words, Form::default().with("sale", &id));
    let is_drop = sale.read_untracked().is_drop;
    let public = Memo::new(move |_| {
        sale.with(|sale| (sale.winners.clone(), sale.winner_count, sale.held, sale.sold))
    });
    Effect::new(move || {
        let (query, asked_for) = (query.clone(), public.get());
        spawn_local(async move {
            if let Ok(latest) = list_winners(query).await
                && public.try_get_untracked() == Some(asked_for)
            {
                orders.set(latest);
            }
        });
    });
    let row = move |order: Order| {
        let name = order.details.as_ref().map(|details| details.name.clone());
        let options: Vec<_> = order
            .lines
            .iter()
            .map(
                |line| {
                    if is_drop { t.title_and_option(&line.label) } else { t.option(&line.label) }
                },
            )
            .collect();
        cells![
            order_link(&order),
            name,
            options.join(", "),
            view! { <StateTag state=order.state /> },
            order.lines.iter().map(|line| line.quantity).sum::<i64>()
        ]
    };
    let headings = move || vec![t.order(), t.name(), t.variant(), t.status(), t.units()];
    let rest = move || {
        Some(sale.read().winner_count - 100).filter(|rest| *rest > 0).map(|rest| t.and_more(rest))
    };
    view! {
        <div class="panel stack">
            <div class="section-head">
                <h2>{t.winners()}</h2>
                <a href=format!("/api/admin/export?what=winners&sale={id}") download="">{t.export_csv()}</a>
            </div>
            {move || view! { <Table label=t.winners() headings=headings() numeric=1 rows=orders.get().into_iter().map(row).collect() /> }}
            <p class="muted">{rest}</p>
        </div>
    }
}

#[component]
fn Invitations(sale: SaleId, link: String, invitations: Vec<Issued>) -> impl IntoView {
    let (shell, t, used) =
        (shell(), words(), invitations.iter().filter(|issued| issued.used).count());
    let unused = invitations
        .iter()
        .filter(|issued| !issued.used)
        .map(|issued| format!("{link}?code={}\n", issued.code));
    let (unused, count) = (
        textarea_content(&unused.collect::<String>()),
        t.invitations_used(used, invitations.len()),
    );
    view! {
        <ActionForm action=Invite::PATH send=invite then=move |_| shell.reload() class="panel stack">
            <h2>{t.invitations()}</h2>
            <p class="muted">{count}</p>
            <textarea readonly rows="5" aria-label=t.unused_invitations() inner_html=unused></textarea>
            <input type="hidden" name="sale" value=sale.to_string() />
            <Field name="count" label=t.how_many_more() value="20" input=Input::Count required=true />
            <button class="secondary">{t.make_invitations()}</button>
        </ActionForm>
    }
}
