//! Doing one thing to all the orders that are ticked.

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::id::OrderId;
use model::order::{Action, Order};

use super::api::{ManageOrders, Managed, manage_orders};
use crate::context::shell;
use crate::ui::{ActionForm, Confirm};
use crate::words::Words;

#[component]
pub fn Bulk(all: Vec<Order>, chosen: RwSignal<Vec<OrderId>>) -> impl IntoView {
    let (shell, count, all) = (shell(), all.len(), StoredValue::new(all));
    let t = shell.words;
    let ids = move |is_kept: fn(&Order) -> bool| {
        let (all, chosen) = (all.read_value(), chosen.read());
        let kept = all.iter().filter(|order| chosen.contains(&order.id) && is_kept(order));
        kept.map(|order| order.id.to_string()).collect::<Vec<_>>()
    };
    let (has_none, has_all) =
        (move || chosen.read().is_empty(), move || count > 0 && chosen.read().len() == count);
    let toggle = move |_| {
        chosen.set(
            all.read_value().iter().filter(|_| !has_all()).map(|order| order.id.clone()).collect(),
        )
    };
    let done =
        move |managed: Managed| _ = (shell.announce(&t.outcome_of(&managed)), shell.reload());
    let form = move |action: &'static str,
                     is_kept: fn(&Order) -> bool,
                     text: fn(Words, usize) -> String| {
        view! {
            <ActionForm action=ManageOrders::PATH send=manage_orders then=done class="">
                <input type="hidden" name="id" value=move || ids(is_kept).join(",") />
                <button class="secondary" name="action" value=action disabled=move || ids(is_kept).is_empty()>
                    {move || text(t, ids(is_kept).len())}
                </button>
            </ActionForm>
        }
    };
    view! {
        <div class="actions bulk">
            <label class="check"><input type="checkbox" prop:checked=has_all on:change=toggle /> {t.choose_all()}</label>
            {form("paid", |_| true, |t, _| t.mark_paid().into())}
            <a class="button secondary" hidden=has_none href=move || format!("/admin/slips?id={}", ids(|_| true).join(","))>{t.packing_slips()}</a>
            <Confirm text=t.fulfil() warning=t.fulfil_warning()>
                {form("fulfil", |order| order.allows(Action::Fulfil) && is_paid(order), Words::fulfil_paid)}
                {form("fulfil", |order| order.allows(Action::Fulfil) && !is_paid(order), Words::fulfil_unpaid)}
            </Confirm>
        </div>
    }
}

/// One that was wholly refunded is as good as unpaid.
fn is_paid(order: &Order) -> bool {
    order.total == 0 || order.refundable() > 0
}

impl Words {
    pub(crate) fn outcome_of(self, Managed { done, refused }: &Managed) -> String {
        if refused.is_empty() {
            self.orders_changed(done.len())
        } else {
            self.some_changed(done.len(), refused.len())
        }
    }
}
