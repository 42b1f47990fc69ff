//! The sizes in which an uploaded picture is served, as `/pictures/NAME?size=SIZE`.

use crate::refusal::FieldError;

pub const UPLOADS: &str = "/pictures/";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Size {
    Small,
    Medium,
    Large,
    /// For a link's preview in a chat.
    Preview,
    Icon,
}

impl Size {
    /// Those that a page chooses from. Each one's name is its width.
    pub const WIDTHS: [Self; 3] = [Self::Small, Self::Medium, Self::Large];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Small => "400",
            Self::Medium => "800",
            Self::Large => "1400",
            Self::Preview => "preview",
            Self::Icon => "icon",
        }
    }

    pub fn parse(text: &str) -> Result<Self, FieldError> {
        let mut all = Self::WIDTHS.into_iter().chain([Self::Preview, Self::Icon]);
        all.find(|size| size.as_str() == text).ok_or(FieldError::NotAChoice)
    }

    /// A picture that is kept elsewhere has only its own size.
    pub fn of(self, address: &str) -> String {
        let has_sizes =
            is_upload(address) || self == Self::Preview && address.starts_with("/demo/");
        if has_sizes { format!("{address}?size={}", self.as_str()) } else { address.to_owned() }
    }
}

fn is_upload(address: &str) -> bool {
    address.starts_with(UPLOADS) && !address.contains(['?', ' ', ','])
}

pub fn srcset(address: &str) -> Option<String> {
    let candidate = |size: Size| format!("{} {}w", size.of(address), size.as_str());
    is_upload(address).then(|| Size::WIDTHS.map(candidate).join(", "))
}
