//! Gives each caller only a share of the places that there are for something, so that one cannot take all.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use parking_lot::Mutex;

pub struct Shares<Who> {
    each: usize,
    taken: Arc<Mutex<HashMap<Who, usize>>>,
}

/// Goes back when it is dropped.
pub struct Share<Who: Eq + Hash> {
    who: Who,
    taken: Arc<Mutex<HashMap<Who, usize>>>,
}

impl<Who: Clone + Eq + Hash> Shares<Who> {
    /// `scale` is `--limit-scale`, which can only make a share larger.
    pub fn new(each: usize, scale: f64) -> Self {
        Self { each: (each as f64 * scale.max(1.0)) as usize, taken: Arc::default() }
    }

    pub fn take(&self, who: Who) -> Option<Share<Who>> {
        let mut taken = self.taken.lock();
        let count = taken.entry(who.clone()).or_default();
        (*count < self.each).then(|| {
            *count += 1;
            Share { who, taken: self.taken.clone() }
        })
    }
}

impl<Who: Eq + Hash> Drop for Share<Who> {
    fn drop(&mut self) {
        let mut taken = self.taken.lock();
        match taken.get_mut(&self.who) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = taken.remove(&self.who),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_caller_has_only_their_share_and_gets_it_back() {
        let shares = Shares::new(2, 0.1);
        let held = ["ada", "ada", "ada", "bo"].map(|who| shares.take(who));
        assert_eq!(held.each_ref().map(Option::is_some), [true, true, false, true]);
        drop(held);
        assert!(shares.taken.lock().is_empty());
    }
}
