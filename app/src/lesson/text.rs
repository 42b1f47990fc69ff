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
    pub mistake: [&'static str; 2],
    /// Each file's path, and what is in it.
    pub sources: &'static [(&'static str, &'static str)],
}

macro_rules! sources {
    ($($path:literal),+ $(,)?) => { &[$(($path, include_str!(concat!("../../../", $path)))),+] };
}
pub(super) use sources;
