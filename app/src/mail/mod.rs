//! What each mail says, and the page on which a demo's mail is read.

#[cfg(feature = "ssr")]
mod compose;
#[cfg(feature = "ssr")]
mod order;
mod words;

use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;
use model::mail::{Block, KeptMail};

#[cfg(feature = "ssr")]
pub use self::compose::compose;
use crate::context::{shell, words};
use crate::error::ApiError;
use crate::ui::{Heading, page};

#[server(endpoint = "mail", input = GetUrl)]
async fn read_kept_mail() -> Result<Vec<KeptMail>, ApiError> {
    let caller = crate::caller::caller();
    if caller.store().mail_mode() != model::mail::MailMode::Kept {
        return Err(model::refusal::Refusal::not_found("mail").into());
    }
    Ok(caller.store().kept_mail(Some(caller.shopper())).await?)
}

pub fn inbox_page() -> AnyView {
    page(
        Form::default,
        |_| read_kept_mail(),
        |kept| {
            let (shell, t) = (shell(), words());
            let look_again =
                move |event: leptos::ev::SubmitEvent| _ = (event.prevent_default(), shell.reload());
            view! {
                <Heading title=t.your_mail()>
                    <form on:submit=look_again><button class="secondary">{t.look_again()}</button></form>
                </Heading>
                <p class="muted">{t.a_real_shop_sends_these()}</p>
                {inbox(kept)}
            }
            .into_any()
        },
    )
}

pub fn inbox(kept: Vec<KeptMail>) -> AnyView {
    if kept.is_empty() {
        return view! { <p>{words().no_mail_yet()}</p> }.into_any();
    }
    let letter = |KeptMail { to, message, .. }| {
        view! {
            <article class="panel stack letter" lang=message.language.tag()>
                <h2>{message.subject}</h2>
                <p class="muted"><bdi>{to}</bdi></p>
                {message.blocks.into_iter().map(block).collect_view()}
            </article>
        }
    };
    kept.into_iter().map(letter).collect_view().into_any()
}

fn block(block: Block) -> AnyView {
    let row = |(name, value)| view! { <p class="sum"><span>{name}</span><span>{value}</span></p> };
    match block {
        Block::Heading(text) => view! { <h3>{text}</h3> }.into_any(),
        Block::Text(text) => view! { <p>{text}</p> }.into_any(),
        Block::Code(code) => view! { <p class="price large">{code}</p> }.into_any(),
        Block::Rows(rows) => {
            view! { <div class="sums">{rows.into_iter().map(row).collect_view()}</div> }.into_any()
        }
        Block::Button { text, url } => view! { <a class="button" href=url>{text}</a> }.into_any(),
        Block::Link { text, url } => view! { <a href=url>{text}</a> }.into_any(),
    }
}
