//! The form that a sale and a drop have in common.

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos_router::hooks::use_navigate;
use model::form::Form;
use model::sale::{MAX_SALE_VARIANTS, Sale, usual_share};

use super::api::{CreateSale, TermsForm, create_sale};
use crate::context::{shell, words};
use crate::ui::time::utc_time;
use crate::ui::{ActionForm, Field, Input, Once, fields_in, suffix};

/// `lots` are the fields for what is on sale, which start with so many `units`.
pub fn form(
    TermsForm { shown, timezone, offset_ms, can_pay_online }: TermsForm,
    units: i64,
    lots: Children,
) -> AnyView {
    let (t, navigate, now, shown) = (words(), use_navigate(), shell().now, StoredValue::new(shown));
    let text = move |name: &str| shown.read_value().text(name).unwrap_or_default().to_owned();
    let watch =
        move |sale: Sale| navigate(&format!("/admin/sale?sale={}", sale.id), Default::default());
    let is_past = move |opens: &str| {
        let is_past = !opens.is_empty()
            && opens.replace('T', " ") < utc_time(now.get_untracked() + offset_ms);
        is_past.then(|| t.opens_in_the_past().into())
    };
    let is_new = text("id").is_empty();
    let modes = [("rush", t.first_come()), ("draw", t.by_draw())];
    let modes =
        Input::one_of(modes.into_iter().filter(|(mode, _)| is_new || *mode == text("mode")));
    let rules = Input::one_of([("online", t.online_only()), ("any", t.any_way_offered())]);
    let share = RwSignal::new(usual_share(units, text("limit").parse().unwrap_or(1)));
    view! {
        <div on:input=move |event| share.set(share_for(&event).unwrap_or(share.get_untracked()))>
            <ActionForm action=CreateSale::PATH send=create_sale then=watch class="stack wide-form">
                <input type="hidden" name="id" value=text("id") />
                {lots()}
                <div class="panel columns">
                    {warning_of(is_past, view! { <Field name="opens_at" label=t.opens() value=text("opens_at") input=Input::Moment hint=timezone required=true /> }.into_any())}
                    <Field name="closes_at" label=t.closes() value=text("closes_at") input=Input::Moment hint=t.runs_for_thirty_days() optional=true />
                    <Field name="mode" label=t.who_wins() input=modes />
                    {can_pay_online.then(|| view! { <Field name="pay" label=t.how_winners_pay() value=text("pay") input=rules hint=t.online_only_hint() /> })}
                    <Field name="limit" label=t.units_each() value=text("limit") input=Input::Count required=true />
                    <Field name="hold_minutes" label=t.minutes_to_confirm() value=text("hold_minutes") input=Input::Count required=true />
                    <Field name="list_hold_minutes" label=t.minutes_for_the_list() value=text("list_hold_minutes") input=Input::Count hint=t.leave_time_to_look_in() />
                </div>
                {fairness(&shown.read_value(), share)}
                <Once />
                <button>{if is_new { t.schedule_the_sale() } else { t.save() }}</button>
            </ActionForm>
        </div>
    }
    .into_any()
}

/// The usual share for the units and the limit that the form has now.
fn share_for(event: &web_sys::Event) -> Option<i64> {
    let form = fields_in(&event_target::<web_sys::Element>(event).closest("form").ok()??)?;
    let count = |name: &str| form.text(name)?.parse::<i32>().ok().map(i64::from);
    let is_ticked = |suffix: &String| {
        form.text("ticks").is_none() || form.text(&format!("take{suffix}")).is_some()
    };
    let units = (0..MAX_SALE_VARIANTS)
        .map(suffix)
        .filter(is_ticked)
        .filter_map(|suffix| count(&format!("stock{suffix}")));
    Some(usual_share(units.sum(), count("limit")?))
}

fn fairness(shown: &Form, share: RwSignal<i64>) -> AnyView {
    let (t, text) = (words(), |name: &str| shown.text(name).unwrap_or_default().to_owned());
    let by_mail = [("usual", t.email_for_a_draw()), ("email", t.with_an_email())];
    let always = [
        ("anyone", t.anyone()),
        ("account", t.with_an_account()),
        ("invitation", t.with_an_invitation()),
    ];
    let entries = Input::one_of(by_mail.into_iter().filter(|_| shell().has_mail()).chain(always));
    let (entry, per_network, one_per_address) =
        (text("entry"), text("per_network"), text("one_per_address") == "true");
    view! {
        <div class="panel stack">
            <h2>{t.one_person_one_chance()}</h2>
            <Field name="entry" label=t.who_may_take_part() value=entry input=entries />
            <Field name="per_network" label=t.shoppers_per_network() value=per_network input=Input::Count optional=true />
            <p class="muted">{move || t.usual_share_is(share.get())}</p>
            <label class="check"><input type="checkbox" name="one_per_address" checked=one_per_address /> {t.one_order_to_each_address()}</label>
        </div>
    }
    .into_any()
}

/// Says of what is typed into a field that it is allowed, but seldom meant.
pub fn warning_of(doubt: impl Fn(&str) -> Option<String> + 'static, field: AnyView) -> AnyView {
    let warning = RwSignal::new(None);
    view! {
        <div on:input=move |event| warning.set(doubt(&event_target_value(&event)))>
            {field}
            <p class="error" role="status">{warning}</p>
        </div>
    }
    .into_any()
}
