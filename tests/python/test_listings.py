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
    # Where the compiler puts each rung's loop.
    homes = {
        "loops": "loops::step",
        "slices": "Zip",
        "rows": "rows::step",
        "fused": "run_avx2",
        "bits": "run_avx2",
    }
    listings = dict(re.findall(r"^### (\w+)\n.*?```asm\n(.*?)```", page, re.MULTILINE | re.DOTALL))
    assert listings.keys() == homes.keys()
    for rung, listing in listings.items():
        functions = [text for text in dump.split("\n\n") if homes[rung] in text.partition("\n")[0]]
        shown = {line.split()[0] for line in listing.splitlines()}
        assert any(shown <= loop for text in functions for loop in short_loops(text)), rung


def short_loops(function):
    """The mnemonics between each short backward jump and its target."""
    code = re.findall(r"^ +(\w+):\t(\w+) *(\w*)", function, re.MULTILINE)
    places = {address: index for index, (address, _, _) in enumerate(code)}
    for index, (_, mnemonic, target) in enumerate(code):
        if mnemonic.startswith("j") and 0 < index - places.get(target, index) < 80:
            yield {mnemonic for _, mnemonic, _ in code[places[target] : index + 1]}
