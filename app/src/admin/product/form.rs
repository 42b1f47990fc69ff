use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos_router::NavigateOptions;
use leptos_router::hooks::use_navigate;
use model::catalog::{MAX_PICTURES, Product, Status, Variant};
use model::form::Form;

use super::api::{SaveProduct, load_product, save_product};
use super::stock::StockForm;
use super::variants::VariantRows;
use crate::admin::frame::admin_page;
use crate::admin::pictures::{PicturesField, pictures_in};
use crate::context::{shell, words};
use crate::ui::{ActionForm, Field, Heading, Input, escaped};

pub fn page() -> AnyView {
    admin_page(&["handle"], load_product, |stored| {
        let (stored, waiting) = stored.unzip();
        let (t, (product, shown)) = (words(), stored.unzip());
        let title =
            product.as_ref().map_or(t.new_product().into(), |product| t.title(&product.label()));
        let links = product.as_ref().filter(|product| product.status.is_for_sale()).map(|Product { handle, .. }| {
            view! {
                <a class="button secondary" href=handle.path()>{t.see_in_the_shop()}</a>
                <a class="button secondary" href=format!("/admin/schedule?handle={}", escaped(handle.as_str()))>{t.schedule_a_sale()}</a>
            }
        });
        // Adjusting stock changes only this, so it loses nothing that was typed above.
        let variants =
            RwSignal::new(product.iter().flat_map(|product| product.variants.clone()).collect());
        let handle = product.map(|product| product.handle.to_string());
        let stock_form = variants
            .with_untracked(|all: &Vec<Variant>| all.iter().any(|variant| !variant.is_uncounted))
            .then(|| view! { <StockForm variants /> });
        view! {
            <Heading title>{links}</Heading>
            {waiting.filter(|count| *count > 0).map(|count| view! { <p class="verdict good">{t.waiting_for_a_restock(count)}</p> })}
            <ProductForm handle shown=shown.unwrap_or_default() variants />
            {stock_form}
        }
        .into_any()
    })
}

/// Without `handle` it makes a new product.
#[component]
fn ProductForm(
    handle: Option<String>,
    shown: Form,
    variants: RwSignal<Vec<Variant>>,
) -> impl IntoView {
    let (shell, t, navigate, is_new) = (shell(), words(), use_navigate(), handle.is_none());
    let pictures = pictures_in(shown.text("pictures").unwrap_or_default());
    let saved = move |saved: Product| match is_new {
        true => navigate(
            &format!("/admin/product?handle={}", escaped(saved.handle.as_str())),
            NavigateOptions { replace: true, ..Default::default() },
        ),
        false => _ = (shell.reload(), shell.announce(t.saved())),
    };
    view! {
        <ActionForm action=SaveProduct::PATH send=save_product then=saved edits=!is_new>
            <div class="panel stack">{about(handle, &shown, pictures)}</div>
            <div class="panel stack"><h2>{t.variants()}</h2> <VariantRows shown variants pictures /></div>
            <button>{t.save()}</button>
        </ActionForm>
    }
}

fn about(handle: Option<String>, shown: &Form, pictures: RwSignal<Vec<String>>) -> AnyView {
    let (t, text) = (words(), |name| shown.text(name).unwrap_or_default().to_owned());
    let handle = match handle {
        None => {
            view! { <Field name="handle" label=t.handle() hint=t.handle_hint() optional=true /> }
                .into_any()
        }
        Some(handle) => view! { <input type="hidden" name="handle" value=handle /> }.into_any(),
    };
    let statuses = [Status::Published, Status::Unlisted, Status::Draft, Status::Archived]
        .map(|status| (status.as_str(), t.status_name(status)));
    view! {
        <div class="columns">
            <Field name="title" label=t.product_title() value=text("title") required=true />
            <Field name="title_zh" label=t.chinese_title() value=text("title_zh") optional=true />
            <Field name="status" label=t.status() value=text("status") input=Input::one_of(statuses) />
            <Field name="tax" label=t.tax_class() value=text("tax") input=Input::one_of([("standard", t.standard_class()), ("reduced", t.reduced_class()), ("none", t.untaxed_class())]) />
            <Field name="tags" label=t.tags() value=text("tags") hint=t.tags_hint() optional=true />
        </div>
        {handle}
        <Field name="description" label=t.description() value=text("description") input=Input::Paragraph hint=t.markdown_hint() optional=true />
        <Field name="description_zh" label=t.chinese_description() value=text("description_zh") input=Input::Paragraph optional=true />
        <PicturesField name="pictures" label=t.pictures() pictures alts=text("alts") max=MAX_PICTURES />
    }
    .into_any()
}
