//! Changing settings. A change is worked out from one revision of them, and is made only on that.

use model::brand::Brand;
use model::collection::{Collection, MAX_COLLECTIONS};
use model::content::replacing;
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

    /// A field that is not in the form stays as it is. So it does in the next two.
    pub async fn change_brand(&self, form: &Form) -> Outcome<()> {
        self.revise(|known| {
            let brand = Brand::parse(&known.brand.as_form().overlaid(form))?;
            Ok(SettingsChange { brand: Some(json(&brand)), ..SettingsChange::default() })
        })
        .await
    }

    pub async fn switch_features(&self, form: &Form) -> Outcome<()> {
        self.revise(|known| {
            let features = known.features.after(form)?.names().join(",");
            Ok(SettingsChange { features: Some(features), ..SettingsChange::default() })
        })
        .await
    }

    /// Without a form it is removed, and its tag stays.
    pub async fn change_collection(&self, tag: &str, form: Option<&Form>) -> Outcome<()> {
        self.revise(|Settings { collections, .. }| {
            let is_it = |other: &Collection| other.tag == tag;
            let stored = collections.iter().find(|other| is_it(other)).map(Collection::as_form);
            let new = form
                .map(|form| Collection::parse(&stored.unwrap_or_default().overlaid(form)))
                .transpose()?;
            if new.as_ref().is_some_and(|new| {
                collections.iter().any(|other| !is_it(other) && other.slug == new.slug)
            }) {
                return Err(Refusal::about("slug", Code::NameTaken));
            }
            let collections = replacing(collections, is_it, new, MAX_COLLECTIONS)?;
            Ok(SettingsChange {
                collections: Some(json(&collections)),
                ..SettingsChange::default()
            })
        })
        .await
    }

    pub(crate) async fn revise(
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
