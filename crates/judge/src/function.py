"""Runs a student's function as a whole program. The arguments are FILE find, or FILE NAME FORM."""

import sys

# With -c, Python looks in the current folder first, and that may hold a student's numpy.py.
STANDS_ALONE = sys.path[0] != ""
sys.path[:] = [folder for folder in sys.path if folder]

import ast  # noqa: E402
import contextlib  # noqa: E402
import inspect  # noqa: E402
import os  # noqa: E402
import re  # noqa: E402
import types  # noqa: E402
from collections.abc import Callable, Iterator  # noqa: E402
from typing import Any  # noqa: E402

USUAL_NAME = re.compile(r"(game_?of_?)?life|(\w+_)?step|next\w*|evolve|update\w*|tick", re.I)
GENERATIONS = re.compile(r"k|n|\w*(step|gen|iter|turn)\w*", re.I)
# A block, which stays, beside a cell that dies.
TRIAL = ["......", ".##...", ".##..#", "......"]
DEFINITIONS = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
# Sites with programming puzzles import these for their users.
PRELUDE = "from typing import *; from collections import *; import collections, copy, itertools"


def mentioned(node: ast.AST) -> set[str]:
    return {getattr(it, "id", getattr(it, "attr", "")) for it in ast.walk(node)}


def load(tree: ast.Module, path: str, functions: list[str]) -> dict[str, Any]:
    """Runs the file, but for its demonstrations: the statements that lead to those functions."""
    shown = {name.rpartition(".")[2] for name in functions}
    definitions = [it for it in ast.walk(tree) if isinstance(it, ast.FunctionDef)]
    for _ in definitions:
        shown |= {it.name for it in definitions if mentioned(it) & shown}
    module = sys.modules["student"] = types.ModuleType("student")
    names = vars(module)
    exec(PRELUDE, names)
    for statement in tree.body:
        is_kept = isinstance(statement, DEFINITIONS | ast.Assign | ast.AnnAssign)
        if is_kept or not mentioned(statement) & shown:
            with contextlib.suppress(Exception, SystemExit):
                exec(compile(ast.Module([statement], []), path, "exec"), names)
    return names


def remove_pauses(tree: ast.Module) -> None:
    """An `input()` whose result is dropped only waits for a key."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and ast.unparse(node).startswith("input("):
            node.value = ast.copy_location(ast.Constant(None), node)


def defined(tree: ast.Module) -> Iterator[str]:
    for node in tree.body:
        if isinstance(node, ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.ClassDef):
            yield from (
                f"{node.name}.{it.name}" for it in node.body if isinstance(it, ast.FunctionDef)
            )


def look_up(names: dict[str, Any], name: str) -> Any:
    owner, _, method = name.partition(".")
    return getattr(names[owner](), method) if method else names[owner]


def parameters(function: Callable[..., Any]) -> list[str]:
    listed = inspect.signature(function).parameters.values()
    return [it.name for it in listed if it.default is it.empty]


def run(function: Callable[..., Any], form: str, rows: list[str], k: int) -> int:
    field: Any = [[int(cell == "#") for cell in row] for row in rows]
    first, *others = parameters(function)
    if "pad" in first:
        field = [[0, *row, 0] for row in [[0] * len(rows[0]), *field, [0] * len(rows[0])]]
    if form == "array":
        import numpy as np

        field = np.array(field)
    for more in [[k]] if others else [[]] * k:
        result = function(field, *more)
        if getattr(result, "ndim", isinstance(result, list | tuple)):
            field = result
        elif others and result is not None:
            return int(result)
    return int(field.sum() if hasattr(field, "sum") else sum(map(sum, field)))


def find(tree: ast.Module, path: str) -> str:
    """The likeliest function and the form of its field. It is empty for a whole program."""
    if mentioned(tree) & {"input", "stdin", "fileinput"}:
        return ""
    names, scores = load(tree, path, list(defined(tree))), {}
    forms = ["array", "lists"] if "numpy" in sys.modules else ["lists", "array"]
    for name in defined(tree):
        try:
            function = look_up(names, name)
            _, *others = parameters(function)
        except Exception:
            continue
        if len(others) > 1 or not all(map(GENERATIONS.fullmatch, others)):
            continue
        is_usual = bool(USUAL_NAME.fullmatch(name.rpartition(".")[2]))
        for form in forms:
            try:
                alive = run(function, form, TRIAL, 3 if others else 1)
            except Exception:
                alive = None
            # A helper that only looks at the field leaves its five cells alive.
            acts = alive not in (None, 5) and alive in range(25)
            if is_usual or acts:
                scores[f"{name} {form}"] = (
                    bool(others) and acts,
                    is_usual,
                    alive == 4,
                    alive is not None,
                )
    return max(scores, key=scores.__getitem__, default="")


def main(path: str, name: str, form: str = "") -> None:
    if not STANDS_ALONE:
        sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
    with open(path, "rb") as file:
        tree = ast.parse(file.read(), path)
    remove_pauses(tree)
    # What the file prints is not its answer.
    answer, sys.stdout = sys.stdout, open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    if form:
        _, _, k, *rows = sys.stdin.read().split()
        print(run(look_up(load(tree, path, [name]), name), form, rows, int(k)), file=answer)
    elif choice := find(tree, path):
        print("found", choice, file=answer, flush=True)
        # The judge watches whether it reads its input after all, perhaps through another file.
        exec(compile(tree, path, "exec"), vars(sys.modules["student"]) | {"__name__": "__main__"})


main(*sys.argv[1:])
