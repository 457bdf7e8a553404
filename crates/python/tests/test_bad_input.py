"""Whatever is not a field raises an ordinary exception that says where the fault is."""

import re
import sys

import numpy as np
import pytest
import veclife

BLOCK = [[1, 1], [1, 1]]


@pytest.mark.parametrize("function", [veclife.evolve, veclife.neighbours, veclife.step_in_place])
@pytest.mark.parametrize(
    ("field", "error", "message"),
    [
        ([[0, 1], [256, 0]], ValueError, "cell [1, 0]: found 256"),
        ([[0, 1], [0, -1]], ValueError, "cell [1, 1]: found -1"),
        ([[0, 0.5], [0, 0]], ValueError, "cell [0, 1]: found 0.5"),
        ([[0, 2**70], [0, 0]], ValueError, f"cell [0, 1]: found {2**70}"),
        (np.array([[0, 257], [0, 0]]), ValueError, "cell [0, 1]: found 257"),
        (np.array([[0, np.nan], [0, 0]]), ValueError, "cell [0, 1]: found nan"),
        (np.array([[0, 1], [np.inf, 0]], "f2"), ValueError, "cell [1, 0]: found inf"),
        (np.array([[0, 1e-300], [0, 0]]), ValueError, "cell [0, 1]: found 1e-300"),
        (np.eye(2, dtype="g") + np.finfo("g").eps, ValueError, "cell [0, 0]: found 1.0000"),
        (np.ma.array(BLOCK, mask=[[0, 0], [1, 0]]), ValueError, "cell [1, 0]: found a masked"),
        ([[0, 1], [0, "1"]], TypeError, "cell [1, 1]: found '1'"),
        ([[0, None], [0, 0]], TypeError, "cell [0, 1]: found None"),
        ([[0, [1]], [0, 0]], TypeError, "cell [0, 1]: found [1]"),
        (np.zeros((2, 2), complex), TypeError, "cell [0, 0]: found"),
        (np.zeros((2, 2), "m8[s]"), TypeError, "cell [0, 0]: found"),
        (np.zeros((2, 3), object), TypeError, "object with shape (2, 3)"),
        ([[0, 1], [0]], ValueError, "row 1: found length 1, but row 0 has 2"),
        ([[0, 1], 0], ValueError, "row 1: found 0"),
        ([0, 1, 0], ValueError, "shape (3,)"),
        ([], ValueError, "shape (0,)"),
        ([".#", "#."], ValueError, "shape (2,)"),
        (np.zeros((2, 3, 4), np.uint8), ValueError, "shape (2, 3, 4)"),
        (None, ValueError, "found None, of shape ()"),
        ("glider.rle", ValueError, "found 'glider.rle'"),
    ],
)
def test_what_is_not_a_field(function, field, error, message):
    with pytest.raises(error, match=re.escape(message)):
        function(field)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"k": -1}, ValueError, "k: found -1, expected at least 0"),
        ({"k": 2**80}, ValueError, f"expected at most {sys.maxsize}"),
        ({"k": 1.0}, TypeError, "k: found 1.0, expected a whole number"),
        ({"threads": 0}, ValueError, "threads: found 0, expected at least 1"),
        ({"threads": "2"}, TypeError, "threads: found '2'"),
        ({"method": "fast"}, ValueError, ", ".join(veclife.METHODS)),
        ({"method": None}, TypeError, "method: found None"),
    ],
)
def test_wrong_options(options, error, message):
    with pytest.raises(error, match=re.escape(message)):
        veclife.evolve(BLOCK, **options)


def overlapping(strides):
    return np.lib.stride_tricks.as_strided(np.zeros(20, np.uint8), (3, 4), strides)


@pytest.mark.parametrize(
    ("board", "error", "message"),
    [
        (np.frombuffer(bytes(6), np.uint8).reshape(2, 3), ValueError, r"\(2, 3\) is read-only"),
        (np.broadcast_to(0.0, (2, 3)), ValueError, "read-only"),
        (overlapping((1, 1)), ValueError, "share their memory"),
        (overlapping((4, 0)), ValueError, "share their memory"),
        ([[0, 1, 0]] * 3, ValueError, "share their memory"),
        ([(0, 1), (1, 0)], TypeError, "expected an array or a list of lists"),
    ],
)
def test_a_board_that_cannot_hold_its_next_generation(board, error, message):
    with pytest.raises(error, match=message):
        veclife.step_in_place(board)


@pytest.mark.parametrize("function", [veclife.evolve, veclife.neighbours])
@pytest.mark.parametrize("dtype", ["u1", "?", "f8"])
def test_a_field_larger_than_memory(function, dtype):
    with pytest.raises(MemoryError):
        function(np.broadcast_to(np.zeros((), dtype), (2**29, 2**29)))
