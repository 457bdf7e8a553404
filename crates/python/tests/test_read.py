"""`read` on each format. The crate's own tests have the formats' details."""

from pathlib import Path

import numpy as np
import pytest
import veclife
from PIL import Image

FIELD = np.array([[0, 1, 0, 1], [0, 0, 1, 0], [1, 1, 1, 0]], np.uint8)
TEXTS = {
    "judge": "3 4 7\n.#.#\n..#.\n###.\n",
    "grid": "0,1,0,1\n0,0,1,0\n1,1,1,0\n",
    "json": str(FIELD.tolist()),
    "rle": "x = 4, y = 3\nbobo$2bo$3o!\n",
    "cells": "!Name: a test\n.O.O\n..O\nOOO\n",
    "lif": "#Life 1.06\n1 0\n3 0\n2 1\n0 2\n1 2\n2 2\n",
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "f\N{LATIN SMALL LETTER E WITH ACUTE}ld"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("format", TEXTS)
def test_text(path, format):
    path.write_text(TEXTS[format])
    np.testing.assert_array_equal(veclife.read(path), FIELD, strict=True)
    np.testing.assert_array_equal(veclife.read(str(path), format=format), FIELD)
    np.testing.assert_array_equal(veclife.read(path, margin=2), np.pad(FIELD, 2))


@pytest.mark.parametrize("save", [np.save, np.savez, np.savez_compressed])
def test_numpys_files(path, save):
    with path.open("wb") as file:
        save(file, FIELD.astype(float))
    np.testing.assert_array_equal(veclife.read(path), FIELD, strict=True)


@pytest.mark.parametrize("format", ["png", "jpeg"])
def test_pictures(path, format):
    large = FIELD.repeat(8, axis=0).repeat(8, axis=1)
    Image.fromarray(255 - 255 * large).save(path, format, quality=100)
    np.testing.assert_array_equal(veclife.read(path), large)
    np.testing.assert_array_equal(veclife.read(path, fit=(3, 100)), FIELD)


def test_a_note_is_a_warning_at_the_callers_line(path):
    path.write_text("x = 4, y = 3\nbobo$2bo")
    with pytest.warns(UserWarning, match=path.name) as caught:
        veclife.read(path)
    assert Path(caught[0].filename) == Path(__file__)


def test_errors_name_the_file(path):
    with pytest.raises(FileNotFoundError, match=path.name):
        veclife.read(path)
    with pytest.raises(OSError, match=path.parent.name):
        veclife.read(path.parent)
    path.write_text("2 2 1\n.#\n#x\n")
    with pytest.raises(ValueError, match=f"{path.name}: line 3, column 2"):
        veclife.read(path)
    path.write_text(TEXTS["rle"])
    with pytest.raises(ValueError, match="limit of 11 cells; max_cells raises the limit"):
        veclife.read(path, max_cells=11)
    with pytest.raises(ValueError, match="margin: found -1"):
        veclife.read(path, margin=-1)
    with pytest.raises(TypeError, match="fit: found 600"):
        veclife.read(path, fit=600)
