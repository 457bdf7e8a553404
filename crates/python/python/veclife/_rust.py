"""`veclife.rust`, which makes a function in a file of Rust callable from Python."""

import inspect
import keyword
import os
import sys
from collections.abc import Callable
from typing import Any

from . import _native


def rust(path: str | os.PathLike[str], name: str) -> Callable[..., Any]:
    """Returns the function `name` in a file of Rust, as a Python function.

    It may have any signature that `compare` takes. The first use builds it, which needs cargo.
    After that it comes from a cache, until the file or one of its modules changes. A file that
    does not compile raises RuntimeError, with the compiler's words.

    A view, an `ArrayRef` or a slice uses numpy's own memory. An `Array` or a `Vec` gets a copy.
    A wrong dtype or number of axes raises TypeError, an `Err` ValueError, and a panic RuntimeError.
    """
    # For Python's usual errors, such as FileNotFoundError.
    with open(path, "rb"):
        pass
    library, patterns = _native.find_port(path, name)
    if not os.path.exists(library):
        _build(path, name)
        # The file may have been saved again meanwhile.
        library, patterns = _native.find_port(path, name)
    port = _native.LoadedPort(library, _python_names(patterns))
    return _as_function(port, name, os.path.basename(path))


def _build(path: str | os.PathLike[str], name: str) -> None:
    """In another process, because a build takes over the signals and the children of its own."""
    import subprocess  # It is slow to import, and a port from the cache does not need it.

    command = [sys.executable, "-P", "-m", "veclife._build_port", os.fspath(path), name]
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as builder:
        try:
            said, _ = builder.communicate()
        except BaseException:
            builder.terminate()
            raise
    if builder.returncode != 0:
        why = said.decode(errors="replace").strip() or "the build was stopped"
        raise RuntimeError(f"cannot build `{name}` in {os.fspath(path)}: {why}")


def _python_names(patterns: list[str]) -> list[str]:
    """Rust also allows a pattern such as `(a, b)` or `_`, and a name such as `lambda`."""
    names: list[str] = []
    for position, pattern in enumerate(patterns, 1):
        name = pattern if pattern.isidentifier() and pattern != "_" else f"argument_{position}"
        while keyword.iskeyword(name) or name in names:
            name += "_"
        names.append(name)
    return names


def _as_function(port: _native.LoadedPort, name: str, file: str) -> Callable[..., Any]:
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    signature = inspect.Signature([inspect.Parameter(each, kind) for each in port.names])
    call, count = port.call, len(port.names)

    def function(*arguments: Any, **keywords: Any) -> Any:
        if keywords or len(arguments) != count:
            arguments = signature.bind(*arguments, **keywords).args
        return call(arguments)

    function.__name__ = function.__qualname__ = name
    function.__doc__ = f"The Rust function `{name}` in {file}."
    vars(function)["__signature__"] = signature
    return function
