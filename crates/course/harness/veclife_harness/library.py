"""The files that one process of the harness knows, and the functions in them."""

from __future__ import annotations

import ast
import contextlib
import functools
import os
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from .arguments import seeded_global_generators
from .functions import Function, Loop, visiting
from .live import LiveScript
from .loader import Missing, Script

if TYPE_CHECKING:
    from .turns.study import Study


class Library:
    def __init__(self, setup: dict[str, Any], sources: bytes, on_statement: Callable[[], None]):
        """`setup` has an entry for each function. The first one is what this process is for."""
        self.entries: dict[str, Any] = {entry["who"]: entry for entry in setup["functions"]}
        self.working_folder: str = setup["loop_runs_in"]
        self.folder: str | None = setup["functions"][0]["folder"]
        self.sources, self.on_statement = sources, on_statement
        self.scripts: dict[str, Script] = {}
        self.functions: dict[str, Function] = {}
        self.studies: dict[Function, Study] = {}
        sys.path[:0] = [self.folder] if self.folder else []

    def script(self, who: str) -> Script:
        entry = self.entries[who]
        path = entry["path"]
        if path not in self.scripts:
            source = self.sources[entry["start"] :][: entry["length"]]
            stem = os.path.splitext(os.path.basename(path))[0]
            is_taken = stem in sys.modules or stem in sys.stdlib_module_names
            is_public = entry["is_importable"] and not (is_taken or entry["is_live"])
            name = stem if is_public else f"veclife_{who}"
            kind = LiveScript if entry["is_live"] else Script
            script = self.scripts[path] = kind(source, path, entry["cell_starts"], name)
            script.before_each_statement = self.on_statement
            script.runs_to_the_end = entry["runs_to_the_end"]
            if is_public:
                # `from slow import Point` must give the very class that the inputs have.
                script.names["__getattr__"] = functools.partial(load_on_demand, script)
        return self.scripts[path]

    def visit(self, who: str) -> contextlib.AbstractContextManager[None]:
        is_first = who == next(iter(self.entries))
        entry = self.entries[who]
        shares_our_folder = entry["is_importable"] and entry["folder"] == self.folder
        return visiting(entry["folder"], self.working_folder, is_first or shares_our_folder)

    @contextlib.contextmanager
    def loading(self, who: str) -> Iterator[None]:
        """A constant beside a loop may be random. Elsewhere that would only cost an import."""
        seeding = (
            seeded_global_generators(0) if "loop" in self.entries else contextlib.nullcontext()
        )
        with self.visit(who), seeding:
            yield

    def function(self, who: str) -> Function:
        if who not in self.functions:
            entry = self.entries[who]
            with self.loading(who):
                self.functions[who] = Function(self.script(who), entry["name"], entry["folder"])
        return self.functions[who]

    @functools.cached_property
    def loop(self) -> Loop:
        function = self.function("loop")
        with self.loading("loop"):
            return Loop(function, lambda: self.visit("loop"))

    def is_the_loop(self, who: str) -> bool:
        """Whether a function is the loop, or a copy of it with the same helpers."""
        function, loop = self.function(who), self.loop.function
        if isinstance(function.script, LiveScript):
            return function.target is loop.target
        name, loop_name = (getattr(each.target, "__name__", "") for each in (function, loop))
        own_code = definitions(function.script, name)
        is_a_copy = bool(own_code) and own_code == definitions(loop.script, loop_name)
        return function.target is loop.target or is_a_copy


def load_on_demand(script: Script, name: str) -> Any:
    if name == "__all__":
        return [name for statement in script.statements for name in statement.binds - {"*", ""}]
    script.load({name} if script.defines(name) else set())
    try:
        return script.value(name)
    except Missing:
        raise AttributeError(name) from None


def definitions(script: Script, name: str) -> list[str]:
    """The code that a function runs, without its own name and its comments."""
    chosen = sorted(script.needs.of_names({name}))
    nodes = [node for position in chosen for node in script.statements[position].nodes]
    texts = [ast.unparse(node) for node in nodes if not isinstance(node, ast.Import)]
    return [text.replace(f"def {name}(", "def (") for text in texts]
