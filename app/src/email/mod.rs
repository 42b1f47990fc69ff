//! A shopper's address and their reminders, and the pages that links in mail lead to.

mod api;
mod link;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::email::VerifiedEmail;
use model::form::local_path;
use model::mail::MailMode;
use model::reminder::Reminder;

use self::api::{
    Described, EmailPage, RemoveEmail, SendCode, SetReminder, VerifyEmail, load_email,
    remove_email, send_code, set_reminder, verify_email,
};
pub use self::link::{forgot_page, unsubscribe_page, verify_page};
use crate::context::{shell, words};
use crate::ui::{ActionForm, Confirm, Field, Input, address_form, page as loaded, query_text};
use crate::workarounds::set_title;

const VERIFIED: &str = "/email/verify?done=1";
const UNSUBSCRIBED: &str = "/unsubscribe/done";
const RESET_ASKED: &str = "/account/forgot?done=1";

fn narrow(title: &'static str, content: impl IntoView + 'static) -> AnyView {
    set_title(title);
    view! { <div class="panel stack narrow email"><h1>{title}</h1> {content}</div> }.into_any()
}

pub fn page() -> AnyView {
    loaded(
        address_form(&["about", "next"]),
        load_email,
        |EmailPage { verified, pending, about, others }| {
            let (shell, t) = (shell(), words());
            if !shell.has_mail() {
                return narrow(t.email_and_reminders(), view! { <p>{t.shop_sends_no_mail()}</p> });
            }
            let asked = about.as_ref().map(|about| about.reminder.to_string()).unwrap_or_default();
            let back = local_path(&query_text(&["next"])).ok().or(about.as_ref().and_then(path_of));
            let content = match (verified, pending) {
            (_, Some(address)) => view! {
                {code_form(address.clone())}
                <details class="confirm"><summary>{t.no_mail_came()}</summary> {address_form_for(address, asked)}</details>
            }
            .into_any(),
            (Some(email), None) => own_address(email, about.into_iter().chain(others).collect()),
            (None, None) => view! {
                <p>{about.map_or(t.what_an_address_is_for().into(), |about| t.reminder(&about))}</p>
                {address_form_for(String::new(), asked)}
            }
            .into_any(),
        };
            narrow(
                t.email_and_reminders(),
                (content, back.map(|href| view! { <a href=href>{t.back_to_where_you_were()}</a> })),
            )
        },
    )
}

fn path_of(Described { reminder, label, .. }: &Described) -> Option<String> {
    match reminder {
        Reminder::Sale(id) => Some(id.path()),
        _ => label.as_ref().map(|label| label.handle.path()),
    }
}

fn address_form_for(address: String, about: String) -> AnyView {
    let (shell, t) = (shell(), words());
    view! {
        <ActionForm action=SendCode::PATH send=send_code then=move |_| shell.reload()>
            <input type="hidden" name="about" value=about />
            <Field name="email" label=t.email() value=address input=Input::Email autocomplete="email" required=true />
            <label class="check"><input type="checkbox" name="drops" /> {t.also_new_drops()}</label>
            <button>{t.send_me_a_code()}</button>
        </ActionForm>
    }
    .into_any()
}

fn code_form(address: String) -> AnyView {
    let (shell, t) = (shell(), words());
    view! {
        <p role="status">{t.code_is_on_its_way(address)}</p>
        {(shell.mail == MailMode::Kept).then(|| view! { <a href="/mail">{t.read_it_here()}</a> })}
        <ActionForm action=VerifyEmail::PATH send=verify_email then=move |_| _ = (shell.reload_me(), shell.reload())>
            <Field name="code" label=t.code_from_the_mail() input=Input::Count autocomplete="one-time-code" required=true />
            <button>{t.verify()}</button>
        </ActionForm>
    }
    .into_any()
}

fn own_address(
    VerifiedEmail { address, resets_password, .. }: VerifiedEmail,
    reminders: Vec<Described>,
) -> AnyView {
    let (shell, t) = (shell(), words());
    let cannot_reset = shell.me.read_untracked().has_account && !resets_password;
    let row = |described: Described| {
        let (text, Described { reminder, is_on, .. }) = (t.reminder(&described), described);
        view! {
            <li>
                <ActionForm action=SetReminder::PATH send=set_reminder then=move |()| shell.reload()>
                    <input type="hidden" name="about" value=reminder.to_string() />
                    <p>{is_on.then(|| view! { <span class="tag good">{t.reminder_is_on()}</span> " " })} {text}</p>
                    <button class:secondary=is_on name="on" value=(!is_on).to_string()>{if is_on { t.turn_off() } else { t.turn_on() }}</button>
                </ActionForm>
            </li>
        }
    };
    view! {
        <p class="outcome" role="status">{t.address_is_verified(&address)}</p>
        {cannot_reset.then(|| view! { <p class="muted">{t.verify_again_for_resets()}</p> })}
        <ul class="stack reminders">{reminders.into_iter().map(row).collect_view()}</ul>
        <details class="confirm"><summary>{t.change_the_address()}</summary> {address_form_for(address, String::new())}</details>
        <ActionForm action=RemoveEmail::PATH send=|_| remove_email() then=move |()| _ = (shell.reload_me(), shell.reload())>
            <Confirm text=t.remove_the_address() warning=t.reminders_go_with_it()>
                <button class="secondary">{t.yes_remove_it()}</button>
            </Confirm>
        </ActionForm>
    }
    .into_any()
}
