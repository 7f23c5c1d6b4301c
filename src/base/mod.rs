//! What every wing needs: quantities, wording and files.

pub mod disk;
pub mod text;
pub mod units;
