"""Seeded properties: for every shape, dtype and layout, the module gives what numpy gives."""

import numpy as np
import pytest
import veclife

import life

DTYPES = [*"?bBhHiIlLqQefdg", ">i2", ">i8", ">f8"]
# Empty, thin, and on both sides of a word and of a vector.
SIDES = [0, 1, 2, 3, 5, 8, 17, 63, 64, 65, 130]


def spaced(array):
    wide = np.full((3 * array.shape[0], 2 * array.shape[1]), 7).astype(array.dtype)
    wide[::3, 1::2] = array
    return wide[::3, 1::2]


def misaligned(array):
    memory = bytearray(b"\0" + array.tobytes())
    return np.ndarray(array.shape, array.dtype, memory, offset=1)


def in_records(array):
    """The strides are not a whole number of cells."""
    records = np.zeros(array.shape, [("cell", array.dtype), ("other", "u1")])
    records["cell"] = array
    return records["cell"]


LAYOUTS = {
    "rows": np.copy,
    "columns": lambda array: array.copy(order="F"),
    "backwards": lambda array: array[::-1, ::-1].copy()[::-1, ::-1],
    "spaced": spaced,
    "spaced columns": lambda array: spaced(array.T[::-1]).T[:, ::-1],
    "misaligned": misaligned,
    "records": in_records,
}


@pytest.fixture(params=DTYPES)
def dtype(request):
    return request.param


@pytest.fixture(params=LAYOUTS)
def cases(request, dtype):
    """Six fields as plain uint8, each with the same field in this dtype and layout."""
    random = np.random.default_rng([DTYPES.index(dtype), list(LAYOUTS).index(request.param)])
    shapes = random.choice(SIDES, (6, 2))
    fields = [(random.random(shape) < random.random()).astype(np.uint8) for shape in shapes]
    return [(field, LAYOUTS[request.param](field.astype(dtype)), random) for field in fields]


def assert_is(result, expected):
    np.testing.assert_array_equal(result, expected, strict=True)
    assert result.flags.c_contiguous and result.flags.writeable


def test_evolve_gives_a_new_array_and_leaves_its_argument_alone(cases):
    for field, argument, random in cases:
        argument.flags.writeable = bool(random.integers(2))
        k = random.integers(12)
        expected = life.evolve(field, k)
        for method in veclife.METHODS:
            result = veclife.evolve(argument, k, method=method)
            assert_is(result, expected)
            assert not np.shares_memory(result, argument)
        np.testing.assert_array_equal(argument, field)


def test_neighbours_counts_the_border_too(cases):
    for field, argument, _ in cases:
        if min(field.shape) >= 2:
            assert_is(veclife.neighbours(argument), life.neighbours(field))
        else:
            with pytest.raises(ValueError, match=rf"shape \({len(field)}, "):
                veclife.neighbours(argument)


def test_step_in_place_changes_the_callers_array(cases):
    for field, argument, _ in cases:
        assert veclife.step_in_place(argument) is None
        np.testing.assert_array_equal(argument, life.evolve(field, 1))


@pytest.mark.parametrize("function", [veclife.evolve, veclife.neighbours, veclife.step_in_place])
def test_a_wrong_cell_is_named_and_nothing_is_written(cases, function):
    for field, argument, random in cases:
        if argument.dtype != bool and min(field.shape) >= 2:
            row, column = random.integers(field.shape)
            argument[row, column] = 2
            before = argument.copy()
            with pytest.raises(ValueError, match=rf"cell \[{row}, {column}\]: found 2"):
                function(argument)
            np.testing.assert_array_equal(argument, before)


@pytest.mark.parametrize("cell", [int, bool, float, np.int8])
def test_nested_lists(cell):
    field = np.random.default_rng(1).integers(0, 2, (7, 12), dtype=np.uint8)
    board = [[cell(value) for value in row] for row in field]
    assert_is(veclife.evolve(board, 3), life.evolve(field, 3))
    assert_is(veclife.evolve(tuple(map(tuple, board)), 3), life.evolve(field, 3))
    assert_is(veclife.neighbours(board), life.neighbours(field))
    first_row = board[0]
    veclife.step_in_place(board)
    assert board == life.evolve(field, 1).tolist()
    assert board[0] is first_row and type(first_row[0]) is cell


def test_a_broadcast_row(dtype):
    stripes = np.broadcast_to(np.array([1, 0, 0, 1, 1, 0, 1], dtype), (4, 7))
    assert_is(veclife.evolve(stripes, 2), life.evolve(stripes, 2))


def test_any_byte_but_zero_is_true_in_a_bool_array():
    # Pillow's black and white pictures are like this.
    bytes_ = np.array([[0, 255, 0]] * 3, np.uint8)
    for array in (bytes_.view(bool), np.ma.array(bytes_.view(bool))):
        assert_is(veclife.evolve(array, 0), bytes_ // 255)


def test_a_view_is_stepped_without_touching_the_cells_around_it():
    whole = np.ones((5, 7), np.uint8)
    expected = whole.copy()
    expected[1:4, 1:6:2] = life.evolve(whole[1:4, 1:6:2], 1)
    veclife.step_in_place(whole[1:4, 1:6:2])
    np.testing.assert_array_equal(whole, expected)


def test_runs_that_are_long_enough_for_other_threads():
    field = np.random.default_rng(2).integers(0, 2, (1100, 2100), dtype=np.uint8)
    expected = life.evolve(field, 60)
    assert_is(veclife.evolve(field, 60), expected)
    for threads in (None, 1, 2, 1000):
        assert_is(veclife.evolve(field, 60, method="bits", threads=threads), expected)
