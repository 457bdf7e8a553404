"""usage: students.py VECLIFE PROGRAM

Judges a collection of wrong programs in one file. `PROGRAM NAME` is one of them, and `PROGRAM`
alone lists them on stderr as `NAME: KIND or KIND`.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import slips


def main(veclife, program):
    # Each student runs in a folder of their own.
    program = str(Path(program).resolve())
    listing = subprocess.run([sys.executable, program], capture_output=True, text=True, check=False)
    kinds = dict(line.split(": ") for line in listing.stderr.splitlines())
    assert kinds
    with tempfile.TemporaryDirectory() as folder:
        for name in kinds:
            start = f"sys.argv[1:] = [{name!r}]; runpy.run_path({program!r}, run_name='__main__')"
            Path(folder, f"{name}.py").write_text(f"import runpy, sys; {start}")
        rows = slips.marks(veclife, folder)
    labels = {name: [set(text.split(" or "))] for name, text in kinds.items()}
    sys.exit(slips.score(rows, labels)["right"] != len(kinds))


if __name__ == "__main__":
    main(*sys.argv[1:])
