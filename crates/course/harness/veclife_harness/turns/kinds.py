"""Decides what kind a loop is, from its ties and from where their values went.

The writers of a loop, and the flows between them, make a graph. A circle in it is a value that is
handed from turn to turn. It is a total if it always goes into its next value once, in one way.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from .loops import Loop, Source, Tie, Way
from .sites import Quote, Site

Kind = Literal["independent", "reduction", "scatter", "scan", "sequential", "unknown"]
# A loop with several totals has the last of their kinds.
TOTALS: list[Kind] = ["reduction", "scatter", "scan", "sequential"]


class Doubt(NamedTuple):
    reason: Literal["unfollowed", "one-turn", "never-ran", "rare-update", "lag"]
    site: Site
    turns: int = 0


@dataclass
class Finding:
    kind: Kind
    tie: Tie | None = None
    way: Way | None = None
    # Where a total is used on the way, or where it starts again.
    use: Site | None = None
    restart: Site | None = None
    # An update at which no two turns met, though they could.
    update: Site | None = None
    doubt: Doubt | None = None
    # All the totals of the loop, each with its own kind.
    totals: list[Finding] = field(default_factory=list)
    keeps_its_place: bool = False
    # A way to do a sequential loop in two steps. `Detour` in protocol/plan.rs explains each.
    detour: Literal["shift", "fill", "restart"] | None = None


def classify(loop: Loop, has_run: Callable[[Quote], bool]) -> Finding:
    circles = find_circles(loop)
    totals = [Total(loop, circle, set().union(*circles)) for circle in circles]
    findings = [total.finding() for total in totals]
    explained = set().union(*(total.writers for total in totals))
    if others := [tie for tie in loop.ties.values() if tie.earlier not in explained]:
        findings.append(without_a_circle(loop, others))
    # A total can be computed once those on the lines above it are.
    findings.sort(key=lambda finding: finding.tie.earlier.line if finding.tie else 0)
    worst = max(findings, key=weight, default=None)
    if worst and worst.kind == "sequential" and not (worst.detour and loop.unfollowed):
        return replace(worst, totals=[found for found in findings if found.kind != "sequential"])
    if loop.unfollowed:
        return Finding("unknown", doubt=Doubt("unfollowed", loop.unfollowed))
    if worst:
        return replace(worst, totals=findings)
    if doubt := next(doubts(loop, has_run), None):
        return Finding("unknown", doubt=doubt)
    return Finding("independent", update=next(filter(has_run, loop.header.chosen_updates), None))


def without_a_circle(loop: Loop, ties: list[Tie]) -> Finding:
    if all(tie.earlier in loop.group_starts for tie in ties):
        return Finding("scatter", ties[0], Way.JOIN)
    if all(tie.distance for tie in ties):
        return Finding("sequential", ties[0], detour="shift")
    is_a_fill = all(tie.earlier not in loop.moving for tie in ties)
    return Finding("sequential", ties[0], detour="fill" if is_a_fill else None)


def doubts(loop: Loop, has_run: Callable[[Quote], bool]) -> Iterator[Doubt]:
    """Why a loop with no tie may still not be independent."""
    header = loop.header
    if max(loop.turns.values(), default=0) < 2:
        yield Doubt("one-turn", header)
    yield from (Doubt("never-ran", code) for code in header.possible_ties if not has_run(code))
    yield from (Doubt("rare-update", code) for code in header.fixed_updates)
    for site, seen in loop.lags.items():
        last = seen[-1]
        # Either an `if` kept the two apart, or a larger input will bring them together.
        is_fixed = any(lag.turns == last.turns and lag.out_of < last.out_of for lag in seen)
        if last.turns < last.out_of or is_fixed:
            yield Doubt("lag", site, last.turns)


def weight(finding: Finding) -> tuple[int, bool, bool]:
    """Among equal kinds one with no detour counts first, and a cell is clearer than a name."""
    is_a_cell = finding.tie is not None and "[" in finding.tie.text
    return TOTALS.index(finding.kind), not finding.detour, is_a_cell


def mixes_old_and_new(loop: Loop, finding: Finding) -> bool:
    """Whether turns also read cells that are written only later, as in Life with one array."""
    writer = finding.tie.earlier if finding.tie else None
    overwritten = (clash.later for clash in loop.clashes.values() if clash.was_read)
    return writer in loop.moving and writer in overwritten and not finding.use


def find_circles(loop: Loop) -> list[set[Site]]:
    reached: dict[Site, set[Site]] = {tie.earlier: set() for tie in loop.ties.values()}
    for target, sources in loop.flows:
        for source in sources:
            reached[source.tie.earlier].add(target)
    for writer in loop.kept:
        reached[writer].add(writer)
    for middle in reached:
        for targets in reached.values():
            if middle in targets:
                targets |= reached[middle]
    circles: list[set[Site]] = []
    for writer, targets in reached.items():
        circle = {other for other in targets if writer in reached.get(other, ())}
        if circle and circle not in circles:
            circles.append(circle)
    return circles


def in_order(sources: frozenset[Source]) -> list[Source]:
    """The clearest evidence comes first."""

    def vagueness(source: Source) -> tuple[bool, bool, int, str]:
        tie = source.tie
        return source.way is not Way.OTHER, "[" not in tie.text, tie.later.line, tie.text

    return sorted(sources, key=vagueness)


class Total:
    def __init__(self, loop: Loop, circle: set[Site], in_any_circle: set[Site]) -> None:
        self.loop, self.circle = loop, circle
        self.writers = circle | self.starts() - in_any_circle
        # For each write of the total, the earlier values of it that went in.
        self.steps = [self.own(sources) for target, sources in loop.flows if target in circle]
        self.steps = list(filter(None, self.steps))
        self.tie = next(tie for tie in loop.ties.values() if tie.earlier in circle)

    def starts(self) -> set[Site]:
        """The writers that give the total its first value, as `counts[word] = 1` does."""
        alone: set[Site] = set()
        others: set[Site] = set()
        for target, sources in self.loop.flows:
            if target in self.circle:
                writers = {source.tie.earlier for source in sources}
                (others if writers & self.circle else alone).update(writers)
                others |= {s.tie.earlier for s in sources if s.way is Way.OTHER}
        return alone - others

    def own(self, sources: frozenset[Source]) -> list[Source]:
        return [source for source in in_order(sources) if source.tie.earlier in self.writers]

    def finding(self) -> Finding:
        loop = self.loop
        for step in self.steps:
            if len(step) > 1 or step[0].way in (Way.OTHER, Way.FIRST):
                return Finding("sequential", step[0].tie)
        sources = [source for (source,) in self.steps]
        ways = {source.way for source in sources} - {Way.COPY}
        ways |= {way for writer, way in loop.kept.items() if writer in self.circle}
        if not ways and len(self.circle) == 1 and self.is_a_chain(sources):
            return Finding("sequential", self.tie, detour="fill")
        if len(ways) != 1:
            return Finding("sequential", self.tie)
        (way,) = ways
        for old, new, made_from in loop.overwrites:
            if old in self.circle and not made_from & self.writers:
                finding = Finding("sequential", self.tie, restart=new)
                return replace(finding, detour="restart") if way is Way.SUM else finding
        use, is_moving = self.use(way), bool(self.circle & loop.moving)
        if moved := [source for source in sources if not source.is_in_place]:
            # Each turn leaves its total in a new cell, as in `a[i] = a[i - 1] + x[i]`.
            return Finding("scan" if self.is_a_chain(moved) else "sequential", moved[0].tie, way)
        if is_moving and (use or way in (Way.FIRST, Way.JOIN)):
            return Finding("sequential", self.tie, use=use)
        if use:
            return Finding("scan", self.tie, way, use=use)
        followers = (target for target, sources in loop.flows if self.own(sources))
        keeps_its_place = bool(self.circle & loop.kept.keys() and set(followers) - self.circle)
        keeps_its_place |= bool(self.circle & loop.kept_places)
        kind: Kind = "scatter" if is_moving else "reduction"
        return Finding(kind, self.tie, way, keeps_its_place=keeps_its_place)

    def is_a_chain(self, sources: list[Source]) -> bool:
        is_regular = all(source.tie.distance for source in sources)
        return is_regular and bool(self.circle & self.loop.moving)

    def use(self, way: Way) -> Site | None:
        """A copy that the next turn replaces is no use, and neither is the place of the least."""
        loop = self.loop
        uses = [site for tie, site in loop.uses.items() if tie.earlier in self.writers]
        handed_on = {tie.earlier for tie in loop.ties.values()}
        for target, sources in loop.flows:
            lasts = target in handed_on or (target in loop.moving and not self.circle & loop.moving)
            for source in [] if target in self.writers else self.own(sources):
                is_kept_with_it = source.way is way and self.circle & loop.kept.keys()
                is_scattered = target in loop.moving and not is_kept_with_it
                if lasts or is_scattered or source.way not in (way, Way.COPY):
                    uses.append(target)
        return min(uses, key=lambda site: site.line, default=None)
