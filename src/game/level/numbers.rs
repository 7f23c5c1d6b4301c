//! A grid of tile numbers, as Tiled's CSV export and LDtk's simple export write it.

use super::Problem;
use super::bounds::Bounds;
use super::drawing::{Drawing, Kind, Layer, Part, Sorted};
use super::limits::MOST_TILES;
use super::tiled::TILE_BITS;
use crate::base::text::quoted;
use crate::jump::sim::Cell;

const SEPARATORS: [char; 3] = [',', ';', '\t'];
const MOST_TITLES: usize = 16;
/// More fields than any map has.
const SAMPLE: usize = MOST_TILES as usize + 1;

fn fields(line: &str) -> impl Iterator<Item = &str> {
    let fields = line.strip_suffix(SEPARATORS).unwrap_or(line).split(SEPARATORS);
    fields.map(|field| field.trim_matches([' ', '"']))
}

/// NumPy and pandas write `1.0` and `1.000000e+00`.
fn whole(field: &str) -> Option<i64> {
    field.parse::<f64>().ok().filter(|number| number.fract() == 0.0).map(|number| number as i64)
}

/// It starts with a word, and has no more numbers than words.
fn is_a_title(line: &str) -> bool {
    let filled = || fields(line).take(64).filter(|field| !field.is_empty());
    filled()
        .next()
        .is_some_and(|first| first.contains(char::is_alphabetic) && whole(first).is_none())
        && 2 * filled().filter_map(whole).count() <= filled().count()
}

pub fn is_grid(text: &str) -> bool {
    let belongs = |c: char| c.is_ascii_digit() || "-\" \r\n".contains(c) || SEPARATORS.contains(&c);
    text.chars().all(belongs) && text.trim().contains(SEPARATORS) && text.contains(char::is_numeric)
}

pub fn read(text: &str) -> Result<Drawing, Problem> {
    let (mut sorted, mut bounds) = (Sorted::default(), Bounds::default());
    // Tiled writes -1 for an empty cell and has a tile 0; everything else writes 0.
    let mut zero_is_a_tile = false;
    let lines = text.split(['\n', '\r']).map(str::trim_end).filter(|line| !line.is_empty());
    let titles = lines.clone().take(MOST_TITLES).take_while(|line| is_a_title(line)).count();
    // A row of bare separators is sky where empty cells are blank, and otherwise a spacer.
    let is_blank = |line: &str| fields(line).all(str::is_empty);
    let spells_out_empty =
        lines.clone().flat_map(fields).take(SAMPLE).any(|f| f == "0" || f == "-1");
    let rows = lines.skip(titles).filter(|line| !(spells_out_empty && is_blank(line)));
    for (row, line) in (0..).zip(rows) {
        let width = fields(line).take(SAMPLE).count() as i64;
        bounds = bounds.with(&Bounds::new(0, row.into(), width, 1)?)?;
        for (col, field) in (0..).zip(fields(line)).filter(|(_, field)| !field.is_empty()) {
            match whole(field) {
                Some(-1) => zero_is_a_tile = true,
                Some(number) => sorted.add(number as u32 & TILE_BITS, Cell { col, row })?,
                None => {
                    let seen = quoted(field);
                    return Err(
                        format!("row {row}, column {col}: {seen} is not a tile number").into()
                    );
                }
            }
        }
    }
    let filled = sorted.0.into_iter().filter(|&(number, _)| number > 0 || zero_is_a_tile);
    let parts =
        filled.map(|(number, cells)| Part { number: Some(number), cells, ..Part::default() });
    let layer = Layer { parts: parts.collect(), ..Layer::new("grid", Kind::Values) };
    Ok(Drawing { bounds, layers: vec![layer], ..Drawing::default() })
}
