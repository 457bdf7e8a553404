"""Checks that the course's pins install on Intel Macs and Arm Windows without a C compiler.

Those are the laptops for which wheels are most often missing.

Run it with the Python in .venv. It asks pip about every pin that is not pure Python there.
"""

import importlib.metadata
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from packaging.requirements import Requirement

PINS = Path(__file__).resolve().parent.parent / "notebooks" / "requirements.txt"


class Laptop(NamedTuple):
    tag: str
    system: str
    machine: str
    python: str


# Each kind with its oldest and its newest Python. PyYAML has no wheel for 3.11 on Arm Windows.
LAPTOPS = [
    Laptop("macosx_13_0_x86_64", "darwin", "x86_64", "3.11"),
    Laptop("macosx_13_0_x86_64", "darwin", "x86_64", "3.14"),
    Laptop("win_arm64", "win32", "ARM64", "3.12"),
    Laptop("win_arm64", "win32", "ARM64", "3.14"),
]


def is_pure_python(pin: Requirement) -> bool:
    try:
        installed = importlib.metadata.distribution(pin.name)
    except importlib.metadata.PackageNotFoundError:
        return False
    return installed.version in pin.specifier and "-none-any" in (
        installed.read_text("WHEEL") or ""
    )


def pins_for(laptop: Laptop) -> list[str]:
    """pip would read the markers for this machine, whatever `--platform` says."""
    environment = {
        "sys_platform": laptop.system,
        "os_name": "nt" if laptop.system == "win32" else "posix",
        "platform_machine": laptop.machine,
        "python_version": laptop.python,
        "python_full_version": f"{laptop.python}.9",
    }
    return [
        f"{pin.name}{pin.specifier}"
        for pin in map(Requirement, PINS.read_text().splitlines())
        if (pin.marker is None or pin.marker.evaluate(environment)) and not is_pure_python(pin)
    ]


def has_wheels(laptop: Laptop) -> bool:
    pins = pins_for(laptop)
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        command += ["--only-binary=:all:", "--platform", laptop.tag, "--dest", folder]
        command += ["--python-version", f"{laptop.python}.9", *pins]
        found = subprocess.run(command, check=False).returncode == 0
    print(f"{laptop.tag}, Python {laptop.python}: {len(pins)} pins, {'ok' if found else 'FAILED'}")
    return found


if __name__ == "__main__":
    with ThreadPoolExecutor(4) as pool:
        sys.exit(0 if all(list(pool.map(has_wheels, LAPTOPS))) else 1)
