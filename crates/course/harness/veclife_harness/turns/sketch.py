"""Chooses one turn of each loop, and marks the cells of small arrays that it touched."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np

from . import objects
from .loops import Loop, Turn, outwards
from .memory import Memory

MOST_ROWS, MOST_COLUMNS, MOST_ARRAYS = 7, 11, 3
MOST_TURNS = MOST_ROWS * MOST_COLUMNS
READ, WRITTEN, BOTH, TIED, UNTOUCHED = "r", "w", "b", "E", "."

Cell = tuple[int, Hashable]
Grid = list[list[Cell]]


def grid(value: Any) -> Grid:
    """The cells of an array or of a list, row by row. It is empty for what cannot be drawn."""
    if not getattr(value, "ndim", isinstance(value, list)) or len(value) > max(
        MOST_ROWS, MOST_COLUMNS
    ):
        return []
    if isinstance(value, np.ndarray):
        if value.ndim > 2 or not 0 < value.shape[-1] <= MOST_COLUMNS:
            return []
        owner = id(objects.memory_owner(value))
        rows: Grid = [
            [(owner, cell) for cell in objects.addresses(r)] for r in np.atleast_2d(value)
        ]
    else:
        lists = value if all(isinstance(row, list) for row in value) else [value]
        rows = [[(id(row), position) for position in range(len(row))] for row in lists]
    widths = set(map(len, rows))
    return (
        rows if len(rows) <= MOST_ROWS and len(widths) == 1 and max(widths) <= MOST_COLUMNS else []
    )


def marks(memory: Memory) -> dict[Turn, dict[Cell, str]]:
    found: defaultdict[Turn, dict[Cell, str]] = defaultdict(dict)
    ties = ((touch.owner, earlier) for touch in memory.touches for earlier in touch.tied.values())
    handed_on = {(owner, earlier.run) for owner, earlier in ties}
    for touch in memory.touches:
        for turn in outwards(touch.turn):
            cells = found[turn]
            # What a loop further out has written is shown only where this loop hands cells on too.
            is_handed_on = (touch.owner, turn.run) in handed_on
            shown = [outer.run for outer in outwards(turn)] if is_handed_on else []
            for key in touch.keys:
                old, tied = cells.get((touch.owner, key)), touch.tied.get(key)
                if old == TIED or (tied and tied.run in shown):
                    cells[touch.owner, key] = TIED
                else:
                    new = WRITTEN if touch.is_write else READ
                    cells[touch.owner, key] = new if old in (None, new) else BOTH
    for record in memory.records.values():
        for _, reader, array in record.early_reads:
            keys = objects.addresses(array) if array.size <= MOST_ROWS * MOST_COLUMNS else []
            for turn in outwards(reader):
                for key in keys:
                    found[turn].setdefault((id(record.owner), key), READ)
    return found


def sketches(memory: Memory) -> Iterator[tuple[Loop, dict[str, Any]]]:
    marked = marks(memory)
    turns: defaultdict[Loop, list[Turn]] = defaultdict(list)
    for turn in marked:
        turns[turn.run.loop].append(turn)

    def interest(turn: Turn) -> tuple[bool, float, int]:
        cells = marked[turn]
        middle = sum(abs(outer.number - outer.run.count // 2) for outer in outwards(turn))
        return TIED in cells.values(), -middle, len(cells)

    for loop, candidates in turns.items():
        turn = max(candidates, key=interest)
        if turn.run.count > MOST_TURNS:
            continue
        arrays = drawn_arrays(memory, turn, marked[turn])
        # Reads alone show nothing about how the turns depend on each other.
        if any(set("".join(array["rows"])) - {READ, UNTOUCHED} for array in arrays):
            names = [outer.name() for outer in outwards(turn) if "=" in outer.name()]
            name = ", ".join(reversed(names)) if "=" in turn.name() else turn.name()
            yield loop, {"turn": name, "arrays": arrays}


def drawn_arrays(memory: Memory, turn: Turn, cells: dict[Cell, str]) -> list[dict[str, Any]]:
    """A name in the turn itself wins over one outside."""
    inside = [entry for entry in memory.named if turn in outwards(entry[0])]
    around = [entry for entry in memory.named if entry[0] in (None, *outwards(turn))]
    values = {id(value): (name, value) for _, name, value in around + inside}
    grids = [(name, value, grid(value)) for name, value in values.values()]
    # A row is shown as a part of its array, or not at all.
    too_large = {id(objects.memory_owner(value)) for _, value, rows in grids if not rows}
    left = {cell for cell in cells if cell[0] not in too_large}
    drawn: list[dict[str, Any]] = []
    for name, _, rows in sorted(grids, key=lambda entry: -sum(map(len, entry[2]))):
        own = {cell for row in rows for cell in row}
        if own & left:
            left -= own
            lines = ["".join(cells.get(cell, UNTOUCHED) for cell in row) for row in rows]
            drawn.append({"name": name, "rows": lines})
    return sorted(drawn, key=lambda array: WRITTEN in "".join(array["rows"]))[-MOST_ARRAYS:]
