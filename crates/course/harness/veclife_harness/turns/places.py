"""What `x`, `a[i]` and `thing.part` read and write, for each type of value."""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Callable, Hashable
from types import FunctionType, ModuleType, SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from . import objects
from .loops import Origins, Way, merged
from .memory import Memory
from .sites import Index, Site


class Held(NamedTuple):
    """A value, with what it was made from."""

    value: Any
    origins: Origins

    def part(self, value: Any) -> Held:
        return Held(value, self.origins)


def through(way: Way, origins: Origins) -> Origins:
    return tuple(origin.through(way) for origin in origins)


def gathered(memory: Memory, mark: int) -> Origins:
    """Takes the origins that have come up since there were `mark` of them."""
    if len(memory.pending) <= mark:
        return ()
    origins = merged(memory.pending[mark:])
    del memory.pending[mark:]
    return origins


def opened(memory: Memory, site: Site, held: Held) -> Origins:
    """The origins of a value and of all that it holds. A view is read only here."""
    if objects.is_fixed(held.value):
        return held.origins
    mark = len(memory.pending)
    memory.read_whole(site, [held.value])
    return merged([*held.origins, *gathered(memory, mark)])


class Place:
    def __init__(self, memory: Memory, site: Site) -> None:
        self.memory, self.site = memory, site

    def store(self, new: Held) -> Any:
        raise NotImplementedError

    def update(self, operation: str, how: str, old: Held, other: Held) -> Any:
        """`old += other`, and the like."""
        memory, site, way = self.memory, self.site, Way(how)
        if operation == "iadd" and type(old.value) is list:
            origins, length = opened(memory, site, other), len(old.value)
            old.value.extend(other.value)
            memory.add(site, old.value, range(length, len(old.value)), origins)
            return old.value
        if operation == "iadd" and isinstance(old.value, str | tuple):
            way = Way.JOIN
        other_way = Way.OTHER if operation in ("isub", "itruediv") else way
        own = through(way, opened(memory, site, old))
        origins = merged([*own, *through(other_way, opened(memory, site, other))])
        new = getattr(operator, operation)(old.value, other.value)
        if new is not old.value or objects.is_fixed(new):
            return self.store(Held(new, origins))
        self.changed_in_place(Held(new, origins))
        return new

    def changed_in_place(self, new: Held) -> None:
        if objects.is_opaque(new.value):
            self.memory.give_up(self.site, new.value)
        else:
            self.memory.write_whole(self.site, *new)


def name_in(function: Any) -> tuple[Any, str]:
    """The owner and the name of the variable that `lambda: x` reads."""
    if function.__closure__:
        return function.__closure__[0], function.__code__.co_freevars[0]
    return function.__globals__, function.__code__.co_names[0]


class Name(Place):
    """The rewritten code does the assignment itself."""

    def __init__(self, memory: Memory, site: Site, function: Callable[[], Any]) -> None:
        super().__init__(memory, site)
        self.owner, self.name = name_in(function)

    def store(self, new: Held) -> Any:
        self.memory.write_name(self.site, self.owner, self.name, new.origins)
        return new.value


class Counter(Name):
    """The `i` of `while i < n`. It stands for the turn, so its loop does not see it change."""

    def store(self, new: Held) -> Any:
        turn = self.memory.turn
        self.memory.turn = turn and turn.outer
        super().store(new)
        self.memory.turn = turn
        return new.value


class Attribute(Place):
    def __init__(self, memory: Memory, site: Site, thing: Any, name: str) -> None:
        super().__init__(memory, site)
        self.thing, self.name = thing, name
        self.owner = thing if isinstance(thing, type) else getattr(thing, "__dict__", thing)

    def get(self) -> Any:
        if not isinstance(self.thing, objects.CONTAINERS) or self.owner is not self.thing:
            for owner in (self.owner, *type(self.thing).__mro__[:-1]):
                self.memory.read_name(self.site, owner, self.name)
        return getattr(self.thing, self.name)

    load = get

    def store(self, new: Held) -> None:
        setattr(self.thing, self.name, new.value)
        self.note_write(new.origins)

    def delete(self) -> None:
        delattr(self.thing, self.name)
        self.note_write(())

    def note_write(self, origins: Origins) -> None:
        is_plain = isinstance(self.thing, type | ModuleType | SimpleNamespace | FunctionType)
        if is_plain or self.has_own_fields():
            self.memory.write(self.site, self.owner, [self.name], origins)
        else:
            self.memory.give_up(self.site, self.thing)

    def has_own_fields(self) -> bool:
        """Setting `a.real` changes an array's cells, and `table.x` a column of a DataFrame."""
        has_fields = self.owner is not self.thing or hasattr(self.thing, "__slots__")
        setter: object = type(self.thing).__setattr__
        return (
            has_fields and setter is object.__setattr__ and not isinstance(self.thing, np.ndarray)
        )


def index_text(index: Any) -> str:
    if isinstance(index, tuple):
        return ", ".join(map(index_text, index)) or "()"
    if isinstance(index, slice):
        ends = [index.start, index.stop, *([] if index.step is None else [index.step])]
        return ":".join("" if end is None else str(end) for end in ends)
    if isinstance(index, np.ndarray | list) or index is ...:
        return "..."
    return repr(index.item() if isinstance(index, np.generic) else index)


class Item(Place):
    """An item of an object that we cannot look into."""

    site: Index

    def __init__(self, memory: Memory, site: Index, holder: Held, index: Any) -> None:
        super().__init__(memory, site)
        self.holder, self.index = holder.value, index
        # What the choice of this place was made from.
        self.choice = through(Way.OTHER, holder.origins)
        self.inner: Item | None = None

    def text(self) -> str:
        start = self.inner.text() if self.inner else self.site.root
        return f"{start}[{index_text(self.index)}]"

    def load(self) -> Any:
        self.memory.pending += self.choice
        return self.get()

    def store(self, new: Held) -> None:
        self.set(
            Held(new.value, merged([*new.origins, *self.choice]) if self.choice else new.origins)
        )

    def get(self) -> Any:
        if not isinstance(self.holder, tuple):
            mark = len(self.memory.pending)
            self.memory.read_whole(self.site, [self.holder])
            self.memory.pending += through(Way.OTHER, gathered(self.memory, mark))
        return self.holder[self.index]

    def set(self, new: Held) -> None:
        self.holder[self.index] = new.value
        self.memory.give_up(self.site, self.holder)

    def delete(self) -> None:
        self.memory.read_whole(self.site, [self.holder])
        del self.holder[self.index]
        self.changed_in_place(Held(self.holder, self.choice))


def is_same_number(old: Any, new: Any) -> bool:
    return isinstance(old, int | float | np.number) and type(old) is type(new) and bool(old == new)


class Cells(Item):
    def get(self) -> Any:
        value = self.holder[self.index]
        is_view = objects.is_array(value) and (
            objects.memory_owner(value) is objects.memory_owner(self.holder)
        )
        if not is_view:
            self.memory.read_cells(self.site, self.holder, self.index, self.text)
        return value

    def set(self, new: Held) -> None:
        origins, old = opened(self.memory, self.site, new), self.holder[self.index]
        self.holder[self.index] = new.value
        self.note_write(origins, is_same_number(old, self.holder[self.index]))

    def changed_in_place(self, new: Held) -> None:
        if self.holder.dtype == object and self.holder[self.index] is new.value:
            return super().changed_in_place(new)
        self.holder[self.index] = new.value
        self.note_write(merged([*new.origins, *self.choice]), is_silent=False)

    def note_write(self, origins: Origins, is_silent: bool) -> None:
        self.memory.write_cells(self.site, self.holder, self.index, origins, self.text, is_silent)


class Positions(Item):
    def keys(self) -> list[int]:
        chosen = range(len(self.holder))[self.index]
        return list(chosen) if isinstance(chosen, range) else [chosen]

    def get(self) -> Any:
        self.memory.read(self.site, self.holder, self.keys(), self.text)
        return self.holder[self.index]

    def set(self, new: Held) -> None:
        is_slice, length = isinstance(self.index, slice), len(self.holder)
        origins = opened(self.memory, self.site, new) if is_slice else new.origins
        keys, is_silent = self.keys(), is_same_number(self.holder[self.index], new.value)
        self.holder[self.index] = new.value
        if len(self.holder) == length:
            self.memory.write(self.site, self.holder, keys, origins, self.text, is_silent)
        else:
            moved = through(Way.OTHER, opened(self.memory, self.site, Held(self.holder, origins)))
            self.memory.write_whole(self.site, self.holder, moved)


class Entry(Item):
    def get(self) -> Any:
        self.memory.read(self.site, self.holder, [self.index], self.text)
        if isinstance(self.holder, defaultdict) and self.index not in self.holder:
            self.memory.add(self.site, self.holder, [self.index], self.choice, self.text)
            self.memory.note_entry(self.site, self.holder[self.index])
        return self.holder[self.index]

    def set(self, new: Held) -> None:
        key: Hashable = self.index
        if key in self.holder:
            self.memory.write(self.site, self.holder, [key], new.origins, self.text)
        else:
            self.memory.add(self.site, self.holder, [key], new.origins, self.text)
            self.memory.note_entry(self.site, new.value)
        self.holder[key] = new.value


def item(memory: Memory, site: Index, holder: Held, index: Any) -> Item:
    value = holder.value
    if objects.is_array(value) and (value.dtype.names is None or isinstance(index, str)):
        kind: type[Item] = Item if isinstance(index, str) else Cells
    else:
        kind = Positions if isinstance(value, list) else Entry if isinstance(value, dict) else Item
    return kind(memory, site, holder, index)
