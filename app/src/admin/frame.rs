//! What every admin page has: the way between them, and the way in.

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::form::Form;
use model::refusal::{Code, Refusal};
use model::staff::{Permission, Role};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::context::{shell, words};
use crate::error::ApiError;
use crate::ui::{Field, Input, Segments, address_form, page_or, refused_page, set_status};
use crate::workarounds::set_title;

#[server(endpoint = "admin/logout")]
async fn leave_admin() -> Result<(), ApiError> {
    let admin = crate::caller::staff(model::staff::Permission::ViewOrders)?;
    _ = admin.reply.admin.set(None);
    admin.then_go_to("/");
    Ok(())
}

/// `query` names the parts of the address that `load` is given.
pub fn admin_page<T, Load>(
    query: &'static [&'static str],
    load: fn(Form) -> Load,
    show: fn(T) -> AnyView,
) -> AnyView
where
    T: Clone + Serialize + DeserializeOwned + Send + Sync + 'static,
    Load: Future<Output = Result<T, ApiError>> + Send + 'static,
{
    page_or(address_form(query), load, show, |refusal| sign_in_at("/admin", refusal))
}

/// What a page that needs the admin token shows when it is refused.
pub fn sign_in_at(path: &'static str, refusal: &Refusal) -> AnyView {
    if refusal.code == Code::Forbidden {
        set_status(refusal.code);
        set_title(words().admin());
        return view! { <section class="empty"><h1>{words().admin()}</h1> <p>{words().refusal(refusal)}</p></section> }.into_any();
    } else if refusal.code != Code::SignInRequired {
        return refused_page(refusal);
    }
    let t = words();
    set_status(refusal.code);
    set_title(t.admin());
    view! {
        <form class="panel stack narrow" method="post" action=path>
            <h1>{t.admin()}</h1>
            <Field name="token" label=t.admin_token() hint=t.where_the_token_is() input=Input::Password required=true />
            <button>{t.sign_in()}</button>
        </form>
    }
    .into_any()
}

#[component]
pub fn Nav(name: Memo<String>) -> impl IntoView {
    let t = words();
    // A tab's first page is the one that it opens.
    let tab = move |pages: &'static [&'static str], text: &'static str| {
        let href = format!("/admin/{}", pages[0]).trim_end_matches('/').to_owned();
        view! { <a href=href aria-current=move || pages.contains(&name.read().as_str()).then_some("page")>{text}</a> }
    };
    shell().role.map(|role| {
        let (views, manages) = (role.may(Permission::View), role.may(Permission::Manage));
        view! {
            <nav class="admin-nav" aria-label=t.admin()>
                {views.then(|| [tab(&[""], t.dashboard()), tab(&["products", "product"], t.products())])}
                {manages.then(|| [tab(&["import"], t.import()), tab(&["brand", "pages", "content", "collections", "collection", "features"], t.storefront())])}
                {views.then(|| tab(&["sales", "schedule", "drop", "sale", "entrants"], t.sales()))}
                {tab(&["orders", "order", "slips"], t.orders())}
                {manages.then(|| tab(&["rewards"], t.rewards()))}
                {views.then(|| {
                    let settings = tab(&["settings", "mail", "webhooks", "keys", "server"], t.settings());
                    [tab(&["shoppers"], t.shoppers()), tab(&["money", "zone"], t.money()), settings]
                })}
                <form method="post" action=LeaveAdmin::PATH>
                    <button class="quiet">{t.sign_out()}</button>
                </form>
            </nav>
        }
    })
}

/// The pages under Settings.
pub fn settings_sections(chosen: &str) -> AnyView {
    let (t, role) = (words(), shell().role);
    let sections = [
        ("settings", t.the_shop(), true),
        ("mail", t.mail(), true),
        ("webhooks", t.webhooks(), role.is_some_and(|role| role.may(Permission::Manage))),
        ("keys", t.staff_keys(), role == Some(Role::Owner)),
        ("server", t.server(), true),
    ];
    let choices = sections
        .into_iter()
        .filter(|(.., is_open)| *is_open)
        .map(|(name, text, _)| (name, text))
        .collect();
    view! { <Segments label=t.settings() href="/admin/".into() chosen=chosen.into() choices /> }
        .into_any()
}
