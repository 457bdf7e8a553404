"""Loads one notebook cell of Rust as a Python module."""

import importlib.machinery
import importlib.util
import re
import sys
from pathlib import Path
from types import ModuleType

from rust_build import TARGET, RustError, build, project

MANIFEST = """\
[lib]
crate-type = ["cdylib"]

[dependencies]
ndarray = "0.17"
numpy = "0.30"
pyo3 = { version = "0.30", features = ["abi3-py311"] }
"""
LIBRARY = {"win32": "{}.dll", "darwin": "lib{}.dylib"}.get(sys.platform, "lib{}.so")
# Python's own functions are found only when the module is loaded, and macOS must be told so.
FLAGS = ["-Clink-args=-undefined dynamic_lookup"] if sys.platform == "darwin" else []


def load(name: str, source: str) -> ModuleType:
    """Builds `source`, which is a whole lib.rs, so that `import` finds it under `name`."""
    if not re.fullmatch(r"[a-z]([a-z0-9_]*[a-z0-9])?", name):
        raise RustError(f"found {name!r}, expected a name in lower case, as in %%rust_module mine")
    if is_built_here(sys.modules.get(name)):
        del sys.modules[name]
    if name in sys.modules:
        raise RustError(f"A module called {name} has been imported already. Choose another name.")
    # A process loads each library file only once, and each project gives its file a new name.
    with project(MANIFEST) as folder:
        build(folder, "lib.rs", source, FLAGS)
        library = str(TARGET / "release" / LIBRARY.format(folder.name))
        loader = importlib.machinery.ExtensionFileLoader(name, library)
        spec = importlib.machinery.ModuleSpec(name, loader, origin=library)
        spec.has_location = True
        try:
            module = importlib.util.module_from_spec(spec)
        except ImportError as error:
            raise RustError(f"The cell has no #[pymodule] that is called {name}.") from error
        loader.exec_module(module)
    sys.modules[name] = module
    return module


def is_built_here(value: object) -> bool:
    return (
        isinstance(value, ModuleType) and TARGET in Path(vars(value).get("__file__") or "").parents
    )
