"""Prints the whole fields that `cargo test` expects, computed by the numpy twin.

PYTHONPATH=notebooks python tests/python/numpy_answers.py > tests/data/numpy_answers.txt
"""

import random

import numpy as np

import life

# Height, width and generations: thin, odd and wider than a vector.
SHAPES = [
    (1, 1, 1),
    (1, 12, 2),
    (12, 1, 2),
    (2, 7, 3),
    (5, 8, 0),
    (9, 14, 1),
    (14, 9, 7),
    (17, 33, 20),
    (21, 65, 33),
    (70, 23, 50),
    (41, 130, 100),
]


def main() -> None:
    # Python promises that `random()` gives the same numbers in every version.
    source = random.Random(1970)
    cases = []
    for h, w, k in SHAPES:
        field = np.array([[source.random() < 0.5 for _ in range(w)] for _ in range(h)], np.uint8)
        before, after = life.to_picture(field), life.to_picture(life.evolve(field, k))
        cases.append(f"{h} {w} {k}\n{before}\nbecomes\n{after}")
    print("\n\n".join(cases))


if __name__ == "__main__":
    main()
