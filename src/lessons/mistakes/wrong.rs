//! Wrong on purpose. Each function is one classic mistake, written as people write it.

use ndarray::{Array2, ArrayView2, Axis, Zip, concatenate, s};

const EIGHT: [(isize, isize); 8] =
    [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];

/// Shifts by rolling, so what leaves at one edge comes back at the other.
pub fn roll(board: &mut Array2<u8>) {
    let mut n = Array2::zeros(board.dim());
    for (down, right) in EIGHT {
        n += &rolled(&rolled(board, down, Axis(0)), right, Axis(1));
    }
    apply_rule(board, &n);
}

/// Adds booleans as numpy does: `+` on bool arrays means "or".
pub fn bool_sum(board: &mut Array2<u8>) {
    let mut n = Array2::from_elem(board.dim(), false);
    for offset in EIGHT {
        n |= &shifted(board, offset).mapv(|cell| cell == 1);
    }
    apply_rule(board, &n.mapv(u8::from));
}

/// Writes each new value where later cells will read it.
pub fn one_array(board: &mut Array2<u8>) {
    for cell in ndarray::indices(board.dim()) {
        board[cell] = next(board[cell], around(board, cell).sum());
    }
}

/// The two-bit method without `& 1`.
pub fn unmasked(board: &mut Array2<u8>) {
    two_bits(board, |code| code);
}

/// The two-bit method, counting each neighbour as `read` of its code.
pub fn two_bits(board: &mut Array2<u8>, read: fn(u8) -> u8) {
    for cell in ndarray::indices(board.dim()) {
        board[cell] |= next(board[cell], around(board, cell).map(read).sum()) << 1;
    }
    *board >>= 1;
}

/// Forgets the diagonals.
pub fn four_neighbours(board: &mut Array2<u8>) {
    let n = sum_of_shifts(board, &[(-1, 0), (0, -1), (0, 1), (1, 0)]);
    apply_rule(board, &n);
}

/// Sums the whole 3x3 block.
pub fn counts_itself(board: &mut Array2<u8>) {
    let n = sum_of_shifts(board, &EIGHT) + &*board;
    apply_rule(board, &n);
}

/// Counts in `u8`, as `board.sum()` does when overflow checks are off.
pub fn u8_total(board: ArrayView2<u8>) -> usize {
    board.fold(0u8, |total, &cell| total.wrapping_add(cell)).into()
}

// The rest is right.

fn next(alive: u8, n: u8) -> u8 {
    u8::from(n == 3 || (n == 2 && alive == 1))
}

fn apply_rule(board: &mut Array2<u8>, n: &Array2<u8>) {
    Zip::from(board).and(n).for_each(|alive, &n| *alive = next(*alive, n));
}

/// `np.roll` along one axis.
fn rolled(board: &Array2<u8>, shift: isize, axis: Axis) -> Array2<u8> {
    let split = (-shift).rem_euclid(board.len_of(axis) as isize);
    let (head, tail) = board.view().split_at(axis, split as usize);
    concatenate![axis, tail, head].as_standard_layout().into_owned()
}

/// Each cell's neighbour in one direction, dead beyond the edge.
fn shifted(board: &Array2<u8>, (down, right): (isize, isize)) -> Array2<u8> {
    let (h, w) = (board.nrows() as isize, board.ncols() as isize);
    let mut padded = Array2::zeros((board.nrows() + 2, board.ncols() + 2));
    padded.slice_mut(s![1..-1, 1..-1]).assign(board);
    padded.slice_move(s![1 + down..1 + down + h, 1 + right..1 + right + w])
}

fn sum_of_shifts(board: &Array2<u8>, offsets: &[(isize, isize)]) -> Array2<u8> {
    offsets.iter().fold(Array2::zeros(board.dim()), |n, &offset| n + shifted(board, offset))
}

/// The values of a cell's neighbours, as they stand.
fn around(board: &Array2<u8>, (r, c): (usize, usize)) -> impl Iterator<Item = u8> {
    EIGHT.into_iter().filter_map(move |(down, right)| {
        board.get((r.checked_add_signed(down)?, c.checked_add_signed(right)?)).copied()
    })
}
