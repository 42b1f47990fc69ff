//! Stock that unpaid orders keep, whose they are, and which are about to lapse.

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::unpaid::{Lapsing, Unpaid, UnpaidNetwork};

use super::api::{CancelUnpaid, cancel_unpaid};
use crate::context::{shell, words};
use crate::ui::{ActionForm, Confirm};

pub fn panel(Unpaid { units, networks, lapsing }: Unpaid) -> AnyView {
    let (shell, t) = (shell(), words());
    let cancelled = move |count| {
        shell.announce(&t.orders_were_cancelled(count));
        shell.reload();
    };
    let network = |UnpaidNetwork { id, orders, units }| {
        view! {
            <li>
                <p>{t.network_keeps(format!("{id:.4}"), orders, units)}</p>
                <ActionForm action=CancelUnpaid::PATH send=cancel_unpaid then=cancelled>
                    <Confirm text=t.cancel_them() warning=t.cancel_them_warning()>
                        <button class="secondary" name="network" value=id>{t.yes_cancel_them()}</button>
                    </Confirm>
                </ActionForm>
            </li>
        }
    };
    let order = |Lapsing { id, number, pay_by }| {
        let hours = (pay_by - shell.now.get_untracked()) / 3_600_000 + 1;
        view! { <li><a href=format!("/admin/order?id={id}")>{t.order_number(number)}</a> <span>{t.lapses_within(hours)}</span></li> }
    };
    view! {
        <div class="panel stack unpaid">
            <h2>{t.unpaid_stock()}</h2>
            <p>{units.map(|units| t.units_tied_up(units))}</p>
            <ul class="rows spread">
                {lapsing.into_iter().map(order).collect_view()}
                {networks.into_iter().map(network).collect_view()}
            </ul>
        </div>
    }
    .into_any()
}
