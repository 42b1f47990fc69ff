use leptos::prelude::*;

pub struct Choice {
    pub value: String,
    pub text: String,
    pub is_sold_out: Signal<bool>,
}

/// Radio buttons that look like chips. `chosen` is the position of the one that is picked.
#[component]
pub fn Choices(
    name: &'static str,
    legend: &'static str,
    choices: Vec<Choice>,
    chosen: RwSignal<usize>,
) -> impl IntoView {
    if let [only] = &choices[..] {
        return view! {
            <input type="hidden" name=name value=only.value.clone() />
            <p class="muted">{only.text.clone()}</p>
        }
        .into_any();
    }
    let chip = move |(position, choice): (usize, Choice)| {
        // Someone may have picked before the WASM arrived.
        let radio = NodeRef::<leptos::html::Input>::new();
        radio.on_load(move |radio| {
            if radio.checked() {
                chosen.set(position);
            }
        });
        view! {
            <label class="chip" class:sold-out=choice.is_sold_out>
                <input
                    type="radio"
                    name=name
                    value=choice.value
                    checked={position == chosen.get_untracked()}
                    node_ref=radio
                    on:change=move |_| chosen.set(position)
                />
                <span>{choice.text}</span>
            </label>
        }
    };
    view! {
        <fieldset class="chips">
            <legend>{legend}</legend>
            {choices.into_iter().enumerate().map(chip).collect_view()}
        </fieldset>
    }
    .into_any()
}
