"""Says what Python files define, without running them. It needs no numpy.

Each line of stdin is a file in JSON, and so is each line of the reply.
"""

from __future__ import annotations

import ast
import json
import sys
from typing import Any

from . import names
from .effects import Statement
from .statements import Broken, split


def first_line(node: ast.stmt) -> int:
    decorators: list[ast.expr] = getattr(node, "decorator_list", [])
    return min([node.lineno, *(decorator.lineno for decorator in decorators)])


def header(function: names.Function) -> str:
    returns = f" -> {ast.unparse(function.returns)}" if function.returns else ""
    return f"({ast.unparse(function.args)}){returns}:"


def describe(statement: Statement) -> dict[str, Any]:
    piece = statement.piece
    if isinstance(piece, Broken):
        line = piece.error.lineno or 1
        return {"kind": "broken", "name": piece.name, "lines": [line, line]}
    entry: dict[str, Any] = {
        "kind": "other",
        "lines": [first_line(piece), piece.end_lineno],
        "binds": sorted(statement.binds | statement.writes_into),
        "reads": sorted(statement.reads.now | statement.reads.later),
    }
    if isinstance(piece, names.Function):
        description = ast.get_docstring(piece) or ""
        entry |= {"kind": "function", "name": piece.name, "description": description}
        entry |= {"header": header(piece), "name_line": piece.lineno}
    elif isinstance(piece, ast.ClassDef):
        methods = [node.name for node in piece.body if isinstance(node, names.Function)]
        entry |= {"kind": "class", "name": piece.name, "methods": methods}
    elif isinstance(piece, names.Import):
        entry["is_import"] = True
    elif statement.is_main_block:
        entry["kind"] = "main"
    return entry


def main() -> None:
    for line in sys.stdin:
        file = json.loads(line)
        cells = split(file["text"].encode(), "", file["cell_starts"] or [1])
        print(json.dumps([describe(Statement(piece)) for cell in cells for piece in cell]))
