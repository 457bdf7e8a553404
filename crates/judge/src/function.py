"""Runs a student's function, or their notebook, as a whole program.

The arguments are PACKAGE CODE CELLS FILE, and then `find`, `notebook`, or a function's NAME FORM.
"""

import sys

# With -c, Python looks in the current folder first, and that may hold a student's numpy.py.
STANDS_ALONE = sys.path[0] != ""
sys.path[:] = [*filter(None, sys.path), sys.argv.pop(1)]

import ast  # noqa: E402
import inspect  # noqa: E402
import json  # noqa: E402
import os  # noqa: E402
import re  # noqa: E402
import traceback  # noqa: E402
from collections.abc import Callable, Iterator  # noqa: E402
from typing import Any  # noqa: E402

from veclife_harness.effects import Statement  # noqa: E402
from veclife_harness.loader import Script  # noqa: E402
from veclife_harness.statements import Broken  # noqa: E402

USUAL_NAME = re.compile(r"(game_?of_?)?life|(\w+_)?step|next\w*|evolve|update\w*|tick", re.I)
GENERATIONS = re.compile(r"k|n|\w*(step|gen|iter|turn)\w*", re.I)
# A block, which stays, beside a cell that dies.
TRIAL = ["......", ".##...", ".##..#", "......"]
READING = {"input", "stdin", "fileinput"}
PRINTING = {"print", "stdout"}
# Sites with programming puzzles import these for their users.
PRELUDE = "from typing import *; from collections import *; import collections, copy, itertools"


def mentioned(node: ast.AST) -> set[str]:
    return {getattr(part, "id", getattr(part, "attr", "")) for part in ast.walk(node)} - {""}


def words(statement: Statement) -> set[str]:
    if isinstance(statement.piece, Broken):
        return set(re.findall(r"\w+", statement.piece.text))
    return mentioned(statement.piece)


def program_of(script: Script) -> dict[int, bool]:
    """The statements that read the field or print something from it, and whether they print."""
    effects, from_input, chosen = script.needs.effects, set(READING), {}
    last_shown = None
    for position, statement in enumerate(script.statements):
        if isinstance(statement.piece, ast.FunctionDef | ast.ClassDef):
            continue
        bodies = effects.bodies_reached(statement.calls)
        in_functions = set().union(*map(mentioned, bodies)) & (READING | PRINTING)
        reads = statement.reads.now if statement.nodes else words(statement) & READING
        used = reads | words(statement) & {"stdin", "stdout"} | in_functions
        used = used.union(*(Statement(body).reads.later for body in bodies))
        if used & from_input:
            from_input = from_input.union(*effects.of_each[position])
            if used & (READING | PRINTING):
                chosen[position] = bool(used & PRINTING)
            if is_shown(script, position):
                last_shown = position
        else:
            from_input -= {name for name in statement.binds if statement.replaces(name)}
    if last_shown is not None and not any(chosen.values()):
        print_value(script.statements[last_shown])
        chosen[last_shown] = True
    return chosen


def is_shown(script: Script, position: int) -> bool:
    """Whether a statement is an expression that ends its cell. A notebook shows its value."""
    statement, *later = script.statements[position:]
    return isinstance(statement.piece, ast.Expr) and not (later and later[0].cell == statement.cell)


def print_value(statement: Statement) -> None:
    shown: Any = statement.piece
    call = ast.Call(ast.Name("print", ast.Load()), [shown.value], [])
    shown.value = ast.fix_missing_locations(ast.copy_location(call, shown))


def run_notebook(script: Script) -> None:
    program = program_of(script)
    # The field may be read in another file, or with `open(0)`.
    needed = script.needs.of_statements(program or range(len(script.statements)))
    has_printed = False
    for position, is_sure in sorted(needed.items()):
        statement = script.statements[position]
        is_optional = not statement.nodes or isinstance(
            statement.piece, ast.Import | ast.ImportFrom
        )
        if position not in program and (is_optional or not is_sure):
            script.try_to_run(statement)
            continue
        try:
            script.run(statement)
        except Exception:
            # What fails once the answer is out is scratch work, such as a second example.
            if has_printed:
                return
            raise
        has_printed |= program.get(position, False)


def remove_pauses(tree: ast.Module) -> None:
    """An `input()` whose result is dropped only waits for a key."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and ast.unparse(node).startswith("input("):
            node.value = ast.copy_location(ast.Constant(None), node)


def defined(script: Script) -> Iterator[str]:
    for node in (statement.piece for statement in script.statements):
        if (isinstance(node, Broken) and node.text.startswith("def ")) or isinstance(
            node, ast.FunctionDef
        ):
            yield node.name
        elif isinstance(node, ast.ClassDef):
            yield from (
                f"{node.name}.{part.name}"
                for part in node.body
                if isinstance(part, ast.FunctionDef)
            )


def look_up(script: Script, name: str) -> Any:
    owner, _, method = name.partition(".")
    script.load({owner})
    return getattr(script.value(owner)(), method) if method else script.value(owner)


def parameters(function: Callable[..., Any]) -> list[str]:
    listed = inspect.signature(function).parameters.values()
    return [one.name for one in listed if one.default is one.empty]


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


def find(script: Script) -> str:
    """The likeliest function and the form of its field. It is empty for a whole program."""
    if any(words(statement) & READING for statement in script.statements):
        return ""
    names = list(defined(script))
    scores: dict[str, tuple[bool, ...]] = {}
    script.load({name.partition(".")[0] for name in names})
    forms = ["array", "lists"] if "numpy" in sys.modules else ["lists", "array"]
    for name in names:
        is_usual = bool(USUAL_NAME.fullmatch(name.rpartition(".")[2]))
        try:
            function = look_up(script, name)
            _, *others = parameters(function)
        except Exception:
            # If nothing better is found, running it shows the student their error.
            scores |= {f"{name} {forms[0]}": (False, True, False, False)} if is_usual else {}
            continue
        if len(others) > 1 or not all(map(GENERATIONS.fullmatch, others)):
            continue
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


def play(script: Script, is_notebook: bool, name: str, form: str = "") -> None:
    if (name, form) == ("notebook", ""):
        script.names["__name__"] = "__main__"
        return run_notebook(script)
    remove_pauses(script.tree())
    exec(PRELUDE, script.names)
    # What the file prints is not its answer.
    answer, sys.stdout = sys.stdout, open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    if form:
        _, _, k, *rows = sys.stdin.read().split()
        print(run(look_up(script, name), form, rows, int(k)), file=answer)
    elif choice := find(script):
        print("found", choice, file=answer, flush=True)
        if not is_notebook:
            # The judge watches whether it reads its input after all, perhaps through another file.
            code = compile(script.tree(), script.path, "exec")
            exec(code, script.names | {"__name__": "__main__"})


def describe(error: BaseException, path: str, cells: list[tuple[int, int]]) -> str:
    """A traceback of the student's own lines. In a notebook, each is named by its cell."""

    def in_cell(place: re.Match[str]) -> str:
        line = int(place[1])
        start, cell = max((cell for cell in cells if cell[0] <= line), default=(0, 0))
        return f'"{path}", cell {cell}, line {line - start + 1}' if start else place[0]

    frames = error.__traceback__
    while frames and frames.tb_frame.f_code.co_filename != path:
        frames = frames.tb_next
    text = "".join(traceback.format_exception(type(error), error, frames))
    return re.sub(rf'"{re.escape(path)}", line (\d+)', in_cell, text)


def main(code: str, cells_in_json: str, path: str, *choice: str) -> None:
    sys.path.pop()
    if not STANDS_ALONE:
        sys.path.insert(0, os.path.dirname(os.path.abspath(path)))
    cells = json.loads(cells_in_json)
    with open(code, "rb") as file:
        script = Script(file.read(), path, [start for start, _ in cells], "student")
    try:
        play(script, bool(cells), *choice)
    except Exception as error:
        sys.exit(describe(script.cause(error), path, cells).rstrip())


main(*sys.argv[1:])
