//! A variant's option has a part for each row of buttons, as in `Red / S`.

use model::catalog::OPTION_SEPARATOR;

use super::Choice;

/// One button.
pub struct Value<'a> {
    pub text: &'a str,
    /// The variant that it leads to.
    pub choice: &'a Choice,
    pub is_sold_out: bool,
}

/// A row has the values that go with what is chosen in the rows above it. Options that do not all
/// have the same number of parts make one row.
pub fn rows<'a>(choices: &'a [Choice], chosen: &str) -> Vec<Vec<Value<'a>>> {
    let split = |choice: &'a Choice| choice.option.split(OPTION_SEPARATOR).collect::<Vec<_>>();
    let mut all: Vec<_> = choices.iter().map(|choice| (split(choice), choice)).collect();
    if all.iter().any(|(parts, _)| parts.len() != all[0].0.len()) {
        all.iter_mut().for_each(|(parts, choice)| *parts = vec![&choice.option]);
    }
    let Some((own, _)) = all.iter().find(|(_, choice)| choice.id == chosen).or(all.first()) else {
        return Vec::new();
    };
    let row = |at: usize| {
        let mut values: Vec<(Value, _)> = Vec::new();
        for (parts, choice) in all.iter().filter(|(parts, _)| parts[..at] == own[..at]) {
            let (text, is_sold_out) = (parts[at], choice.available == 0);
            // What was chosen further down is kept, or else something that is in stock.
            let fit = (parts[at + 1..] == own[at + 1..], !is_sold_out);
            match values.iter_mut().find(|(value, _)| value.text == text && at + 1 < own.len()) {
                None => values.push((Value { text, choice, is_sold_out }, fit)),
                Some((value, best)) => {
                    value.is_sold_out &= is_sold_out;
                    if fit > *best {
                        (value.choice, *best) = (choice, fit);
                    }
                }
            }
        }
        values.into_iter().map(|(value, _)| value).collect()
    };
    (0..own.len()).map(row).collect()
}
