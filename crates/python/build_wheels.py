"""Builds wheels to hand out, for x86-64 Linux (Colab too) and x86-64 Windows.

It needs Python 3.11 or later, Rust and MinGW-w64. See docs/wheels.md.
"""

import argparse
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
ENVIRONMENT = ROOT / "target" / "wheel-tools"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
# Zig links for Linux, against the symbols of an old glibc.
TOOLS = ["maturin==1.16.0", "ziglang==0.15.2"]
# Zig cannot link for Windows: maturin then asks it for a symbol PyInit_veclife._native.
WINDOWS_LINKER = "x86_64-w64-mingw32-gcc"
# The dev profile optimises these, which takes most of its time.
HOT_CRATES = ["veclife", "veclife-formats", "veclife-mistakes"]


class System(NamedTuple):
    target: str
    options: list[str]


SYSTEMS = {
    # maturin refuses a wheel that needs anything newer than this promise's glibc 2.17.
    "linux": System("x86_64-unknown-linux-gnu", ["--zig", "--compatibility", "manylinux2014"]),
    "windows": System("x86_64-pc-windows-gnu", []),
}


def install_tools() -> None:
    if not any(PROGRAMS.glob("pip*")):
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    pip = ["-m", "pip", "--quiet", "--disable-pip-version-check"]
    subprocess.run([PROGRAMS / "python", *pip, "install", *TOOLS], check=True)


def add_target(target: str) -> None:
    question = ["rustc", "--print", "target-libdir", "--target", target]
    if any(Path(subprocess.check_output(question, encoding="utf-8").strip()).glob("libstd-*")):
        return
    if not shutil.which("rustup"):
        sys.exit(f"error: your Rust cannot build for {target}; install Rust from https://rustup.rs")
    subprocess.run(["rustup", "target", "add", target], check=True)


def build(system: System, out: Path, debug: bool) -> None:
    command: list[str | Path] = [PROGRAMS / "maturin", "build", "--locked", "--strip"]
    command += ["--manifest-path", HERE / "Cargo.toml", "--out", out]
    command += ["--target", system.target, *system.options]
    if debug:
        command += [f"--config=profile.dev.package.{name}.opt-level=0" for name in HOT_CRATES]
    else:
        command += ["--release"]
    # maturin looks for Zig in the first Python on the PATH.
    path = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
    subprocess.run(command, env=os.environ | {"PATH": path}, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=SYSTEMS, help="build the wheel for this system alone")
    parser.add_argument(
        "--out", type=Path, default=ROOT / "target" / "wheels", help="default: target/wheels"
    )
    parser.add_argument("--debug", action="store_true", help="do not optimise; only for tests")
    arguments = parser.parse_args()
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("error: this needs Python 3.11 or later")
    if not shutil.which("cargo"):
        sys.exit("error: cargo is not on the PATH; install Rust from https://rustup.rs")
    systems = [system for name, system in SYSTEMS.items() if arguments.only in (None, name)]
    if SYSTEMS["windows"] in systems and not shutil.which(WINDOWS_LINKER):
        sys.exit(
            f"error: the wheel for Windows needs {WINDOWS_LINKER}; "
            "install the package mingw-w64, or pass --only linux"
        )
    try:
        for system in systems:
            add_target(system.target)
        install_tools()
        for system in systems:
            build(system, arguments.out, arguments.debug)
    except subprocess.CalledProcessError:
        sys.exit("error: the step above failed")
    except KeyboardInterrupt:
        sys.exit(130)
    print(f"The wheels are in {arguments.out}")


if __name__ == "__main__":
    main()
