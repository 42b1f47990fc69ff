//! Changing settings. A change is worked out from one revision of them, and is made only on that.

use model::form::Form;
use model::id::ZoneId;
use model::money::{MAX_PRICE, Money};
use model::refusal::{Code, FieldError, Refusal};
use model::settings::SettingsChange;
use model::zone::Zone;

use super::{Settings, decimals_gained};
use crate::script::{Script, json, script};
use crate::{Outcome, Store};

static CHANGE: Script = script!("change.lua");

impl Store {
    pub async fn change_settings(&self, change: &SettingsChange) -> Outcome<()> {
        self.revise(|known| match decimals_gained(&known.currency, change) {
            0 => Ok(change.clone()),
            shift => {
                let zones = rescaled(known.policy.tariff.zones.clone(), shift)?;
                Ok(SettingsChange { zones: Some(json(&zones)), ..change.clone() })
            }
        })
        .await
    }

    /// Adds, changes or removes the zone with this id, as the merchant's form says.
    pub async fn change_zone(&self, id: &ZoneId, form: &Form) -> Outcome<()> {
        self.revise(|known| {
            let zones = known.policy.tariff.zones_after(id, form)?;
            Ok(SettingsChange { zones: Some(json(&zones)), ..SettingsChange::default() })
        })
        .await
    }

    async fn revise(
        &self,
        change_to: impl Fn(&Settings) -> Result<SettingsChange, Refusal>,
    ) -> Outcome<()> {
        self.reload_settings().await?;
        let call = || {
            let known = self.settings();
            let change = change_to(&known)?;
            let shift = decimals_gained(&known.currency, &change);
            Ok(self.till(&CHANGE, (json(&change), known.revision, shift, MAX_PRICE)))
        };
        let outcome = self.with_retries(call).await?;
        self.reload_settings().await?;
        Ok(outcome)
    }
}

/// As `lua/rescale.lua` does to every other amount.
fn rescaled(mut zones: Vec<Zone>, shift: i64) -> Result<Vec<Zone>, Refusal> {
    let [up, down]: [Money; 2] = [shift, -shift].map(|power| 10_i64.pow(power.max(0) as u32));
    for amount in zones.iter_mut().flat_map(|zone| zone.free_from.iter_mut().chain([&mut zone.fee]))
    {
        if *amount % down != 0 || *amount * up > MAX_PRICE {
            let flaw = Some(FieldError::NotAChoice);
            return Err(Refusal { flaw, ..Refusal::about("currency", Code::Forbidden) });
        }
        *amount = *amount * up / down;
    }
    Ok(zones)
}
