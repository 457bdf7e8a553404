"""These tests need the course's environment and pytest. `.ci/run` sets them up."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "notebooks"))
