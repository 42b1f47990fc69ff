use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;
use model::shopper::Me;

#[cfg(feature = "ssr")]
use crate::caller::caller;
use crate::error::ApiError;

#[server(endpoint = "me", input = GetUrl)]
pub async fn read_me() -> Result<Me, ApiError> {
    let caller = caller();
    Ok(caller.store().me(caller.shopper()).await?)
}

#[server(endpoint = "me/nickname")]
pub async fn rename(#[server(flatten)] form: Form) -> Result<Me, ApiError> {
    let caller = caller();
    let nickname =
        form.optional("nickname", model::form::single_line(model::nickname::MAX_NICKNAME_CHARS))?;
    caller.store().rename(caller.shopper(), &nickname.unwrap_or_default()).await??;
    read_me().await
}
