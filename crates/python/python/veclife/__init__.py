"""Learn vectorisation: exercises in `learn`, `compare` for a loop of your own, and Life.

The functions for Conway's Game of Life take numpy arrays, and are computed in Rust.

A field is a two-dimensional array of cells, each dead (0) or alive (1). Everything beyond its
edge is dead.

>>> import veclife
>>> veclife.evolve([[0, 1, 0], [0, 1, 0], [0, 1, 0]])
array([[0, 0, 0],
       [1, 1, 1],
       [0, 0, 0]], dtype=uint8)
"""

import importlib
import os
import warnings
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arguments import as_cells, as_count, as_size, ensure_writable, lend
from ._rust import rust

if TYPE_CHECKING:
    from . import learn, results
    from ._compare import compare
else:

    def __getattr__(name: str) -> Any:
        """The checker's modules are imported only when they are used."""
        if name == "compare":
            return importlib.import_module("._compare", __name__).compare
        if name in ("learn", "results"):
            return importlib.import_module(f".{name}", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "METHODS",
    "compare",
    "evolve",
    "learn",
    "neighbours",
    "read",
    "results",
    "rust",
    "step_in_place",
]
__version__: str = _native.__version__

METHODS: tuple[str, ...] = _native.METHODS
"""The names that `evolve` takes as its `method`, from the cell loop to the fastest."""


def evolve(
    field: ArrayLike,
    k: SupportsIndex = 1,
    *,
    method: str = "slices",
    threads: SupportsIndex | None = None,
) -> NDArray[np.uint8]:
    """Returns the field after `k` generations, as a new array. `field` is not changed.

    `field` is a bool, integer or float array of 0 and 1 in any memory order, or nested lists.
    Anything else raises ValueError or TypeError, which names the cell or the shape.

    `method` is one of `METHODS`. All give the same field, and "bits" is the fastest. `threads` is
    the most threads that "bits" may use. None means one for each core.

    Other Python threads run during the call, and Ctrl-C stops it.
    """
    if not isinstance(method, str):
        raise TypeError(f"method: found {method!r}, expected one of {', '.join(METHODS)}")
    most_threads = 0 if threads is None else as_count("threads", threads, least=1)
    return lend(_native.evolve, as_cells(field), as_count("k", k), method, most_threads)


def neighbours(padded: ArrayLike) -> NDArray[np.uint8]:
    """Returns how many live neighbours each cell has, as the sum of eight slices.

    `padded` is a field with a border of one cell around it, so the result has two rows and two
    columns fewer. The border may hold live cells. It takes the same kinds of array as `evolve`.

    >>> neighbours(np.pad([[1, 1, 0]], 1))
    array([[1, 1, 1]], dtype=uint8)
    """
    return lend(_native.neighbours, as_cells(padded))


def step_in_place(board: NDArray[Any] | list[list[Any]]) -> None:
    """Advances `board` by one generation, with the two-bit method. It needs no border.

    Rust works directly in the memory of a uint8 array. Any other array that `evolve` takes, or a
    list of lists, is converted, and the result is written back. After an error, `board` is
    unchanged.

    >>> board = [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
    >>> step_in_place(board)
    >>> board
    [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    """
    cells = as_cells(board)
    ensure_writable(board)
    try:
        _native.step_in_place(cells)
    except TypeError:
        # See `lend`.
        cells[...] = _native.evolve(cells.copy(), 1, "in-place", 0)
    if isinstance(board, list):
        for row, values in zip(board, cells.tolist(), strict=True):
            row[:] = [type(old)(new) for old, new in zip(row, values, strict=True)]
    elif board.dtype != np.uint8:
        board[...] = cells


def read(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    margin: SupportsIndex | None = None,
    fit: tuple[int, int] | None = None,
    max_cells: SupportsIndex = 2**30,
) -> NDArray[np.uint8]:
    """Returns the field in a file: a table, nested lists, a numpy file, a picture or a pattern.

    The content tells the format, unless `format` names it, such as "rle" or "grid". `margin` adds
    that many dead cells on each side, which gives a pattern room to move. `fit` is a height and a
    width, and scales a picture down to fit them. A field of more than `max_cells` is refused.

    A file that cannot be opened raises OSError, and wrong content raises ValueError. Whatever
    the reader skips or assumes becomes a UserWarning.
    """
    if margin is not None:
        margin = as_count("margin", margin)
    if fit is not None:
        fit = as_size("fit", fit)
    field, notes = _native.read(path, format, margin, fit, as_count("max_cells", max_cells))
    for note in notes:
        warnings.warn(f"{os.fspath(path)}: {note}", stacklevel=2)
    return field
