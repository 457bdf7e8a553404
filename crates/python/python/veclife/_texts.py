"""Finds the cell or the file that a function of this Python was written in."""

import contextlib
import linecache
import os
import re
import sys
import sysconfig
from collections.abc import Iterator
from types import CodeType
from typing import Any, NamedTuple

LIBRARY_FOLDERS = (sysconfig.get_path("stdlib"), sysconfig.get_path("purelib"))


class Text(NamedTuple):
    source: str
    # What the user calls it, and the number beside its cell.
    name: str
    number: int | None
    # The lines at its top that the code's own line numbers leave out.
    skipped_lines: int = 0


def is_library(file: str) -> bool:
    return file.startswith(LIBRARY_FOLDERS) or bool(re.search("(site|dist)-packages", file))


def text_of(code: CodeType) -> Text | None:
    """None for a library's code, and if Python has not kept the text."""
    file = code.co_filename
    if is_library(file):
        return None
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    source = "".join(linecache.getlines(file)).removesuffix("\n")
    if not source:
        return shell and under_a_magic(code, shell)
    label = getattr(getattr(shell, "compile", None), "format_code_name", lambda _: None)(file)
    if number := re.search(r"\d+", label[1] if label else ""):
        return Text(source, f"cell [{number[0]}]", int(number[0]))
    return Text(source, os.path.basename(file) if os.path.exists(file) else "the cell", None)


def under_a_magic(code: CodeType, shell: Any) -> Text | None:
    """`%%time` compiles its cell without a file. The right cell is one that gives the same code."""
    for number, cell in reversed(list(enumerate(shell.history_manager.input_hist_raw))):
        magic, _, body = cell.lstrip().partition("\n")
        if magic.startswith("%%"):
            with contextlib.suppress(SyntaxError):
                if code in codes_in(compile(body, code.co_filename, "exec")):
                    return Text(f"#\n{body}", f"cell [{number}]", number, skipped_lines=1)
    return None


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of all the functions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)
