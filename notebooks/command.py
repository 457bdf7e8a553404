"""Building the `veclife` command and calling it from Python."""

import functools
import io
import json
import subprocess
from pathlib import Path
from typing import Any

import numpy as np

from life import Cells

ROOT = Path(__file__).resolve().parent.parent


@functools.cache
def build(*target: str) -> Path:
    """Builds one executable, such as `--bin veclife`, and says where cargo put it."""
    command = ["cargo", "build", "--message-format=json-render-diagnostics", *target]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        raise RuntimeError(f"cargo could not build veclife:\n{done.stderr}")
    messages = [json.loads(line) for line in done.stdout.splitlines()]
    return Path(next(message["executable"] for message in messages if message.get("executable")))


def binary() -> Path:
    """The plain `cargo build` is optimised, and is the one that a student already has."""
    return build("--bin", "veclife")


def call(*arguments: object, field: Cells | None = None) -> subprocess.CompletedProcess[bytes]:
    """Runs veclife, with `field` as its input if there is one."""
    stdin: dict[str, Any] = {"stdin": subprocess.DEVNULL}
    if field is not None:
        saved = io.BytesIO()
        np.save(saved, field)
        stdin = {"input": saved.getvalue()}
    command = [str(word) for word in (binary(), *arguments)]
    done = subprocess.run(command, capture_output=True, check=False, **stdin)
    if done.returncode != 0:
        raise RuntimeError(done.stderr.decode(errors="replace").strip())
    return done
