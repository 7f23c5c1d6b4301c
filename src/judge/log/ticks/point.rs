//! One tick of a path.

#[derive(Clone, Copy, Debug)]
pub struct Point {
    /// An index into the window's rows.
    pub row: usize,
    pub tick: f64,
    pub height: f64,
    /// Height gained per tick since the point before.
    pub speed: f64,
}
