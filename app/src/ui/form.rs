use leptos::context::Provider;
use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use model::form::Form;

use super::Sender;
use crate::context::shell;
use crate::error::ApiError;

/// What the parts of an [`ActionForm`] know of it.
#[derive(Clone, Copy)]
pub struct FormScope {
    pub action: &'static str,
    pub edits: bool,
    /// How many files are on their way. The form is not sent without them.
    pub uploads: RwSignal<u32>,
    /// Whether it was submitted meanwhile.
    pub is_waiting: RwSignal<bool>,
    sender: Sender,
}

/// A form that calls a server function. Its amounts and times are as people type them.
#[component]
pub fn ActionForm<T, Reply>(
    action: &'static str,
    send: fn(Form) -> Reply,
    then: impl Fn(T) + Clone + 'static,
    #[prop(default = "stack")] class: &'static str,
    /// Whether it shows something stored, of which only what is edited is to be saved.
    #[prop(optional)]
    edits: bool,
    children: Children,
) -> impl IntoView
where
    T: 'static,
    Reply: Future<Output = Result<T, ApiError>> + 'static,
{
    let (sender, uploads, is_waiting) = (Sender::new(), RwSignal::new(0), RwSignal::new(false));
    let submit = sender.on_submit(move |form| match uploads.get_untracked() {
        0 => sender.send(send(form), then.clone()),
        _ => is_waiting.set(true),
    });
    form(
        FormScope { action, edits, uploads, is_waiting, sender },
        class,
        Box::new(submit),
        children,
    )
}

fn form(
    scope: FormScope,
    class: &'static str,
    submit: Box<dyn Fn(SubmitEvent)>,
    children: Children,
) -> AnyView {
    let is_busy = move || scope.sender.busy()().or(scope.is_waiting.get().then_some("true"));
    view! {
        <form class=class method="post" action=scope.action on:submit=submit aria-busy=is_busy>
            <input type="hidden" name="typed" value="true" />
            <Provider value=scope>{children()}</Provider>
        </form>
    }
    .into_any()
}

/// Makes its form count once however often it is sent, until a reply says that it went through.
#[component]
pub fn Once() -> impl IntoView {
    let (shown_at, sent) = (shell().now.get_untracked(), expect_context::<FormScope>().sender.sent);
    view! { <input type="hidden" name="op" value=move || format!("{shown_at}-{}", sent.get()) /> }
}
