"""Cuts a script or a notebook into statements. One that is not Python spoils no other."""

from __future__ import annotations

import ast
import importlib.util
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from . import names

# A line at the margin starts a statement, unless it starts like this.
CONTINUATION = re.compile(r"[\s#)\]}]|$|(else|elif|except|finally)\b")
DEFINITION = re.compile(r"(?:def|class)\s+(\w+)|(\w+)\s*=(?!=)")
# In IPython, `%name` may stand before Python code. `!`, `?` and `%%` make lines of another kind.
MAGIC = re.compile(r"^(\s*(?:[\w., ]+=\s*)?)%\w+(?:\s+-\w+)*\s*")
ESCAPE = re.compile(r"\s*(?:[\w., ]+=\s*)?[!%?]|.*\?\s*$")
# Under most `%%` lines the code goes to a file, or runs with names of its own.
SET_APART = re.compile(r"%%(?!(time|capture|prun)\b)")
PROMPT = re.compile(r"^(>>>|\.\.\.|In \[\d+\]:| +\.\.\.:)( |$)")
# The parser counts lines through all the cells.
LINE_IN_MESSAGE = re.compile(r" on line \d+| \(detected at line \d+\)")
UNFINISHED = re.compile("never closed|unterminated triple|unexpected EOF")


class Broken(NamedTuple):
    """Lines that are not Python, and the name that they were meant to define."""

    name: str
    error: SyntaxError
    text: str


Piece = ast.stmt | Broken


def split(source: bytes, path: str, cell_starts: Sequence[int]) -> list[list[Piece]]:
    """The statements of each cell. `cell_starts` has their first lines. A script has none."""
    cells = as_written(source, path, cell_starts)
    return [[part for piece in cell for part in one_by_one(piece)] for cell in cells]


def one_by_one(piece: Piece) -> Sequence[Piece]:
    """`a, b = f(), 1` as two statements, so that `b` does not need `f`."""
    match piece:
        case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
            are_names = all(isinstance(target, ast.Name) for target in targets)
            is_unpacked = any(isinstance(value, ast.Starred) for value in values)
            if are_names and not is_unpacked and len(targets) == len(values):
                pairs = zip(targets, values, strict=True)
                parts = [
                    ast.copy_location(ast.Assign([name], value), piece) for name, value in pairs
                ]
                is_a_swap = any(names.Reads(part).now & names.bound(targets) for part in parts[1:])
                return [piece] if is_a_swap else parts
    return [piece]


def as_written(source: bytes, path: str, cell_starts: Sequence[int]) -> list[list[Piece]]:
    if not cell_starts:
        try:
            return [list(ast.parse(source, path).body)]
        except SyntaxError as error:
            return [list(recover(decoded(source, error), 1, path, in_notebook=False))]
    lines = source.decode().split("\n")
    cells, set_apart = [], []
    for start, end in itertools.pairwise([*cell_starts, len(lines) + 1]):
        cell = without_margin(lines[start - 1 : end - 1])
        cells.append(list(recover(cell, start, path, in_notebook=True)))
        set_apart.append(bool(SET_APART.match("\n".join(cell).lstrip())))
    # Code that was set apart is only of use for a name that no other cell defines.
    in_use = [
        piece
        for cell, is_apart in zip(cells, set_apart, strict=True)
        if not is_apart
        for piece in cell
    ]
    taken = set().union(*(defined_by(piece) for piece in in_use))
    return [
        [piece for piece in cell if not (is_apart and defined_by(piece) & taken)]
        for cell, is_apart in zip(cells, set_apart, strict=True)
    ]


def defined_by(piece: Piece) -> set[str]:
    if isinstance(piece, Broken):
        return {piece.name}
    return set() if isinstance(piece, names.Import) else names.bound([piece])


def decoded(source: bytes, error: SyntaxError) -> list[str]:
    """The lines of a script. If it is not text at all, the parser's `error` has the cause."""
    try:
        return importlib.util.decode_source(source).split("\n")
    except (SyntaxError, UnicodeDecodeError):
        raise error from None


def without_margin(cell: list[str]) -> list[str]:
    """IPython runs a cell that is indented as a whole, or that was pasted with its prompts."""
    first = next((line for line in cell if line.strip()), "")
    indent = first[: len(first) - len(first.lstrip())]
    cell = [line.removeprefix(indent) for line in cell]
    return [PROMPT.sub("", line) for line in cell] if PROMPT.match(first.lstrip()) else cell


def recover(lines: list[str], first_line: int, path: str, in_notebook: bool) -> Iterator[Piece]:
    """The statements of these lines. Only those that fail by themselves are broken."""
    try:
        yield from parse(lines, first_line, path, in_notebook)
        return
    except SyntaxError:
        pass
    margins = [number for number, line in enumerate(lines) if not CONTINUATION.match(line)]
    # A decorator and its definition are one statement.
    ends = [end for start, end in itertools.pairwise(margins) if not lines[start].startswith("@")]
    ends.append(len(lines))
    start = 0
    while start < len(lines):
        errors = []
        candidates = [end for end in ends if end > start]
        for end in candidates:
            try:
                yield from parse(lines[start:end], first_line + start, path, in_notebook)
                break
            except SyntaxError as error:
                errors.append(error)
                # A string or a bracket may go on at the margin.
                if UNFINISHED.search(error.msg) and end < len(lines):
                    continue
                end = candidates[0]
                yield Broken(meant_name(lines[start:end]), errors[0], "\n".join(lines[start:end]))
                break
        start = end


def meant_name(lines: list[str]) -> str:
    matches = (DEFINITION.match(line.lstrip()) for line in lines)
    return next((match[1] or match[2] for match in matches if match), "")


def parse(lines: list[str], first_line: int, path: str, in_notebook: bool) -> list[ast.stmt]:
    lines = [""] * (first_line - 1) + lines
    while True:
        try:
            # Without a file's name, the parser does not look the line up on the disk.
            return ast.parse("\n".join([*lines, ""])).body
        except SyntaxError as error:
            error.filename = path
            if in_notebook:
                error.msg = LINE_IN_MESSAGE.sub("", error.msg)
            # The parser may notice a fault only below the last line of code.
            last = "\n".join(lines).rstrip().count("\n") + 1
            error.lineno = min(error.lineno or last, last)
            number = error.lineno - 1
            if not (in_notebook and ESCAPE.match(lines[number])):
                raise
            repaired = without_escape(lines[number])
            if repaired == lines[number]:
                raise
            lines[number] = repaired


def without_escape(line: str) -> str:
    """A line in IPython's own syntax, as the Python that it holds, or else as `pass`."""
    if line.rstrip().endswith("?") and "#" in line:
        return line
    if line.startswith("%pylab"):
        return "import numpy, numpy as np; from numpy import *"
    python = MAGIC.sub(r"\1", line)
    try:
        if python.strip() and ast.parse(python.strip()):
            return python
    except SyntaxError as error:
        if python != line and UNFINISHED.search(error.msg):
            return python
    return line[: len(line) - len(line.lstrip())] + "pass"
