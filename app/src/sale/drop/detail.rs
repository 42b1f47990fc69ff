//! A piece's gallery and words, over the grid, so that the shopper keeps their place.

use leptos::html::Dialog;
use leptos::prelude::*;
use leptos::task::spawn_local;
use model::catalog::Product;
use model::form::Form;
use model::id::Handle;

use crate::catalog::{Description, Gallery, read_piece};
use crate::context::{Shell, shell};
use crate::error::ApiError;

#[derive(Clone, Copy)]
pub struct Detail {
    shell: Shell,
    dialog: NodeRef<Dialog>,
    product: RwSignal<Option<Product>>,
    /// How many pieces have been asked for, so that only the last to be tapped opens.
    asked: StoredValue<u32>,
}

impl Detail {
    pub fn new() -> Self {
        Self {
            shell: shell(),
            dialog: NodeRef::new(),
            product: RwSignal::new(None),
            asked: StoredValue::new(0),
        }
    }

    pub fn open(self, handle: &Handle) {
        let request = read_piece(Form::default().with("handle", handle));
        let turn = self.asked.get_value() + 1;
        self.asked.set_value(turn);
        spawn_local(async move {
            match request.await {
                _ if self.asked.try_get_value() != Some(turn) => {}
                Ok(product) => {
                    self.product.try_set(Some(product));
                    self.dialog.try_get_untracked().flatten().map(|dialog| dialog.show_modal());
                }
                Err(ApiError(refusal)) => self.shell.refuse(refusal),
            }
        });
    }

    pub fn view(self) -> AnyView {
        let t = self.shell.words;
        let content = move || {
            let product = self.product.get()?;
            let (label, html) =
                (product.label(), t.0.pick(&product.description, &product.description_zh));
            let title = t.title(&label);
            Some(
                view! { <Gallery product lead=Signal::stored(String::new()) /> <h2>{title}</h2> <Description html /> },
            )
        };
        view! {
            <dialog class="piece-detail" node_ref=self.dialog aria-label=t.about_the_product()>
                <form method="dialog"><button class="secondary icon-close" aria-label=t.dismiss()></button></form>
                <div class="stack">{content}</div>
            </dialog>
        }
        .into_any()
    }
}
