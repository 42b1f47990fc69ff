//! An address: the country first, and then what a parcel to it needs.

use leptos::html::Div;
use leptos::prelude::*;
use model::country;
use model::details::Details;
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

use super::details::Costs;
use crate::context::words;
use crate::ui::{Field, Input, refusal_of};

/// `children` go between the country and the street. Until the merchant has set zones, the country
/// decides nothing, and an address is one field.
#[component]
pub fn AddressFields(
    details: Details,
    costs: Costs,
    has_zones: bool,
    children: Children,
) -> impl IntoView {
    let t = words();
    if !has_zones {
        return view! {
            {children()}
            <div class="for-delivery">
                <Field name="address" label=t.address() value=details.address input=Input::Paragraph autocomplete="street-address" />
            </div>
        }
        .into_any();
    }
    let Details { address, postcode, city, region, .. } = details;
    let unless = move |is_needed: fn(&str) -> bool, field: AnyView| {
        let is_spare = move || costs.country.with(|code| !code.is_empty() && !is_needed(code));
        view! { <fieldset class="bare" hidden=is_spare disabled=is_spare>{field}</fieldset> }
    };
    view! {
        <CountryField costs />
        {children()}
        <div class="stack for-delivery">
            <Field name="address" label=t.street() value=address input=Input::Paragraph autocomplete="street-address" />
            <div class="town">
                {unless(country::needs_postcode, view! { <Field name="postcode" label=t.postcode() value=postcode autocomplete="postal-code" /> }.into_any())}
                <Field name="city" label=t.city() value=city autocomplete="address-level2" />
                {unless(country::needs_region, view! { <Field name="region" label=t.region() value=region autocomplete="address-level1" /> }.into_any())}
            </div>
        </div>
    }
    .into_any()
}

#[component]
fn CountryField(costs: Costs) -> impl IntoView {
    let (t, Costs { country: chosen, delivered, .. }) = (words(), costs);
    let (frame, refusal) = (NodeRef::<Div>::new(), refusal_of("country".into()));
    // Someone may have chosen before the WASM arrived.
    frame.on_load(move |frame| {
        if let Ok(Some(select)) = frame.query_selector("select") {
            chosen.set(select.unchecked_into::<HtmlInputElement>().value());
        }
    });
    let mut countries = country::all(t.0);
    countries.insert(0, (String::new(), t.choose_a_country().into()));
    let time = move || {
        Some(delivered.get()?.delivery_time)
            .filter(|time| !time.is_empty())
            .map(|time| t.usually_takes(time))
    };
    let not_served = move || {
        let is_news =
            delivered.read().is_none() && !chosen.read().is_empty() && refusal.read().is_none();
        is_news.then(|| t.not_delivered_to(country::name(&chosen.read(), t.0)))
    };
    let shell = crate::context::shell();
    let choose = move |event| {
        if refusal.read_untracked().is_some() {
            shell.tell(None);
        }
        chosen.set(event_target_value(&event));
    };
    let update = format!(
        r#"<button class="secondary" formaction="/api/order/draft" formnovalidate>{}</button>"#,
        t.update_the_total()
    );
    view! {
        <div class="country for-delivery" node_ref=frame on:change:capture=choose>
            <Field name="country" label=t.country() value=chosen.get_untracked() input=Input::OneOf(countries) autocomplete="country" />
            <p class="muted" role="status">{time}</p>
            <p class="error" role="alert">{not_served}</p>
            <noscript inner_html=update></noscript>
        </div>
    }
    .into_any()
}
