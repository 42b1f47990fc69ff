use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::feature::Feature;

use super::api::{SwitchFeatures, load_features, switch_features};
use super::{heading, load_whole};
use crate::admin::frame::admin_page;
use crate::context::words;
use crate::ui::{ActionForm, Field, Input};

pub fn page() -> AnyView {
    admin_page(
        &[],
        |_| load_features(),
        |on| {
            let t = words();
            let switch = move |feature: Feature| {
                let ((label, hint), is_on) =
                    (t.feature(feature), on.iter().any(|name| name == feature.name()));
                let input = Input::one_of([("true", t.switched_on()), ("false", t.switched_off())]);
                view! { <Field name=feature.name() label hint value=is_on.to_string() input /> }
            };
            view! {
                {heading("features")}
                <ActionForm action=SwitchFeatures::PATH send=switch_features then=|_| load_whole("/admin/features") class="stack wide-form" edits=true>
                    <div class="panel stack">
                        <p class="muted">{t.features_hint()}</p>
                        <div class="columns">{Feature::all().map(switch).collect_view()}</div>
                    </div>
                    <button>{t.save()}</button>
                </ActionForm>
            }
            .into_any()
        },
    )
}
