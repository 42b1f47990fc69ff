//! What a demo's home page tells a newcomer, with the switch for its crowd.

use leptos::prelude::*;
use leptos::server_fn::ServerFn;

use super::api::{SwitchCrowd, switch_crowd};
use crate::context::words;
use crate::ui::ActionForm;

pub fn guide(has_crowd: bool) -> AnyView {
    let (t, has_crowd) = (words(), RwSignal::new(has_crowd));
    view! {
        <ActionForm action=SwitchCrowd::PATH send=switch_crowd then=move |on| has_crowd.set(on) class="demo-guide">
            <p><b>{move || if has_crowd.get() { t.crowd_is_here() } else { t.crowd_is_away() }}</b> " " {t.try_next()}</p>
            <button class="secondary" name="on" value=move || (!has_crowd.get()).to_string()>
                {move || if has_crowd.get() { t.stop_the_crowd() } else { t.add_a_crowd() }}
            </button>
        </ActionForm>
    }
    .into_any()
}
