"""Runs the command as a child, so that no check can harm the Python that asked for it."""

import contextlib
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

PROGRESS = "progress: "
SECONDS_BEFORE_PROGRESS = 2
BAD_USAGE = 2


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="veclife-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def flags(**options: object) -> list[str]:
    """Keyword arguments as the command's flags. One that is None is left out."""
    given = ((name, value) for name, value in options.items() if value is not None)
    return [f"--{name.replace('_', '-')}={value}" for name, value in given]


def run(name: str, *words: str) -> dict[str, Any]:
    """The command's reply. A bad argument is a ValueError, and other trouble a RuntimeError."""
    command = [sys.executable, "-P", "-m", "veclife", name, "--for-notebook", *words]
    with scratch_folder() as folder:
        reply, messages = folder / "reply", folder / "messages"
        with reply.open("wb") as stdout, messages.open("wb") as stderr:
            child = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr
            )
        wait_for(child, messages)
        lines = messages.read_text(encoding="utf-8", errors="replace").splitlines()
        said = "\n".join(line for line in lines if not line.startswith(PROGRESS))
        if text := reply.read_text(encoding="utf-8"):
            if "error: " in said:
                print(said, file=sys.stderr)
            return dict(json.loads(text))
    cause = said.removeprefix("error: ") or f"the check ended with code {child.returncode}"
    raise (ValueError if child.returncode == BAD_USAGE else RuntimeError)(cause)


def wait_for(child: subprocess.Popen[bytes], messages: Path) -> None:
    started, progress = time.monotonic(), Progress()
    try:
        while not has_ended(child):
            seconds = time.monotonic() - started
            if seconds >= SECONDS_BEFORE_PROGRESS:
                lines = messages.read_text(encoding="utf-8", errors="replace").splitlines()
                step = lines[-1].removeprefix(PROGRESS) if lines else ""
                progress.show(f"{step or 'Checking'} ({seconds:.0f} s)")
    finally:
        # After an interrupt, the command stops the user's code and removes its files.
        child.terminate()
        child.wait()
        progress.clear()


def has_ended(child: subprocess.Popen[bytes]) -> bool:
    with contextlib.suppress(subprocess.TimeoutExpired):
        child.wait(0.5)
    return child.returncode is not None


class Progress:
    """One line that changes, in a notebook or on a terminal."""

    def __init__(self) -> None:
        self.handle: Any = None
        self.is_on_terminal = False

    def show(self, text: str) -> None:
        ipython = sys.modules.get("IPython")
        if self.handle:
            self.handle.update({"text/plain": text}, raw=True)
        elif ipython and hasattr(ipython.get_ipython(), "kernel"):
            self.handle = ipython.display.display({"text/plain": text}, raw=True, display_id=True)
        elif sys.stderr.isatty():
            self.is_on_terminal = True
            print(f"\r{text:60.60}", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self.handle:
            self.handle.update({"text/plain": ""}, raw=True)
        elif self.is_on_terminal:
            print(f"\r{'':60}\r", end="", file=sys.stderr, flush=True)
