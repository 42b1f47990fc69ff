//! What a shop needs before it goes live.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    Products,
    Delivery,
    Payment,
    Mail,
    LegalPages,
    PublicAddress,
    Backup,
    Rehearsal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    pub step: Step,
    pub done: bool,
}
