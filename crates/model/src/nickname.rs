//! What public lists call a shopper. The name on an order is never shown.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::id::ShopperId;
use crate::language::Language;

pub const MAX_NICKNAME_CHARS: usize = 30;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Nickname {
    pub name: String,
    /// Empty once the shopper has chosen a name of their own.
    pub name_zh: String,
}

#[rustfmt::skip]
const MOODS: [(&str, &str); 16] = [
    ("Brisk", "敏捷"), ("Calm", "从容"), ("Clever", "机灵"), ("Bold", "勇敢"),
    ("Merry", "快乐"), ("Gentle", "温柔"), ("Lucky", "幸运"), ("Curious", "好奇"),
    ("Sunny", "开朗"), ("Quiet", "安静"), ("Eager", "热心"), ("Dapper", "帅气"),
    ("Patient", "耐心"), ("Sleepy", "爱困"), ("Witty", "风趣"), ("Steady", "稳重"),
];

#[rustfmt::skip]
const ANIMALS: [(&str, &str); 16] = [
    ("Otter", "水獭"), ("Bison", "野牛"), ("Zebra", "斑马"), ("Panda", "熊猫"),
    ("Gazelle", "羚羊"), ("Crane", "仙鹤"), ("Fox", "狐狸"), ("Yak", "牦牛"),
    ("Alpaca", "羊驼"), ("Penguin", "企鹅"), ("Moose", "驼鹿"), ("Hare", "野兔"),
    ("Dolphin", "海豚"), ("Lynx", "猞猁"), ("Camel", "骆驼"), ("Koala", "考拉"),
];

impl Nickname {
    /// The shopper's own choice, or else a name made from their id, which needs no storage.
    pub fn of(shopper: &ShopperId, chosen: Option<String>) -> Self {
        let Self { name, name_zh } = chosen
            .map_or_else(|| Self::generated(shopper), |name| Self { name, ..Self::default() });
        if shopper.is_simulated() {
            let name_zh = format!("{}（模拟）", Language::Zh.pick(&name, &name_zh));
            return Self { name: format!("{name} (simulated)"), name_zh };
        }
        Self { name, name_zh }
    }

    fn generated(shopper: &ShopperId) -> Self {
        let hash = Sha256::digest(shopper.stem());
        let mood = MOODS[usize::from(hash[0]) % MOODS.len()];
        let animal = ANIMALS[usize::from(hash[1]) % ANIMALS.len()];
        let number = 10 + hash[2] % 90;
        Self {
            name: format!("{} {} {number}", mood.0, animal.0),
            name_zh: format!("{}的{} {number}", mood.1, animal.1),
        }
    }
}
