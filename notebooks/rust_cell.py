"""Compiles and runs one notebook cell of Rust against this crate, in release mode.

The cell is the body of `main`. Arrays and numbers cross as raw bytes in a temporary folder.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from rust_build import TARGET, RustError, build, call, project

MANIFEST = '[dependencies]\nveclife = { path = "../../..", default-features = false }'
RUST_TYPES = {
    "bool": "bool",
    "uint8": "u8",
    "int32": "i32",
    "int64": "i64",
    "uint64": "u64",
    "float32": "f32",
    "float64": "f64",
}


@dataclass
class Outcome:
    printed: str
    values: dict[str, Any] = field(default_factory=dict)
    assembly: str = ""


def run(
    code: str,
    inputs: Mapping[str, Any],
    outputs: Sequence[str],
    assembly: bool = False,
    flags: Sequence[str] = (),
) -> Outcome:
    """Runs `code` with `inputs` as variables, and brings back the variables named in `outputs`.

    `flags` go to the compiler.
    """
    with project(MANIFEST) as folder:
        crossing = folder / "values"
        crossing.mkdir()
        declarations = [_declare(name, value, crossing) for name, value in inputs.items()]
        if assembly:
            flags = [*flags, "--emit=asm=cell.s", "-Ccodegen-units=1"]
        warnings = build(folder, "main.rs", _program(code, declarations, outputs), flags)
        printed = call([TARGET / "release" / folder.name, crossing], "panicked")
        values = {name: _load(crossing / name) for name in outputs}
        listing = (folder / "cell.s").read_text(encoding="utf-8") if assembly else ""
        return Outcome(warnings + printed, values, listing)


def _program(code: str, declarations: list[str], outputs: Sequence[str]) -> str:
    # All of the opening is on line 1, where `%%rust` is, so errors have the cell's line numbers.
    opening = (
        '#[path = "../../../../notebooks/rust_cell.rs"] mod cell; '
        "#[allow(unused_imports)] use { cell::median_seconds, "
        "veclife::{*, ndarray::{self, prelude::*, Zip}} }; "
        "fn main() -> Result<(), Box<dyn std::error::Error>> {"
    )
    saves = "".join(f'cell::Save::save(&{name}, "{name}"); ' for name in outputs)
    # The cell's last line may lack its semicolon, or be a loop that needs none.
    first_line = f"#![allow(redundant_semicolons)] {opening} {' '.join(declarations)}"
    return f"{first_line}\n{code}\n; {saves}Ok(()) }}\n"


def _declare(name: str, value: Any, folder: Path) -> str:
    if isinstance(value, int) and not isinstance(value, bool):
        return f"let {name}: {'usize' if value >= 0 else 'isize'} = {value};"
    array = np.asarray(value)
    if array.dtype.name not in RUST_TYPES or array.ndim > 6:
        raise RustError(f"{name} holds {array.dtype}; only {', '.join(RUST_TYPES)} cross to Rust")
    element = RUST_TYPES[array.dtype.name]
    (folder / name).write_bytes(array.astype(array.dtype.newbyteorder("<")).tobytes())
    load = f'cell::load::<{element}, ndarray::Ix{array.ndim}>("{name}", &{list(array.shape)})'
    return f"#[allow(unused_mut)] let mut {name} = {load}{'' if array.ndim else '.into_scalar()'};"


def _load(path: Path) -> Any:
    header, data = path.read_bytes().split(b"\n", 1)
    dtype, *shape = header.decode().split()
    array = np.frombuffer(data, dtype).reshape([int(side) for side in shape])
    return array.copy() if shape else array.item()


def inner_loop(assembly: str, function: str) -> str:
    """The longest loop without branches in a function marked `#[inline(never)]`."""
    label = rf"^\S*{len(function)}{re.escape(function)}\S*:\n"
    # On Windows, a function that needs no stack has no end marker. The next one starts with `.def`.
    end = r"^\s*\.(cfi_endproc|seh_endproc|def)\b|\Z"
    body = re.search(rf"{label}(.*?)({end})", assembly, re.MULTILINE | re.DOTALL)
    if body is None:
        raise RustError(f"There is no function {function}. Is it called, and #[inline(never)]?")
    loops = re.findall(r"^((\.?LBB\w+):\n(?:\t.*\n)*?\t.*\2\n)", body[1], re.MULTILINE)
    if not loops:
        raise RustError(f"{function} has no loop without a branch inside it.")
    longest: str = max((loop for loop, _ in loops), key=lambda loop: loop.count("\n"))
    return longest.expandtabs(8)
