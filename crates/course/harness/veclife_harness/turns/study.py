"""Follows one function on several inputs, and then says what its loops are."""

from __future__ import annotations

import contextlib
import functools
import math
import sys
from collections.abc import Callable
from typing import Any

from ..functions import Function
from ..rewriting import own_files, reporting
from ..tracing import Enough
from .doubts import lags
from .kinds import Doubt, Finding, classify, mixes_old_and_new
from .loops import Loop, Meeting
from .rewriter import Functions
from .sites import SITES, Branch, Header, Quote, Site
from .sketch import sketches
from .slices import slices
from .watcher import WATCHER, Watcher

# A call with more steps than this has no array that is small enough to draw.
MOST_STEPS_DRAWN = 30_000
REWRITERS = {is_main: functools.partial(Functions, is_main) for is_main in (True, False)}


class Study:
    def __init__(self, function: Function) -> None:
        self.function = function
        self.top = Loop(Header(0, ""), None)
        self.inputs = 0
        self.reached: set[Site] = set()
        self.sketches: dict[Loop, dict[str, Any]] = {}

    def follow(self, call: Callable[[], object], most_steps: int) -> dict[str, Any]:
        files = own_files(self.function, [])
        watcher = Watcher(self.top, files, self.inputs, most_steps)
        self.inputs += 1
        # Each of the user's calls has ours around it.
        sys.setrecursionlimit(max(4000, sys.getrecursionlimit()))
        with contextlib.ExitStack() as stack:
            for path, file in files.items():
                rewriter = REWRITERS[path == self.function.script.path]
                stack.enter_context(reporting({path: file}, rewriter, {WATCHER: watcher}))
            try:
                call()
                is_whole = True
            except Enough:
                is_whole = False
            finally:
                # A function that was made meanwhile may be called again later.
                watcher.memory.most_steps = math.inf
        self.reached |= watcher.reached
        for (loop, site), lag in lags(watcher.memory.touches).items():
            loop.lags[site].append(lag)
        if is_whole:
            watcher.keep_accesses()
        if is_whole and watcher.memory.steps <= MOST_STEPS_DRAWN:
            for loop, sketch in sketches(watcher.memory):
                # A larger input makes a clearer picture, unless one of its arrays no longer fits.
                if len(sketch["arrays"]) >= len(self.sketches.get(loop, sketch)["arrays"]):
                    self.sketches[loop] = sketch
        return {"steps": round(watcher.memory.steps), "is_whole": is_whole}

    def loops(self) -> dict[str, Any]:
        loops = [loop for loop in self.top.descendants() if loop.header.line]
        branches = (site for site in SITES if isinstance(site, Branch) and site.line)
        unreached = [b for b in branches if b.within in self.reached and b not in self.reached]

        def has_run(code: Quote) -> bool:
            return not any(branch.holds(code) for branch in unreached)

        findings = {loop: classify(loop, has_run) for loop in self.top.descendants()}
        independent = {loop for loop in loops if findings[loop].kind == "independent"}
        sliced = [slices(loop, independent) for loop in loops]
        offered = [offer for offers, _ in sliced for offer in offers]
        return {
            "loops": [self.describe(loop, findings[loop], loops) for loop in loops],
            "slices": [offer for at, offer in enumerate(offered) if offer not in offered[:at]],
            "unsliced": [found for _, left in sliced for found in left],
            "has_others": len(loops) < len(findings),
            "unreached": list(map(place, unreached)),
        }

    def describe(self, loop: Loop, finding: Finding, shown: list[Loop]) -> dict[str, Any]:
        header, counts = loop.header, list(loop.turns.values())
        outer = [shown.index(other) for other in loop.nest()[:-1] if other in shown]
        # A clash between two statements matters most.
        clashes = sorted(
            loop.clashes.values(), key=lambda c: c.earlier.statement is c.later.statement
        )
        return {
            "line": header.line,
            "text": header.text,
            "last_line": header.last_line,
            "outer": outer[-1] if outer else None,
            "is_while": header.is_while,
            "counter": header.variables[0] if header.is_while and header.variables else None,
            "reduced_by": header.reduced_by,
            "has_if": header.has_if,
            "exit": header.exit and place(header.exit),
            "most_turns": max(counts, default=0),
            "grows": max(counts, default=0) > max(counts[: (len(counts) + 1) // 2], default=0),
            "kind": finding.kind,
            "has_records": loop.has_records,
            "is_ragged": loop.is_ragged,
            "has_text": loop.has_text,
            "totals": list(map(total, finding.totals)),
            "detour": finding.detour,
            "changes_nothing": not any(tie.saw_a_change for tie in loop.ties.values()),
            "mixes_old_and_new": mixes_old_and_new(loop, finding),
            "tie": finding.tie and meeting(finding.tie),
            "used_at": finding.use and place(finding.use),
            "update": finding.update and place(finding.update),
            "restart": finding.restart and place(finding.restart),
            "doubt": finding.doubt and doubt(finding.doubt),
            "clash": meeting(clashes[0]) | {"was_read": clashes[0].was_read} if clashes else None,
            "sketch": self.sketches.get(loop),
        }


def place(site: Site) -> dict[str, Any]:
    return {"line": site.line or None, "text": site.text}


def total(found: Finding) -> dict[str, Any]:
    return {
        "kind": found.kind,
        "tie": found.tie and meeting(found.tie),
        "way": found.way,
        "keeps_its_place": found.keeps_its_place,
        "used_at": found.use and place(found.use),
    }


def doubt(found: Doubt) -> dict[str, Any]:
    return {"reason": found.reason, "code": place(found.site), "turns": found.turns}


def meeting(found: Meeting) -> dict[str, Any]:
    return {
        "text": found.text,
        "earlier": {"turn": found.earlier_turn, "line": found.earlier.line or None},
        "later": {"turn": found.later_turn, "line": found.later.line or None},
    }
