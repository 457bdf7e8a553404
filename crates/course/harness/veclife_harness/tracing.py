"""Runs a call under a tracer, which may end it."""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any

Tracer = Callable[[FrameType, str, Any], Any]


class Enough(BaseException):
    """Ends the call. It is no `Exception`, so that the user's code does not catch it."""


def runs_to_its_end(call: Callable[[], object], tracer: Tracer) -> bool:
    sys.settrace(tracer)
    try:
        call()
    except (Enough, Exception):
        return False
    finally:
        sys.settrace(None)
    return True
