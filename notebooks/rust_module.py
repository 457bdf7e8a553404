"""Builds one notebook cell of Rust as a Python module, with maturin, and loads it."""

import importlib.machinery
import importlib.util
import os
import re
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path
from types import ModuleType

from command import ROOT
from rust_cell import RustError, call

PROJECTS = ROOT / "target" / "modules"
# The two files that a module needs beside its src/lib.rs. docs/python.md shows them.
CARGO_TOML = """\
[package]
name = "{name}"
version = "0.1.0"
edition = "2024"

[lib]
crate-type = ["cdylib"]

[dependencies]
ndarray = "0.17"
numpy = "0.30"
pyo3 = {{ version = "0.30", features = ["abi3-py311"] }}

[workspace]
"""
PYPROJECT_TOML = """\
[project]
name = "{name}"
version = "0.1.0"
dependencies = ["numpy"]

[build-system]
requires = ["maturin>=1.9.4,<2"]
build-backend = "maturin"
"""


def build(name: str, source: str) -> ModuleType:
    """Writes a whole project around `source`, builds it in release mode, and loads the result."""
    if not re.fullmatch(r"[a-z]([a-z0-9_]*[a-z0-9])?", name):
        raise RustError(f"found {name!r}, expected a name in lower case, as in %%rust_module mine")
    if is_built_here(sys.modules.get(name)):
        del sys.modules[name]
    if name in sys.modules:
        raise RustError(f"A module called {name} has been imported already. Choose another name.")
    project = PROJECTS / name
    (project / "src").mkdir(parents=True, exist_ok=True)
    (project / "src" / "lib.rs").write_text(source, encoding="utf-8")
    (project / "Cargo.toml").write_text(CARGO_TOML.format(name=name))
    (project / "pyproject.toml").write_text(PYPROJECT_TOML.format(name=name))
    # The crate's own lock file gives the same versions, with no download.
    shutil.copyfile(ROOT / "Cargo.lock", project / "Cargo.lock")

    # A process loads each library file only once, so every build needs a new folder.
    folder = Path(tempfile.mkdtemp(prefix="build_", dir=PROJECTS))
    try:
        command: list[str | Path] = [sys.executable, "-m", "maturin", "build", "--release"]
        command += ["--quiet", "--color=never", "--interpreter", sys.executable]
        command += ["--manifest-path", project / "Cargo.toml", "--out", folder]
        # PyO3 has been built here already, for `import veclife`.
        command += ["--target-dir", ROOT / "target"]
        try:
            call(command, "did not compile")
        except RustError as error:
            raise RustError(_only_the_compilers_words(str(error))) from None
        with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
            wheel.extractall(folder)
        return _load(name, folder / name)
    finally:
        # Windows cannot delete a library that is loaded.
        shutil.rmtree(folder, ignore_errors=os.name == "nt")


def is_built_here(value: object) -> bool:
    return (
        isinstance(value, ModuleType)
        and PROJECTS in Path(vars(value).get("__file__") or "").parents
    )


def _only_the_compilers_words(text: str) -> str:
    if not re.search(r"^ *--> ", text, re.MULTILINE):
        return text
    # maturin starts each of its own lines with a picture, and ends with its command line.
    text = re.sub(r"^([^\x00-\x7f]|  Caused by: ).*\n?", "", text, flags=re.MULTILINE)
    return re.sub(r"src[/\\]lib\.rs", "cell", text).strip()


def _load(name: str, package: Path) -> ModuleType:
    suffixes = tuple(importlib.machinery.EXTENSION_SUFFIXES)
    library = next(path for path in package.iterdir() if path.name.endswith(suffixes))
    loader = importlib.machinery.ExtensionFileLoader(name, str(library))
    spec = importlib.machinery.ModuleSpec(name, loader, origin=str(library))
    spec.has_location = True
    try:
        module = importlib.util.module_from_spec(spec)
    except ImportError as error:
        raise RustError(f"The cell has no #[pymodule] that is called {name}.") from error
    loader.exec_module(module)
    sys.modules[name] = module
    return module
