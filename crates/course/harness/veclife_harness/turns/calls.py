"""What a call of code that is not the user's reads and writes.

It is taken to read all that it is given. Comparing the arguments before and after shows its writes.
"""

from __future__ import annotations

import gc
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, MappingView
from typing import Any

import numpy as np

from . import objects
from .loops import Origins, Way, merged
from .memory import Memory
from .places import Held, gathered, opened, through
from .sites import Site

WAYS_OF_FUNCTIONS = {
    Way.COPY: (float, np.float64, np.copy),
    Way.SUM: (np.add,),
    Way.PRODUCT: (np.multiply,),
    Way.LEAST: (min, np.minimum, np.fmin),
    Way.GREATEST: (max, np.maximum, np.fmax),
    Way.ANY: (np.logical_or,),
    Way.ALL: (np.logical_and,),
    Way.JOIN: (np.append, np.concatenate, np.hstack, np.vstack),
}
WAYS = {id(function): way for way, some in WAYS_OF_FUNCTIONS.items() for function in some}
# These look at no value inside their first argument.
SHAPE_ONLY = (len, isinstance, type, np.shape, np.size, np.ndim)
SHAPE_ONLY_OF_ARRAYS = (np.zeros_like, np.ones_like, np.empty_like, np.full_like)
# These hand on the items of their arguments, one at a time.
HANDING_ON = (
    *(enumerate, zip, iter, reversed),
    *(itertools.chain, itertools.islice, itertools.pairwise, itertools.zip_longest),
)
# Saving an object's state takes about as long as this many steps.
STEPS_PER_STATE = 20
NOTHING = Held(None, ())


def is_among(function: Any, functions: Iterable[Any]) -> bool:
    return any(function is other for other in functions)


class Items:
    """An iterator that reports a read for each item."""

    def __init__(self, memory: Memory, site: Site, source: Any, is_reversed: bool = False) -> None:
        self.memory, self.site, self.source = memory, site, source
        self.iterator = reversed(source) if is_reversed else iter(source)
        self.keys: Iterator[Any] = itertools.count()
        self.dictionary = next(iter(gc.get_referents(source)), None) if is_view(source) else None
        keyed = source if self.dictionary is None else self.dictionary
        if isinstance(keyed, dict):
            self.keys = reversed(keyed) if is_reversed else iter(keyed)
        elif is_reversed:
            self.keys = itertools.count(len(source) - 1, -1)
        if isinstance(source, Iterator):
            # One loop may use an iterator up, but the loops around it cannot share it.
            memory.give_up(site, source)
        memory.note_birth(self)
        memory.behind[id(self)] = [source]

    def __iter__(self) -> Items:
        return self

    def __next__(self) -> Any:
        memory, site, source = self.memory, self.site, self.source
        value, key = next(self.iterator), next(self.keys)
        cells = vars(source)["iter"] if isinstance(source, np.ndenumerate) else source
        if isinstance(cells, np.flatiter):
            memory.read_cells(site, cells.base, np.unravel_index(key, cells.base.shape))
        elif objects.is_array(source):
            if source.ndim == 1:
                memory.read_cells(site, source, key, lambda: f"{site.text}[{key}]")
        elif isinstance(source, list | dict):
            memory.read(site, source, [key], lambda: f"{site.text}[{key!r}]")
        elif self.dictionary is not None:
            memory.read(site, self.dictionary, [key])
        elif not (isinstance(source, (Items, range, tuple, np.ndindex, np.nditer, *REPORTING))):
            memory.read_whole(site, [source])
        return value


# `call` gives these only iterators that report their own reads.
REPORTING = tuple(kind for kind in HANDING_ON if isinstance(kind, type))


def is_view(value: Any) -> bool:
    return isinstance(value, MappingView) and any(
        isinstance(part, dict) for part in gc.get_referents(value)[:1]
    )


def call(
    memory: Memory, site: Site, callee: Held, given: list[Held], named: dict[str, Held]
) -> Any:
    """The origins of the result are left pending."""
    function, everything = callee.value, [*given, *named.values()]
    arguments = [held.value for held in given]
    keywords = {name: held.value for name, held in named.items()}
    if is_among(function, HANDING_ON):
        result = handed_on(memory, site, function, arguments, keywords)
    elif not memory.turn:
        result = function(*arguments, **keywords)
    elif method := known_method(function):
        memory.pending += through(Way.OTHER, callee.origins)
        return method(memory, site, function, *given, **named)
    elif arguments and is_among(function, SHAPE_ONLY + SHAPE_ONLY_OF_ARRAYS):
        memory.read_length(site, arguments[0])
        memory.read_whole(site, [*arguments[1:], *keywords.values()])
        result = function(*arguments, **keywords)
    else:
        return any_call(memory, site, callee, given, named)
    memory.pending += [origin.through(Way.OTHER) for held in everything for origin in held.origins]
    note_result(memory, result, arguments)
    return result


def handed_on(
    memory: Memory, site: Site, function: Any, arguments: list[Any], keywords: dict[str, Any]
) -> Any:
    if function is reversed:
        return Items(memory, site, arguments[0], is_reversed=True)
    reporting = [
        Items(memory, site, value) if isinstance(value, Iterable) else value for value in arguments
    ]
    return function(*reporting, **keywords)


def note_result(memory: Memory, result: Any, arguments: list[Any]) -> None:
    if objects.is_opaque(result) and not is_among(result, arguments):
        memory.note_birth(result)
        if isinstance(result, Iterator):
            memory.behind.setdefault(id(result), arguments)


def any_call(
    memory: Memory, site: Site, callee: Held, given: list[Held], named: dict[str, Held]
) -> Any:
    function = callee.value
    receiver = getattr(function, "__self__", None) if objects.is_code(function) else function
    inputs, outputs = inputs_and_outputs(function, given, named)
    values = [receiver, *(held.value for held in inputs)]
    parts = list(objects.parts(values, memory.behind))
    opaque = list(filter(objects.is_opaque, values))
    memory.spend(len(parts) + STEPS_PER_STATE * len(opaque))
    before, states = list(map(objects.contents, parts)), list(map(objects.hidden_state, opaque))

    result = function(*(held.value for held in given), **{k: v.value for k, v in named.items()})

    changed = [
        part for part, old in zip(parts, before, strict=True) if objects.contents(part) != old
    ]
    for value, state in zip(opaque, states, strict=True):
        if objects.hidden_state(value) != state:
            memory.give_up(site, value)
    way = WAYS.get(id(function), Way.OTHER)
    if is_among(function, (min, max)) and (len(given) < 2 or named):
        way = Way.OTHER
    is_lazy = not (changed or outputs) and any(is_view_of(result, value) for value in values)
    found = list(through(Way.OTHER, callee.origins))
    for held in [Held(receiver, ()), *inputs]:
        found += through(way, held.origins if is_lazy else opened(memory, site, held))
    origins = merged(found)
    for value in [*changed, *outputs]:
        memory.write_whole(site, value, origins)
    if result is None:
        memory.note_uses(site, origins)
    elif not outputs:
        memory.pending += origins
    note_result(memory, result, values)
    return result


def inputs_and_outputs(
    function: Any, given: list[Held], named: dict[str, Held]
) -> tuple[list[Held], list[Any]]:
    """An output is an array that is written and not read. `where=` keeps a part of it."""
    inputs = [*given, *named.values()]
    if isinstance(function, np.ufunc):
        outputs = given[function.nin :]
    else:
        outputs = given[:1] if function is np.copyto else []
    outputs += [named["out"]] if "out" in named else []
    outputs = [held for held in outputs if objects.is_array(held.value)]
    if "where" not in named:
        inputs = [held for held in inputs if not is_among(held, outputs)]
    return inputs, [held.value for held in outputs]


def is_view_of(result: Any, value: Any) -> bool:
    are_arrays = objects.is_array(result) and objects.is_array(value)
    return are_arrays and objects.memory_owner(result) is objects.memory_owner(value)


def known_method(function: Any) -> Any:
    """The methods that touch less than their whole object."""
    for kind in type(getattr(function, "__self__", None)).__mro__:
        if method := METHODS.get((kind, getattr(function, "__name__", None))):
            return method
    return None


def append(memory: Memory, site: Site, method: Any, new: Held) -> None:
    memory.add(site, method.__self__, [len(method.__self__)], new.origins)
    method(new.value)


def extend(memory: Memory, site: Site, method: Any, new: Held) -> None:
    mark, length = len(memory.pending), len(method.__self__)
    method(Items(memory, site, new.value))
    origins = merged([*new.origins, *gathered(memory, mark)])
    memory.add(site, method.__self__, range(length, len(method.__self__)), origins)


def add(memory: Memory, site: Site, method: Any, new: Held) -> None:
    memory.add(site, method.__self__, [new.value], through(Way.OTHER, new.origins))
    method(new.value)


def get(memory: Memory, site: Site, method: Any, key: Held, default: Held = NOTHING) -> Any:
    origins: Origins = through(Way.OTHER, key.origins + default.origins)
    memory.pending += origins
    memory.read(site, method.__self__, [key.value])
    if method.__name__ == "setdefault" and key.value not in method.__self__:
        memory.add(site, method.__self__, [key.value], origins)
        memory.note_entry(site, default.value)
    return method(key.value, default.value)


def count(memory: Memory, site: Site, method: Any, new: Held = NOTHING, /, **more: Held) -> None:
    """`Counter.update`."""
    origins, counts = through(Way.OTHER, opened(memory, site, new)), Counter(new.value)
    counts.update({name: held.value for name, held in more.items()})
    for key in counts:
        mark = len(memory.pending)
        memory.read(site, method.__self__, [key])
        total = merged([*origins, *through(Way.SUM, gathered(memory, mark))])
        memory.add(site, method.__self__, [key], total)
    method(counts)


def view(memory: Memory, site: Site, method: Any) -> Any:
    memory.read_length(site, method.__self__)
    return method()


def fill(memory: Memory, site: Site, method: Any, value: Held) -> None:
    method(value.value)
    memory.write_whole(site, method.__self__, opened(memory, site, value))


METHODS: dict[tuple[type, str | None], Any] = {
    (list, "append"): append,
    (list, "extend"): extend,
    (set, "add"): add,
    (dict, "get"): get,
    (dict, "setdefault"): get,
    (Counter, "update"): count,
    (dict, "keys"): view,
    (dict, "values"): view,
    (dict, "items"): view,
    (np.ndarray, "fill"): fill,
}
