use leptos::html::Div;
use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::form::Form;
use model::palette::{Colour, palette};
use model::picture::Size;
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

use super::api::{SaveBrand, load_brand, save_brand};
use super::{heading, load_whole};
use crate::admin::frame::admin_page;
use crate::admin::pictures::{PicturesField, pictures_in};
use crate::context::{shell, words};
use crate::ui::{ActionForm, Field, Input, fields_in};

/// What the previews follow.
#[derive(Clone, Copy)]
struct Draft {
    fields: RwSignal<Form>,
    logo: RwSignal<Vec<String>>,
    home_picture: RwSignal<Vec<String>>,
}

impl Draft {
    fn text(self, name: &str) -> String {
        self.fields.read().text(name).unwrap_or_default().to_owned()
    }
}

pub fn page() -> AnyView {
    admin_page(
        &[],
        |_| load_brand(),
        |shown| {
            let (t, pictures) = (words(), |name| pictures_in(shown.text(name).unwrap_or_default()));
            let draft = Draft {
                logo: pictures("logo"),
                home_picture: pictures("home_picture"),
                fields: RwSignal::new(shown),
            };
            let follow = move |event: web_sys::Event| {
                let form = event_target::<web_sys::Element>(&event).closest("form").ok().flatten();
                form.as_ref()
                    .and_then(fields_in)
                    .map(|fields| draft.fields.set(fields))
                    .unwrap_or_default()
            };
            view! {
                {heading("brand")}
                <div class="split" on:input=follow>
                    <ActionForm action=SaveBrand::PATH send=save_brand then=|_| load_whole("/admin/brand") edits=true>
                        {fields(draft)}
                        <button>{t.save()}</button>
                    </ActionForm>
                    <div class="stack previews" role="group" aria-label=t.preview()>{preview(draft, false)} {preview(draft, true)}</div>
                </div>
            }
            .into_any()
        },
    )
}

fn fields(draft: Draft) -> AnyView {
    let t = words();
    let field = move |name: &'static str, label, input, hint: &str| {
        view! { <Field name label input hint value=untrack(|| draft.text(name)) optional=true /> }
    };
    let styles = [
        ("modern", t.type_modern()),
        ("classic", t.type_classic()),
        ("rounded", t.type_rounded()),
        ("technical", t.type_technical()),
    ];
    let pick = |event| {
        let typed = document().get_element_by_id("accent");
        typed.inspect(|typed| {
            typed.unchecked_ref::<HtmlInputElement>().set_value(&event_target_value(&event))
        });
    };
    let picked = move || {
        Colour::parse(&draft.text("accent")).map_or("#221c17".into(), |colour| colour.to_string())
    };
    view! {
        <div class="panel stack">
            <PicturesField name="logo" label=t.logo() pictures=draft.logo max=1 />
            <div class="accent">
                {field("accent", t.accent_colour(), Input::Line, t.accent_hint())}
                <input type="color" aria-label=t.pick_a_colour() value=picked prop:value=picked on:input=pick />
            </div>
            <Field name="type_style" label=t.type_style() value=untrack(|| draft.text("type_style")) input=Input::one_of(styles) />
        </div>
        <div class="panel stack">
            <PicturesField name="home_picture" label=t.home_picture() pictures=draft.home_picture max=1 />
            <div class="columns">
                {field("headline", t.headline(), Input::Line, "")}
                {field("headline_zh", t.chinese_headline(), Input::Line, "")}
                {field("announcement", t.announcement(), Input::Line, "")}
                {field("announcement_zh", t.chinese_announcement(), Input::Line, "")}
            </div>
        </div>
        <div class="panel stack">
            <div class="columns">
                {field("contact_email", t.contact_email(), Input::Email, "")}
                {field("contact_phone", t.contact_phone(), Input::Phone, "")}
            </div>
            {field("social_links", t.social_links(), Input::Paragraph, t.social_links_hint())}
        </div>
    }
    .into_any()
}

/// The home page in small. Its colours are set by script, since the pages allow no inline styles.
fn preview(draft: Draft, is_dark: bool) -> AnyView {
    let (t, frame) = (words(), NodeRef::<Div>::new());
    Effect::new(move |_| {
        let style = web_sys::HtmlElement::style(&*frame.get()?);
        style.set_css_text("");
        let colours = palette(Colour::parse(&draft.text("accent")).ok()?, is_dark);
        colours
            .iter()
            .try_for_each(|(name, colour)| style.set_property(name, &colour.to_string()).ok())
    });
    let picture = |pictures: RwSignal<Vec<String>>| {
        move || pictures.read().first().map(|url| view! { <img src=Size::Small.of(url) alt="" /> })
    };
    let text = move |name: &'static str| move || draft.text(name);
    let in_language = move |name: &'static str| {
        move || t.pick(&draft.text(name), &draft.text(&format!("{name}_zh")))
    };
    let contact = move || {
        ["contact_email", "contact_phone", "social_links"].map(|name| draft.text(name)).join("\n")
    };
    view! {
        <div class="preview" class:dark=is_dark class:light=!is_dark data-type=text("type_style") node_ref=frame>
            <p class="announcement" hidden=move || in_language("announcement")().is_empty()>{in_language("announcement")}</p>
            <p class="brand">{picture(draft.logo)} <bdi class="clipped">{shell().name.get_value()}</bdi></p>
            <div class="banner">
                {picture(draft.home_picture)}
                <div class="stack"><p class="headline">{in_language("headline")}</p> <span class="button">{t.browse_products()}</span></div>
            </div>
            <p class="muted">{contact}</p>
        </div>
    }
    .into_any()
}
