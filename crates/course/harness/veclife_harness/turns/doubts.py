"""Signs that turns which never met on our inputs would meet on others."""

from __future__ import annotations

import ast
import itertools
from collections import defaultdict
from collections.abc import Iterator, Sequence

from .. import names
from .loops import Lag, Loop, Run, outwards
from .memory import Touch
from .patterns import counter
from .sites import Site

Loops = ast.For | ast.While
# The first key that a site touched in each turn.
Walk = dict[int, int]


def mentioned(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def updated_place(statement: ast.AST) -> ast.expr | None:
    """The `t` of `t += 1` and of `t = max(t, 1)`."""
    match statement:
        case ast.AugAssign(target=target):
            return target
        case ast.Assign(targets=[target], value=value):
            parts = (part for part in ast.walk(value) if isinstance(part, type(target)))
            return target if ast.unparse(target) in map(ast.unparse, parts) else None
    return None


def set_anew(loop: Loops, statements: Sequence[ast.AST]) -> set[str]:
    """The places to which the loop or these statements give a value that is not an update."""
    plain = (statement for statement in statements if not updated_place(statement))
    targets = [target for statement in plain for target in getattr(statement, "targets", [])]
    targets += [node.target for node in [loop, *statements] if isinstance(node, ast.For)]
    if isinstance(loop, ast.While) and (own := counter(loop)):
        targets.append(own)
    parts = (part for target in targets for part in [target, *getattr(target, "elts", [])])
    return set(map(ast.unparse, parts))


def shared_updates(loop: Loops) -> Iterator[tuple[ast.expr, bool]]:
    """Places that two turns could both update, each with whether it is the same in all turns."""
    statements = list(names.in_scope(loop.body))
    own, changing = set_anew(loop, statements), names.bound([loop])
    for place in filter(None, map(updated_place, statements)):
        if {names.root(place), ast.unparse(place)} & own:
            continue
        if isinstance(place, ast.Subscript) and is_chosen_by_data(place.slice, loop):
            yield place, False
        elif isinstance(place, ast.Name) or not mentioned(place) & changing:
            yield place, True


def is_chosen_by_data(index: ast.expr, loop: Loops) -> bool:
    """`g[i]` is, and so is the `g` of `for g, v in zip(groups, values)`."""
    if isinstance(loop, ast.For) and ast.unparse(loop.iter).startswith("zip("):
        return bool(mentioned(index) & names.bound([loop.target]))
    looked_up = (part for part in ast.walk(index) if isinstance(part, ast.Subscript))
    return any(mentioned(part) & names.bound([loop]) for part in looked_up)


def possible_ties(loop: Loops) -> Iterator[ast.expr]:
    """What may tie turns together, to judge by its text. That matters only if it never ran."""
    nodes = list(names.in_scope(loop.body))
    inner = {node.value for node in nodes if isinstance(node, ast.Subscript)}
    items = [node for node in nodes if isinstance(node, ast.Subscript) and node not in inner]
    own = set_anew(loop, loop.body)
    for item, other in itertools.permutations(items, 2):
        is_one_array = names.root(item) == names.root(other)
        has_a_write = isinstance(item.ctx, ast.Store) != isinstance(other.ctx, ast.Store)
        if is_one_array and has_a_write and ast.unparse(item) != ast.unparse(other):
            yield item
    variables = [node for node in nodes if isinstance(node, ast.Name) and node.id not in own]
    for write in (node for node in variables if isinstance(node.ctx, ast.Store)):
        reads = (node for node in variables if node.id == write.id and node is not write)
        if any(isinstance(node.ctx, ast.Load) for node in reads):
            yield write
    yield from (place for place, _ in shared_updates(loop))


def lags(touches: list[Touch]) -> dict[tuple[Loop, Site], Lag]:
    """The reads that follow a write through an array, at a steady distance."""
    walks: defaultdict[tuple[Run, int], dict[tuple[Site, bool], Walk]] = defaultdict(dict)
    for touch in touches:
        if touch.keys and isinstance(key := touch.keys[0], int):
            for turn in outwards(touch.turn):
                walk = walks[turn.run, touch.owner].setdefault((touch.site, touch.is_write), {})
                walk.setdefault(turn.number, key)
    found = {}
    for (run, _), own in walks.items():
        steps = set(map(first_step, own.values())) - {0}
        reads = [(site, walk) for (site, is_write), walk in own.items() if not is_write]
        writes = [walk for (_, is_write), walk in own.items() if is_write]
        for (site, read), write, step in itertools.product(reads, writes, steps):
            # Where each would be in the first turn, if it moves by this step.
            starts = [{key - step * turn for turn, key in walk.items()} for walk in (read, write)]
            if list(map(len, starts)) == [1, 1]:
                turns, rest = divmod(starts[1].pop() - starts[0].pop(), step)
                if turns > 0 and not rest:
                    found[run.loop, site] = Lag(turns, run.count)
    return found


def first_step(walk: Walk) -> int:
    if len(walk) < 2:
        return 0
    (first_turn, first_key), (turn, key) = itertools.islice(walk.items(), 2)
    return (key - first_key) // (turn - first_turn)
