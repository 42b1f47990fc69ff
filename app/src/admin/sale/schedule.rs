use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos_router::hooks::use_navigate;
use model::catalog::Variant;
use model::sale::{PayRule, Sale};

use super::api::{CreateSale, SchedulePage, create_sale, load_schedule};
use crate::admin::frame::admin_page;
use crate::context::{shell, words};
use crate::ui::time::utc_time;
use crate::ui::{ActionForm, Field, Heading, Input, Once, suffix};

pub fn page() -> AnyView {
    admin_page(
        &["handle"],
        load_schedule,
        |SchedulePage { product, timezone, offset_ms, opens, closes, pay }| {
            let (t, navigate) = (words(), use_navigate());
            let watch = move |sale: Sale| {
                navigate(&format!("/admin/sale?sale={}", sale.id), Default::default())
            };
            let modes = Input::one_of([("rush", t.first_come()), ("draw", t.by_draw())]);
            let entries = Input::one_of([
                ("anyone", t.anyone()),
                ("account", t.with_an_account()),
                ("invitation", t.with_an_invitation()),
            ]);
            let now = shell().now;
            let is_past = move |opens: &str| {
                let is_past = !opens.is_empty()
                    && opens.replace('T', " ") < utc_time(now.get_untracked() + offset_ms);
                is_past.then(|| t.opens_in_the_past().into())
            };
            let title = t.title(&product.label());
            view! {
            <Heading title=t.schedule_a_sale() />
            <ActionForm action=CreateSale::PATH send=create_sale then=watch class="stack wide-form">
                <div class="panel stack">
                    <h2>{title}</h2>
                    <p class="muted">{t.units_are_set_aside()}</p>
                    {product.variants.into_iter().enumerate().map(lot).collect_view()}
                </div>
                <div class="panel columns">
                    {warning_of(is_past, view! { <Field name="opens_at" label=t.opens() value=opens input=Input::Moment hint=timezone.clone() required=true /> }.into_any())}
                    <Field name="closes_at" label=t.closes() value=closes input=Input::Moment hint=timezone required=true />
                    <Field name="mode" label=t.who_wins() input=modes />
                    <Field name="entry" label=t.who_may_take_part() input=entries />
                    {pay.map(pay_rule)}
                        <Field name="limit" label=t.units_each() value="1" input=Input::Count required=true />
                    <Field name="hold_minutes" label=t.minutes_to_confirm() value="5" input=Input::Count required=true />
                    <Field name="list_hold_minutes" label=t.minutes_for_the_list() value="60" input=Input::Count hint=t.no_mail_is_sent() />
                </div>
                <Once />
                <button>{t.schedule_the_sale()}</button>
            </ActionForm>
        }
        .into_any()
        },
    )
}

fn pay_rule(usual: PayRule) -> AnyView {
    let (t, usual) = (words(), if usual == PayRule::Online { "online" } else { "any" });
    let rules = Input::one_of([("online", t.online_only()), ("any", t.any_way_offered())]);
    view! { <Field name="pay" label=t.how_winners_pay() value=usual input=rules hint=t.online_only_hint() /> }.into_any()
}

fn lot((index, variant): (usize, Variant)) -> AnyView {
    let (shell, t, option) = (shell(), words(), words().pick(&variant.option, &variant.option_zh));
    let name = |name: &str| format!("{name}{}", suffix(index));
    let usual = variant.price;
    let is_dearer = move |price: &str| {
        (shell.typed_money(price)? > usual).then(|| t.above_the_usual_price(shell.money(usual)))
    };
    view! {
        <fieldset class="columns">
            <legend>{option}</legend>
            <input type="hidden" name=name("variant") value=variant.id.to_string() />
            <Field name=name("stock") label=t.units_in_the_sale() input=Input::Count hint=t.left_in_stock(variant.available) />
            {warning_of(is_dearer, view! { <Field name=name("price") label=t.sale_price() value=shell.plain_money(usual) input=Input::Amount /> }.into_any())}
        </fieldset>
    }
    .into_any()
}

/// Says of what is typed into a field that it is allowed, but seldom meant.
fn warning_of(doubt: impl Fn(&str) -> Option<String> + 'static, field: AnyView) -> AnyView {
    let warning = RwSignal::new(None);
    view! {
        <div on:input=move |event| warning.set(doubt(&event_target_value(&event)))>
            {field}
            <p class="error" role="status">{warning}</p>
        </div>
    }
    .into_any()
}
