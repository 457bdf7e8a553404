"""Python's values as trees whose leaves are arrays or texts. ../../src/data/mod.rs reads them."""

from __future__ import annotations

import dataclasses
import datetime
import enum
import math
import sys
from collections.abc import Iterable, Mapping, Set
from types import ModuleType
from typing import Any

import numpy as np

MOST_BYTES = 300_000_000
MOST_DEPTH = 40
NUMBER_TYPES = "?bBhHiIlLqQfdFD"
# From here on, a float cannot hold every integer.
LARGE_INTEGER = 2**53

Tree = dict[str, Any]


def read_array(layout: Tree, numbers: bytes) -> Any:
    """One input of an exercise. Its `dtype` is a name from Rust."""
    name, shape = layout["dtype"], layout["shape"]
    if name in ("bool", "usize"):
        # numpy's own type for indices has a sign. Some versions refuse any other.
        dtype = np.dtype(bool if name == "bool" else np.intp)
    else:
        dtype = np.dtype(f"{name[0]}{int(name[1:]) // 8}")
    array = np.frombuffer(numbers, dtype, math.prod(shape), layout["start"])
    return array.reshape(shape).copy() if shape else array.item()


def is_pandas(value: Any, *kinds: str) -> bool:
    pandas = sys.modules.get("pandas")
    return bool(pandas) and isinstance(value, tuple(getattr(pandas, kind) for kind in kinds))


def spelt(value: Any) -> str:
    """The same text for values that are equal, whether numpy or Python made them."""
    if isinstance(value, np.datetime64 | np.timedelta64):
        # Python's own types end at microseconds.
        kind = "M8[us]" if isinstance(value, np.datetime64) else "m8[us]"
        rounded = value.astype(kind)
        return spelt(rounded.item()) if rounded == value else str(value)
    if is_pandas(value, "Timestamp", "Timedelta") and getattr(value, "tzinfo", None) is None:
        return spelt(value.to_numpy())
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, datetime.date | datetime.timedelta):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, tuple):
        return f"({', '.join(map(spelt, value))})"
    if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
        return repr(int(value))
    return repr(value)


class Writer:
    """Makes trees, and collects the bytes of their arrays."""

    def __init__(self) -> None:
        self.numbers = bytearray()

    def tree(self, value: Any, depth: int = 0) -> Tree:
        if depth > MOST_DEPTH:
            return {"opaque": "a value that is nested too deeply"}
        if isinstance(value, tuple):
            return {"tuple": [self.tree(part, depth + 1) for part in value]}
        if isinstance(value, np.ma.MaskedArray):
            values = self.tree(value.tolist() if np.ma.is_masked(value) else value.data, depth + 1)
            return values | {"container": "a masked array"}
        if isinstance(value, enum.Enum):
            return {"text": str(value)}
        if isinstance(value, np.ndarray | np.generic | int | float | complex):
            return self.numpy_tree(value, depth)
        if is_pandas(value, "DataFrame", "Series", "Index"):
            return self.pandas_tree(value, depth)
        if isinstance(value, Mapping):
            entries = ((f"[{spelt(key)}]", part) for key, part in value.items())
            return self.record("a dict", entries, depth)
        if isinstance(value, Set):
            members = sorted(map(spelt, value))
            return self.record("a set", ((f"{{{member}}}", None) for member in members), depth)
        return self.object_tree(value, depth)

    def object_tree(self, value: Any, depth: int) -> Tree:
        kind = type(value).__name__
        if value is None or isinstance(value, str | bytes | datetime.date | datetime.timedelta):
            return {"text": spelt(value)}
        if dataclasses.is_dataclass(value) and not isinstance(value, type):
            fields = (field.name for field in dataclasses.fields(value))
            entries = ((f".{name}", getattr(value, name, None)) for name in fields)
            return self.record("an object", entries, depth)
        if hasattr(value, "toarray"):
            return self.tree(value.toarray(), depth + 1) | {"container": "a sparse matrix"}
        if hasattr(value, "__len__") and hasattr(value, "__iter__") and not callable(value):
            has_own_fields = bool(getattr(value, "__dict__", None))
            if not has_own_fields:
                return self.list_tree(list(value), depth)
        if isinstance(value, ModuleType) or hasattr(value, "__qualname__"):
            return {"opaque": "a function"}
        if isinstance(value, np.ufunc | np.random.Generator) or hasattr(value, "__next__"):
            return {"opaque": "a function" if callable(value) else f"a {kind}"}
        if hasattr(value, "__dict__") and not is_pandas_scalar(value):
            entries = ((f".{name}", part) for name, part in vars(value).items())
            return self.record("an object", entries, depth)
        if repr(value) == object.__repr__(value):
            return {"opaque": f"a {kind}"}
        return {"text": spelt(value)}

    def record(self, kind: str, entries: Iterable[tuple[str, Any]], depth: int) -> Tree:
        trees = [[name, self.tree(part, depth + 1)] for name, part in entries]
        return {"record": trees, "kind": kind}

    def numpy_tree(self, value: Any, depth: int) -> Tree:
        array = np.asarray(value)
        if array.dtype.char in NUMBER_TYPES:
            return self.array(array, type(value) in (int, float, complex))
        if array.dtype.kind in "fc":
            nearest = {"e": np.float32, "g": np.float64}.get(array.dtype.char, np.complex128)
            return self.array(array.astype(nearest), False) | {"container": f"{array.dtype.name}"}
        if array.dtype.names:
            fields = ((f"[{name!r}]", array[name]) for name in array.dtype.names)
            return self.record("a structured array", fields, depth)
        if array.ndim:
            return self.list_tree(list(array), depth)
        return {"text": spelt(array[()])}

    def list_tree(self, items: list[Any], depth: int) -> Tree:
        """Numbers that fill an array become that array."""
        array = as_numbers(items)
        if array is not None:
            return self.array(array, False) | {"is_list": True}
        rows = (list(item) if isinstance(item, tuple) else item for item in items)
        return {"list": [self.tree(row, depth + 1) for row in rows]}

    def pandas_tree(self, value: Any, depth: int) -> Tree:
        if value.ndim == 1 and not is_pandas(value, "Series"):
            return self.column(value, depth)
        is_counting = value.index.equals(sys.modules["pandas"].RangeIndex(len(value)))
        if value.ndim == 1:
            labels = self.column(value.index, depth)
            return {"series": [labels, self.column(value, depth)], "is_counting": is_counting}
        entries = [[".columns", self.column(value.columns, depth)]]
        entries += [[f"[{spelt(name)}]", self.column(part, depth)] for name, part in value.items()]
        entries += [[".index", self.column(value.index, depth)]]
        return {"record": entries, "kind": "a DataFrame"}

    def column(self, values: Any, depth: int) -> Tree:
        if isinstance(values.dtype, np.dtype) and values.dtype.char in NUMBER_TYPES:
            return self.array(values.to_numpy(), False)
        # pandas has several marks for a missing value, and they all mean the same.
        is_missing = sys.modules["pandas"].isna
        items = [math.nan if is_missing(item) is True else item for item in values]
        return self.list_tree(items, depth + 1)

    def array(self, array: Any, is_python: bool) -> Tree:
        if array.nbytes > MOST_BYTES:
            return {"opaque": f"a huge array of shape {array.shape}"}
        start = len(self.numbers)
        self.numbers += array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes()
        name = array.dtype.name
        if is_python and array.dtype.kind != "u":
            name = name.rstrip("0123456789") if name != "int32" else name
        strides = [stride // array.itemsize for stride in array.strides]
        return {"dtype": name, "shape": array.shape, "start": start, "strides": strides}


def is_pandas_scalar(value: Any) -> bool:
    return type(value).__module__.startswith("pandas")


def as_numbers(items: list[Any]) -> Any:
    """The array that holds exactly these items, or None."""
    if items and isinstance(items[0], str | Mapping):
        return None
    try:
        array = np.array(items)
    except (ValueError, TypeError):
        return None
    if array.dtype.char not in NUMBER_TYPES:
        return None
    if array.dtype.kind == "f" and (np.abs(array) >= LARGE_INTEGER).any():
        originals = np.array(items, dtype=object).flat
        if any(isinstance(item, int) and abs(item) >= LARGE_INTEGER for item in originals):
            return None
    return array


def snapshot(value: Any) -> tuple[Tree, bytearray]:
    """Two snapshots are equal if the values are equal in every bit, so NaN equals NaN."""
    writer = Writer()
    return writer.tree(value), writer.numbers
