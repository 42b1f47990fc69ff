use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::credit::Wallet;
use model::packet::Packet;
use model::settings::Rewards;
use serde::{Deserialize, Serialize};

#[cfg(feature = "ssr")]
use crate::caller::caller;
use crate::error::ApiError;

#[cfg(feature = "ssr")]
#[server(endpoint = "wallet", input = GetUrl)]
async fn read_wallet() -> Result<Wallet, ApiError> {
    let caller = caller();
    Ok(caller.store().wallet(caller.shopper()).await?)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct WalletPage {
    pub wallet: Wallet,
    /// Of each movement.
    pub times: Vec<String>,
    pub listed: Vec<Packet>,
    pub sent: Vec<Packet>,
    pub rules: Rewards,
}

#[server(endpoint = "page/wallet", input = GetUrl)]
pub async fn load_wallet() -> Result<WalletPage, ApiError> {
    let caller = caller();
    let (store, shopper) = (caller.store(), caller.shopper());
    let (wallet, listed, mut sent) = tokio::try_join!(
        store.wallet(shopper),
        store.listed_packets(),
        store.packets_from(Some(shopper))
    )?;
    sent.retain(|_| store.settings().features.has(model::feature::Feature::Packets));
    let times = wallet.history.iter().map(|movement| store.shown_time(movement.at)).collect();
    Ok(WalletPage { wallet, times, listed, sent, rules: store.settings().policy.rewards })
}
