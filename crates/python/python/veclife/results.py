"""What `veclife.learn` and `veclife.compare` return. The attributes are the keys of the JSON."""

import dataclasses
from typing import Any, Literal, Self


@dataclasses.dataclass(frozen=True, repr=False)
class Page:
    """It shows as HTML in a notebook, and prints as text."""

    text: str
    html: str

    def __repr__(self) -> str:
        return self.text.rstrip()

    def _repr_html_(self) -> str:
        return self.html

    @classmethod
    def _of(cls, reply: dict[str, Any]) -> Self:
        return cls(**{field.name: reply[field.name] for field in dataclasses.fields(cls)})


@dataclasses.dataclass(frozen=True, repr=False)
class Check(Page):
    """The verdict on one function."""

    exercise: str
    language: Literal["numpy", "rust"]
    file: str
    verdict: Literal["todo", "error", "wrong", "not-vectorised", "wasteful", "time-limit", "ok"]
    line: int | None
    """The line to look at, within its cell or file."""
    cell: int | None
    summary: str
    speed_up: float | None
    cause: str | None
    report: str
    peak_bytes: int | None

    def assert_ok(self) -> None:
        """Raises AssertionError, with the report, unless the verdict is `ok`."""
        if self.verdict != "ok":
            raise AssertionError(self.text.rstrip())


@dataclasses.dataclass(frozen=True)
class Timing:
    n: int
    seconds: float
    peak_bytes: int


@dataclasses.dataclass(frozen=True)
class Line:
    line: int
    turns: int
    seconds: float


@dataclasses.dataclass(frozen=True, repr=False)
class Candidate(Check):
    function: str
    timings: list[Timing]


@dataclasses.dataclass(frozen=True)
class PlannedLoop:
    line: int
    kind: Literal["independent", "reduction", "scan", "scatter", "sequential", "unknown"]
    evidence: str
    cell: int | None
    depth: int
    """How many loops lie around it."""
    share: float | None
    """Its share of the function's time."""


@dataclasses.dataclass(frozen=True)
class Slice:
    line: int
    text: str
    numpy: str
    rust: str
    cell: int | None


@dataclasses.dataclass(frozen=True)
class Loop:
    """All but the timings are the plan, which is made only if there is no candidate."""

    timings: list[Timing]
    lines: list[Line]
    loops: list[PlannedLoop]
    slices: list[Slice]


@dataclasses.dataclass(frozen=True, repr=False)
class Comparison(Page):
    candidates: list[Candidate]
    loop: Loop

    def assert_ok(self) -> None:
        """Raises AssertionError unless there are candidates, and every one of them is `ok`."""
        if not self.candidates:
            raise AssertionError("there is no candidate, so nothing was checked")
        for candidate in self.candidates:
            candidate.assert_ok()

    @classmethod
    def _of(cls, reply: dict[str, Any]) -> Self:
        def timings(owner: dict[str, Any]) -> list[Timing]:
            return [Timing(**timing) for timing in owner["timings"]]

        candidates = [
            Candidate._of(candidate | {"timings": timings(candidate)})
            for candidate in reply["candidates"]
        ]
        own = reply["loop"]
        loop = Loop(
            timings(own),
            [Line(**line) for line in own["lines"]],
            [PlannedLoop(**planned) for planned in own["loops"]],
            [Slice(**offered) for offered in own["slices"]],
        )
        return cls(reply["text"], reply["html"], candidates, loop)
