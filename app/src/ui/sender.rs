//! Every action is a real form. Once the WASM is there, these send it without leaving the page.

use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use leptos::task::spawn_local;
use model::form::Form;
use model::refusal::Code;
use wasm_bindgen::JsCast;
use web_sys::{CustomEvent, CustomEventInit, FormData, HtmlButtonElement, HtmlFormElement};

use crate::context::{Shell, shell};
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

/// What a `<form>` has in it now.
pub fn fields_in(form: &web_sys::Element) -> Option<Form> {
    fields_with(form.unchecked_ref(), None)
}

fn fields_of(event: &SubmitEvent) -> Option<Form> {
    fields_with(event.target()?.unchecked_ref(), event.submitter().map(JsCast::unchecked_into))
}

fn fields_with(form: &HtmlFormElement, button: Option<HtmlButtonElement>) -> Option<Form> {
    let data = FormData::new_with_form(form).ok()?;
    let field = |entry: wasm_bindgen::JsValue| {
        let entry: js_sys::Array = entry.unchecked_into();
        Some((entry.get(0).as_string()?, entry.get(1).as_string()?))
    };
    let pressed =
        button.map(|button| (button.name(), button.value())).filter(|(name, _)| !name.is_empty());
    Some(js_sys::Array::from(&data).iter().filter_map(field).chain(pressed).collect())
}

/// Sends one request at a time, and shows any refusal in the form that got it.
#[derive(Clone, Copy)]
pub struct Sender {
    shell: Shell,
    /// Of the form that was last submitted.
    action: StoredValue<String>,
    is_busy: RwSignal<bool>,
    /// How many times it has gone through.
    pub sent: RwSignal<u32>,
}

impl Sender {
    pub fn new() -> Self {
        Self {
            shell: shell(),
            action: StoredValue::default(),
            is_busy: RwSignal::new(false),
            sent: RwSignal::new(0),
        }
    }

    /// For a button's `aria-busy`.
    pub fn busy(self) -> impl Fn() -> Option<&'static str> + Copy {
        move || self.is_busy.get().then_some("true")
    }

    /// A `submit` handler, whose `handle` is to call [`Self::send`].
    pub fn on_submit(
        self,
        handle: impl Fn(Form) + Clone + 'static,
    ) -> impl Fn(SubmitEvent) + Clone + 'static {
        let submit = on_submit(handle);
        move |event| {
            let action = event_target::<HtmlFormElement>(&event).get_attribute("action");
            self.action.set_value(action.unwrap_or_default());
            submit(event);
        }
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
        self.shell.tell(None);
        let action = self.action.get_value();
        self.shell.sending.update_value(|count| *count += 1);
        spawn_local(async move {
            let reply = request.await;
            self.shell.sending.update_value(|count| *count -= 1);
            match reply {
                Ok(reply) if self.finish(&action, true) => then(reply),
                Ok(_) => self.shell.read_again(false),
                Err(ApiError(refusal)) => {
                    self.finish(&action, refusal.code == Code::AlreadyDone);
                    self.shell.refuse_in(&action, refusal);
                }
            }
        });
    }

    /// Returns whether the form is still on the page.
    fn finish(self, action: &str, has_gone_through: bool) -> bool {
        if has_gone_through {
            self.sent.try_update(|sent| *sent += 1);
            // For `drafts.js`.
            let details = CustomEventInit::new();
            details.set_detail(&action.into());
            _ = CustomEvent::new_with_event_init_dict("sent", &details)
                .map(|sent| window().dispatch_event(&sent));
        }
        self.is_busy.try_set(false).is_none()
    }
}
