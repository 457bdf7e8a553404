"""Says whether a notebook's later cells change what a function needs. Nothing in it is run."""

from __future__ import annotations

import json
import sys

from .loader import Script


def main() -> None:
    file = json.load(sys.stdin)
    needs = Script(file["text"].encode(), "", file["cell_starts"], "notebook").needs
    wanted = {file["function"].partition(".")[0]}
    print(json.dumps(needs.of_names(wanted) != needs.of_names(wanted, to_the_end=True)))
