//! A lesson as it is written. Only the server has these, so they add nothing to the WASM.

/// Each pair is English, then Chinese.
pub struct Text {
    pub slug: &'static str,
    pub title: [&'static str; 2],
    /// Redis commands.
    pub uses: &'static str,
    pub problem: [&'static str; 2],
    pub try_it: [&'static str; 2],
    pub try_at: &'static str,
    /// What the steps must show in the X-ray, as [`model::xray::Command::shows`] reads it.
    pub signs: &'static [&'static str],
    pub mistake: [&'static str; 2],
    pub sources: &'static [Source],
}

pub struct Source {
    pub path: &'static str,
    pub text: &'static str,
    /// Words from each paragraph that is to be shown. Without any, the whole file is.
    pub paragraphs: &'static [&'static str],
}

impl Source {
    pub fn shown(&self) -> String {
        if self.paragraphs.is_empty() {
            return self.text.into();
        }
        let with = |words: &&'static str| {
            self.text.split("\n\n").find(|paragraph| paragraph.contains(words)).unwrap_or(words)
        };
        self.paragraphs.iter().map(with).collect::<Vec<_>>().join("\n\n")
    }
}

macro_rules! sources {
    ($($path:literal $(: $paragraphs:expr)?),+ $(,)?) => {
        &[$(super::text::Source {
            path: $path,
            text: include_str!(concat!("../../../", $path)),
            paragraphs: super::text::sources!(@or_all $($paragraphs)?),
        }),+]
    };
    (@or_all) => { &[] };
    (@or_all $paragraphs:expr) => { &$paragraphs };
}
pub(super) use sources;
