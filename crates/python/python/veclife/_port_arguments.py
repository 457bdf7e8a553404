"""The rare arguments of a port, and the errors for wrong ones. src/port/arguments.rs calls this."""

import reprlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

# A list of one kind of number may become an array of the kinds beside it.
WIDER_KINDS = {"b": "biufc", "i": "iufc", "u": "iufc", "f": "fc", "c": "c"}


def wrong_type(name: str, value: object, expected: str) -> TypeError:
    if isinstance(value, np.ndarray):
        kind = "a masked array" if isinstance(value, np.ma.MaskedArray) else "an array"
        found = f"{kind} of {value.dtype} with shape {value.shape}"
    else:
        found = reprlib.repr(value)
    return TypeError(f"`{name}`: found {found}, expected {expected}")


def as_array(name: str, value: object, dtype: str, is_written: bool) -> NDArray[Any]:
    """For a list, a subclass of ndarray, or an object such as a Series."""
    if isinstance(value, np.ma.MaskedArray):
        raise wrong_type(name, value, "an array with no mask")
    if isinstance(value, np.ndarray):
        return np.asarray(value)
    if is_written:
        raise wrong_type(name, value, "a numpy array, because the function may write to it")
    if hasattr(value, "__array__"):
        return np.asarray(value)
    array = _from_list(value, np.dtype(dtype)) if isinstance(value, list | tuple) else None
    if array is None:
        raise wrong_type(name, value, f"an array of {dtype}")
    return array


def _from_list(values: Any, dtype: np.dtype[Any]) -> NDArray[Any] | None:
    """A list has no dtype of its own, so any that holds its numbers will do."""
    try:
        found = np.asarray(values)
    except ValueError:
        return None
    if found.size and dtype.kind not in WIDER_KINDS.get(found.dtype.kind, ""):
        return None
    array = found.astype(dtype)
    return array if dtype.kind in "fc" or np.array_equal(array, found) else None
