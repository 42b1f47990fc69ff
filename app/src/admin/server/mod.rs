//! What is done on the server and not in a form: its address, backups and a rehearsal.

mod api;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;

use self::api::{
    MarkBackedUp, MarkRehearsed, ServerPage, load_server, mark_backed_up, mark_rehearsed,
};
use super::frame::{admin_page, settings_sections};
use crate::context::{shell, words};
use crate::ui::{ActionForm, Heading, source};

const REHEARSAL: &str = "stampede backup shop.tar
stampede restore shop.tar --data rehearsal --rehearsal
stampede serve --data rehearsal --listen 127.0.0.1:3001";

pub fn page() -> AnyView {
    admin_page(
        &[],
        |_| load_server(),
        |ServerPage { public_url, backed_up, has_rehearsed }| {
            let (shell, t) = (shell(), words());
            let verdict = |done: Option<String>, otherwise: &str| {
                view! { <p class="verdict" class:good=done.is_some()>{done.clone().unwrap_or(otherwise.into())}</p> }
            };
            view! {
                <Heading title=t.settings()>{settings_sections("server")}</Heading>
                <div class="panel stack wide-form" id="address">
                    <h2>{t.public_address()}</h2>
                    {verdict(public_url, t.no_public_address())}
                    <p>{t.how_to_set_the_address()}</p>
                    {source(t.public_address(), "stampede serve --public-url https://shop.example")}
                </div>
                <div class="panel stack wide-form" id="backups">
                    <h2>{t.backups()}</h2>
                    {verdict(backed_up.map(|time| t.last_backup(time)), t.no_backup_yet())}
                    {source(t.backups(), "stampede backup shop.tar")}
                    <ActionForm action=MarkBackedUp::PATH send=|_| mark_backed_up() then=move |()| shell.reload()>
                        <button class="secondary">{t.backed_up_otherwise()}</button>
                    </ActionForm>
                </div>
                <div class="panel stack wide-form" id="rehearsal">
                    <h2>{t.a_rehearsal()}</h2>
                    {verdict(has_rehearsed.then(|| t.has_rehearsed().into()), t.no_rehearsal_yet())}
                    <p>{t.how_to_rehearse()}</p>
                    {source(t.a_rehearsal(), REHEARSAL)}
                    {(!has_rehearsed).then(|| view! {
                        <ActionForm action=MarkRehearsed::PATH send=|_| mark_rehearsed() then=move |()| shell.reload()>
                            <button class="secondary">{t.rehearsed_elsewhere()}</button>
                        </ActionForm>
                    })}
                </div>
            }
            .into_any()
        },
    )
}
