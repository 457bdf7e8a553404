"""Builds one notebook cell of Rust with cargo, in release mode, in a project of its own."""

import contextlib
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from command import ROOT

PROJECTS = ROOT / "target" / "cells"
# All the projects share it, so the libraries are built only once.
TARGET = PROJECTS / "target"
MANIFEST = """\
[package]
name = "{name}"
edition = "2024"

[workspace]

{rest}
"""


class RustError(Exception):
    """A cell did not compile, or panicked."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a Python traceback, which would only be noise."""
        return str(self).splitlines()


@contextlib.contextmanager
def project(manifest: str) -> Iterator[Path]:
    """A temporary project. A name of its own lets several notebooks run at once."""
    PROJECTS.mkdir(parents=True, exist_ok=True)
    folder = Path(tempfile.mkdtemp(prefix="cell_", dir=PROJECTS))
    try:
        (folder / "src").mkdir()
        (folder / "Cargo.toml").write_text(MANIFEST.format(name=folder.name, rest=manifest))
        # The crate's own lock file gives the cells the same versions, with no download.
        shutil.copyfile(ROOT / "Cargo.lock", folder / "Cargo.lock")
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
        for pattern in (f"*{folder.name}*", f"deps/*{folder.name}*"):
            for product in (TARGET / "release").glob(pattern):
                with contextlib.suppress(OSError):
                    product.unlink()


def build(folder: Path, file: str, source: str, flags: Sequence[str]) -> str:
    """Gives the compiler's warnings. What it makes is in `TARGET / "release"`."""
    (folder / "src" / file).write_text(source, encoding="utf-8")
    command: list[str | Path] = ["cargo", "rustc", "--quiet", "--release", "--color=never"]
    command += ["--manifest-path", folder / "Cargo.toml", "--target-dir", TARGET, "--", *flags]
    return call(command, "did not compile")


def call(command: Sequence[str | Path], failure: str) -> str:
    """Gives all that a command prints. If it fails, the error says "The Rust cell `failure`"."""
    done = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    text = _tidy(done.stdout)
    if done.returncode != 0:
        raise RustError(f"The Rust cell {failure}.\n\n{text.strip()}")
    return text


def _tidy(text: str) -> str:
    """Drops the paths of this machine, and cargo's remarks about a crate that nobody sees."""
    text = re.sub(r"(?<![/\\])src[/\\]main\.rs", "cell", text)
    text = re.sub(r"\S*[/\\]registry[/\\]src[/\\][^/\\]+[/\\]", "", text)
    # cargo repeats the library's own warnings in every build that uses it.
    text = re.sub(r"^warning: .*\n +--> (?!cell:)(.+\n)*\n?", "", text, flags=re.MULTILINE)
    text = re.sub(r"^stack backtrace:\n(^\s.*\n)*", "", text, flags=re.MULTILINE)
    noise = r"^(error: could not compile|For more information|note: .*RUST_BACKTRACE).*\n?"
    return re.sub(noise, "", text, flags=re.MULTILINE)
