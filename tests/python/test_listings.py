"""The assembly listings in docs/performance.md."""

import platform
import re
import subprocess

import pytest

import command


@pytest.mark.skipif(platform.machine() != "x86_64", reason="the listings are for x86-64")
def test_each_listed_inner_loop_is_in_the_binary():
    dump = subprocess.check_output(
        ["objdump", "-dC", "--no-show-raw-insn", "-Mintel", command.binary()], text=True
    )
    page = (command.ROOT / "docs" / "performance.md").read_text()
    # Where the compiler puts the loops of loops, rows, slices, fused, words and bits.
    homes = ["loops::step", "rows::step", "Zip", "run_avx2", "words::step", "run_avx2"]
    for home, listing in zip(homes, re.findall(r"```asm\n(.*?)```", page, re.DOTALL), strict=True):
        functions = [text for text in dump.split("\n\n") if home in text.partition("\n")[0]]
        shown = {line.split()[0] for line in listing.splitlines()}
        assert any(shown <= loop for text in functions for loop in short_loops(text)), listing


def short_loops(function):
    """The mnemonics between each short backward jump and its target."""
    code = re.findall(r"^ +(\w+):\t(\w+) *(\w*)", function, re.MULTILINE)
    places = {address: index for index, (address, _, _) in enumerate(code)}
    for index, (_, mnemonic, target) in enumerate(code):
        if mnemonic.startswith("j") and 0 < index - places.get(target, index) < 100:
            yield {mnemonic for _, mnemonic, _ in code[places[target] : index + 1]}
