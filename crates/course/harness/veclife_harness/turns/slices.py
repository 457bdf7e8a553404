"""Finds the slice that has exactly the cells which a subscript touched, on every input."""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

import numpy as np

from .loops import Access, Loop, Turn, outwards
from .sites import Index


class Span(NamedTuple):
    """A part of an axis. A negative end counts from the axis's end, and `high` is left out."""

    low: int | None
    high: int | None
    step: int

    def as_slice(self) -> slice:
        if self.step > 0:
            return slice(self.low, self.high, self.step)
        start, stop = (None if end is None else end - 1 for end in (self.high, self.low))
        return slice(start, stop, self.step)

    def numpy(self) -> str:
        chosen = self.as_slice()
        step = f":{self.step}" if self.step != 1 else ""
        return f"{text(chosen.start)}:{text(chosen.stop)}{step}"

    def rust(self) -> str:
        return f"{text(self.low)}..{text(self.high)}" + (f";{self.step}" if self.step != 1 else "")


def text(end: int | None) -> str:
    return "" if end is None else str(end)


class Part(NamedTuple):
    """What stands for one axis of an array. It is a span for a `loop`, or it stays as it is."""

    numpy: str
    rust: str
    loop: Loop | None = None
    is_range: bool = True


NEW_AXIS = Part("None", "NewAxis")
Offer = dict[str, Any]
# The positions that one run touched along an axis, and that axis's length.
Walk = tuple[tuple[int, ...], int]


def span(walks: set[Walk]) -> Span | None:
    positions, length = max(walks, key=lambda walk: (len(walk[0]), walk[1]))
    if len(positions) < 2 or positions[0] == positions[1]:
        return None
    step = positions[1] - positions[0]
    low, high = min(positions), max(positions) + 1
    # With a larger step, the end that the walk goes towards may lie a little further on.
    lows = range(low, low + step, -1) if step < 0 else [low]
    highs = range(high, high + step) if step > 0 else [high]
    ends: list[list[int | None]] = [[None], [None]]
    # With only one length, nothing shows from which end a position is counted.
    if len({length for _, length in walks}) > 1:
        ends[0] += [end for low in lows if low > 0 for end in (low, low - length)]
        ends[1] += [end for high in highs if high < length for end in (high - length, high)]
    for start, stop in itertools.product(*ends):
        found = Span(start, stop, step)
        if all(tuple(range(length)[found.as_slice()]) == walk for walk, length in walks):
            return found
    return None


def sweeps(accesses: list[Access], axes: list[Loop]) -> Iterator[list[tuple[list[Turn], Access]]]:
    """The groups of accesses that one slice would do at once, each with its turns of the axes."""
    groups: defaultdict[Hashable, list[tuple[list[Turn], Access]]] = defaultdict(list)
    for access in accesses:
        turns = {turn.run.loop: turn for turn in outwards(access.turn)}
        inside = itertools.takewhile(lambda turn: turn.run.loop is not axes[0], turns.values())
        steps = tuple(turn.number for turn in inside if turn.run.loop not in axes)
        groups[turns[axes[0]].run, steps].append(([turns[axis] for axis in axes], access))
    return iter(groups.values())


def parts(site: Index, accesses: list[Access], axes: list[Loop]) -> list[Part] | None:
    depth = len(accesses[0].shape)
    if not all(len(site.parts) == len(a.subscript) <= len(a.shape) == depth for a in accesses):
        return None
    # For each part, the walks along each loop that it may follow. `None` stands for no loop.
    options: list[dict[Loop | None, set[Walk]]] = [
        {loop: set() for loop in (None, *axes)} for _ in site.parts
    ]
    for sweep in sweeps(accesses, axes):
        first_turns, first = sweep[0]
        counts = [turn.run.count for turn in first_turns]
        numbers = {tuple(turn.number for turn in turns) for turns, _ in sweep}
        is_even = all([turn.run.count for turn in turns] == counts for turns, _ in sweep)
        is_one_array = all(a.array is first.array and a.shape == first.shape for _, a in sweep)
        if not (is_even and is_one_array and len(numbers) == len(sweep) == math.prod(counts)):
            return None
        for position, walks in enumerate(options):
            narrow(walks, sweep, position, axes)
    found = [part(source, walks) for source, walks in zip(site.parts, options, strict=True)]
    found += [Part("", "..")] * (depth - len(found))
    return None if None in found else list(filter(None, found))


def narrow(
    walks: dict[Loop | None, set[Walk]],
    sweep: list[tuple[list[Turn], Access]],
    position: int,
    axes: list[Loop],
) -> None:
    """Keeps the loops whose turn alone decides this part of the index."""
    values, length = (
        [access.subscript[position] for _, access in sweep],
        sweep[0][1].shape[position],
    )
    if all(isinstance(value, slice) and value == values[0] for value in values):
        values = []
    elif not all(isinstance(value, int | np.integer) and value is not True for value in values):
        return walks.clear()
    for loop in list(walks):
        numbers = [turns[axes.index(loop)].number if loop else 0 for turns, _ in sweep]
        steps = set(zip(numbers, (int(value) % length for value in values), strict=False))
        if len(steps) != len(dict(steps)) or (loop and not values):
            del walks[loop]
        else:
            walks[loop].add((tuple(value for _, value in sorted(steps)), length))


def part(source: str, walks: dict[Loop | None, set[Walk]]) -> Part | None:
    if None in walks:
        is_range = not any(positions for positions, _ in walks[None])
        if is_range and source.count(":") != 1:
            return None
        return Part(source, source.replace(":", "..") if is_range else source, None, is_range)
    for loop, seen in walks.items():
        if found := span(seen):
            return Part(found.numpy(), found.rust(), loop)
    return None


def is_safe(axis: Loop, independent: set[Loop]) -> bool:
    """One numpy statement reads all before it writes. Two do not, nor does a loop around one."""
    return all(
        clash.was_read
        and clash.earlier.statement is clash.later.statement
        and independent.issuperset(axis.descendants())
        for clash in axis.clashes.values()
    )


def layout(found: list[Part]) -> list[Loop | None]:
    return [part.loop for part in found if part.is_range]


def fitted(found: list[Part], order: list[Loop], site: Index) -> tuple[list[Part], bool] | None:
    """The parts with the new axes that broadcasting needs, and whether to transpose them."""
    own = [part.loop for part in found if part.loop]
    if len(own) > 1 and own == order[::-1]:
        return found, True
    if own != [loop for loop in order if loop in own] or (site.is_written and own != order):
        return None
    result = []
    for part in found:
        result.append(part)
        later = order[order.index(part.loop) + 1 :] if part.loop else []
        result += [NEW_AXIS for _ in itertools.takewhile(lambda loop: loop not in own, later)]
    return result, False


def offers(loop: Loop, axes: list[Loop]) -> list[Offer]:
    """The slices for the subscripts in a loop's own body, if those `axes` go."""
    every = {site: parts(site, accesses, axes) for site, accesses in loop.accesses.items()}
    moving = {site: found for site, found in every.items() if found and any(layout(found))}
    # The axes get the order that they have in the array which is written.
    layouts = [layout(moving[site]) for site in sorted(moving, key=lambda s: not s.is_written)]
    whole = (list(filter(None, own)) for own in layouts)
    order = next((own for own in whole if len(own) == len(set(own)) == len(axes)), axes)
    result = []
    for site, found in moving.items():
        if site.statement in loop.statements_with_arrays or None in layout(found):
            # A turn works on whole rows. Only plain arithmetic stays the same with one more axis.
            beside = [other for other in every if other.statement is site.statement]
            wanted = [*order, *[None] * (len(layout(found)) - len(order))]
            if None not in wanted or not all(
                other.is_elementwise and layout(every[other] or []) == wanted for other in beside
            ):
                continue
        if fit := fitted(found, order, site):
            writes = (a for other in every if other.is_written for a in loop.accesses[other])
            array = loop.accesses[site][0].array
            is_overwritten = any(access.array is array for access in writes)
            needs_a_copy = site.is_updated or (site.is_kept and is_overwritten)
            result.append(
                offer(site, *fit, needs_a_copy) | {"loops": [a.header.line for a in axes]}
            )
    return result


def offer(site: Index, found: list[Part], is_transposed: bool, is_copied: bool) -> Offer:
    numpy = f"{site.root}[{', '.join(part.numpy for part in found if part.numpy)}]"
    method = "slice_mut" if site.is_written else "slice"
    rust = f"{site.root}.{method}(s![{', '.join(part.rust for part in found)}])"
    if is_transposed:
        numpy, rust = f"{numpy}.T" + "[...]" * site.is_written, f"{rust}.reversed_axes()"
    if is_copied:
        numpy, rust = f"{numpy}.copy()", f"{rust}.to_owned()"
    return {"line": site.line, "text": site.text, "numpy": numpy, "rust": rust}


def slices(loop: Loop, independent: set[Loop]) -> tuple[list[Offer], list[Offer]]:
    """The slices for a loop's own body. If there are any, also the subscripts that none fits."""
    axes = [outer for outer in loop.nest() if outer in independent and is_safe(outer, independent)]
    axes = [axis for axis in axes if axis.header.exit is None]
    options = ((offers(loop, axes[start:]), axes[start:]) for start in range(len(axes)))
    offered, chosen = max(options, key=lambda option: len(option[0]), default=([], []))
    left = [
        {"text": site.text, "skips_turns": skips_turns(accesses)}
        for site, accesses in (loop.accesses.items() if offered else ())
        if site.line and not parts(site, accesses, chosen)
    ]
    return [found for found in offered if found["line"]], left


def skips_turns(accesses: list[Access]) -> bool:
    turns = {access.turn for access in accesses}
    return len(turns) < sum(run.count for run in {turn.run for turn in turns})
