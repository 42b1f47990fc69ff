//! Keeps each student's last few actions with the commands that they ran, and what of the lessons
//! those have shown.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use model::id::ShopperId;
use model::xray::{Action, Xray};
use moka::future::Cache;
use parking_lot::Mutex;
use shop::Shop;
use store::StoreError;
use store::xray::{Tape, source_of};

use crate::Workshop;

const ACTIONS_KEPT: usize = 6;
const STUDENTS_KEPT: u64 = 1000;

pub(super) struct Students {
    by_shopper: Cache<ShopperId, Arc<Mutex<Student>>>,
    actions: AtomicU64,
}

#[derive(Clone, Default)]
pub struct Student {
    actions: VecDeque<Action>,
    signs_seen: HashSet<&'static str>,
    /// The slug of the lesson that they opened last.
    pub lesson: Option<&'static str>,
    /// They have signed in or out, and are in the room under another id.
    pub(super) has_moved: bool,
}

impl Student {
    pub fn has_seen(&self, sign: &str) -> bool {
        self.signs_seen.contains(sign)
    }
}

impl Students {
    pub fn new() -> Self {
        Self { by_shopper: Cache::new(STUDENTS_KEPT), actions: 0.into() }
    }

    pub fn forget(&self) {
        self.by_shopper.invalidate_all();
    }

    async fn of(&self, shopper: &ShopperId) -> Arc<Mutex<Student>> {
        self.by_shopper.get_with_by_ref(shopper, async { Arc::default() }).await
    }
}

/// One request's commands, until they are filed.
pub struct Recording {
    shopper: ShopperId,
    tape: Tape,
    request: String,
}

impl Workshop {
    /// Gives a shop that records what it sends to Redis, unless the shopper is simulated.
    pub fn recording(&self, shopper: &ShopperId, request: String) -> Option<(Shop, Recording)> {
        let recording = Recording { shopper: shopper.clone(), tape: Tape::default(), request };
        let tapped = || self.shop.through(self.shop.store.tapped(shopper, &recording.tape));
        Some(((!shopper.is_simulated()).then(tapped)?, recording))
    }

    /// `shopper` is whoever the caller is by now, and `signs` is all that the lessons look for.
    pub async fn file_recording(
        &self,
        shopper: &ShopperId,
        recording: &Recording,
        signs: impl Iterator<Item = &'static str>,
    ) {
        let (before, now) =
            (self.students.of(&recording.shopper).await, self.students.of(shopper).await);
        let earlier = (recording.shopper != *shopper).then(|| {
            let mut before = before.lock();
            before.has_moved = true;
            (before.signs_seen.clone(), before.lesson)
        });
        let (commands, mut student) = (recording.tape.take(), now.lock());
        let (earlier_signs, lesson) = earlier.unwrap_or_default();
        let shown = signs.filter(|sign| commands.iter().any(|command| command.shows(sign)));
        student.signs_seen.extend(shown.chain(earlier_signs));
        (student.lesson, student.has_moved) = (lesson.or(student.lesson), false);

        let number = self.students.actions.fetch_add(1, Relaxed) + 1;
        student.actions.truncate(ACTIONS_KEPT - 1);
        student.actions.push_front(Action { number, request: recording.request.clone(), commands });
    }

    /// Reads what is known of a student, or notes something.
    pub async fn student<T>(&self, shopper: &ShopperId, read: impl FnOnce(&mut Student) -> T) -> T {
        read(&mut self.students.of(shopper).await.lock())
    }

    /// `None` if the latest action is still the one numbered `seen`.
    pub async fn xray(
        &self,
        shopper: &ShopperId,
        seen: Option<u64>,
    ) -> Result<Option<Xray>, StoreError> {
        let news = |student: &mut Student| {
            let latest = student.actions.front().map_or(0, |action| action.number);
            (seen != Some(latest)).then(|| Vec::from(student.actions.clone()))
        };
        let Some(actions) = self.student(shopper, news).await else { return Ok(None) };
        let scripts = actions
            .iter()
            .flat_map(|action| &action.commands)
            .filter_map(|command| command.script.as_ref());
        let sources = scripts.filter_map(|file| Some((file.clone(), source_of(file)?))).collect();
        let keys = self.shop.store.own_keys(shopper).await?;
        Ok(Some(Xray { sources, actions, keys, progress: None }))
    }
}
