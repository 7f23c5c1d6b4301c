//! The knob table, looked up by role.

use std::sync::LazyLock;

use strum::VariantArray;

use super::in_games::{InGames, Role, Stated};
use super::{Aspect, Group, Knob, knobs};

/// In the order of the roles.
static ROWS: LazyLock<Vec<(&Knob, &InGames)>> = LazyLock::new(|| {
    let rows = knobs::ALL.iter().flat_map(|&knob| knob.in_games.iter().map(move |row| (knob, row)));
    let mut rows: Vec<(&Knob, &InGames)> = rows.collect();
    rows.sort_by_key(|(_, row)| row.role);
    rows
});

impl Role {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied()
    }

    /// The knob whose row has it.
    pub fn knob(self) -> &'static Knob {
        ROWS[self as usize].0
    }

    pub fn row(self) -> &'static InGames {
        ROWS[self as usize].1
    }

    /// Its own knob, and those that are turned in that one's place.
    pub fn knobs(self) -> Vec<&'static Knob> {
        let own = self.knob();
        [own].into_iter().chain(own.turned_as.iter().copied()).collect()
    }

    /// The roles that a reading holds for it.
    pub fn gives(self) -> Vec<Self> {
        match self.row().stated {
            Stated::InPlaceOf(others) => others.to_vec(),
            _ => vec![self],
        }
    }

    /// What is in doubt when its value is.
    pub fn affects(self) -> &'static [Aspect] {
        self.row().affects.unwrap_or(match self.knob().group {
            Group::Jump | Group::Grace | Group::Game => Aspect::ARC,
            Group::Fall => &[Aspect::Airtime, Aspect::RunningJump],
            Group::Tap => &[Aspect::Tap],
            Group::Run => Aspect::RUNNING,
            Group::Air => &[Aspect::AirJumps],
            Group::Wall => &[Aspect::Wall],
            Group::Dash => &[Aspect::Dash],
            Group::Bounce => &[Aspect::Bounce],
            Group::Ladder | Group::Water | Group::Body => &[Aspect::Levels],
        })
    }

    /// It shapes the jump, so failing to write it stops `apply`.
    pub fn is_vital(self) -> bool {
        self <= Self::Buffer
    }
}

#[cfg(test)]
mod tests {
    use super::{ROWS, Role};

    #[test]
    fn each_role_is_in_one_row() {
        let in_rows: Vec<Role> = ROWS.iter().map(|(_, row)| row.role).collect();
        assert_eq!(in_rows, Role::all().collect::<Vec<_>>());
    }
}
