"""Running `grade` as a teacher does: in their own folder, which has the class in it."""

import subprocess
import sys

import command
from test_grade import table

CLAMP = "import numpy as np\ndef clamp(x, low, high):\n    return np.clip(x, low, high)\n"
WRONG_CLAMP = "def clamp(x, low, high):\n    return x\n"


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def run(folder, *options, given="class", python=sys.executable):
    arguments = [command.binary(), "grade", given, "--python", python, *options]
    return subprocess.run(arguments, cwd=folder, capture_output=True, encoding="utf-8")


def rows(folder, *options, **settings):
    done = run(folder, *options, **settings)
    assert done.returncode == 0, done.stderr
    return table(done.stdout)


def column(rows, name):
    return {student: row[name] for student, row in rows.items()}
