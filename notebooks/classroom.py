"""What the notebooks import. Importing it in Jupyter adds the magic for Rust cells.

%%rust -i field k -o n      `field` and `k` go in as variables; `n` comes back as `rust.n`
%%rust --asm add            also prints the inner loop that the function `add` compiled to
%%rust --fails              the cell must fail; its error is shown and the notebook goes on

A cell is the body of `main`. It is compiled in release mode under `target/cells`, with ndarray's
prelude, `Zip` and veclife in scope. Cells share only the values that pass through Python.
"""

import argparse
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NoReturn

import numpy as np
from IPython.core.getipython import get_ipython

import command
import rust_cell
from figures import show
from life import Cells
from rust_build import RustError

__all__ = ["assert_same", "compare", "milliseconds", "run_command", "rust", "show", "warm_up"]

rust = SimpleNamespace()
"""The values that Rust cells have sent back."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise RustError(f"%%rust: {message}\n{self.format_usage()}")


def rust_magic(line: str, cell: str) -> None:
    """Runs the cell as the body of a Rust `main`, with ndarray and veclife in scope."""
    parser = _Parser(prog="%%rust", add_help=False)
    parser.add_argument("-i", nargs="+", action="extend", default=[], metavar="INPUT")
    parser.add_argument("-o", nargs="+", action="extend", default=[], metavar="OUTPUT")
    parser.add_argument("--asm", metavar="FUNCTION")
    parser.add_argument("--fails", action="store_true")
    options = parser.parse_args(line.split())
    variables: dict[str, Any] = _shell.user_ns
    for name in options.i + options.o:
        if not name.isidentifier():
            parser.error(f"{name!r} is not a name")
    for name in set(options.i) - set(variables):
        parser.error(f"Python has no variable {name}; has the cell above been run?")
    # A cell that fails must not leave an older answer to be compared with.
    for name in options.o:
        vars(rust).pop(name, None)

    inputs = {name: variables[name] for name in options.i}
    try:
        outcome = rust_cell.run(cell, inputs, options.o, assembly=bool(options.asm))
    except RustError as error:
        if not options.fails:
            raise
        print(error)
        return
    if options.fails:
        raise RustError("The Rust cell ran, but --fails says that it should not have.")
    vars(rust).update(outcome.values)
    print(outcome.printed, end="")
    if options.asm:
        print(rust_cell.inner_loop(outcome.assembly, options.asm), end="")


def assert_same(from_numpy: Any, from_rust: Any) -> None:
    """Fails unless both languages gave the same shape and values."""
    np.testing.assert_equal(np.shape(from_rust), np.shape(from_numpy), "the shapes differ")
    np.testing.assert_array_equal(from_rust, from_numpy)
    print("Python and Rust agree.")


def milliseconds(function: Callable[..., object], *arguments: object, **options: object) -> float:
    """The median time of a call. It makes at least five calls, and more if they are quick."""
    times: list[float] = []
    while len(times) < 5 or (sum(times) < 0.2 and len(times) < 1000):
        start = time.perf_counter()
        function(*arguments, **options)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def run_command(*arguments: object, field: Cells | None = None) -> None:
    """Runs the `veclife` command and shows what it prints."""
    done = command.call(*arguments, field=field)
    print((done.stderr + done.stdout).decode(), end="")


def compare(*arguments: object) -> None:
    """Runs `veclife compare` with this Python. A failed check does not stop the notebook."""
    words = [
        str(word) for word in (command.binary(), "compare", *arguments, "--python", sys.executable)
    ]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", check=False)
    if not done.stdout:
        raise RuntimeError(done.stderr)
    print(done.stdout, end="")


def warm_up() -> None:
    """Does the slow first builds, so that no cell has to."""
    command.binary()
    rust_cell.run("", {}, [])


_shell: Any = get_ipython()
if _shell is not None:
    _shell.register_magic_function(rust_magic, "cell", "rust")
