"""Moves floats in their last digits, as another order of rounding would."""

from __future__ import annotations

import math
import random
from typing import Any

import numpy as np

DOUBLE, SINGLE = np.dtype(np.float64), np.dtype(np.float32)
BITS = {DOUBLE: 53, SINGLE: 24}
# A float whose last bits are all 0, such as 3.0 or 0.5, is taken to be exact.
EXACT_BITS = {DOUBLE: 20, SINGLE: 8}


class Noise:
    """Equal floats move alike, so that ties stay ties and `a - a` stays 0."""

    def __init__(self, seed: int, units: int, spares_float32: bool) -> None:
        """`units` is the most that a float moves, in units of its last place."""
        self.factor = random.Random(seed).getrandbits(62) | 1
        self.units = units
        self.spares_float32 = spares_float32

    def direction(self, digits: Any) -> Any:
        """A number from -1 to 1 that depends on all the digits."""
        return ((digits * self.factor >> 52) & 1023) / 511.5 - 1

    def shaken(self, value: Any) -> Any:
        if isinstance(value, float):
            return type(value)(self.shaken_float(value))
        if isinstance(value, complex):
            return type(value)(complex(*map(self.shaken_float, [value.real, value.imag])))
        if isinstance(value, np.float32):
            return value if self.spares_float32 else np.float32(self.shaken_float(value, SINGLE))
        if isinstance(value, np.inexact):
            return self.shaken_array(np.array([value]))[0]
        if type(value) is np.ndarray and value.dtype.kind in "fc" and value.ndim:
            return self.shaken_array(value)
        return value

    def shaken_in_place(self, value: Any) -> Any:
        shaken = self.shaken(value)
        if isinstance(value, np.ndarray) and shaken is not value:
            value[...] = shaken
            return value
        return shaken

    def shaken_float(self, value: Any, dtype: Any = DOUBLE) -> float:
        if not math.isfinite(value):
            return float(value)
        fraction, exponent = math.frexp(value)
        digits = int(fraction * 2 ** BITS[dtype])
        if digits % 2 ** EXACT_BITS[dtype] == 0:
            return float(value)
        step = math.ldexp(self.units * self.direction(digits), exponent - BITS[dtype])
        return float(value) + step

    def shaken_array(self, array: Any) -> Any:
        if array.dtype.kind == "c":
            shaken = array.copy()
            shaken.real, shaken.imag = self.shaken_array(array.real), self.shaken_array(array.imag)
            return shaken
        if array.dtype not in EXACT_BITS or (self.spares_float32 and array.dtype == SINGLE):
            return array
        bits = BITS[array.dtype]
        with np.errstate(all="ignore"):
            digits = (np.frexp(array)[0] * 2.0**bits).astype(np.int64)
            moved = array + self.units * self.direction(digits) * np.abs(np.spacing(array))
        is_rounded = np.isfinite(array) & (digits % 2 ** EXACT_BITS[array.dtype] != 0)
        return np.where(is_rounded, moved, array).astype(array.dtype)
