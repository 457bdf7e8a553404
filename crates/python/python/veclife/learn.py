"""The course of exercises, from a notebook's cell.

`course` is the folder of a teacher's course. Without it, the exercises are veclife's own.
"""

import os
from collections import Counter
from collections.abc import Callable
from typing import Any, Literal

from . import _command, _live
from .results import Check, Page

__all__ = ["check", "hint", "show", "solution"]

Course = str | os.PathLike[str] | None

_hints_shown: Counter[tuple[str, Course]] = Counter()


def _run(action: str, name: str, course: Course, **options: object) -> dict[str, Any]:
    return _command.run("learn", action, *_command.flags(course=course, **options), "--", name)


def show(name: str, *, course: Course = None) -> Page:
    """The exercise: its job, an example, and the plain loop."""
    return Page._of(_run("show", name, course, lang="numpy"))


def hint(name: str, *, course: Course = None) -> Page:
    """The hints so far, and one more each time."""
    _hints_shown[name, course] += 1
    return Page._of(_run("hint", name, course, lang="numpy", first=_hints_shown[name, course]))


def solution(name: str, *, course: Course = None, lang: Literal["numpy", "rust"] = "numpy") -> Page:
    """A solution. With `lang="rust"` it is the one in Rust."""
    return Page._of(_run("solution", name, course, lang=lang))


def check(
    name: str, function: Callable[..., Any], *, course: Course = None, time_limit: int | None = None
) -> Check:
    """Whether `function` is a right and vectorised answer. It may have any name.

    It runs in another process, with copies of the helpers and constants that it uses.
    `time_limit` is in milliseconds.
    """
    with _command.scratch_folder() as folder:
        file = _live.pack({getattr(function, "__name__", "function"): function}, folder)
        return Check._of(_run("check", name, course, file=file, time_limit=time_limit))
