"""For an exercise in which numpy's warnings are errors even if an answer switches them off."""

from __future__ import annotations

from typing import NoReturn

import numpy as np


def fail(what: str, flag: int) -> NoReturn:
    raise RuntimeWarning(f"{what} encountered. This exercise lets no code switch that warning off")


def forbid() -> None:
    # numpy then calls `fail` itself, so no filter of the module `warnings` comes between.
    np.seterrcall(fail)
    np.seterr(divide="call", over="call", invalid="call")
    errstate = np.errstate
    vars(np).update(errstate=lambda **_: errstate(), seterr=lambda *_, **__: np.geterr())
