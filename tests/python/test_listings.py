"""The machine code: the listings in docs/performance.md, and which loops are vectorised."""

import functools
import platform
import re
import subprocess

import pytest

import command

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="it reads x86-64")

# Each function with the packed instructions of which its loop needs one.
VECTORISED = {
    "slices::neighbours": "paddb",
    "slices::rule": "pcmpeqb",
    "methods::rows::step": "paddb",
    "why::short_circuit::after": "pcmpeqb",
    "why::early_exit::after": "pmaxub pminub pcmpeqb",
    "why::float_sum::after": "addps",
    "why::element_width::before": "paddq",
    "why::element_width::after": "paddb",
    "why::memory_order::after": "paddb paddw paddd paddq psadbw",
}
SCALAR = [
    "methods::loops::step",
    "why::early_exit::before",
    "why::float_sum::before",
]
PACKED = {"paddb", "pcmpeqb", "pmaxub", "pminub", "addps"}
each_profile = pytest.mark.parametrize("profile", ["dev", "release"])


@functools.cache
def functions(profile):
    """The name and the instructions of each function in the command, by its address."""
    binary = command.build("--bin", "veclife", "--profile", profile)
    dump = subprocess.check_output(
        ["objdump", "-dC", "--no-show-raw-insn", "-Mintel", binary], text=True
    )
    heads = ((re.match(r"0*(\w+) <(.*)>:\n", text), text) for text in dump.split("\n\n"))
    return {head[1]: (head[2], text) for head, text in heads if head}


def short_loops(function):
    """The mnemonics between each short backward jump and its target."""
    code = re.findall(r"^ +(\w+):\t(\w+) *(\w*)", function, re.MULTILINE)
    places = {address: index for index, (address, _, _) in enumerate(code)}
    for index, (_, mnemonic, target) in enumerate(code):
        if mnemonic.startswith("j") and 0 < index - places.get(target, index) < 100:
            yield {mnemonic for _, mnemonic, _ in code[places[target] : index + 1]}


def in_loops(profile, name):
    """The mnemonics in the loops of a function, and of the parts of ndarray that it calls."""
    known = functions(profile)
    reached = [address for address, (own, _) in known.items() if own == f"veclife::{name}"]
    assert reached, f"the command has no function {name}"
    for address in reached:
        calls = re.findall(r"\t(?:call|jmp) +(\w+) <.*ndarray", known[address][1])
        reached += [callee for callee in set(calls) & set(known) if callee not in reached]
    return set().union(*(loop for it in reached for loop in short_loops(known[it][1])))


@each_profile
@pytest.mark.parametrize("name", VECTORISED)
def test_it_is_vectorised(profile, name):
    assert in_loops(profile, name) & set(VECTORISED[name].split())


@each_profile
@pytest.mark.parametrize("name", SCALAR)
def test_it_is_not(profile, name):
    mnemonics = in_loops(profile, name)
    assert mnemonics and not mnemonics & PACKED


def test_each_listed_inner_loop_is_in_the_binary():
    page = (command.ROOT / "docs" / "performance.md").read_text()
    # Where the compiler puts the loops of loops, rows, slices, fused, words and bits.
    homes = ["loops::step", "rows::step", "Zip", "run_avx2", "evolve_while", "run_avx2"]
    for home, listing in zip(homes, re.findall(r"```asm\n(.*?)```", page, re.DOTALL), strict=True):
        texts = [text for name, text in functions("dev").values() if home in name]
        shown = {line.split()[0] for line in listing.splitlines()}
        assert any(shown <= loop for text in texts for loop in short_loops(text)), listing
