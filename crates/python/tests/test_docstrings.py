"""What an installed module tells its user about itself."""

import doctest
import importlib.metadata
import importlib.resources

import veclife


def test_the_examples_in_the_docstrings_run():
    failed, attempted = doctest.testmod(veclife)
    assert failed == 0 < attempted


def test_the_types_are_installed_with_it():
    files = {file.name for file in importlib.resources.files(veclife).iterdir()}
    assert {"py.typed", "_native.pyi"} <= files


def test_one_wheel_serves_every_python():
    wheel = importlib.metadata.distribution("veclife")
    assert "Tag: cp311-abi3-" in wheel.read_text("WHEEL")
    assert wheel.version == veclife.__version__
