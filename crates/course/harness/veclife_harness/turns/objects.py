"""What Python's values hold, and which cells of memory an array covers."""

from __future__ import annotations

import datetime
import functools
import gc
import io
import numbers
import pickle
import re
from collections.abc import Iterable, Iterator
from types import GeneratorType, ModuleType
from typing import Any

import numpy as np

from ..copying import Saver, address

FIXED = (
    *(numbers.Number, np.bool_, np.datetime64, datetime.date, datetime.timedelta, str, bytes),
    *(type(None), type(...), range, slice, np.dtype, np.ufunc, ModuleType, re.Pattern),
)
CONTAINERS = (np.ndarray, list, dict, set, tuple, frozenset)


IS_FIXED: dict[type, bool] = {}


def is_fixed(value: Any) -> bool:
    """It is asked about every operand, and `isinstance` is slow with so many types."""
    kind = type(value)
    return (
        IS_FIXED[kind] if kind in IS_FIXED else IS_FIXED.setdefault(kind, issubclass(kind, FIXED))
    )


def is_code(value: Any) -> bool:
    return callable(value) and hasattr(value, "__qualname__")


def is_array(value: Any) -> bool:
    """A subclass may keep more than its cells, as a masked array does."""
    return type(value) is np.ndarray


def is_opaque(value: Any) -> bool:
    """Whether it may change in ways that its parts do not show."""
    is_plain = isinstance(value, CONTAINERS) and (is_array(value) or not hasattr(value, "dtype"))
    return not (is_fixed(value) or is_plain or is_code(value))


def parts(values: Iterable[Any], behind: dict[int, Any]) -> Iterator[Any]:
    """All that can change in these values. `behind` has what some iterators take from."""
    waiting, seen = list(values), set()
    while waiting:
        value = waiting.pop()
        if is_fixed(value) or id(value) in seen or is_code(value):
            continue
        seen.add(id(value))
        yield value
        if isinstance(value, np.ndarray):
            waiting += value.ravel().tolist() if value.dtype == object else []
        elif id(value) in behind:
            waiting += behind[id(value)]
        elif isinstance(value, np.flatiter):
            waiting.append(value.base)
        elif not isinstance(value, GeneratorType):
            waiting += [getattr(value, "__dict__", None), *gc.get_referents(value)]


def contents(value: Any) -> object:
    """It differs afterwards if this value itself was changed, and not only one of its parts."""
    if isinstance(value, np.ndarray):
        return value.shape, value.tobytes()
    if isinstance(value, dict):
        return [*map(id, value), *map(id, value.values())]
    return list(map(id, value)) if isinstance(value, list | set) else None


def hidden_state(value: Any) -> object:
    """Two of these are equal only if an object has surely not changed."""
    file = io.BytesIO()
    saver = StateSaver(file, with_floats=False)
    saver.fast = True
    try:
        saver.dump(value)
    except (pickle.PicklingError, TypeError, ValueError, RecursionError):
        return object()
    return file.getvalue()


class StateSaver(Saver):
    def persistent_id(self, value: Any) -> int | None:
        return id(type(value)) if is_code(value) or isinstance(value, ModuleType) else None


def memory_owner(array: Any) -> Any:
    """All the views of one array have the same owner."""
    while (
        base := getattr(array, "obj" if type(array) is memoryview else "base", None)
    ) is not None:
        array = base
    return array


@functools.lru_cache(maxsize=256)
def offsets(shape: tuple[int, ...], strides: tuple[int, ...]) -> Any:
    steps = zip(np.indices(shape, sparse=True), strides, strict=True)
    return sum((positions * stride for positions, stride in steps), np.zeros(shape, np.intp))


def addresses(array: Any, index: Any = ...) -> list[int]:
    """Where the cells of `array[index]` lie."""
    chosen = offsets(array.shape, array.strides)[index]
    start = address(array)
    return (chosen + start).ravel().tolist() if chosen.ndim else [int(chosen) + start]
