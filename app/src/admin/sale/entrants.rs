//! Who has taken part, with those who look like one person side by side.

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos::server_fn::codec::GetUrl;
use model::entrant::Entrant;
use model::form::Form;
use model::id::SaleId;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::staff, model::id::TicketId, model::refusal::FieldError, model::staff::Permission,
};

use crate::admin::frame::admin_page;
use crate::admin::order::{ManageOrders, Managed, manage_orders};
use crate::admin::parts::{Table, cells};
use crate::context::{shell, words};
use crate::error::ApiError;
use crate::order::StateTag;
use crate::ui::{ActionForm, Confirm, Heading, Pager};

const SHOWN: usize = 200;

#[derive(Clone, Serialize, Deserialize)]
pub struct Entrants {
    sale: SaleId,
    total: usize,
    page: usize,
    items: Vec<Entrant>,
    /// Whether it is a draw that has yet to open.
    can_remove: bool,
}

#[server(endpoint = "admin/entrants", input = GetUrl)]
async fn list_entrants(#[server(flatten)] form: Form) -> Result<Entrants, ApiError> {
    let (admin, id) = (staff(Permission::ViewOrders)?, form.required("sale", SaleId::parse)?);
    let page = form.optional("page", model::form::page_number)?.unwrap_or(1);
    let (sale, all) = (admin.store().sale(&id).await??, admin.store().entrants(&id).await?);
    let (total, items) =
        (all.len(), all.into_iter().skip((page - 1) * SHOWN).take(SHOWN).collect());
    Ok(Entrants { sale: id, total, page, items, can_remove: sale.now < sale.opens_at })
}

#[server(endpoint = "admin/entrant/remove")]
async fn remove_entrants(#[server(flatten)] form: Form) -> Result<(), ApiError> {
    let (admin, sale) = (staff(Permission::Manage)?, form.required("sale", SaleId::parse)?);
    let tickets = form.required("ticket", |text: &str| {
        let tickets: Vec<_> =
            text.split(',').map(|id| TicketId::parse(id.trim())).collect::<Result<_, _>>()?;
        if tickets.len() > SHOWN { Err(FieldError::TooMany(SHOWN as i64)) } else { Ok(tickets) }
    })?;
    Ok(admin.store().remove_entrants(&sale, &tickets).await??)
}

pub fn page() -> AnyView {
    admin_page(
        &["sale", "page"],
        list_entrants,
        |Entrants { sale, total, page, items, can_remove }| {
            let (t, chosen) = (words(), RwSignal::new(Vec::<String>::new()));
            let back = format!("/admin/sale?sale={sale}");
            let id_of = |entrant: &Entrant| match can_remove {
                true => entrant.ticket.as_ref().map(ToString::to_string),
                false => entrant.order.as_ref().map(|order| order.id.to_string()),
            };
            let follows_its_like = |pair: &&[Entrant]| {
                pair[1].groups.first().is_some_and(|group| pair[0].groups.first() == Some(group))
            };
            let repeats = Vec::from_iter(
                items.windows(2).filter(follows_its_like).filter_map(|pair| id_of(&pair[1])),
            );
            let rows =
                items.iter().map(|entrant| row(entrant.clone(), id_of(entrant), chosen)).collect();
            view! {
                <Heading title=t.entrants()><a href=back>{t.see_the_sale()}</a></Heading>
                <p class="muted">{t.flags_are_hints(total)}</p>
                <div class="actions bulk">
                    <button type="button" class="secondary" disabled=repeats.is_empty() on:click=move |_| chosen.set(repeats.clone())>
                        {t.choose_the_flagged()}
                    </button>
                    {if can_remove { remove_form(&sale, chosen) } else { cancel_form(chosen) }}
                </div>
                <Table label=t.entrants() headings=vec![t.name(), t.email(), t.order(), t.shares_with_others()] rows />
                <Pager path=format!("/admin/entrants?sale={sale}") page has_more={page * SHOWN < total} />
            }
            .into_any()
        },
    )
}

fn row(
    Entrant { ticket, email, order, flags, groups, .. }: Entrant,
    id: Option<String>,
    chosen: RwSignal<Vec<String>>,
) -> Vec<AnyView> {
    let t = words();
    let name = order.as_ref().map(|order| {
        if order.name.is_empty() { t.order_number(order.number) } else { order.name.clone() }
    });
    let name = name.or(ticket.map(|ticket| ticket.to_string())).unwrap_or_default();
    let checkbox = id.map(StoredValue::new).map(|id| {
        let is_chosen = move || chosen.read().contains(&id.read_value());
        let toggle = move |_| {
            let was_chosen = is_chosen();
            chosen.update(|ids| if was_chosen { ids.retain(|other| *other != *id.read_value()) } else { ids.push(id.get_value()) });
        };
        view! { <input type="checkbox" aria-label=t.choose_entrant(&name) prop:checked=is_chosen on:change=toggle /> }
    });
    let order = order.map(|order| view! { <a href=format!("/admin/order?id={}", order.id)>{t.order_number(order.number)}</a> " " <StateTag state=order.state /> });
    let tags = flags.into_iter().zip(groups).map(|(flag, group)| view! { <span class="tag hot">{format!("{} {group}", t.flag(flag))}</span> " " });
    cells![
        view! { <label class="check">{checkbox} <bdi>{name}</bdi></label> },
        view! { <bdi>{email}</bdi> },
        order,
        tags.collect_view()
    ]
}

fn remove_form(sale: &SaleId, chosen: RwSignal<Vec<String>>) -> AnyView {
    let (shell, t, sale) = (shell(), words(), sale.to_string());
    view! {
        <ActionForm action=RemoveEntrants::PATH send=remove_entrants then=move |()| shell.reload() class="">
            <input type="hidden" name="sale" value=sale />
            <input type="hidden" name="ticket" value=move || chosen.read().join(",") />
            <Confirm text=t.remove_entrants() warning=t.removing_is_counted()>
                <button class="secondary" disabled=move || chosen.read().is_empty()>{move || t.yes_remove(chosen.read().len())}</button>
            </Confirm>
        </ActionForm>
    }
    .into_any()
}

fn cancel_form(chosen: RwSignal<Vec<String>>) -> AnyView {
    let (shell, t) = (shell(), words());
    let done =
        move |managed: Managed| _ = (shell.announce(&t.outcome_of(&managed)), shell.reload());
    view! {
        <ActionForm action=ManageOrders::PATH send=manage_orders then=done class="">
            <input type="hidden" name="id" value=move || chosen.read().join(",") />
            <Confirm text=t.cancel_their_orders() warning=t.refunds_cost_the_fee()>
                <button class="secondary" name="action" value="cancel" disabled=move || chosen.read().is_empty()>
                    {move || t.yes_cancel_these(chosen.read().len())}
                </button>
            </Confirm>
        </ActionForm>
    }
    .into_any()
}
