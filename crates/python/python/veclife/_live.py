"""Packs the functions of this Python, so that the checker can run them in another process.

cloudpickle takes each function with all that it uses. The checker also needs their text, so the
cells and files that they come from are joined into one notebook, and the code is renumbered to it.
"""

import contextlib
import functools
import inspect
import io
import json
import marshal
import os
import pickle
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import cloudpickle  # type: ignore[import-untyped]

from ._texts import Text, codes_in, is_library, text_of

CACHED_FUNCTION = type(functools.cache(print))


class Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO, notebook: Path) -> None:
        super().__init__(file)
        self.notebook = str(notebook)
        self.cells: list[dict[str, Any]] = []
        self.lines_above: dict[Text, int] = {}
        self.lines = 0

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, CodeType):
            # cloudpickle itself would drop the name of the code's file.
            return marshal.loads, (marshal.dumps(self.moved(value)),)
        if isinstance(value, CACHED_FUNCTION) and is_own(sys.modules.get(value.__module__)):
            return cached, (value.__wrapped__, value.cache_parameters())
        return super().reducer_override(value)

    def moved(self, code: CodeType) -> CodeType:
        """The same code, at its place in the joined notebook."""
        text = text_of(code)
        if text is None:
            return code
        if text not in self.lines_above:
            self.lines_above[text] = self.lines
            self.lines += text.source.count("\n") + 1
            origin = {"number": text.number, "name": text.name}
            self.cells.append({"cell_type": "code", "source": text.source, "origin": origin})
        first_line = code.co_firstlineno + text.skipped_lines + self.lines_above[text]
        parts = (self.moved(part) if type(part) is CodeType else part for part in code.co_consts)
        return code.replace(
            co_filename=self.notebook, co_firstlineno=first_line, co_consts=tuple(parts)
        )


def cached(function: Any, parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def is_own(module: ModuleType | None) -> bool:
    file = getattr(module, "__file__", None)
    return not is_library(file) if file else getattr(module, "__name__", "") == "__main__"


def pack(functions: Mapping[str, Any], folder: Path) -> Path:
    """Gives the file in which the command finds each function under its name."""
    notebook, file = folder / "functions.veclife-live", io.BytesIO()
    pickle.dump([os.path.abspath(entry) for entry in sys.path], file)
    packer = Packer(file, notebook)
    for name, function in functions.items():
        ensure_source(name, function)
    with own_modules_by_value(functions):
        try:
            packer.dump(dict(functions))
        except Exception as error:
            raise TypeError(
                f"`{culprit(functions, notebook)}` cannot be sent to the process that runs the "
                f"check ({error}). Make it inside the function, or pass its data as an argument."
            ) from None
    notebook.write_text(json.dumps({"cells": packer.cells}), encoding="utf-8")
    Path(f"{notebook}.pickle").write_bytes(file.getvalue())
    return notebook


def ensure_source(name: str, function: Any) -> None:
    if not callable(function):
        raise TypeError(f"expected a function, found {type(function).__name__}")
    code, module = getattr(function, "__code__", None), inspect.getmodule(function)
    # A library may generate its functions, as numpy 1 does.
    if not code or is_library(code.co_filename) or is_library(getattr(module, "__file__", "")):
        return
    if not text_of(code):
        raise TypeError(
            f"Python has not kept the text of `{name}`, and the check must read it. "
            "Define it in a file, or in a cell that holds only Python."
        )


@contextlib.contextmanager
def own_modules_by_value(functions: Mapping[str, Any]) -> Iterator[None]:
    """A function from the user's own module travels as it is now, and is not imported afresh."""
    names = {getattr(function, "__module__", None) or "" for function in functions.values()}
    names -= {"__main__", *cloudpickle.list_registry_pickle_by_value()}
    modules = [sys.modules[name] for name in names if is_own(sys.modules.get(name))]
    for module in modules:
        cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)


def culprit(values: Mapping[str, Any], notebook: Path) -> str:
    """The name of the innermost value that cannot be packed."""
    name, seen = next(iter(values)), set[int]()
    while True:
        new = ((key, value) for key, value in values.items() if id(value) not in seen)
        found = next(((key, value) for key, value in new if not can_pack(value, notebook)), None)
        if found is None:
            return name
        name, value = found
        seen.add(id(value))
        values = used_by(value)


def can_pack(value: Any, notebook: Path) -> bool:
    try:
        Packer(io.BytesIO(), notebook).dump(value)
    except Exception:
        return False
    return True


def used_by(value: Any) -> Mapping[str, Any]:
    if not isinstance(value, FunctionType):
        return vars(value) if isinstance(value, type) else {}
    cells = [cell.cell_contents for cell in value.__closure__ or ()]
    used = dict(zip(value.__code__.co_freevars, cells, strict=True))
    names = {name for code in codes_in(value.__code__) for name in code.co_names}
    names &= value.__globals__.keys()
    return used | {name: value.__globals__[name] for name in sorted(names)}
