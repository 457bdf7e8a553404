"""Turns what a caller passes into what the Rust takes, or says what is wrong with it.

A Rust function takes one element type. numpy knows them all, so it converts the unusual ones.
"""

import operator
import reprlib
import sys
from collections.abc import Callable
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import narrow

BYTE = np.dtype(np.uint8)
# Bools, signed and unsigned integers, and floats.
NUMBER_KINDS = "biuf"


def as_cells(field: ArrayLike) -> NDArray[np.uint8]:
    """A uint8 array is returned as it is, and Rust checks its cells. All else is copied."""
    if type(field) is np.ndarray and field.ndim == 2 and field.itemsize == 1:
        if field.dtype == BYTE:
            return field
        if field.dtype == bool:
            return field.astype(BYTE)
    cells = narrow(field)
    return _converted_by_numpy(field) if cells is None else cells


def lend(
    function: Callable[..., NDArray[np.uint8]], cells: NDArray[np.uint8], *arguments: object
) -> NDArray[np.uint8]:
    """Calls Rust on the cells, or on a copy if another thread's call may be using their memory.

    Rust's test for that is cautious. It also refuses the left and the right half of one array.
    """
    try:
        return function(cells, *arguments)
    except TypeError:
        return function(cells.copy(), *arguments)


def _converted_by_numpy(field: ArrayLike) -> NDArray[np.uint8]:
    array = _as_array(field)
    if array.ndim != 2:
        found = f"shape {array.shape}" if array.ndim else f"{reprlib.repr(field)}, of shape ()"
        raise ValueError(f"found {found}, expected two dimensions: rows and columns")
    if array.dtype == BYTE:
        return array
    if array.dtype.kind not in NUMBER_KINDS:
        raise _not_numbers(field, array)
    alive = array.astype(bool)
    # Only 0 and 1 are equal to their own truth value.
    wrong = array != alive
    if np.count_nonzero(wrong):
        row, column = np.unravel_index(wrong.argmax(), wrong.shape)
        raise ValueError(f"cell [{row}, {column}]: found {array[row, column]!s}, expected 0 or 1")
    return alive.astype(BYTE)


def _as_array(field: Any) -> NDArray[Any]:
    # `asarray` would drop the mask, and use the values that are hidden under it.
    if isinstance(field, np.ndarray) and np.ma.is_masked(field):
        place = np.argwhere(np.ma.getmaskarray(field))[0].tolist()
        raise ValueError(f"cell {place}: found a masked value, expected 0 or 1")
    try:
        return np.asarray(field)
    except ValueError as error:
        raise _uneven(field) or error from None


def _uneven(rows: Any) -> Exception | None:
    """Finds the place at which nested lists are not a rectangle."""
    for r, row in enumerate(rows):
        if not isinstance(row, list | tuple | np.ndarray) or getattr(row, "ndim", 1) == 0:
            return ValueError(f"row {r}: found {reprlib.repr(row)}, expected a list of cells")
        if len(row) != len(rows[0]):
            return ValueError(f"row {r}: found length {len(row)}, but row 0 has {len(rows[0])}")
    return _first_wrong_cell(rows)


def _not_numbers(field: Any, array: NDArray[Any]) -> Exception:
    # One string in a list makes numpy turn every cell into a string, so look at the list itself.
    wrong = _first_wrong_cell(field if isinstance(field, list | tuple) else array)
    found = f"an array of {array.dtype} with shape {array.shape}"
    return wrong or TypeError(f"found {found}, expected bool, integer or float cells")


def _first_wrong_cell(rows: Any) -> Exception | None:
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            is_number = isinstance(cell, int | float) or (
                isinstance(cell, np.generic) and cell.dtype.kind in NUMBER_KINDS
            )
            if not is_number or cell not in (0, 1):
                error = ValueError if is_number else TypeError
                return error(f"cell [{r}, {c}]: found {reprlib.repr(cell)}, expected 0 or 1")
    return None


def ensure_writable(board: Any) -> None:
    """Refuses a board that cannot hold its next generation."""
    if isinstance(board, np.ndarray):
        if not board.flags.writeable:
            raise ValueError(f"the board of shape {board.shape} is read-only; pass a copy")
        shared = not board.flags.forc and (
            np.shares_memory(board[:1], board[1:]) or np.shares_memory(board[:1, :1], board[:1, 1:])
        )
    elif isinstance(board, list) and all(isinstance(row, list) for row in board):
        # `[[0] * 3] * 3` is one row, three times.
        shared = len({id(row) for row in board}) < len(board)
    else:
        raise TypeError(f"found {reprlib.repr(board)}, expected an array or a list of lists")
    if shared:
        raise ValueError(f"cells of the board of shape {np.shape(board)} share their memory")


def as_count(name: str, value: SupportsIndex, least: int = 0) -> int:
    """A whole number that fits in Rust's `usize`."""
    try:
        count = operator.index(value)
    except TypeError:
        raise TypeError(f"{name}: found {reprlib.repr(value)}, expected a whole number") from None
    if not least <= count <= sys.maxsize:
        bound = f"at least {least}" if count < least else f"at most {sys.maxsize}"
        raise ValueError(f"{name}: found {count}, expected {bound}")
    return count


def as_size(name: str, value: tuple[int, int]) -> tuple[int, int]:
    try:
        height, width = value
    except (TypeError, ValueError):
        raise TypeError(f"{name}: found {reprlib.repr(value)}, expected (height, width)") from None
    return as_count(name, height, least=1), as_count(name, width, least=1)
