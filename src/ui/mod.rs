//! The workbench and the commands. They only display what the other wings compute.

pub mod cli;
pub mod tui;
