"""The types of the functions that are written in Rust."""

from os import PathLike
from pathlib import Path
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "METHODS",
    "LoadedPort",
    "__version__",
    "build_port",
    "command",
    "evolve",
    "find_port",
    "narrow",
    "neighbours",
    "read",
    "step_in_place",
]

METHODS: tuple[str, ...]
__version__: str

def narrow(field: object) -> NDArray[np.uint8] | None: ...
def evolve(field: NDArray[np.uint8], k: int, method: str, threads: int) -> NDArray[np.uint8]: ...
def neighbours(padded: NDArray[np.uint8]) -> NDArray[np.uint8]: ...
def step_in_place(board: NDArray[np.uint8]) -> None: ...
def read(
    path: str | PathLike[str],
    format: str | None,
    margin: int | None,
    fit: tuple[int, int] | None,
    max_cells: int,
) -> tuple[NDArray[np.uint8], list[str]]: ...
def command(python: str, arguments: list[str]) -> int: ...
def find_port(path: str | PathLike[str], function: str) -> tuple[Path, list[str]]: ...
def build_port(path: str | PathLike[str], function: str) -> None: ...

@final
class LoadedPort:
    def __new__(cls, library: str | PathLike[str], names: list[str]) -> LoadedPort: ...
    @property
    def names(self) -> list[str]: ...
    def call(self, values: tuple[Any, ...]) -> Any: ...
