use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;
use model::xray::Xray;

use crate::error::ApiError;

/// `null` if the caller has done nothing since the action numbered `seen`.
#[server(endpoint = "xray", input = GetUrl)]
pub async fn read_xray(#[server(flatten)] form: Form) -> Result<Option<Xray>, ApiError> {
    let (caller, seen) =
        (crate::caller::caller(), form.optional("seen", model::form::number(0..=i64::MAX))?);
    let (workshop, shopper) = (caller.workshop()?, caller.shopper());
    let xray = workshop.xray(shopper, seen.map(i64::unsigned_abs)).await?;
    let progress =
        workshop.student(shopper, |it| crate::lesson::api::progress(it, caller.language)).await;
    Ok(xray.map(|xray| Xray { progress, ..xray }))
}
