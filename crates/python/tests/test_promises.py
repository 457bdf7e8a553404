"""What the release ebcee0a gave to Python. A change here needs a step in CHANGELOG.md."""

import numpy as np
import veclife

UPRIGHT = [[0, 1, 0], [0, 1, 0], [0, 1, 0]]
FLAT = [[0, 0, 0], [1, 1, 1], [0, 0, 0]]


def test_the_names():
    assert veclife.METHODS[:7] == ("loops", "in-place", "slices", "rows", "fused", "words", "bits")
    assert isinstance(veclife.__version__, str)
    assert {"METHODS", "evolve", "neighbours", "read", "step_in_place"} <= set(veclife.__all__)


def test_the_functions_and_the_names_of_their_arguments():
    assert veclife.evolve(UPRIGHT).tolist() == FLAT
    assert veclife.evolve(UPRIGHT, 2).tolist() == UPRIGHT
    evolved = veclife.evolve(field=UPRIGHT, k=3, method="bits", threads=2)
    assert (evolved.tolist(), evolved.dtype) == (FLAT, np.uint8)
    assert veclife.neighbours(padded=UPRIGHT).tolist() == [[2]]
    board = np.array(UPRIGHT, np.uint8)
    assert veclife.step_in_place(board=board) is None and board.tolist() == FLAT


def test_read_and_the_names_of_its_arguments(tmp_path):
    file = tmp_path / "blinker"
    file.write_text("3o!")
    assert veclife.read(file).tolist() == [[1, 1, 1]]
    field = veclife.read(path=str(file), format="rle", margin=1, fit=None, max_cells=15)
    assert (field.shape, field.dtype) == ((3, 5), np.uint8)
