//! Whether mail works, what the merchant decides about it, and how much of it is waiting.

mod api;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::form::Form;
use model::language::Language;
use model::mail::MailMode;

#[cfg(feature = "ssr")]
pub use self::api::count_waiting;
use self::api::{MailPage, SendTestMail, TestResult, load_mail, send_test_mail};
pub use self::api::{MailStatus, Waiting};
use super::frame::{admin_page, settings_sections};
use super::settings::{ChangeSettings, change_settings};
use crate::context::{shell, words};
use crate::ui::{ActionForm, Field, Heading, Input};
use crate::words::Words;

pub fn page() -> AnyView {
    admin_page(
        &[],
        |_| load_mail(),
        |MailPage { status, shown, subscribers, kept }| {
            let (t, mode) = (words(), status.mode);
            view! {
                <Heading title=t.mail()>{settings_sections("mail")}</Heading>
                {status_panel(status)}
                {(mode != MailMode::Off).then(|| settings(shown))}
                <div class="panel stack wide-form">
                    <div class="section-head">
                        <h2>{t.new_drops()}</h2>
                        <a href="/api/admin/export?what=subscribers" download="">{t.export_csv()}</a>
                    </div>
                    <p>{t.agreed_to_hear(subscribers)}</p>
                </div>
                {(mode == MailMode::Kept).then(|| crate::mail::inbox(kept))}
            }
            .into_any()
        },
    )
}

pub fn status_panel(MailStatus { mode, from, merchant, origin }: MailStatus) -> AnyView {
    let (shell, t, result) = (shell(), words(), RwSignal::new(None));
    let verdict = match mode {
        MailMode::Off => t.mail_is_off_how().into(),
        MailMode::Kept => t.mail_is_kept().into(),
        MailMode::Sent => t.mail_is_on(from, origin),
    };
    let outcome = move || {
        let TestResult { sent, error } = result.get()?;
        Some(
            view! { <p class="verdict" class:good=sent>{error.map_or(t.test_was_taken().into(), |error| t.test_failed(error))}</p> },
        )
    };
    let show = move |tested| {
        if mode == MailMode::Kept { shell.reload() } else { result.set(Some(tested)) }
    };
    let test = view! {
        <ActionForm action=SendTestMail::PATH send=send_test_mail then=show>
            <Field name="email" label=t.send_it_to() value=merchant input=Input::Email />
            <button class="secondary" disabled=move || !shell.is_hydrated.get()>{t.send_a_test_mail()}</button>
            <div role="status">{outcome}</div>
        </ActionForm>
    };
    view! {
        <div class="panel stack wide-form">
            <h2>{t.sending_mail()}</h2>
            <p class="verdict" class:good={mode != MailMode::Off}>{verdict}</p>
            {(mode != MailMode::Off).then_some(test)}
        </div>
    }
    .into_any()
}

fn settings(shown: Form) -> AnyView {
    let (shell, t) = (shell(), words());
    let text = move |name: &str| shown.text(name).unwrap_or_default().to_owned();
    let languages = Input::one_of([
        ("en", Words(Language::En).language_name()),
        ("zh", Words(Language::Zh).language_name()),
    ]);
    let not_drawn = Input::one_of([("true", t.get_a_mail()), ("false", t.get_no_mail())]);
    view! {
        <ActionForm action=ChangeSettings::PATH send=change_settings then=move |_| _ = (shell.reload(), shell.announce(t.saved())) class="panel stack wide-form" edits=true>
            <div class="columns">
                <Field name="merchant_email" label=t.your_own_mail() value=text("merchant_email") input=Input::Email hint=t.or_the_senders() optional=true />
                <Field name="merchant_language" label=t.its_language() value=text("merchant_language") input=languages />
                <Field name="mails_per_minute" label=t.mails_a_minute() value=text("mails_per_minute") input=Input::Count hint=t.mailboxes_allow_few() />
                <Field name="mail_not_drawn" label=t.those_not_drawn() value=text("mail_not_drawn") input=not_drawn />
            </div>
            <button>{t.save()}</button>
        </ActionForm>
    }
    .into_any()
}

/// For a sale that has yet to open.
pub fn sale_panel(Waiting { reminders, entrants, mail_not_drawn }: Waiting, units: i64) -> AnyView {
    let (shell, t) = (shell(), words());
    let draw = move |entrants: usize| {
        let mails = if mail_not_drawn { entrants } else { entrants.min(units as usize) };
        view! {
            <p>{t.draw_will_send(mails, entrants)} " " {t.mailboxes_allow_few()}</p>
            <ActionForm action=ChangeSettings::PATH send=change_settings then=move |_| shell.reload()>
                <button class="secondary" name="mail_not_drawn" value=(!mail_not_drawn).to_string()>
                    {if mail_not_drawn { t.mail_only_winners() } else { t.mail_everyone() }}
                </button>
            </ActionForm>
        }
    };
    let content = match shell.has_mail() {
        true => {
            view! { <p>{t.asked_for_a_reminder(reminders)}</p> {entrants.map(draw)} }.into_any()
        }
        false => view! { <p class="muted">{t.nobody_is_mailed()}</p> }.into_any(),
    };
    view! { <div class="panel stack"><h2>{t.mail()}</h2> {content}</div> }.into_any()
}
