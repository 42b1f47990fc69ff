//! What every admin page has: the way between them, and the way in.

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::form::Form;
use model::refusal::{Code, Refusal};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::context::{shell, words};
use crate::error::ApiError;
use crate::ui::{Field, Input, address_form, page_or, refused_page, set_status};
use crate::workarounds::set_title;

#[server(endpoint = "admin/logout")]
async fn leave_admin() -> Result<(), ApiError> {
    let admin = crate::caller::admin()?;
    _ = admin.reply.is_admin.set(false);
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
    if refusal.code != Code::SignInRequired {
        return refused_page(refusal);
    }
    let t = words();
    set_status(refusal.code);
    set_title(t.admin());
    view! {
        <form class="panel stack narrow" action=path>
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
    shell().is_admin.then(|| {
        view! {
            <nav class="admin-nav" aria-label=t.admin()>
                {tab(&[""], t.dashboard())}
                {tab(&["products", "product"], t.products())}
                {tab(&["import"], t.import())}
                {tab(&["sales", "schedule", "sale"], t.sales())}
                {tab(&["orders", "order", "slips"], t.orders())}
                {tab(&["rewards"], t.rewards())}
                {tab(&["shoppers"], t.shoppers())}
                {tab(&["money", "zone"], t.money())}
                {tab(&["settings"], t.settings())}
                <form method="post" action=LeaveAdmin::PATH>
                    <button class="quiet">{t.sign_out()}</button>
                </form>
            </nav>
        }
    })
}
