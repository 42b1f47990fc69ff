//! Countries, by their ISO 3166 codes, and what an address in each needs.

use crate::language::Language;
use crate::refusal::FieldError;
use crate::search::fold;

/// Code, English name, Chinese name, and place in Chinese order. The names are Unicode CLDR's.
const TABLE: &str = include_str!("countries.tsv");

pub const EU: &str =
    "AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK";

/// Where there are no postcodes, or people get their parcels without one.
const WITHOUT_POSTCODES: &str = "AE AG AO AW BF BI BJ BO BS BW BZ CD CF CG CI CK CM DJ DM ER FJ GA \
    GD GH GM GQ GY HK IE JM KI KM KN KP LY ML MO MR MW NR NU QA RW SB SC SL SR SS ST SY TD TG TK TL \
    TO TV UG VU YE ZW";
const WITH_REGIONS: &str = "AU BR CA CN IN JP KR MX US";

fn rows() -> impl Iterator<Item = [&'static str; 4]> {
    TABLE.lines().filter_map(|line| line.split('\t').collect::<Vec<_>>().try_into().ok())
}

/// The code of a country that is given by its code or by its name.
pub fn parse(text: &str) -> Result<String, FieldError> {
    let code = match &*text.to_ascii_uppercase() {
        "UK" => "GB".to_owned(),
        "USA" => "US".to_owned(),
        code => code.to_owned(),
    };
    let by_name = || rows().find(|[_, en, zh, _]| fold(en) == fold(text) || *zh == text);
    let by_code = TABLE.lines().any(|line| line.split('\t').next() == Some(&code));
    if by_code { Ok(code) } else { Ok(by_name().ok_or(FieldError::NotAChoice)?[0].to_owned()) }
}

/// Empty for no country.
pub fn name(code: &str, language: Language) -> String {
    let found = rows().find(|row| row[0] == code);
    found.map_or_else(|| code.to_owned(), |[_, en, zh, _]| language.pick(en, zh))
}

/// Every code with its name, in the order that readers of the language expect.
pub fn all(language: Language) -> Vec<(String, String)> {
    let mut rows: Vec<_> = rows().collect();
    if language == Language::Zh {
        rows.sort_by_key(|[.., place]| place.parse::<u16>().ok());
    }
    rows.iter().map(|[code, en, zh, _]| ((*code).to_owned(), language.pick(en, zh))).collect()
}

pub fn needs_postcode(code: &str) -> bool {
    !WITHOUT_POSTCODES.split(' ').any(|other| other == code)
}

/// A state or a province.
pub fn needs_region(code: &str) -> bool {
    WITH_REGIONS.split(' ').any(|other| other == code)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_country_is_known_by_its_code_or_its_name() {
        for (typed, code) in
            [("de", "DE"), ("UK", "GB"), ("cote d'ivoire", "CI"), ("日本", "JP"), ("France", "FR")]
        {
            assert_eq!(parse(typed).as_deref(), Ok(code), "{typed}");
        }
        assert_eq!(parse("XX"), Err(FieldError::NotAChoice));
    }

    #[test]
    fn every_code_in_the_lists_is_a_country() {
        let codes = [EU, WITHOUT_POSTCODES, WITH_REGIONS].into_iter().flat_map(|l| l.split(' '));
        assert_eq!(codes.filter(|code| parse(code).is_err()).collect::<Vec<_>>(), [""; 0]);
        assert_eq!(EU.split(' ').count(), 27);
    }
}
