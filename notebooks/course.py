"""Sets up and runs the course. It needs only Python 3.11 or later, and Rust.

python notebooks/course.py              open your own copies of the notebooks in JupyterLab
python notebooks/course.py run          execute every notebook without a browser
python notebooks/course.py run --save   the same, keeping the outputs in the repository's files
python notebooks/course.py setup        only create the environment, in .venv

`run --only 2` executes only the notebook with that number.
"""

import argparse
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from collections.abc import Callable, Iterable
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
EXECUTED = ROOT / "target" / "course"
# Jupyter saves as you work, so you get copies, in a folder that git ignores.
MINE = HERE / "mine"
PINS = HERE / "requirements.txt"
MODULE = ROOT / "crates" / "python"
# The module's wheel stays here, so that it can be installed elsewhere with no second build.
WHEELS = ENVIRONMENT / "wheels"
MODULE_SOURCES = [
    "notebooks/course.py",
    "Cargo.*",
    "src/**/*.rs",
    "crates/*/*.toml",
    "crates/*/src/**/*.rs",
    "crates/judge/src/*.py",
    "crates/judge/mistakes/src/*.rs",
    "crates/course/harness/*.rs",
    "crates/course/harness/**/*.py",
    "crates/course/template/*.*",
    "exercises/course.toml",
    "exercises/*/*.*",
    "crates/python/python/veclife/*.py*",
]


def python(*arguments: str | Path) -> None:
    """Runs the environment's Python, able to import the course's modules from any folder."""
    variables = os.environ | {
        "PYTHONPATH": str(HERE),
        "PATH": f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}",
        # So that `python3` means this environment's kernel, not one installed for the user.
        "JUPYTER_PREFER_ENV_PATH": "1",
    }
    subprocess.run([PROGRAMS / "python", *arguments], env=variables, check=True)


def when_changed(sources: Iterable[Path], action: Callable[[], None]) -> None:
    """Does a slow step, unless it has succeeded before with exactly these files."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources))).hexdigest()
    record = ENVIRONMENT / f"{action.__name__}.done"
    if not (record.exists() and record.read_text() == digest):
        action()
        record.write_text(digest)


def install_packages() -> None:
    print("Creating the Python environment in .venv. This takes a few minutes, once.", flush=True)
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    python("-m", "pip", "install", "--quiet", "--requirement", PINS)


def install_module() -> None:
    print("Building the Python module veclife.", flush=True)
    shutil.rmtree(WHEELS, ignore_errors=True)
    pip = ["-m", "pip", "--quiet"]
    # maturin and numpy are among the pins, so pip needs no network here.
    python(*pip, "wheel", "--no-build-isolation", "--no-deps", "--wheel-dir", WHEELS, MODULE)
    python(*pip, "install", "--force-reinstall", "--no-deps", *WHEELS.glob("*.whl"))


def set_up() -> None:
    when_changed([PINS], install_packages)
    sources = [path for pattern in MODULE_SOURCES for path in ROOT.glob(pattern)]
    sources = [path for path in sources if path.is_file() and path.parent.name != "mine"]
    when_changed([PINS, *sources], install_module)
    print("Building the command and the Rust cells for the notebooks.", flush=True)
    python("-c", "import classroom; classroom.warm_up()")


def open_course(jupyter_options: list[str]) -> None:
    MINE.mkdir(exist_ok=True)
    for notebook in HERE.glob("*.ipynb"):
        if not (MINE / notebook.name).exists():
            shutil.copyfile(notebook, MINE / notebook.name)
    python("-m", "jupyterlab", f"--notebook-dir={MINE}", *jupyter_options)


def execute(notebooks: list[Path], save: bool) -> None:
    """Runs each notebook from the top, and exports it as HTML."""
    folder = HERE if save else EXECUTED
    convert = ["-m", "nbconvert", "--log-level=ERROR"]
    for notebook in notebooks:
        print(f"Running {notebook.name}", flush=True)
        options = [
            "--ExecutePreprocessor.record_timing=False",
            "--CoalesceStreamsPreprocessor.enabled=True",
        ]
        python(*convert, "--to=notebook", "--execute", *options, f"--output-dir={folder}", notebook)
        python(*convert, "--to=html", f"--output-dir={EXECUTED}", folder / notebook.name)
    print("There were no errors. The HTML is in target/course.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="Other options, such as --no-browser or --port=8889, go to JupyterLab.",
    )
    parser.add_argument("action", nargs="?", choices=["open", "run", "setup"], default="open")
    parser.add_argument("--save", action="store_true", help="with run: rewrite the notebooks")
    parser.add_argument("--only", type=int, metavar="N", help="with run: only notebook N")
    arguments, for_jupyter = parser.parse_known_args()
    if for_jupyter and arguments.action != "open":
        parser.error(f"unrecognized arguments: {' '.join(for_jupyter)}")
    notebooks = sorted(
        HERE.glob("*.ipynb" if arguments.only is None else f"{arguments.only}-*.ipynb")
    )
    if not notebooks:
        parser.error(f"there is no notebook {arguments.only}")
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("error: the course needs Python 3.11 or later")
    if not shutil.which("cargo"):
        sys.exit("error: cargo is not on the PATH; install Rust from https://rustup.rs")
    try:
        set_up()
        if arguments.action == "run":
            execute(notebooks, arguments.save)
        elif arguments.action == "open":
            open_course(for_jupyter)
    except subprocess.CalledProcessError:
        sys.exit("error: the step above failed")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
