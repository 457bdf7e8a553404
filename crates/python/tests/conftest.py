"""These tests need the installed module, pytest and Pillow. `.ci/python` sets them up."""

import sys
from pathlib import Path

# For `life`, the numpy twin.
sys.path.append(str(Path(__file__).resolve().parents[3] / "notebooks"))
