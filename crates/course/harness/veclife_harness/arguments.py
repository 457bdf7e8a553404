"""The arguments of one call, and how what `inputs` returns becomes them."""

from __future__ import annotations

import contextlib
import inspect
import itertools
import random
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

# A longer tuple is one input, like a list.
MOST_TUPLE_PARTS = 8


class Unusable(Exception):
    """Nothing can be compared with this loop. The message says why."""


class Arguments(NamedTuple):
    positional: tuple[Any, ...]
    keywords: dict[str, Any]
    # The parameter of each of those, in their order.
    names: list[str]

    def values(self) -> tuple[Any, ...]:
        return (*self.positional, *self.keywords.values())

    def inputs(self) -> list[tuple[str, Any]]:
        """Each value with its name. The parts of a tuple count one by one, as `pair[0]`."""
        named = zip(self.names, self.values(), strict=True)
        return [part for name, value in named for part in parts(name, value)]

    def rust_form(self) -> str:
        """A variable for each input, inside the tuples that it is in."""
        numbers = itertools.count()
        return f"({''.join(form(value, numbers) + ', ' for value in self.values())})"

    def overlaps(self) -> list[tuple[int, int]]:
        """The pairs of inputs that share memory. An array whose own cells do so is such a pair."""
        inputs = enumerate(value for _, value in self.inputs())
        arrays = {number: value for number, value in inputs if isinstance(value, np.ndarray)}
        pairs = itertools.combinations(arrays, 2)
        shared = [(one, other) for one, other in pairs if share_memory(arrays[one], arrays[other])]
        return shared + [(number, number) for number in arrays if repeats_cells(arrays[number])]


def is_opened(value: Any) -> bool:
    return isinstance(value, tuple) and 0 < len(value) <= MOST_TUPLE_PARTS


def parts(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if is_opened(value):
        for index, part in enumerate(value):
            yield from parts(f"{name}[{index}]", part)
    else:
        yield name, value


def form(value: Any, numbers: Iterator[int]) -> str:
    if is_opened(value):
        return f"({''.join(form(part, numbers) + ', ' for part in value)})"
    return f"veclife_{next(numbers)}"


def share_memory(one: Any, other: Any) -> bool:
    return bool(np.may_share_memory(one, other) and np.shares_memory(one, other))


def repeats_cells(array: Any) -> bool:
    """Whether an axis steps by less than the axes inside it cover, as in a sliding window."""
    covered = array.itemsize
    for stride, side in sorted(zip(map(abs, array.strides), array.shape, strict=True)):
        if side > 1 and stride < covered:
            return bool(array.size)
        covered += stride * (side - 1)
    return False


@contextlib.contextmanager
def seeded_global_generators(seed: int) -> Iterator[None]:
    """Each function runs in a process of its own, and all must get the same inputs."""
    random.seed(seed)
    np.random.seed(seed % 2**32)
    yield
    # A loop that draws from these must be seen to be random.
    random.seed()
    np.random.seed(random.getrandbits(32))


def bind(loop: Callable[..., Any], made: Any) -> Arguments:
    """A dict at the end holds keyword arguments if all its keys name parameters that are left."""
    positional = list(made) if isinstance(made, tuple) else [made]
    try:
        signature = inspect.signature(loop)
    except ValueError:
        return Arguments(tuple(positional), {}, [f"input {n + 1}" for n in range(len(positional))])
    parameters = list(signature.parameters.values())
    keywords: dict[str, Any] = {}
    if positional and isinstance(positional[-1], dict) and positional[-1]:
        left = parameters[len(positional) - 1 :]
        takes_any = bool(left) and left[0].kind is inspect.Parameter.VAR_KEYWORD
        if takes_any or positional[-1].keys() <= {parameter.name for parameter in left}:
            keywords = dict(positional.pop())
    # Values that are left over go to the parameters after a `*`, in their order.
    for parameter in reversed(parameters[: len(positional)]):
        is_last = parameters.index(parameter) == len(positional) - 1
        if parameter.kind is inspect.Parameter.KEYWORD_ONLY and is_last:
            keywords[parameter.name] = positional.pop()
    try:
        signature.bind(*positional, **keywords)
    except TypeError as error:
        raise Unusable(f"What `inputs` returns does not fit the loop: {error}.") from None
    order = {parameter.name: place for place, parameter in enumerate(parameters)}
    keywords = dict(sorted(keywords.items(), key=lambda entry: order.get(entry[0], len(order))))
    names = []
    for name, value in signature.bind_partial(*positional).arguments.items():
        is_star = signature.parameters[name].kind is inspect.Parameter.VAR_POSITIONAL
        names += [f"{name}_{index}" for index in range(len(value))] if is_star else [name]
    return Arguments(tuple(positional), keywords, [*names, *keywords])
