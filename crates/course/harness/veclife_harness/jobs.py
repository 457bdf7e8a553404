"""What the harness does for each kind of job. ../../src/protocol/job.rs describes them."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterator
from typing import Any

from . import costs, edits
from .arguments import Arguments, Unusable
from .copying import copied, pickled
from .data import Writer, read_array, snapshot
from .library import Library
from .meter import Meter
from .noise import Noise
from .rewriting import OPERAND, UPDATED, Shaking, own_files, reporting
from .tally import Tally

Reply = dict[str, Any]


class Job:
    def __init__(self, library: Library, fields: dict[str, Any], numbers: bytes) -> None:
        self.library, self.fields, self.numbers = library, fields, numbers
        self.writer = Writer()

    def do(self) -> Reply:
        if "made" in self.fields or self.fields.get("with_inputs"):
            self.loop = self.library.loop
        self.function = self.library.function(self.fields["who"])
        task: Callable[[], Reply] = getattr(self, self.fields["task"])
        return task()

    def noise(self) -> Noise | None:
        noise = self.fields.get("noise")
        return Noise(**noise) if noise else None

    def fresh_arguments(self) -> Arguments:
        if "made" in self.fields:
            return self.loop.arguments(**self.fields["made"])
        values = tuple(read_array(layout, self.numbers) for layout in self.fields["given"])
        return Arguments(values, {}, [""] * len(values))

    def arguments(self) -> Arguments:
        """`inputs` may return a constant of its file, which a call must not change."""
        arguments, noise = self.fresh_arguments(), self.noise()
        if "made" not in self.fields:
            return arguments
        return copied(arguments, noise.shaken if noise else None)  # type: ignore[no-any-return]

    def load(self) -> Reply:
        is_a_candidate = self.fields.get("with_inputs") and self.fields["who"] != "loop"
        return {"is_the_loop": bool(is_a_candidate and self.library.is_the_loop("answer"))}

    def make(self) -> Reply:
        arguments = self.arguments() if self.noise() else self.fresh_arguments()
        inputs = [[name, self.writer.tree(value)] for name, value in arguments.inputs()]
        return {"inputs": inputs, "form": arguments.rust_form(), "overlaps": arguments.overlaps()}

    def call(self) -> Reply:
        arguments, noise = self.arguments(), self.noise()
        before = snapshots(arguments)
        call = self.function.ready(arguments)
        if noise:
            hooks: dict[str, Any] = {OPERAND: noise.shaken, UPDATED: noise.shaken_in_place}
            with reporting(own_files(self.function, []), Shaking, hooks):
                result = finished(call)
        else:
            result = finished(call)
        pairs = zip(before, snapshots(arguments), arguments.inputs(), strict=True)
        after = [None if old == new else self.writer.tree(value) for old, new, (_, value) in pairs]
        return {
            "result": None if result is None else self.writer.tree(result),
            "after": after,
            "fingerprint": fingerprint(before) if "made" in self.fields else None,
        }

    def edits(self) -> Reply:
        return {"count": len(edits.edits_of(self.function))}

    def edited(self) -> Reply:
        with edits.applied(self.function, self.fields["edit"]):
            return self.call()

    def describe(self) -> Reply:
        return edits.described(self.function, self.fields["edit"])

    def count(self) -> Reply:
        call = self.function.ready(self.arguments())
        meter = Meter(self.function, list(self.library.scripts.values()))
        return meter.run(lambda: finished(call))

    def tally(self) -> Reply:
        call = self.function.ready(self.arguments())
        return Tally(self.function, self.fields["most_steps"]).run(lambda: finished(call))

    def cost(self) -> Reply:
        kept = self.fresh_arguments()

        def prepare() -> costs.Call:
            arguments = self.fresh_arguments() if self.fields["changes_inputs"] else kept
            call = self.function.ready(arguments)
            return lambda: finished(call)

        return costs.measure(prepare)

    def profile(self) -> Reply:
        call = self.function.ready(self.arguments())
        return costs.profile(self.function.script.path, lambda: finished(call))

    def follow(self) -> Reply:
        # Most checks follow nothing, and should not wait for this import.
        from .turns.study import Study

        call = self.function.ready(self.arguments())
        study = self.library.studies.setdefault(self.function, Study(self.function))
        return study.follow(lambda: finished(call), self.fields["most_steps"])

    def loops(self) -> Reply:
        return self.library.studies.pop(self.function).loops()

    def save(self) -> Reply:
        arguments, saved = self.arguments(), {}
        for name, value in zip(arguments.names, arguments.values(), strict=True):
            try:
                pickled(value)
            except Exception as error:
                raise Unusable(f"`{name}` cannot be saved: {error}") from None
            saved[name] = value
        self.writer.numbers += pickled(saved)
        return {}


def finished(call: Callable[[], Any]) -> Any:
    """A generator does its work only when it is read."""
    result = call()
    return list(result) if isinstance(result, Iterator) else result


def snapshots(arguments: Arguments) -> list[Any]:
    return [snapshot(value) for _, value in arguments.inputs()]


def fingerprint(snapshots: list[Any]) -> str:
    digest = hashlib.sha1(usedforsecurity=False)
    for tree, numbers in snapshots:
        digest.update(ascii(tree).encode())
        digest.update(numbers)
    return digest.hexdigest()
