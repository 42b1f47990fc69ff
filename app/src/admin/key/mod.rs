//! Keys for the merchant's helpers and programs. Only the owner makes and revokes them.

mod api;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::staff::{Scope, StaffKey};

use self::api::{CreateKey, NewKey, RevokeKey, create_key, list_keys, revoke_key};
use super::frame::{admin_page, settings_sections};
use super::parts::{Table, cells};
use crate::context::{shell, words};
use crate::ui::{ActionForm, Confirm, Field, Heading, Input, Once};

pub fn page() -> AnyView {
    // Outside the page's data, so that reading the list again does not take the token off the screen.
    provide_context(RwSignal::new(None::<NewKey>));
    admin_page(
        &[],
        |_| list_keys(),
        |keys| {
            let (shell, t, made) = (shell(), words(), expect_context::<RwSignal<Option<NewKey>>>());
            let ids = Vec::from_iter(keys.iter().map(|key| key.id.clone()));
            let token = move || {
                let NewKey { token, .. } = made.get().filter(|new| ids.contains(&new.id))?;
                Some(
                    view! { <p class="hash"><small>{t.key_is_shown_once()}</small> <code>{token}</code></p> },
                )
            };
            let scopes = [("orders", Scope::Orders), ("read", Scope::Read), ("full", Scope::Full)];
            view! {
                <Heading title=t.staff_keys()>{settings_sections("keys")}</Heading>
                <ActionForm action=CreateKey::PATH send=create_key then=move |new| _ = (made.set(Some(new)), shell.reload()) class="panel stack wide-form">
                    <div class="columns">
                        <Field name="name" label=t.whose_key() hint=t.histories_show_it() required=true />
                        <Field name="scope" label=t.what_it_may_do() input=Input::one_of(scopes.map(|(name, scope)| (name, t.scope(scope)))) />
                    </div>
                    <Once />
                    <button disabled=move || !shell.is_hydrated.get()>{t.make_a_key()}</button>
                    <div role="status">{token}</div>
                </ActionForm>
                <Table label=t.staff_keys() headings=vec![t.name(), t.what_it_may_do(), t.revoke()] rows=keys.into_iter().map(row).collect() />
            }
            .into_any()
        },
    )
}

fn row(StaffKey { id, name, scope, .. }: StaffKey) -> Vec<AnyView> {
    let (shell, t) = (shell(), words());
    let revoke = view! {
        <ActionForm action=RevokeKey::PATH send=revoke_key then=move |()| shell.reload()>
            <Confirm text=t.revoke() warning=t.revoke_warning()>
                <button class="secondary" name="id" value=id.to_string()>{t.yes_revoke()}</button>
            </Confirm>
        </ActionForm>
    };
    cells![view! { <bdi>{name}</bdi> }, t.scope(scope), revoke]
}
