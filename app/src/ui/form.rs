//! Every action is a real form. Once the WASM is there, these send it without leaving the page.

use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use leptos::task::spawn_local;
use model::form::Form;
use wasm_bindgen::JsCast;
use web_sys::{FormData, HtmlButtonElement, HtmlFormElement};

use crate::context::{Notice, Shell, shell};
use crate::error::ApiError;

/// A `submit` handler that gets the fields that the browser would have posted.
pub fn on_submit(
    handle: impl Fn(Form) + Clone + 'static,
) -> impl Fn(SubmitEvent) + Clone + 'static {
    move |event| {
        if let Some(form) = fields_of(&event) {
            event.prevent_default();
            handle(form);
        }
    }
}

fn fields_of(event: &SubmitEvent) -> Option<Form> {
    let data = FormData::new_with_form(event.target()?.unchecked_ref::<HtmlFormElement>()).ok()?;
    let field = |entry: wasm_bindgen::JsValue| {
        let entry: js_sys::Array = entry.unchecked_into();
        Some((entry.get(0).as_string()?, entry.get(1).as_string()?))
    };
    let button = event.submitter().map(JsCast::unchecked_into::<HtmlButtonElement>);
    let pressed =
        button.map(|button| (button.name(), button.value())).filter(|(name, _)| !name.is_empty());
    Some(js_sys::Array::from(&data).iter().filter_map(field).chain(pressed).collect())
}

/// Sends one request at a time, and shows any refusal.
#[derive(Clone, Copy)]
pub struct Sender {
    shell: Shell,
    is_busy: RwSignal<bool>,
}

impl Sender {
    pub fn new() -> Self {
        Self { shell: shell(), is_busy: RwSignal::new(false) }
    }

    /// For a button's `aria-busy`.
    pub fn busy(self) -> impl Fn() -> Option<&'static str> + Copy {
        move || self.is_busy.get().then_some("true")
    }

    /// `then` runs after a success, unless the shopper has left the page by then.
    pub fn send<T>(
        self,
        request: impl Future<Output = Result<T, ApiError>> + 'static,
        then: impl FnOnce(T) + 'static,
    ) {
        if self.is_busy.get_untracked() {
            return;
        }
        self.is_busy.set(true);
        self.shell.notice.set(None);
        spawn_local(async move {
            let reply = request.await;
            let has_left = self.is_busy.try_set(false).is_some();
            match reply {
                Ok(reply) if !has_left => then(reply),
                Ok(_) => {}
                Err(ApiError(refusal)) => self.shell.refuse(refusal),
            }
        });
    }
}

/// A form that calls a server function. Its amounts and times are as people type them.
#[component]
pub fn ActionForm<T, Reply>(
    action: &'static str,
    send: fn(Form) -> Reply,
    then: impl Fn(T) + Clone + 'static,
    #[prop(default = "stack")] class: &'static str,
    children: Children,
) -> impl IntoView
where
    T: 'static,
    Reply: Future<Output = Result<T, ApiError>> + 'static,
{
    let sender = Sender::new();
    let submit = on_submit(move |form| sender.send(send(form), then.clone()));
    view! {
        <form class=class method="post" action=action on:submit=submit aria-busy=sender.busy()>
            <input type="hidden" name="typed" value="true" />
            {children()}
        </form>
    }
    .into_any()
}

/// Something to call with good news. It is made beforehand, since a reply arrives outside any component.
pub fn announcer() -> impl Fn(&str) + Copy {
    let notice = shell().notice;
    move |text| notice.set(Some(Notice::Done(text.to_owned())))
}
