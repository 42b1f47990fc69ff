//! Saves what was edited in a form, and leaves alone what others changed while it was open.
//!
//! Beside each field `NAME`, such a form sends `was_NAME`: what the field first showed.

use crate::form::Form;
use crate::refusal::{Code, Refusal};

pub const WAS: &str = "was_";

impl Form {
    /// Without the fields that were left as they were. `current` is the form as it would be shown now.
    pub fn edited(&self, current: &Self) -> Result<Self, Refusal> {
        let mut edited = self.clone().keeping(|name| !name.starts_with(WAS));
        for name in self.names().filter_map(|name| name.strip_prefix(WAS)) {
            let was = comparable(self.text(&format!("{WAS}{name}")));
            let (sent, now) = (comparable(self.text(name)), comparable(current.text(name)));
            if sent == was {
                edited = edited.keeping(|other| other != name);
            } else if let Some(text) = current.text(name).filter(|_| now != was && now != sent) {
                return Err(Refusal::differing(name, Code::Conflict, text));
            }
        }
        Ok(edited)
    }

    /// Refuses a form that differs from the one that went through with the same `op`.
    pub fn check_repeat_of(&self, first: &Self) -> Result<(), Refusal> {
        let differs = |name: &&str| comparable(first.text(name)) != comparable(self.text(name));
        match first.names().chain(self.names()).find(differs) {
            Some(name) => {
                Err(Refusal::differing(name, Code::AlreadyDone, first.text(name).unwrap_or("")))
            }
            None => Ok(()),
        }
    }
}

/// Browsers differ in how they send a line break.
fn comparable(text: Option<&str>) -> String {
    text.unwrap_or("").replace('\r', "")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(was: &str, sent: &str, now: &str) -> Result<Option<String>, Refusal> {
        let form = Form::from_iter([("was_note", was), ("note", sent)]);
        Ok(form.edited(&Form::from_iter([("note", now)]))?.text("note").map(str::to_owned))
    }

    #[test]
    fn only_what_was_edited_is_saved() {
        assert_eq!(edited("a\nb", "a\r\nb ", "newer"), Ok(None));
        assert_eq!(edited("old", "mine", "old"), Ok(Some("mine".into())));
        assert_eq!(edited("old", "", "old"), Ok(Some(String::new())));
    }

    #[test]
    fn a_field_that_both_sides_changed_is_refused_unless_they_agree() {
        let conflict = Refusal::differing("note", Code::Conflict, "theirs");
        assert_eq!(edited("old", "mine", "theirs"), Err(conflict));
        assert_eq!(edited("old", "same", "same"), Ok(Some("same".into())));
    }

    #[test]
    fn a_repeat_with_other_values_is_told_what_the_first_had() {
        let gift = |amount| Form::from_iter([("name", "ada"), ("amount", amount)]);
        assert_eq!(gift("5").check_repeat_of(&gift("5")), Ok(()));
        let done = Refusal::differing("amount", Code::AlreadyDone, "5");
        assert_eq!(gift("50").check_repeat_of(&gift("5")), Err(done));
    }
}
