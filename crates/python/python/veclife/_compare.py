"""`veclife.compare`: the command `compare`, for the functions of this Python."""

import os
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from . import _command, _live
from .results import Comparison

Function = Callable[..., Any]
Path = str | os.PathLike[str]


def compare(
    loop: Function,
    *candidates: Function | Path,
    inputs: Callable[[int, np.random.Generator], Any] | None = None,
    example: tuple[Any, ...] | None = None,
    budget: int | None = None,
    sizes: Iterable[int] | None = None,
    rtol: float | None = None,
    atol: float | None = None,
    time_limit: int | None = None,
    output: Path | None = None,
    save_failure: Path | None = None,
) -> Comparison:
    """Says whether each candidate gives the answers of `loop`, and how fast it is.

    A candidate is a function, or the path of a file such as "port.rs" or "port.rs:name". With no
    candidate, it gives a plan: which loops can go, and how.

    `inputs(n, rng)` returns the tuple of arguments for a size n. Or `example` is one such tuple,
    and then only that call is checked. The other options are the flags of `veclife compare`.
    """
    if (inputs is None) == (example is None):
        raise TypeError("give either `inputs`, a function of n and rng, or `example`, a tuple")
    one_example = []
    if example is not None:
        if sizes is not None or output is not None:
            raise TypeError("one `example` has no size, so `sizes` and `output` need `inputs`")
        inputs, sizes, budget, one_example = always(example), [1], 0, ["--one-example"]
    options = _command.flags(
        budget=budget,
        sizes=None if sizes is None else ",".join(map(str, sizes)),
        rtol=rtol,
        atol=atol,
        time_limit=time_limit,
        output=output,
        save_failure=save_failure,
    )
    functions: dict[str, Any] = {"inputs": inputs}
    names = [add(functions, loop)]
    names += ["" if is_path(candidate) else add(functions, candidate) for candidate in candidates]
    with _command.scratch_folder() as folder:
        file = _live.pack(functions, folder)
        versions = [
            f"{file}:{name}" if name else str(version)
            for name, version in zip(names, (loop, *candidates), strict=True)
        ]
        reply = _command.run("compare", "--json", *one_example, *options, "--", *versions)
    return Comparison._of(reply)


def is_path(version: object) -> bool:
    return isinstance(version, str | os.PathLike)


def always(example: tuple[Any, ...]) -> Function:
    return lambda n, rng: example


def add(functions: dict[str, Any], function: Any) -> str:
    """Gives the function a name that no other has."""
    own = getattr(function, "__name__", "").strip("<>")
    own = name = own if own.isidentifier() else "function"
    number = 1
    while functions.setdefault(name, function) is not function:
        number += 1
        name = f"{own}_{number}"
    return name
