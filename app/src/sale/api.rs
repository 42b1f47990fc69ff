use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;
use model::order::Order;
use model::sale::Sale;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::caller,
    crate::preview::{self, Preview},
    crate::words::Words,
    model::id::SaleId,
    model::sale::Claim,
};

use crate::error::ApiError;

#[server(endpoint = "sale/claim")]
pub async fn claim_units(#[server(flatten)] form: Form) -> Result<Order, ApiError> {
    let (caller, claim) = (caller(), Claim::parse(&form)?);
    let order = caller.shop.claim_as(&caller.who, &claim).await??;
    let stays = form.text("stay").is_some();
    caller.then_go_to(if stays {
        claim.sale.path()
    } else {
        order.path_after(claim.repeat_of(&order))
    });
    Ok(order)
}

#[server(endpoint = "sale/put-back")]
pub async fn put_back(#[server(flatten)] form: Form) -> Result<Order, ApiError> {
    let (caller, sale) = (caller(), form.required("sale", SaleId::parse)?);
    let variant = form.required("variant", model::id::VariantId::parse)?;
    Ok(caller.shop.put_back(caller.shopper(), &sale, &variant).await??)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SalesPage {
    pub sales: Vec<Sale>,
    pub page: usize,
    pub has_more: bool,
}

#[server(endpoint = "page/sales", input = GetUrl)]
pub async fn load_all_sales(#[server(flatten)] form: Form) -> Result<SalesPage, ApiError> {
    const SHOWN: usize = 24;

    let page = form.optional("page", model::form::page_number)?.unwrap_or(1);
    let caller = caller();
    caller.describe_page(|| {
        Preview::named(&caller, Words(caller.language).all_sales(), "/sales").on_page(page)
    });
    let all = caller.shop.sales_on_show(page, SHOWN).await?;
    let has_more = all.len() > SHOWN;
    let sales =
        all.into_iter().take(SHOWN).filter(|sale| !sale.is_called_off() && !sale.is_withdrawn());
    Ok(SalesPage { sales: sales.collect(), page, has_more })
}

#[server(endpoint = "sale", input = GetUrl)]
pub async fn read_sale(#[server(flatten)] form: Form) -> Result<Sale, ApiError> {
    Ok(caller().store().sale(&form.required("id", SaleId::parse)?).await??)
}

#[server(endpoint = "sales", input = GetUrl)]
pub async fn current_sales() -> Result<Vec<Sale>, ApiError> {
    Ok(caller().store().current_sales(None).await?)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SalePage {
    pub sale: Sale,
    pub opens: String,
    pub closes: String,
    pub zone: String,
}

#[server(endpoint = "page/sale", input = GetUrl)]
pub async fn load_sale(#[server(flatten)] form: Form) -> Result<SalePage, ApiError> {
    let caller = caller();
    let (store, sale) =
        (caller.store(), caller.shop.sale_on_show(&form.required("id", SaleId::parse)?).await??);
    caller.describe_page(|| preview::sale(&caller, &sale));
    Ok(SalePage {
        opens: store.shown_time(sale.opens_at),
        closes: store.shown_time(sale.closes_at),
        zone: store.zone_name(),
        sale,
    })
}
