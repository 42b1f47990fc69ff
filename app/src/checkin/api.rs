use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::checkin::{CheckIn, Streak};
use model::form::Form;
use model::settings::Rewards;
use serde::{Deserialize, Serialize};

#[cfg(feature = "ssr")]
use crate::caller::caller;
use crate::error::ApiError;

#[server(name = CheckInToday, endpoint = "checkin")]
pub async fn check_in() -> Result<CheckIn, ApiError> {
    let caller = caller();
    Ok(caller.store().check_in(caller.shopper()).await??)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct StreakPage {
    pub standing: Streak,
    pub rewards: Rewards,
}

#[server(endpoint = "streak", input = GetUrl)]
pub async fn read_streak(#[server(flatten)] form: Form) -> Result<StreakPage, ApiError> {
    let (caller, month) = (caller(), form.optional("month", model::form::single_line(7))?);
    let standing = caller.store().streak(caller.shopper(), month.as_deref()).await??;
    Ok(StreakPage { standing, rewards: caller.store().settings().policy.rewards })
}
