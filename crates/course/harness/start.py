"""Starts one of the harness's programs. The first argument names its module."""

import importlib
import os
import sys

sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))
program = importlib.import_module(f"veclife_harness.{sys.argv.pop(1)}")
# The harness keeps its own compiled files, but it leaves none among a user's files.
sys.dont_write_bytecode = True
program.main()
