//! A drop is a sale of several products. Each of its variants is a piece.

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::sale::{Sale, SaleVariant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceState {
    Available,
    /// In someone's hands, so it may come back.
    Held,
    Gone,
    Withdrawn,
}

impl PieceState {
    const LETTERS: [(Self, char); 4] =
        [(Self::Available, 'a'), (Self::Held, 'h'), (Self::Gone, 'g'), (Self::Withdrawn, 'w')];

    fn of(piece: &SaleVariant) -> Self {
        match piece {
            SaleVariant { is_withdrawn: true, .. } => Self::Withdrawn,
            SaleVariant { available: 1.., .. } => Self::Available,
            SaleVariant { held: 1.., .. } => Self::Held,
            _ => Self::Gone,
        }
    }
}

/// The data of a `drop` topic. It is small, since thousands get it four times a second.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DropState {
    pub available: i64,
    pub held: i64,
    pub sold: i64,
    pub waiting: i64,
    pub is_paused: bool,
    pub awaits_draw: bool,
    pub closes_at: Millis,
    /// With `secrets`, it changes when the rest of the sale has to be read again.
    pub revision: i64,
    /// How many pieces are not to be seen before the opening.
    pub secrets: usize,
    /// A letter for each piece.
    pub pieces: String,
}

impl DropState {
    pub fn of(sale: &Sale) -> Self {
        let letter = |piece| PieceState::LETTERS[PieceState::of(piece) as usize].1;
        let Sale {
            available,
            held,
            sold,
            waiting,
            is_paused,
            awaits_draw,
            closes_at,
            revision,
            ..
        } = *sale;
        let secrets = sale.variants.iter().filter(|piece| piece.label.is_none()).count();
        let pieces = sale.variants.iter().map(letter).collect();
        Self {
            available,
            held,
            sold,
            waiting,
            is_paused,
            awaits_draw,
            closes_at,
            revision,
            secrets,
            pieces,
        }
    }

    pub fn piece(&self, place: usize) -> PieceState {
        let letter = self.pieces.as_bytes().get(place).map(|byte| char::from(*byte));
        PieceState::LETTERS
            .iter()
            .find(|(_, known)| Some(*known) == letter)
            .map_or(PieceState::Gone, |(state, _)| *state)
    }

    /// Whether its letters are for the same pieces.
    pub fn fits(&self, other: &Self) -> bool {
        self.revision == other.revision
    }

    /// Brings a sale's counts and its phase up to date.
    pub fn update(&self, sale: &mut Sale) {
        (sale.available, sale.held, sale.sold, sale.waiting) =
            (self.available, self.held, self.sold, self.waiting);
        (sale.is_paused, sale.awaits_draw, sale.closes_at) =
            (self.is_paused, self.awaits_draw, self.closes_at);
        sale.opens_at = sale.opens_at.min(self.closes_at);
    }
}

/// How a piece went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Demand {
    /// How many shoppers asked for it, to within 1%.
    pub wanted: i64,
    /// From the opening until its last unit was first taken.
    pub gone_after_ms: Option<Millis>,
}
