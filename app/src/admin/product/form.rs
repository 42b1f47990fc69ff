use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos_router::hooks::use_navigate;
use model::catalog::{MAX_PICTURES, Product, Status, Variant};

use super::api::{AdjustStock, SaveProduct, adjust_stock, load_product, save_product};
use crate::admin::frame::admin_page;
use crate::admin::parts::{Check, Once, clear_form_of};
use crate::admin::pictures::PicturesField;
use crate::context::{shell, words};
use crate::ui::{ActionForm, Field, Heading, Input, Reload, announcer, escaped, suffix};

pub fn page() -> AnyView {
    admin_page(&["handle"], load_product, |product, reload| {
        let t = words();
        let title =
            product.as_ref().map_or(t.new_product().into(), |product| t.title(&product.label()));
        let links = product.as_ref().filter(|product| product.status == Status::Published).map(|Product { handle, .. }| {
            view! {
                <a class="button secondary" href=handle.path()>{t.see_in_the_shop()}</a>
                <a class="button secondary" href=format!("/admin/schedule?handle={}", escaped(handle.as_str()))>{t.schedule_a_sale()}</a>
            }
        });
        // Adjusting stock changes only this, so it loses nothing that was typed above.
        let variants =
            RwSignal::new(product.iter().flat_map(|product| product.variants.clone()).collect());
        let stock_form = product.is_some().then(|| view! { <StockForm variants /> });
        view! {
            <Heading title>{links}</Heading>
            <ProductForm product variants reload />
            {stock_form}
        }
        .into_any()
    })
}

#[component]
fn ProductForm(
    product: Option<Product>,
    variants: RwSignal<Vec<Variant>>,
    reload: Reload,
) -> impl IntoView {
    let (t, announce, navigate, is_new) = (words(), announcer(), use_navigate(), product.is_none());
    let text = |read: fn(&Product) -> String| product.as_ref().map(read).unwrap_or_default();
    let saved = move |saved: Product| match is_new {
        true => navigate(
            &format!("/admin/product?handle={}", escaped(saved.handle.as_str())),
            Default::default(),
        ),
        false => _ = (reload.run(), announce(t.saved())),
    };
    let handle = match is_new {
        true => {
            view! { <Field name="handle" label=t.handle() hint=t.handle_hint() optional=true /> }
                .into_any()
        }
        false => {
            view! { <input type="hidden" name="handle" value=text(|p| p.handle.to_string()) /> }
                .into_any()
        }
    };
    let statuses = [Status::Published, Status::Draft, Status::Archived]
        .map(|status| (status.as_str(), t.status_name(status)));
    let about = view! {
        <div class="columns">
            <Field name="title" label=t.product_title() value=text(|p| p.title.clone()) required=true />
            <Field name="title_zh" label=t.chinese_title() value=text(|p| p.title_zh.clone()) optional=true />
            <Field name="status" label=t.status() value=text(|p| p.status.as_str().into()) input=Input::one_of(statuses) />
            <Field name="tags" label=t.tags() value=text(|p| p.tags.join(", ")) hint=t.tags_hint() optional=true />
        </div>
        {handle}
        <Field name="description" label=t.description() value=text(|p| p.description.clone()) input=Input::Paragraph optional=true />
        <Field name="description_zh" label=t.chinese_description() value=text(|p| p.description_zh.clone()) input=Input::Paragraph optional=true />
        <PicturesField name="pictures" label=t.pictures() first=product.iter().flat_map(|p| p.pictures.clone()).collect() max=MAX_PICTURES />
    }
    .into_any();
    let rows = RwSignal::new(variants.read_untracked().len().max(1));
    view! {
        <ActionForm action=SaveProduct::PATH send=save_product then=saved>
            <div class="panel stack">{about}</div>
            <div class="panel stack">
                <h2>{t.variants()}</h2>
                <For each=move || 0..rows.get() key=|index| *index let:index>
                    <VariantRow index variants />
                </For>
                <button type="button" class="secondary" on:click=move |_| *rows.write() += 1>{t.add_a_variant()}</button>
            </div>
            <button>{t.save()}</button>
        </ActionForm>
    }
}

#[component]
fn VariantRow(index: usize, variants: RwSignal<Vec<Variant>>) -> impl IntoView {
    let (shell, t, variant) = (shell(), words(), variants.read_untracked().get(index).cloned());
    let name = |name: &str| format!("{name}{}", suffix(index));
    let text = |read: &dyn Fn(&Variant) -> String| variant.as_ref().map(read).unwrap_or_default();
    let stock = match &variant {
        None => view! { <Field name=name("stock") label=t.opening_stock() input=Input::Count /> }.into_any(),
        Some(variant) => view! {
            <div class="field">
                <input type="hidden" name=name("variant") value=variant.id.to_string() />
                <p class="stock">{move || t.left_in_stock(variants.read()[index].available)}</p>
                {(variants.read_untracked().len() > 1).then(|| view! { <Check name=name("remove") label=t.remove() /> })}
            </div>
        }
        .into_any(),
    };
    view! {
        <div class="variant-row" role="group" aria-label=t.variant_number(index + 1)>
            <Field name=name("option") label=t.option_name() value=text(&|v| v.option.clone()) />
            <Field name=name("option_zh") label=t.chinese_option() value=text(&|v| v.option_zh.clone()) />
            <Field name=name("sku") label=t.sku() value=text(&|v| v.sku.clone()) />
            <Field name=name("price") label=t.price() value=text(&|v| shell.plain_money(v.price)) input=Input::Amount />
            {stock}
        </div>
    }
}

#[component]
fn StockForm(variants: RwSignal<Vec<Variant>>) -> impl IntoView {
    let (t, announce, round) = (words(), announcer(), RwSignal::new(0));
    let adjusted = move |stock: super::api::Stock| {
        variants
            .write()
            .iter_mut()
            .filter(|v| v.id == stock.variant)
            .for_each(|v| v.available = stock.available);
        announce(&t.left_in_stock(stock.available));
        clear_form_of("change");
        *round.write() += 1;
    };
    let fields = move || {
        round.track();
        let choice = |v: &Variant| {
            (
                v.id.to_string(),
                if v.option.is_empty() { "—".into() } else { t.pick(&v.option, &v.option_zh) },
            )
        };
        let choices = Input::OneOf(variants.read_untracked().iter().map(choice).collect());
        view! {
            <Once />
            <Field name="variant" label=t.variant() input=choices />
            <Field name="change" label=t.change() hint=t.change_hint() required=true />
            <Field name="reason" label=t.reason() required=true />
        }
    };
    view! {
        <ActionForm action=AdjustStock::PATH send=adjust_stock then=adjusted class="panel stack">
            <h2>{t.adjust_stock()}</h2>
            <div class="columns">{fields}</div>
            <button class="secondary">{t.adjust_stock()}</button>
        </ActionForm>
    }
}
