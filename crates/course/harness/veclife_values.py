"""Arrays, numbers and tuples of them, as they travel to and from the command."""

from __future__ import annotations

import math
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

FOLDER = Path(__file__).resolve().parent
MOST_BYTES = 300_000_000


def read_value(text: str) -> Any:
    name, shape, start = text.split()
    sides = [int(side) for side in shape.split(",") if side != "-"]
    spelt = name
    if name[1:] == "size" or name[1:].isdigit():
        spelt = name[0] + str(np.intp().nbytes if name[1:] == "size" else int(name[1:]) // 8)
    dtype = np.dtype(spelt)
    array = np.fromfile(FOLDER / "numbers", dtype, math.prod(sides), offset=int(start))
    # numpy treats its own scalars and Python's numbers differently, so each stays what it was.
    is_numpy = dtype.name == name != "bool"
    return array.reshape(sides) if sides else array[0] if is_numpy else array.item()


def as_array(value: Any) -> Any:
    """An array of numbers, or a few words that say what `value` is instead."""
    try:
        array = np.asarray(value)
        if array.dtype == object:
            array = np.array(array.tolist())
    except ValueError:
        array = np.asarray(None)
    if array.dtype.char not in "?bBhHiIlLqQfdFD" or np.ma.is_masked(value):
        if type(value) is np.ndarray:
            return f"an array of {value.dtype}"
        is_long = isinstance(value, int)
        return (
            "an integer of over 64 bits" if is_long else f"a value of type {type(value).__name__}"
        )
    return array if array.nbytes <= MOST_BYTES else f"a huge array of shape {array.shape}"


def write_value(value: Any) -> str:
    array = as_array(value)
    if isinstance(array, str):
        return f"other {' '.join(array.split())}"
    is_python = type(value) in (int, float, complex) and array.dtype == np.dtype(type(value))
    with open(FOLDER / "results", "ab") as results:
        start = results.tell()
        results.write(array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes())
    sides = "".join(f"{side}," for side in array.shape)
    return f"{type(value).__name__ if is_python else array.dtype.name} {sides}- {start}"


def parts(value: Any, place: str = "") -> Iterator[tuple[str, Any]]:
    """Each thing inside any tuples, with its place, such as `[1][0]`."""
    if isinstance(value, tuple):
        for index, part in enumerate(value):
            yield from parts(part, f"{place}[{index}]")
    else:
        yield place, value


def copies(given: Any) -> Any:
    if isinstance(given, tuple):
        return tuple(map(copies, given))
    return given.copy() if isinstance(given, np.ndarray) else given


def are_equal(one: Any, other: Any) -> bool:
    """In every bit, so that NaN equals NaN."""
    one, other = np.asarray(one), np.asarray(other)
    return bool(
        (one.dtype, one.shape, one.tobytes()) == (other.dtype, other.shape, other.tobytes())
    )


def write_call(given: Any, returned: Any, after: Any) -> list[str]:
    """The reply to a call, from its inputs before and afterwards."""
    result = [] if returned is None else [f"{at}={write_value(it)}" for at, it in parts(returned)]
    pairs = zip(parts(given), parts(after), strict=True)
    changes = ["=" if are_equal(old, new) else write_value(new) for (_, old), (_, new) in pairs]
    return ["returned", str(len(result)), *result, *changes]
