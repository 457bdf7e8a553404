"""Copies of a call's arguments that keep their types, their memory order and their overlaps."""

from __future__ import annotations

import io
import pickle
from collections.abc import Callable
from types import ModuleType
from typing import Any

import numpy as np

Change = Callable[[Any], Any]


def is_plain_array(value: Any) -> bool:
    return type(value) is np.ndarray and value.size > 0 and not value.dtype.hasobject


class Saver(pickle.Pickler):
    """pickle finds all the parts of any object. Those that it cannot copy well are put aside."""

    def __init__(self, file: io.BytesIO, with_floats: bool) -> None:
        super().__init__(file)
        self.with_floats = with_floats
        self.aside: dict[int, Any] = {}

    def persistent_id(self, value: Any) -> int | None:
        is_code = isinstance(value, ModuleType | np.ufunc) or hasattr(value, "__qualname__")
        is_float = self.with_floats and isinstance(value, float | complex | np.inexact)
        if is_code or is_float or is_plain_array(value):
            self.aside[id(value)] = value
            return id(value)
        return None


class Loader(pickle.Unpickler):
    def __init__(self, file: io.BytesIO, aside: dict[int, Any]) -> None:
        super().__init__(file)
        self.aside = aside

    def persistent_load(self, key: int) -> Any:
        return self.aside[key]


def copied(value: Any, change: Change | None = None) -> Any:
    """`change` is applied to every float, and to every array of floats."""
    file = io.BytesIO()
    saver = Saver(file, with_floats=change is not None)
    try:
        saver.dump(value)
    except (pickle.PicklingError, TypeError):
        # An open file or a generator cannot be copied.
        return value
    arrays = [part for part in saver.aside.values() if is_plain_array(part)]
    copies = dict(saver.aside)
    for group in overlapping_groups(arrays):
        copies.update(copy_together(group, change))
    if change:
        copies |= {key: change(part) for key, part in copies.items() if np.isscalar(part)}
    file.seek(0)
    return Loader(file, copies).load()


def address(array: Any) -> int:
    return int(array.__array_interface__["data"][0])


def bounds(array: Any) -> tuple[int, int]:
    """The address of an array's first byte, and the address after its last."""
    reaches = [(side - 1) * stride for side, stride in zip(array.shape, array.strides, strict=True)]
    low = address(array) + sum(reach for reach in reaches if reach < 0)
    return low, low + sum(map(abs, reaches)) + array.itemsize


def overlapping_groups(arrays: list[Any]) -> list[list[Any]]:
    groups: list[list[Any]] = []
    end = 0
    for array in sorted(arrays, key=bounds):
        low, high = bounds(array)
        if low >= end:
            groups.append([])
        groups[-1].append(array)
        end = max(end, high)
    return groups


def copy_together(group: list[Any], change: Change | None) -> dict[int, Any]:
    """New views of one new block of memory, which lie in it as the old ones lie in theirs."""
    lows, highs = zip(*map(bounds, group), strict=True)
    memory = np.zeros(max(highs) - min(lows), np.uint8)
    copies = {}
    for array in group:
        offset = address(array) - min(lows)
        view: Any = np.ndarray(array.shape, array.dtype, memory, offset, array.strides)
        view[...] = change(array) if change else array
        view.flags.writeable = array.flags.writeable
        copies[id(array)] = view
    return copies


class LayoutSaver(pickle.Pickler):
    """Saves what `copied` has made. Each array stays a view of its block of memory."""

    def reducer_override(self, value: Any) -> Any:
        memory = value.base if is_plain_array(value) else None
        if not (isinstance(memory, np.ndarray) and memory.dtype == np.uint8 and memory.ndim == 1):
            return NotImplemented
        offset = address(value) - address(memory)
        return np.ndarray, (value.shape, value.dtype, memory, offset, value.strides)


def pickled(value: Any) -> bytes:
    file = io.BytesIO()
    LayoutSaver(file).dump(value)
    return file.getvalue()
