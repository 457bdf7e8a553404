"""These tests need the course's environment, pytest, Golly and valgrind. `.ci/run` sets them up."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "notebooks"))
