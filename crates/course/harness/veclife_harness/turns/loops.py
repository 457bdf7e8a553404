"""Loops, their runs and their turns, with what was seen of them on all inputs."""

from __future__ import annotations

import enum
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from .sites import Header, Index, Site


class Way(enum.StrEnum):
    """How a value goes into a new one."""

    COPY = "copy"
    SUM = "sum"
    PRODUCT = "product"
    LEAST = "least"
    GREATEST = "greatest"
    ANY = "any"
    ALL = "all"
    FLIP = "flip"
    JOIN = "join"
    # A test that lets only one turn write, as in `if found is None and ...`.
    FIRST = "first"
    OTHER = "other"


# In these ways it makes no difference whether a value goes in once or twice.
REPEATABLE = (Way.LEAST, Way.GREATEST, Way.ANY, Way.ALL, Way.FIRST)


@dataclass(eq=False)
class Meeting:
    """Two turns of one run touch the same place. It keeps one example."""

    earlier: Site
    later: Site
    earlier_turn: str
    later_turn: str
    text: str


@dataclass(eq=False)
class Tie(Meeting):
    """The later turn reads what the earlier one wrote."""

    # How many turns lay between the two, or `None` if that varies.
    distance: int | None
    saw_a_change: bool = False


@dataclass(eq=False)
class Clash(Meeting):
    """The later turn writes over what the earlier one read or wrote."""

    was_read: bool


class Origin(NamedTuple):
    """A value was made from what this `turn` read at a `place`. It holds until the turn ends."""

    turn: Turn
    tie: Tie
    way: Way
    place: Hashable

    def through(self, way: Way) -> Origin:
        if way in (Way.COPY, self.way):
            return self
        return Origin(self.turn, self.tie, way if self.way is Way.COPY else Way.OTHER, self.place)


Origins = tuple[Origin, ...]


def merged(origins: Iterable[Origin]) -> Origins:
    """One origin for each writer. `total + total` is no longer a plain sum."""
    found: dict[tuple[Turn, Site], Origin] = {}
    for origin in origins:
        if not origin.turn.is_over:
            known = found.setdefault((origin.turn, origin.tie.earlier), origin)
            is_the_same = origin.way in REPEATABLE and origin[2:] == known[2:]
            if known is not origin and not is_the_same:
                clearer = origin if origin.way is Way.OTHER else known
                found[origin.turn, origin.tie.earlier] = clearer.through(Way.OTHER)
    return tuple(found.values())


class Source(NamedTuple):
    """One of the ties that a written value was made from."""

    tie: Tie
    way: Way
    is_in_place: bool


class Flow(NamedTuple):
    target: Site
    sources: frozenset[Source]


class Overwrite(NamedTuple):
    """A write takes the place of a value that came from an earlier turn."""

    old: Site
    new: Site
    # The writers of the ties that the new value was made from.
    made_from: frozenset[Site]


class Lag(NamedTuple):
    turns: int
    out_of: int


class Access(NamedTuple):
    turn: Turn
    array: object
    subscript: tuple[Any, ...]
    # The lengths of all the array's axes.
    shape: tuple[int, ...]


class Loop:
    def __init__(self, header: Header, outer: Loop | None) -> None:
        self.header, self.outer = header, outer
        self.inner: dict[Header, Loop] = {}
        # The most turns of one run, for each input that reached it.
        self.turns: dict[int, int] = {}
        self.ties: dict[tuple[Site, Site], Tie] = {}
        self.clashes: dict[tuple[Site, Site], Clash] = {}
        # Dicts keep their order, so that every run gives the same report.
        self.flows: dict[Flow, None] = {}
        self.overwrites: dict[Overwrite, None] = {}
        # The writers whose values a test such as `if d < best` compares with.
        self.kept: dict[Site, Way] = {}
        self.kept_places: set[Site] = set()
        # The writers that put a new list into a dict, for the values of one key.
        self.group_starts: set[Site] = set()
        # For each read that follows a write, how far behind it was on each input.
        self.lags: defaultdict[Site, list[Lag]] = defaultdict(list)
        # Whether its items are dicts or objects.
        self.has_records = False
        # Whether they are words or lines. Single letters can be numbers in an array.
        self.has_text = False
        # Whether its runs on one input had different numbers of items.
        self.is_ragged = False
        # The ties that reach a test, a call or a `yield`.
        self.uses: dict[Tie, Site] = {}
        # The writers whose place differs from turn to turn.
        self.moving: set[Site] = set()
        self.unfollowed: Site | None = None
        self.accesses: defaultdict[Index, list[Access]] = defaultdict(list)
        self.statements_with_arrays: set[object] = set()

    def nest(self) -> list[Loop]:
        """The loops around it, outermost first, and then itself."""
        return [*(self.outer.nest() if self.outer else []), self]

    def descendants(self) -> Iterator[Loop]:
        for loop in sorted(self.inner.values(), key=lambda loop: loop.header.line):
            yield loop
            yield from loop.descendants()

    def loop_at(self, header: Header) -> Loop:
        """A recursive function comes back to a loop that is already running."""
        known = (loop for loop in self.nest() if loop.header is header)
        return next(known, None) or self.inner.get(header) or self.new_loop(header)

    def new_loop(self, header: Header) -> Loop:
        self.inner[header] = Loop(header, self)
        return self.inner[header]


class Run:
    """A loop, from its first turn to its last."""

    def __init__(self, loop: Loop, outer: Turn | None) -> None:
        self.loop, self.outer = loop, outer
        self.is_open = True
        self.count = 0
        self.turn = Turn(self, 0)
        # The first and the last cell that each writer touched, for each step of the inner loops.
        self.places: dict[Hashable, tuple[Hashable, Hashable]] = {}


class Turn:
    __slots__ = ("is_over", "number", "outer", "run", "values")

    def __init__(self, run: Run, number: int) -> None:
        self.run, self.number, self.outer = run, number, run.outer
        self.is_over = False
        # The values of the loop's variables, as far as they count positions.
        self.values: tuple[int, ...] = ()

    def name(self) -> str:
        """Such as `i = 3`, or else its number from 1."""
        pairs = zip(self.run.loop.header.variables, self.values, strict=False)
        named = [f"{variable} = {value}" for variable, value in pairs if variable != "_"]
        return ", ".join(named) or str(self.number + 1)


def outwards(turn: Turn | None) -> Iterator[Turn]:
    while turn:
        yield turn
        turn = turn.outer


def earlier_turn(turn: Turn | None) -> Turn | None:
    """Something happened in `turn`. Was that in an earlier turn of a loop that is still running?"""
    found = None
    while turn and turn.is_over:
        found, turn = turn, turn.outer
    return found if found and found.run.is_open else None
