//! Medians, and linear least squares in a handful of unknowns.

/// The middle value, or NaN if there are none.
pub fn median(values: &mut [f64]) -> f64 {
    match values.len() {
        0 => f64::NAN,
        count => *values.select_nth_unstable_by(count / 2, f64::total_cmp).1,
    }
}

/// The weights that bring each row's terms closest to its value, and the sum of squared errors.
/// `None` if the rows do not determine them.
pub fn least_squares<const N: usize>(
    rows: impl Iterator<Item = ([f64; N], f64)>,
) -> Option<([f64; N], f64)> {
    let (mut matrix, mut sums, mut total) = ([[0.0; N]; N], [0.0; N], 0.0);
    for (terms, value) in rows {
        for (row, term) in terms.iter().enumerate() {
            for (cell, other) in matrix[row].iter_mut().zip(&terms) {
                *cell += term * other;
            }
            sums[row] += term * value;
        }
        total += value * value;
    }
    let (original, mut weights) = (matrix, sums);
    // The normal equations are positive definite, so elimination needs no pivoting.
    for pivot in 0..N {
        let line = matrix[pivot];
        if line[pivot].is_nan() || line[pivot] <= 1e-11 * original[pivot][pivot] {
            return None;
        }
        for row in (0..N).filter(|row| *row != pivot) {
            let factor = matrix[row][pivot] / line[pivot];
            for (cell, other) in matrix[row].iter_mut().zip(&line) {
                *cell -= factor * other;
            }
            weights[row] -= factor * weights[pivot];
        }
    }
    let weights: [f64; N] = std::array::from_fn(|row| weights[row] / matrix[row][row]);
    let explained: f64 = weights.iter().zip(&sums).map(|(weight, sum)| weight * sum).sum();
    Some((weights, (total - explained).max(0.0)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_through_three_points_matches_the_textbook() {
        let points = [(0.0, 6.0), (1.0, 0.0), (2.0, 0.0)];
        let ([intercept, slope], error) =
            least_squares(points.into_iter().map(|(x, y)| ([1.0, x], y))).unwrap();
        assert!(
            (intercept - 5.0).abs() < 1e-12
                && (slope + 3.0).abs() < 1e-12
                && (error - 6.0).abs() < 1e-12
        );
    }

    #[test]
    fn one_point_does_not_make_a_line() {
        assert_eq!(least_squares([([1.0, 2.0], 3.0)].into_iter()), None);
    }
}
