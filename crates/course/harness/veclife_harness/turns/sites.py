"""The places in a user's code that report to the watcher. The code knows each by its number."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(eq=False)
class Site:
    # It is 0 outside the function's own file.
    line: int
    text: str
    # The sites of one statement share this object.
    statement: object = None


@dataclass(eq=False)
class Branch(Site):
    """Code that may never run."""

    within: Branch | None = None
    # Where it starts and ends, each as a line and a column.
    extent: tuple[tuple[int, int], tuple[int, int]] = (0, 0), (0, 0)

    def holds(self, quote: Quote) -> bool:
        return self.extent[0] <= quote.start < self.extent[1]


@dataclass(eq=False)
class Quote(Site):
    """Code that is only spoken of."""

    start: tuple[int, int] = (0, 0)


@dataclass(eq=False)
class Guard(Site):
    """The test of an `if`."""

    # If a branch can jump over later code, the number of loops that the jump ends.
    loops_ended: int | None = None


@dataclass(eq=False)
class Header(Site):
    """The first line of a loop."""

    last_line: int = 0
    # The names that it gives to each item, or the counter of a `while`.
    variables: list[str] = field(default_factory=list)
    is_while: bool = False
    has_if: bool = False
    # The keyword of its first `break` or `return`.
    exit: Site | None = None
    # What it updates that is the same in every turn, and what it updates where the data says.
    fixed_updates: list[Quote] = field(default_factory=list)
    chosen_updates: list[Quote] = field(default_factory=list)
    possible_ties: list[Quote] = field(default_factory=list)
    # What a `for` takes its items from.
    source: str = ""
    # For a comprehension, a function such as `sum` that gets its values.
    reduced_by: str | None = None


@dataclass(eq=False)
class Index(Site):
    """A subscript. In `a[i][j]` the root is `a`, the parts are `i` and `j`, and `a[i]` is inner."""

    root: str = ""
    parts: list[str] = field(default_factory=list)
    inner: Index | None = None
    is_inner: bool = False
    is_written: bool = False
    # Whether its value is kept as it is, so that a view in its place would show later writes.
    is_kept: bool = False
    # Whether it is kept under a name that `+=` changes, which would then write into the array.
    is_updated: bool = False
    # Whether only operators that work value by value lead from it to a write into an array.
    is_elementwise: bool = False


SITES: list[Site] = []
