//! A theme's colours, made from the merchant's accent so that text is readable whatever it is.

use std::fmt;

use crate::refusal::FieldError;

/// WCAG's ratio for ordinary text, with a little room for rounding.
const MIN_CONTRAST: f32 = 4.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour([u8; 3]);

impl Colour {
    /// `#1a7f5a`, `1A7F5A` or `#0af`.
    pub fn parse(text: &str) -> Result<Self, FieldError> {
        let digits = crate::form::half_width(text.trim()).replacen('#', "", 1);
        let digits = match digits.len() {
            3 => digits.chars().flat_map(|digit| [digit; 2]).collect(),
            _ => digits,
        };
        let mut channels = [0; 3];
        hex::decode_to_slice(digits, &mut channels).map_err(|_| FieldError::Malformed)?;
        Ok(Self(channels))
    }

    const fn grey(level: u8) -> Self {
        Self([level; 3])
    }

    fn towards(self, other: Self, percent: u16) -> Self {
        let mix =
            |own: u8, other: u8| u16::from(own) * (100 - percent) + u16::from(other) * percent;
        Self(std::array::from_fn(|i| (mix(self.0[i], other.0[i]) / 100) as u8))
    }

    fn luminance(self) -> f32 {
        let [red, green, blue] = self.0.map(|channel| match f32::from(channel) / 255.0 {
            low @ ..=0.04045 => low / 12.92,
            level => ((level + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    fn contrast(self, other: Self) -> f32 {
        let (own, other) = (self.luminance() + 0.05, other.luminance() + 0.05);
        own.max(other) / own.min(other)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "#{}", hex::encode(self.0))
    }
}

/// The stylesheet's properties that an accent replaces. The grounds take a trace of it.
pub fn palette(accent: Colour, is_dark: bool) -> [(&'static str, Colour); 5] {
    let (levels, far) = match is_dark {
        false => ([(255, 3), (255, 0), (253, 7), (243, 12)], Colour::grey(0)),
        true => ([(16, 5), (26, 5), (36, 5), (48, 8)], Colour::grey(255)),
    };
    let [ground, surface, sunken, line] =
        levels.map(|(level, percent)| Colour::grey(level).towards(accent, percent));
    let mut shades = (0..=100).map(|percent| accent.towards(far, percent));
    let accent = shades.find(|shade| shade.contrast(sunken) >= MIN_CONTRAST).unwrap_or(far);
    [
        ("--accent", accent),
        ("--ground", ground),
        ("--surface", surface),
        ("--sunken", sunken),
        ("--line", line),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_accent_leaves_all_text_readable_in_both_themes() {
        // `--muted` and `--hot`, the palest text in `style/tokens.css`.
        let themes = [(false, ["#6a5f54", "#c9300c"]), (true, ["#b5a99c", "#ff7b54"])];
        for digits in 0..0x1000 {
            for (is_dark, texts) in themes {
                let picked = Colour::parse(&format!("{digits:03x}")).unwrap();
                let [(_, accent), grounds @ .., _] = palette(picked, is_dark);
                for text in
                    texts.map(|text| Colour::parse(text).unwrap()).into_iter().chain([accent])
                {
                    let worst = grounds.map(|(_, ground)| text.contrast(ground));
                    assert!(worst.iter().all(|ratio| *ratio >= 4.5), "{picked} {text} {worst:?}");
                }
            }
        }
    }

    #[test]
    fn a_readable_accent_is_kept_and_only_a_colour_is_taken() {
        assert_eq!(palette(Colour::parse(" 1A4F8B").unwrap(), false)[0].1.to_string(), "#1a4f8b");
        assert_eq!(Colour::parse("red;}body{"), Err(FieldError::Malformed));
    }
}
