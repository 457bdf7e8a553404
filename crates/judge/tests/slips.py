"""usage: slips.py VECLIFE [PATTERN]

Measures the judge on wrong programs. Each is one of four right programs with an ordinary slip or
two. They are model-written, and so are their labels: the kinds that describe each slip.

Five get no finding. Three are outside the family: a window that is too wide, a field that is
replaced after every row, and a loop that stops when the population repeats. One crashes in every
generation, and one only when k is 0.
"""

import csv
import io
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

RIGHT = {
    "loop": """\
h, w, k = map(int, input().split())
grid = [[1 if ch == "#" else 0 for ch in input()] for _ in range(h)]

def count(r, c):
    n = 0
    for dr in range(-1, 2):
        for dc in range(-1, 2):
            if dr == 0 and dc == 0:
                continue
            if 0 <= r + dr < h and 0 <= c + dc < w:
                n += grid[r + dr][c + dc]
    return n

for _ in range(k):
    new = [[0] * w for _ in range(h)]
    for r in range(h):
        for c in range(w):
            n = count(r, c)
            if grid[r][c] == 1 and (n == 2 or n == 3):
                new[r][c] = 1
            elif grid[r][c] == 0 and n == 3:
                new[r][c] = 1
    grid = new
print(sum(sum(row) for row in grid))
""",
    "flat": """\
import sys
words = sys.stdin.read().split()
h, w, k = map(int, words[:3])
s = w + 2
old, new = [0] * (s * (h + 2)), [0] * (s * (h + 2))
for r in range(h):
    for c in range(w):
        old[(r + 1) * s + c + 1] = int(words[3 + r][c] == "#")
steps = [-s - 1, -s, -s + 1, -1, 1, s - 1, s, s + 1]
while k > 0:
    for r in range(1, h + 1):
        for c in range(1, w + 1):
            i = r * s + c
            n = sum(old[i + d] for d in steps)
            if n < 2 or n > 3:
                new[i] = 0
            elif n == 3:
                new[i] = 1
            else:
                new[i] = old[i]
    old, new = new, old
    k -= 1
print(sum(old))
""",
    "set": """\
from collections import Counter
h, w, k = map(int, input().split())
live = {(r, c) for r in range(h) for c, ch in enumerate(input()) if ch == "#"}
around = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if (a, b) != (0, 0)]
for _ in range(k):
    counts = Counter((r + a, c + b) for r, c in live for a, b in around)
    new = {p for p, n in counts.items() if n == 3 or (n == 2 and p in live)}
    new = {(r, c) for r, c in new if 0 <= r < h and 0 <= c < w}
    live = new
print(len(live))
""",
    "numpy": """\
import sys
import numpy as np
words = sys.stdin.read().split()
h, w, k = map(int, words[:3])
a = (np.frombuffer("".join(words[3:]).encode(), np.uint8) == 35).reshape(h, w).astype(np.uint8)
for _ in range(k):
    p = np.pad(a, 1)
    n = (p[:-2, :-2] + p[:-2, 1:-1] + p[:-2, 2:] + p[1:-1, :-2]
         + p[1:-1, 2:] + p[2:, :-2] + p[2:, 1:-1] + p[2:, 2:])
    a = ((n == 3) | ((n == 2) & (a == 1))).astype(np.uint8)
print(a.sum())
""",
}

BOUNDS = "0 <= r + dr < h and 0 <= c + dc < w"
NEW = "    new = [[0] * w for _ in range(h)]\n"
# For each program and slip: the kinds, of which any one is right, then pairs of old and new text.
SLIPS = {
    "loop": {
        "strict-lower-bound": ("edges", BOUNDS, "0 < r + dr < h and 0 < c + dc < w"),
        "upper-bound-only": ("edges", BOUNDS, "r + dr < h and c + dc < w"),
        "bound-one-short": ("edges", "c + dc < w:", "c + dc < w - 1:"),
        "bound-inclusive": ("edges", "r + dr < h and", "r + dr <= h and"),
        "bounds-exchanged": ("shape", BOUNDS, "0 <= r + dr < w and 0 <= c + dc < h"),
        "height-for-both": ("shape", "for c in range(w)", "for c in range(h)"),
        "or-for-and": ("neighbours", "dr == 0 and dc == 0", "dr == 0 or dc == 0"),
        "equal-offsets": ("neighbours", "dr == 0 and dc == 0", "dr == dc"),
        "break-for-continue": ("neighbours", "continue", "break"),
        "early-return": ("neighbours", "    return n", "        return n"),
        "assigns-the-count": ("neighbours", "n += grid", "n = grid"),
        "range-too-long": ("neighbours", "dc in range(-1, 2)", "dc in range(-1, 3)"),
        "or-three": ("rule", "(n == 2 or n == 3)", "(n == 2 or 3)"),
        "three-or-more": ("rule", "== 0 and n == 3", "== 0 and n >= 3"),
        "shared-rows": ("update", "[[0] * w for _ in range(h)]", "[[0] * w] * h"),
        "copy-keeps-the-dead": ("rule update", NEW, "    new = [row[:] for row in grid]\n"),
        "buffer-made-once": ("update", NEW, "", "for _ in range(k)", NEW[4:] + "for _ in range(k)"),
        "assigned-per-row": ("update", "    grid = new", "        grid = new"),
        "never-assigned": ("generations", "    grid = new\n", ""),
        "last-row-missed": ("edges update", "for r in range(h):", "for r in range(h - 1):"),
        "prints-new": ("generations", "row in grid))", "row in new))"),
        "prompt": ("output", "int, input()", "int, input('Enter H W k: ')"),
    },
    "flat": {
        "stride-typo": ("neighbours", "s - 1, s, s + 1]", "s - 1, s, s - 1]"),
        "narrow-stride": ("edges shape", "s = w + 2", "s = w", "(h + 2)", "(h + 4)"),
        "range-stops-early": ("edges update", "range(1, w + 1)", "range(1, w)"),
        "read-without-offset": ("edges", "old[(r + 1) * s + c + 1]", "old[r * s + c]"),
        "no-else": ("update", "new[i] = old[i]", "pass"),
        "alias": ("update", "old, new = new, old", "old = new"),
        "at-most-two": ("rule", "n < 2 or", "n <= 2 or"),
        "while-not-negative": ("generations", "k > 0", "k >= 0"),
        "wrong-buffer": ("generations", "sum(old))", "sum(new))"),
        "counts-zeros": ("total", "sum(old))", "old.count(0))"),
    },
    "set": {
        "no-bounds": ("edges", " if 0 <= r < h and 0 <= c < w", ""),
        "inclusive-bounds": ("edges", "r < h and 0 <= c < w", "r <= h and 0 <= c <= w"),
        "sizes-exchanged": ("shape", "r < h and 0 <= c < w", "r < w and 0 <= c < h"),
        "union": ("rule update", "live = new", "live |= new"),
        "stops-at-equal-size": (
            "generations",
            "    live = new",
            "    if len(new) == len(live):\n        break\n    live = new",
        ),
        "prints-each-generation": ("output", "print(len(live))", "    print(len(live))"),
    },
    "numpy": {
        "pads-with-ones": ("edges", "np.pad(a, 1)", "np.pad(a, 1, constant_values=1)"),
        "reflects": ("edges", "np.pad(a, 1)", "np.pad(a, 1, 'reflect')"),
        "slice-twice": ("neighbours", "p[2:, :-2]", "p[:-2, 2:]"),
        "stays-bool": ("neighbours update", "(a == 1))).astype(np.uint8)", "(a == 1)))"),
        "reshaped": ("shape", "reshape(h, w)", "reshape(w, h)"),
        "builtin-sum": ("total", "a.sum()", "sum(a.ravel())"),
        "sums-the-old-padded": ("generations", "a.sum()", "p.sum()"),
        "float": ("output", "a.sum()", "a.sum(dtype=float)"),
    },
}
PAIRS = [
    ("loop", "upper-bound-only", "three-or-more"),
    ("loop", "equal-offsets", "buffer-made-once"),
    ("loop", "bounds-exchanged", "or-three"),
    ("loop", "strict-lower-bound", "prompt"),
    ("loop", "last-row-missed", "break-for-continue"),
    ("flat", "stride-typo", "while-not-negative"),
    ("flat", "no-else", "counts-zeros"),
    ("flat", "alias", "read-without-offset"),
    ("set", "no-bounds", "union"),
    ("numpy", "reflects", "builtin-sum"),
    ("numpy", "reshaped", "slice-twice"),
    ("numpy", "pads-with-ones", "float"),
]


def programs():
    """Each name, source, and for each slip the set of right kinds."""
    singles = [(base, name) for base, slips in SLIPS.items() for name in slips]
    for base, *names in singles + PAIRS:
        source, labels = RIGHT[base], []
        for kinds, *edits in (SLIPS[base][name] for name in names):
            labels.append(set(kinds.split()))
            for old, new in zip(edits[::2], edits[1::2], strict=True):
                assert old in source, (names, old)
                source = source.replace(old, new)
        yield f"{base} {' and '.join(names)}", source, labels


def marks(veclife, folder, *options):
    command = [veclife, "grade", folder, "--python", sys.executable, *options]
    printed = subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout
    return {row["student"]: row for row in csv.DictReader(io.StringIO(printed))}


def outcome(row, labels):
    """`right` if every slip is found, and `wrong` if a finding describes none of them."""
    found = {finding.split(":")[0] for finding in row["findings"].split(" | ") if finding}
    if found - {"error", "condition"} - set().union(*labels):
        return "wrong"
    return "right" if all(found & kinds for kinds in labels) else "missed"


def score(rows, labels):
    outcomes = {name: outcome(row, labels[name]) for name, row in rows.items()}
    for name, row in rows.items():
        print(f"{outcomes[name]:6} {name}: {row['diagnosis']}. {row['findings']}")
    tally = Counter(outcomes.values())
    print(dict(tally))
    return tally


def main(veclife, pattern=""):
    labels = {}
    with tempfile.TemporaryDirectory() as folder:
        for name, source, kinds in programs():
            if re.match(pattern, name):
                Path(folder, f"{name}.py").write_text(source)
                labels[name] = kinds
        if not labels:
            sys.exit(f"error: no program's name matches {pattern!r}")
        tally = score(marks(veclife, folder, "--time-limit", "1000"), labels)
    sys.exit(tally["wrong"] > 0 or tally["right"] < 0.85 * len(labels))


if __name__ == "__main__":
    main(*sys.argv[1:])
