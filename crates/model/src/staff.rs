//! Staff keys, and what each may do.

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::id::StaffKeyId;

pub const MAX_KEYS: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StaffKey {
    pub id: StaffKeyId,
    pub name: String,
    pub scope: Scope,
    pub created_at: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    Full,
    Orders,
    Read,
}

/// Who has signed in to the admin pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// With the admin token.
    Owner,
    Staff(Scope),
}

/// What a route asks of a staff key. A route that names none is the owner's alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Permission {
    View,
    ViewOrders,
    ManageOrders,
    Manage,
}

impl Role {
    pub fn may(self, permission: Permission) -> bool {
        use Permission::{ManageOrders, View, ViewOrders};
        match self {
            Self::Owner | Self::Staff(Scope::Full) => true,
            Self::Staff(Scope::Orders) => matches!(permission, ViewOrders | ManageOrders),
            Self::Staff(Scope::Read) => matches!(permission, View | ViewOrders),
        }
    }

    /// The admin page that it starts on.
    pub fn home(self) -> &'static str {
        if self.may(Permission::View) { "/admin" } else { "/admin/orders" }
    }
}
