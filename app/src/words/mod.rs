//! All text that people read, in English and Simplified Chinese.
//!
//! Each phrase is declared with both its versions, so a missing translation does not compile.

mod refusal;

use model::catalog::Label;
use model::language::Language;
use model::nickname::Nickname;

/// Each feature adds its phrases to this type as methods, in its own `words.rs`.
#[derive(Clone, Copy)]
pub struct Words(pub Language);

macro_rules! phrases {
    ($($name:ident $(($($arg:ident),+))?: $en:literal, $zh:literal;)*) => {
        impl $crate::words::Words {
            $($crate::words::phrases!(@one $name $(($($arg),+))? $en $zh);)*
        }
    };
    (@one $name:ident $en:literal $zh:literal) => {
        pub fn $name(self) -> &'static str {
            match self.0 {
                model::language::Language::En => $en,
                model::language::Language::Zh => $zh,
            }
        }
    };
    (@one $name:ident ($($arg:ident),+) $en:literal $zh:literal) => {
        pub fn $name(self, $($arg: impl std::fmt::Display),+) -> String {
            match self.0 {
                model::language::Language::En => format!($en, $($arg = $arg),+),
                model::language::Language::Zh => format!($zh, $($arg = $arg),+),
            }
        }
    };
}
pub(crate) use phrases;

impl Words {
    /// Right-to-left text is isolated, or it would reorder the words and figures around it.
    pub(crate) fn pick(self, text: &str, chinese: &str) -> String {
        let text = self.0.pick(text, chinese);
        let turns_direction = |c| matches!(c, '\u{590}'..='\u{8ff}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2067}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}');
        if text.contains(turns_direction) { format!("\u{2068}{text}\u{2069}") } else { text }
    }

    /// For a table with a phrase for each of many cases.
    pub(crate) fn either(self, [english, chinese]: [&'static str; 2]) -> &'static str {
        if self.0 == Language::Zh { chinese } else { english }
    }

    pub(crate) fn title(self, label: &Label) -> String {
        self.pick(&label.title, &label.title_zh)
    }

    pub(crate) fn option(self, label: &Label) -> String {
        self.pick(&label.option, &label.option_zh)
    }

    pub(crate) fn title_and_option(self, label: &Label) -> String {
        format!("{} {}", self.title(label), self.option(label)).trim().to_owned()
    }

    pub(crate) fn nickname_of(self, nickname: &Nickname) -> String {
        self.pick(&nickname.name, &nickname.name_zh)
    }
}
