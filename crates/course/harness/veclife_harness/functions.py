"""The functions that jobs call, each loaded from its file when it is first needed."""

from __future__ import annotations

import contextlib
import inspect
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .arguments import Arguments, bind, seeded_global_generators
from .loader import Missing, Script


class NoInputs(Exception):
    """The loop's file has no function `inputs`. The arguments are the loop's parameters."""


class Function:
    """A function or a method of a file. `name` is like `step` or `Model.step`."""

    def __init__(self, script: Script, name: str, folder: str | None) -> None:
        """The file may import the files in `folder`."""
        self.script, self.folder = script, folder
        self.owner: Any = None
        first, *path = name.split(".")
        if path and not script.defines(first):
            # A method's work may be done by a plain function of the same name.
            first, path = path[-1], []
        script.load({first})
        found = script.value(first)
        for attribute in path:
            if not hasattr(found, attribute):
                raise Missing(f"the file must define a function named {name}")
            self.owner, found = found, getattr(found, attribute)
        if not callable(found):
            raise TypeError(f"{name} must be a function, but it is {type(found).__name__}")
        self.target: Callable[..., Any] = found
        self.needs_self = isinstance(self.owner, type) and inspect.isfunction(
            inspect.getattr_static(self.owner, path[-1])
        )

    def ready(self, arguments: Arguments) -> Callable[[], Any]:
        """The call, with nothing left to do that should not be timed."""
        positional, keywords, names = arguments
        if self.needs_self and names[:1] == ["self"]:
            # Otherwise `self.helper()` would run the helper of the loop's class.
            with contextlib.suppress(TypeError):
                if not isinstance(positional[0], self.owner):
                    object.__setattr__(positional[0], "__class__", self.owner)
        elif self.needs_self:
            positional = (self.owner(), *positional)
        return lambda: self.target(*positional, **keywords)

    def parameters(self) -> list[str]:
        return list(inspect.signature(self.target).parameters)


class Loop:
    """A user's own loop, and the function `inputs` beside it."""

    def __init__(self, function: Function, visit: Callable[[], Any]) -> None:
        """`visit` gives a context in which the loop's file finds the files beside it."""
        self.function, self.visit = function, visit
        function.script.load({"inputs"})
        try:
            self.inputs = function.script.value("inputs")
        except Missing:
            raise NoInputs(*function.parameters()) from None

    def arguments(self, n: int, seed: int) -> Arguments:
        with self.visit(), seeded_global_generators(seed):
            made = self.inputs(n, np.random.default_rng(seed))
        function = self.function
        if not function.needs_self:
            return bind(function.target, made)
        first = made[0] if isinstance(made, tuple) and made else made
        if not isinstance(first, function.owner):
            return bind(function.target.__get__(function.owner), made)
        arguments = bind(function.target, made)
        return arguments._replace(names=["self", *arguments.names[1:]])


@contextlib.contextmanager
def visiting(folder: str | None, working_folder: str, stays: bool) -> Iterator[None]:
    """Lets a file import from its `folder`. Unless it `stays`, no other file can do so later."""
    if stays:
        yield
        return
    known, here = set(sys.modules), os.getcwd()
    sys.path[:0] = [folder] if folder else []
    os.chdir(working_folder)
    try:
        yield
    finally:
        os.chdir(here)
        if folder:
            sys.path.remove(folder)
            for name in set(sys.modules) - known:
                if lies_in(folder, name):
                    del sys.modules[name]


def lies_in(folder: str, module: str) -> bool:
    """Whether a module was imported from this very folder, and not from a .venv inside it."""
    file = getattr(sys.modules.get(module), "__file__", None) or ""
    start = os.path.join(folder, module.partition(".")[0])
    return file == f"{start}.py" or file.startswith(start + os.sep)
