"""Remembers the turn that last wrote each place, and notes what each read and write shows.

A place is a key of an owner: an address in an array, a position in a list, a key of a dict or a
set, or a name.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..tracing import Enough
from . import objects
from .loops import (
    Clash,
    Flow,
    Origin,
    Origins,
    Overwrite,
    Run,
    Source,
    Tie,
    Turn,
    Way,
    earlier_turn,
    merged,
    outwards,
)
from .sites import Site

# The key for a change that may have reached every part of its owner.
EVERYTHING = object()
# This many cells of one array take as long to follow as one step.
CELLS_PER_STEP = 5

Keys = Sequence[Hashable]
Text = Callable[[], str] | None


class Write(NamedTuple):
    turn: Turn | None
    site: Site
    origins: Origins
    # The last turn that left another value here.
    changed_in: Turn | None


class Touch(NamedTuple):
    turn: Turn
    site: Site
    owner: int
    keys: Keys
    is_write: bool
    # For a read, the keys that an earlier turn wrote, each with that turn.
    tied: dict[Hashable, Turn]


class Record:
    """All that is known about one owner. Keeping it alive keeps its id and addresses unique."""

    def __init__(self, owner: Any) -> None:
        self.owner = owner
        self.writes: dict[Hashable, Write] = {}
        # The writes that made it longer. What depends on its length reads all of them.
        self.additions: list[Write] = []
        # The turns that have read each key since its last write: a site's first in each run.
        self.readers: defaultdict[Hashable, dict[tuple[Site, Run], Turn]] = defaultdict(dict)
        # Most arrays are never written, so the cells of these reads are found only if needed.
        self.early_reads: list[tuple[Site, Turn, Any]] = []
        self.item_sizes: set[int] = set()


class Memory:
    def __init__(self, most_steps: float) -> None:
        self.steps, self.most_steps = 0.0, most_steps
        self.turn: Turn | None = None
        self.records: dict[int, Record] = {}
        # The origins of the values that are being worked out.
        self.pending: list[Origin] = []
        # The origins of the tests around the running code, and of those that could have skipped it.
        self.control: Origins = ()
        self.lasting: Origins = ()
        # The turn that made each opaque object, and what each iterator takes its items from.
        self.births: dict[int, tuple[Any, Turn | None]] = {}
        self.behind: dict[int, Any] = {}
        self.touches: list[Touch] = []
        # The arrays and containers that each turn has named.
        self.named: list[tuple[Turn | None, str, Any]] = []

    def spend(self, steps: float) -> None:
        self.steps += steps
        if self.steps > self.most_steps:
            raise Enough

    def record(self, owner: Any) -> Record:
        return self.records.get(id(owner)) or self.records.setdefault(id(owner), Record(owner))

    def read_name(self, site: Site, owner: Any, name: str) -> None:
        self.spend(1)
        record = self.records.get(id(owner))
        write = record and (record.writes.get(name) or record.writes.get(EVERYTHING))
        if write and write.turn and (write.origins or write.turn.is_over):
            self.note_reads(site, [write], place_of(owner, [name]), None)

    def read(self, site: Site, owner: Any, keys: Keys, text: Text = None) -> None:
        self.spend(2 + len(keys) / CELLS_PER_STEP)
        if not self.turn:
            return
        record = self.record(owner)
        # Many cells share one write.
        writes: dict[int, Write] = {}
        tied, reading = {}, (site, self.turn.run)
        for key in keys:
            record.readers[key].setdefault(reading, self.turn)
            if write := record.writes.get(key) or record.writes.get(EVERYTHING):
                writes[id(write)] = write
                if earlier := earlier_turn(write.turn):
                    tied[key] = earlier
        self.touches.append(Touch(self.turn, site, id(owner), keys, False, tied))

        def first_tied_cell() -> str:
            return self.cell_text(owner, next(iter(tied))) or (text() if text else site.text)

        if writes:
            is_named = text and len(keys) == 1
            place = place_of(owner, keys)
            self.note_reads(site, writes.values(), place, text if is_named else first_tied_cell)

    def cell_text(self, owner: Any, key: Hashable) -> str:
        """Such as `a[2, 3]`, with the latest name of the largest array that has this cell."""
        values = {id(value): (name, value) for _, name, value in self.named}.values()
        named = [(name, value) for name, value in values if objects.memory_owner(value) is owner]
        for name, value in sorted(reversed(named), key=lambda entry: -getattr(entry[1], "size", 0)):
            if not isinstance(value, np.ndarray):
                return name if key is EVERYTHING or isinstance(value, set) else f"{name}[{key!r}]"
            if key in (cells := objects.addresses(value)):
                index = np.unravel_index(cells.index(key), value.shape)
                return f"{name}[{', '.join(map(str, index))}]"
        return ""

    def read_length(self, site: Site, owner: Any, text: Text = None) -> None:
        if record := self.records.get(id(owner)):
            self.spend(len(record.additions) / CELLS_PER_STEP)
            self.note_reads(site, record.additions, None, text, Way.OTHER)

    def read_cells(self, site: Site, array: Any, index: Any = ..., text: Text = None) -> None:
        record = self.record_of_array(site, array)
        if index is ... and not record.writes and self.turn:
            record.early_reads.append((site, self.turn, array))
        elif self.turn:
            self.read(site, record.owner, objects.addresses(array, index), text)

    def record_of_array(self, site: Site, array: Any) -> Record:
        record = self.record(objects.memory_owner(array))
        record.item_sizes.add(array.itemsize)
        # Cells of different sizes overlap, though their addresses differ.
        if len(record.item_sizes) > 1 and record.writes:
            self.give_up(site)
        return record

    def read_whole(self, site: Site, values: Iterable[Any]) -> None:
        if not self.turn:
            return
        for part in objects.parts(values, self.behind):
            self.spend(1)
            if isinstance(part, np.ndarray):
                self.turn.run.loop.statements_with_arrays.add(site.statement)
                self.read_cells(site, part)
            elif isinstance(part, list | dict | set) or id(part) in self.records:
                keys = range(len(part)) if isinstance(part, list) else self.record(part).writes
                self.read(site, part, list(keys) or [EVERYTHING])

    def note_reads(
        self, site: Site, writes: Iterable[Write], place: Hashable, text: Text, way: Way = Way.COPY
    ) -> None:
        """One read of many cells counts once for each writer."""
        origins: dict[Origin, None] = {}
        for write in writes:
            for origin in write.origins:
                if not origin.turn.is_over:
                    origins[origin] = None
            if earlier := earlier_turn(write.turn):
                tie = tie_to(earlier, write, site, text)
                origins[Origin(earlier.run.turn, tie, Way.COPY, place)] = None
        # Each read is an object of its own, so that a second read of the same value is noticed.
        self.pending += [Origin(*origin.through(way)) for origin in origins]

    def with_control(self, origins: Origins) -> Origins:
        if not (self.control or self.lasting):
            return origins
        return merged([*origins, *self.control, *self.lasting])

    def write_name(self, site: Site, owner: Any, name: str, origins: Origins) -> None:
        self.spend(1)
        if self.turn or id(owner) in self.records:
            self.store(site, self.record(owner), [name], origins, is_silent=False)

    def write(
        self,
        site: Site,
        owner: Any,
        keys: Keys,
        origins: Origins,
        text: Text = None,
        is_silent: bool = False,
    ) -> Write | None:
        """A silent write leaves the value as it was."""
        self.spend(3 + len(keys) / CELLS_PER_STEP)
        if not (self.turn and keys):
            return None
        record = self.record(owner)
        for reader, turn, array in record.early_reads:
            if earlier_turn(turn) or not turn.is_over:
                self.spend(array.size / CELLS_PER_STEP)
                for key in objects.addresses(array):
                    record.readers[key].setdefault((reader, turn.run), turn)
        record.early_reads.clear()
        self.touches.append(Touch(self.turn, site, id(owner), keys, True, {}))
        self.note_clashes(site, record, keys, text)
        self.note_place(site, (id(owner), keys[0]), (id(owner), keys[-1]))
        return self.store(site, record, keys, origins, is_silent)

    def write_cells(
        self,
        site: Site,
        array: Any,
        index: Any,
        origins: Origins,
        text: Text = None,
        is_silent: bool = False,
    ) -> None:
        if self.turn:
            owner = objects.memory_owner(array)
            self.write(site, owner, objects.addresses(array, index), origins, text, is_silent)
            self.record_of_array(site, array)

    def add(self, site: Site, owner: Any, keys: Keys, origins: Origins, text: Text = None) -> None:
        if write := self.write(site, owner, keys, origins, text):
            self.record(owner).additions.append(write)

    def write_whole(self, site: Site, value: Any, origins: Origins) -> None:
        if isinstance(value, np.ndarray):
            self.write_cells(site, value, ..., origins)
        else:
            self.add(site, value, list({EVERYTHING, *self.record(value).writes}), origins)

    def store(
        self, site: Site, record: Record, keys: Keys, origins: Origins, is_silent: bool
    ) -> Write:
        origins = self.with_control(origins)
        if origins:
            note_flows(site, origins, place_of(record.owner, keys))
        write = Write(self.turn, site, origins, self.turn)
        last = None
        for key in keys:
            old = record.writes.get(key)
            if old and old is not last:
                note_overwrite(old, write)
                last = old
            if is_silent:
                write = write._replace(changed_in=old.changed_in if old else None)
            record.writes[key] = write
        return write

    def note_clashes(self, site: Site, record: Record, keys: Keys, text: Text) -> None:
        for key in keys:
            readers = record.readers.pop(key, {})
            others = [(reader, turn, True) for (reader, _), turn in readers.items()]
            if (old := record.writes.get(key)) and old.turn:
                others.append((old.site, old.turn, False))
            for other, turn, was_read in others:
                earlier = earlier_turn(turn)
                if earlier and (other, site) not in earlier.run.loop.clashes:
                    turns = earlier.name(), earlier.run.turn.name()
                    clash = Clash(other, site, *turns, text() if text else site.text, was_read)
                    earlier.run.loop.clashes[other, site] = clash

    def note_place(self, site: Site, first: Hashable, last: Hashable) -> None:
        """`totals[c]` inside `for r` and `for c` stays in place as `r` goes on."""
        inner_steps: tuple[Hashable, ...] = (site,)
        for turn in outwards(self.turn):
            known = turn.run.places.setdefault(inner_steps, (first, last))
            if known[0] != first and known[1] != last:
                turn.run.loop.moving.add(site)
            inner_steps += (turn.values or turn.number,)

    def note_uses(self, site: Site, origins: Origins) -> None:
        for origin in origins:
            origin.turn.run.loop.uses.setdefault(origin.tie, site)

    def note_entry(self, site: Site, value: Any) -> None:
        """A dict has got a new key, with this value."""
        for turn in outwards(self.turn) if isinstance(value, list | set) else ():
            turn.run.loop.group_starts.add(site)

    def note_birth(self, value: Any) -> None:
        self.births.setdefault(id(value), (value, self.turn))

    def give_up(self, site: Site, changed: Any = None) -> None:
        """Something was changed out of our sight. That is harmless within the turn that made it."""
        _, birth = self.births.get(id(changed), (None, None))
        for turn in outwards(self.turn):
            if turn in outwards(birth):
                return
            turn.run.loop.unfollowed = turn.run.loop.unfollowed or site


def place_of(owner: Any, keys: Keys) -> int:
    return hash((id(owner), *keys))


def tie_to(earlier: Turn, write: Write, reader: Site, text: Text) -> Tie:
    run = earlier.run
    distance = run.turn.number - earlier.number
    tie = run.loop.ties.get((write.site, reader))
    if not tie:
        example = earlier.name(), run.turn.name(), text() if text else reader.text
        tie = run.loop.ties[write.site, reader] = Tie(write.site, reader, *example, distance)
    if tie.distance != distance:
        tie.distance = None
    if not tie.saw_a_change:
        change = earlier_turn(write.changed_in)
        tie.saw_a_change = bool(change and change.run is run)
    return tie


def note_flows(site: Site, origins: Origins, place: Hashable) -> None:
    for turn in {origin.turn: None for origin in origins}:
        own = (origin for origin in origins if origin.turn is turn)
        sources = frozenset(Source(origin.tie, origin.way, origin.place == place) for origin in own)
        turn.run.loop.flows[Flow(site, sources)] = None


def note_overwrite(old: Write, new: Write) -> None:
    turns = [origin.turn for origin in old.origins if not origin.turn.is_over]
    if earlier := earlier_turn(old.turn):
        turns.append(earlier.run.turn)
    for turn in turns:
        made_from = frozenset(origin.tie.earlier for origin in new.origins if origin.turn is turn)
        turn.run.loop.overwrites[Overwrite(old.site, new.site, made_from)] = None
