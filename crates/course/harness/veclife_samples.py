"""Runs a loop of the user's own on what its function `inputs` makes."""

from __future__ import annotations

import inspect
import itertools
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from veclife_values import are_equal, as_array, copies, parts, write_call, write_value

# Small inputs hide a mistake easily, so those sizes come twice.
SIZES = [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 7, 7, 10, 14, 20, 29, 41, 60, 85, 130, 190, 270, 400]
# Many loops make no sense for the smallest sizes.
MUST_WORK_FROM = 10
ENOUGH_SECONDS = 0.03
ENOUGH_BYTES = 100_000
SUPPORTED = "Only numbers, numpy arrays of numbers and tuples of those can be compared."


class Unusable(Exception):
    """Nothing can be compared with this loop. The message says why."""


class Sampler:
    def __init__(self, loop: Callable[..., Any], inputs: Callable[..., Any]) -> None:
        self.loop, self.inputs = loop, inputs
        self.n = 0
        self.given: tuple[Any, ...] = ()

    def make(self, n: int, seed: int) -> list[str]:
        self.n = n
        made = self.inputs(n, np.random.default_rng(seed))
        self.given = copies(made if isinstance(made, tuple) else (made,))
        try:
            bound = inspect.signature(self.loop).bind(*self.given)
        except TypeError as error:
            raise Unusable(f"The tuple from `inputs` does not fit the loop: {error}.") from None
        named = [part for name, it in bound.arguments.items() for part in parts(it, name)]
        for name, value in named:
            if isinstance(value, list):
                raise Unusable(f"`inputs` gives a list for `{name}`. Put np.array() around it.")
            ensure_numbers(value, f"For `{name}`, `inputs` gives")
        fields = [f"{name}={write_value(value)}" for name, value in named]
        return ["made", str(n), form(self.given, itertools.count()), *fields]

    def call(self) -> list[str]:
        after, again = copies(self.given), copies(self.given)
        returned = self.loop(*after)
        for _, value in () if returned is None else parts(returned):
            ensure_numbers(value, "The loop returns")
        reply = write_call(self.given, returned, after)
        if self.n <= MUST_WORK_FROM:
            first = [np.array(it) for _, it in parts((returned, after))]
            second = [it for _, it in parts((self.loop(*again), again))]
            if len(first) != len(second) or not all(map(are_equal, first, second)):
                raise Unusable(
                    "The loop gave two different answers for the same input. If it is random, "
                    "draw the random numbers in `inputs`, and pass them as an array."
                )
        return reply

    def small_sizes(self) -> Iterator[list[str]]:
        """The inputs and the loop's answer for each size, until the loop gets slow."""
        for seed, n in enumerate(SIZES):
            start = time.process_time()
            try:
                replies = [self.make(n, seed), self.call()]
            except Exception as error:
                if n >= MUST_WORK_FROM or isinstance(error, Unusable):
                    raise
                continue
            yield from replies
            seconds = time.process_time() - start
            size = sum(np.asarray(it).nbytes for _, it in parts(self.given))
            # The first call may be slow because it imports or compiles something.
            is_slow = seconds > (ENOUGH_SECONDS if n > MUST_WORK_FROM else 10 * ENOUGH_SECONDS)
            if n > 2 and (is_slow or (size > ENOUGH_BYTES and n >= MUST_WORK_FROM)):
                break


def ensure_numbers(value: Any, source: str) -> None:
    what = "None" if value is None else as_array(value)
    if isinstance(what, str):
        raise Unusable(f"{source} {what}. {SUPPORTED}")


def form(value: Any, count: Iterator[int]) -> str:
    """Variables for the parts of `value`, in its tuples. It is both Python and Rust."""
    if isinstance(value, tuple):
        return f"({''.join(form(part, count) + ', ' for part in value)})"
    return f"veclife_{next(count)}"
