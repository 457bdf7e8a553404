//! A field fitted into a terminal's characters.

use ndarray::{ArrayView2, s};

use crate::Field;

/// Lines of at most `columns` characters, at most `rows` of them, in the largest style that fits.
pub fn draw(field: &Field, rows: usize, columns: usize) -> Vec<String> {
    let (rows, columns) = (rows.max(1), columns.max(1));
    let (h, w) = field.dim();
    if h <= rows && 2 * w <= columns {
        blocks(field, (1, 1), |cell| if cell[[0, 0]] == 1 { "██" } else { " ·" })
    } else if h <= 2 * rows && w <= columns {
        blocks(field, (2, 1), |pair| {
            [" ", "▀", "▄", "█"][usize::from(pair[[0, 0]] + 2 * pair.get((1, 0)).unwrap_or(&0))]
        })
    } else {
        let scale = cells_a_dot(field, rows, columns);
        blocks(field, (4 * scale, 2 * scale), |block| braille(block, scale))
    }
}

/// How many cells, each way, one dot stands for.
pub fn cells_a_dot(field: &Field, rows: usize, columns: usize) -> usize {
    let (h, w) = field.dim();
    h.div_ceil(4 * rows.max(1)).max(w.div_ceil(2 * columns.max(1))).max(1)
}

fn blocks<T>(
    field: &Field,
    size: (usize, usize),
    glyph: impl Fn(ArrayView2<u8>) -> T,
) -> Vec<String>
where
    String: FromIterator<T>,
{
    let cells = field.cells();
    let bands = cells.axis_chunks_iter(ndarray::Axis(0), size.0);
    bands
        .map(|band| band.axis_chunks_iter(ndarray::Axis(1), size.1).map(&glyph).collect())
        .collect()
}

/// Eight dots, each for `scale` by `scale` cells. Dots need different shares of live cells to
/// light, which shows density as shading; and any life at all lights at least one.
fn braille(block: ArrayView2<u8>, scale: usize) -> char {
    const BITS: [[u32; 2]; 4] = [[0x01, 0x08], [0x02, 0x10], [0x04, 0x20], [0x40, 0x80]];
    const SIXTEENTHS: [[usize; 2]; 4] = [[1, 9], [13, 5], [3, 11], [15, 7]];
    let span =
        |index: usize, side: usize| (index * scale).min(side)..((index + 1) * scale).min(side);
    let mut dots = 0;
    let mut fullest = (0, 0);
    for (r, c) in ndarray::indices((4, 2)) {
        let cells = block.slice(s![span(r, block.nrows()), span(c, block.ncols())]);
        let live = cells.fold(0, |live, &cell| live + usize::from(cell));
        if 16 * live > SIXTEENTHS[r][c] * scale * scale {
            dots |= BITS[r][c];
        }
        if live > fullest.0 {
            fullest = (live, BITS[r][c]);
        }
    }
    match if dots == 0 { fullest.1 } else { dots } {
        0 => ' ',
        dots => char::from_u32(0x2800 + dots).expect("all 256 are braille"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::demos::test_soup;

    #[test]
    fn the_style_shrinks_with_the_window() {
        let glider: Field = ".#.\n..#\n###".parse().unwrap();
        assert_eq!(draw(&glider, 3, 6), [" ·██ ·", " · ·██", "██████"]);
        assert_eq!(draw(&glider, 2, 3), [" ▀▄", "▀▀▀"]);
        assert_eq!(draw(&glider, 1, 2), ["⠬⠆"]);
    }

    #[test]
    fn any_field_fits_any_window() {
        for size in [(1, 999), (999, 1), (97, 161), (600, 600)] {
            for (rows, columns) in [(1, 1), (23, 80), (50, 7)] {
                let lines = draw(&test_soup(size, 0), rows, columns);
                assert!((1..=rows).contains(&lines.len()));
                assert!(lines.iter().all(|line| line.chars().count() <= columns));
            }
        }
    }

    #[test]
    fn a_lone_cell_in_a_large_field_still_shows() {
        let mut field = Field::from_padded(ndarray::Array2::zeros((902, 902)));
        field.cells_mut()[[451, 303]] = 1;
        assert_eq!(draw(&field, 23, 80).concat().trim().chars().count(), 1);
    }
}
