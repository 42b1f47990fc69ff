//! Filtering by tags, which is set algebra: all is `SINTER`, any is `SUNION`, none is `SDIFF`.
//!
//! One union of large sets would hold up the till. So each tag has a set for each section of the
//! catalog, and an operation goes a section at a time.

use futures::{StreamExt, TryStreamExt};

use crate::{Store, StoreError};

pub const SECTION_SIZE: usize = 2048;
const SECTIONS_AT_ONCE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Combine {
    All,
    Any,
    /// The first tag, and none of the others.
    FirstOnly,
}

impl Store {
    /// For each place in the catalog, below `places`, whether its product's tags fit.
    pub async fn tagged(
        &self,
        how: Combine,
        tags: &[String],
        places: usize,
    ) -> Result<Vec<bool>, StoreError> {
        let name = match how {
            Combine::All => "SINTER",
            Combine::Any => "SUNION",
            Combine::FirstOnly => "SDIFF",
        };
        let within = |section: usize| async move {
            let sets: Vec<_> =
                tags.iter().map(|tag| format!("{}{section}:{tag}", self.keys.tags())).collect();
            self.connection.send::<Vec<usize>>(redis::cmd(name).arg(sets)).await
        };
        let sections = futures::stream::iter(0..places.div_ceil(SECTION_SIZE));
        let (mut found, mut fits) =
            (sections.map(within).buffered(SECTIONS_AT_ONCE), vec![false; places]);
        while let Some(some) = found.try_next().await? {
            some.into_iter().filter(|place| *place < places).for_each(|place| fits[place] = true);
        }
        Ok(fits)
    }
}
