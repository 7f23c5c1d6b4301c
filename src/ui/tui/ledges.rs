//! Adding, moving and removing the named ledges, on the Tune screen's plot.

use super::step::Step;
use crate::base::units::Tiles;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Pick(Step),
    /// Across and up.
    Move(Tiles, Tiles),
    NextMoves,
    SwitchGate,
    SwitchOptional,
    Remove,
    Done,
}
