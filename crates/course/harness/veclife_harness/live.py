"""Functions that come from a running Python. veclife/_live.py, in the wheel, has packed them."""

from __future__ import annotations

import pickle
import sys
from collections.abc import Sequence
from typing import Any

from .loader import Script


class LiveScript(Script):
    """Its text is there to be read and rewritten. Nothing in it is run."""

    def __init__(self, source: bytes, path: str, cell_starts: Sequence[int], name: str) -> None:
        super().__init__(source, path, cell_starts, name)
        self.has_run = set(range(len(self.statements)))
        self.functions: dict[str, Any] = {}

    def defines(self, name: str) -> bool:
        return name in self.functions

    def load(self, wanted: set[str]) -> None:
        if not self.functions:
            with open(f"{self.path}.pickle", "rb") as file:
                sys.path[:] = pickle.load(file)
                self.functions = pickle.load(file)
            self.names |= self.functions
        if len(self.functions) == 1:
            # An answer to an exercise may have any name.
            self.names |= dict.fromkeys(wanted, *self.functions.values())
