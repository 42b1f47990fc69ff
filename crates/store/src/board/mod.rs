//! Leaderboards: a sorted set for each day, a union of seven for the week, and one for all time.
//!
//! Orders reach the best-seller boards inside the till's own scripts, in `lua/board.lua`.

mod rebuild;

use std::collections::HashMap;

use jiff::civil::Date;
use model::board::{Board, BoardQuery, Measure, Period, Rank};
use model::id::Handle;
use model::refusal::{FieldError, Refusal};

use crate::script::{Script, json, script};
use crate::{Outcome, Store, StoreError};

static TOP: Script = script!("top.lua");
static RANK: Script = script!("rank.lua");
static COUNT_VIEWS: Script = script!("count_views.lua");

const MAX_ROWS_READ: usize = 2000;

impl Store {
    pub async fn board(&self, BoardQuery { by, period, limit }: &BoardQuery) -> Outcome<Board> {
        let today = self.today();
        let spans = match period {
            Period::Today => vec![today.date],
            Period::Week => {
                [format!("week:{}", today.date)].into_iter().chain(today.week()).collect()
            }
            Period::All => vec!["all".into()],
            Period::Date(date) if date.parse::<Date>().is_ok() => vec![date.clone()],
            Period::Date(_) => return Ok(Err(Refusal::invalid("period", FieldError::NotAChoice))),
        };
        let keys: Vec<_> = spans.iter().map(|span| self.keys.board(*by, span)).collect();
        let mut asked = *limit;
        loop {
            let mut scores: HashMap<Handle, i64> = self.call(&TOP, &keys, asked).value().await?;
            scores.retain(|_, score| *score >= self.least_listed(*by));
            let cards = self.cards(&scores.keys().cloned().collect::<Vec<_>>()).await?;
            // Products that are not published leave gaps, which are filled from further down.
            if cards.len() >= *limit || scores.len() < asked || asked >= MAX_ROWS_READ {
                let labelled = cards.into_iter().map(|card| (card.label, scores[&card.handle]));
                let mut board = Board::ranked(labelled.collect());
                board.entries.truncate(*limit);
                return Ok(Ok(board));
            }
            asked *= 2;
        }
    }

    fn least_listed(&self, by: Measure) -> i64 {
        if by == Measure::Sales { self.settings().policy.board_minimum } else { 1 }
    }

    pub(crate) async fn rank_today(
        &self,
        by: Measure,
        handle: &Handle,
    ) -> Result<Option<Rank>, StoreError> {
        let board = self.keys.board(by, &self.today().date);
        let rank = self.rank_on(&board, handle.as_str()).await?;
        Ok(rank.filter(|rank| rank.score >= self.least_listed(by)))
    }

    pub(crate) async fn rank_on(
        &self,
        board: &str,
        member: &str,
    ) -> Result<Option<Rank>, StoreError> {
        self.call(&RANK, board, member).value().await
    }

    /// Adds a batch of views to the boards. Sending the same `batch` again adds nothing.
    pub async fn count_views(
        &self,
        batch: &str,
        views: &HashMap<Handle, i64>,
    ) -> Result<(), StoreError> {
        let date = self.today().date;
        let boards = [&date, &format!("week:{date}"), "all"]
            .map(|span| self.keys.board(Measure::Views, span));
        self.call(&COUNT_VIEWS, (self.keys.view_batch(batch), &boards[..]), json(views))
            .value()
            .await
    }
}
