//! What the presenter of a workshop sees and does.

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::id::{PacketId, SaleId};
use crate::nickname::Nickname;

/// Where the room is to go. A page that was loaded before `at` follows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cue {
    pub at: Millis,
    pub sale: Option<SaleId>,
    pub packet: Option<PacketId>,
    /// Its slug.
    #[serde(default)]
    pub lesson: Option<String>,
}

impl Cue {
    pub fn path(&self) -> String {
        self.packet
            .as_ref()
            .map(PacketId::path)
            .or(self.sale.as_ref().map(SaleId::path))
            .or(self.lesson.as_ref().map(|slug| format!("/lessons/{slug}")))
            .unwrap_or("/".into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StageAction {
    Rush,
    Draw,
    Drop,
    Packet,
    /// Adds a simulated crowd, or sends away the one that is there.
    Crowd,
    Lapse,
    Midnight,
    Kill,
    Reset,
}

impl StageAction {
    pub fn takes_units(self) -> bool {
        matches!(self, Self::Rush | Self::Draw | Self::Packet)
    }
}

/// The lesson that the room was last sent to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attendance {
    pub slug: String,
    /// Of those who are here.
    pub done: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Room {
    pub now: Millis,
    pub join_at: String,
    pub addresses: Vec<String>,
    pub joined: usize,
    pub simulated: usize,
    /// Of some of the real people.
    pub names: Vec<Nickname>,
    /// Holds too.
    pub orders: i64,
    pub has_crowd: bool,
    pub can_kill: bool,
    /// The size of the last sale or packet.
    pub units: i64,
    pub lesson: Option<Attendance>,
}
