"""The machine code: the listings in docs/performance.md, and which loops are vectorised."""

import functools
import platform
import re
import subprocess

import pytest

import command
import rust_cell

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="it reads x86-64")

# Each function with the packed instructions of which its loop needs one.
VECTORISED = {
    "slices::neighbours": "paddb",
    "slices::rule": "pcmpeqb",
    "methods::rows::step": "paddb",
    "why::short_circuit::after": "pcmpeqb",
    "why::zip_short_circuit::before": "pcmpeqb",
    "why::zip_three_arrays::after": "pcmpeqb",
    "why::temporaries::before": "paddb",
    "why::temporaries::after": "paddb",
    "why::shared_sums::before": "paddb",
    "why::shared_sums::after": "paddb",
    "why::vector_width::before": "paddb",
    "why::vector_width::after": "vpaddb",
    "why::cache::before": "paddq psubq",
    "why::cache::after": "paddq psubq",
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
    "why::zip_three_arrays::before",
]
# Every instruction on packed integers (`paddd`) or packed floats (`mulps`).
PACKED = re.compile(r"v?(p(?!ush|op|ause|refetch|dep|ext$)\w+|\w+p[sd])")
# Scalar code uses these too, to copy a register or to clear it.
NOT_ARITHMETIC = re.compile(r"v?(mov[au]p[sd]|xorp[sd]|pxor)")
BITWISE = "(n == 3) | ((n == 2) & (alive == 1))"
SIDES = ["before", "after"]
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
    """The instructions between each short backward jump and its target."""
    code = re.findall(r"^ +(\w+):\t((\w+) *(\w*).*)", function, re.MULTILINE)
    places = {address: index for index, (address, *_) in enumerate(code)}
    for index, (*_, mnemonic, target) in enumerate(code):
        if mnemonic.startswith("j") and 0 < index - places.get(target, index) < 100:
            yield [text for _, text, *_ in code[places[target] : index + 1]]


def mnemonics_of(loop):
    return {text.split()[0] for text in loop}


def packed_among(mnemonics):
    return {name for name in mnemonics if PACKED.fullmatch(name) and not NOT_ARITHMETIC.match(name)}


def code_of(profile, name):
    """The code of a function, and of the parts of ndarray that it calls."""
    known = functions(profile)
    reached = [address for address, (own, _) in known.items() if own == f"veclife::{name}"]
    assert reached, f"the command has no function {name}"
    for address in reached:
        calls = re.findall(r"\t(?:call|jmp) +(\w+) <.*ndarray", known[address][1])
        reached += [callee for callee in set(calls) & set(known) if callee not in reached]
    return [known[it][1] for it in reached]


def loops_of(profile, name):
    return [loop for code in code_of(profile, name) for loop in short_loops(code)]


def in_loops(profile, name):
    return set().union(*map(mnemonics_of, loops_of(profile, name)))


def inner_loop(profile, name, mnemonic):
    """The loop with the most such instructions for its length, and how to count others in it."""
    loops = loops_of(profile, name)
    loop = max(loops, key=lambda loop: sum(it.startswith(mnemonic) for it in loop) / len(loop))
    return lambda pattern: sum(bool(re.match(pattern, text)) for text in loop)


@each_profile
@pytest.mark.parametrize("name", VECTORISED)
def test_it_is_vectorised(profile, name):
    assert packed_among(in_loops(profile, name)) & set(VECTORISED[name].split())


@each_profile
@pytest.mark.parametrize("name", SCALAR)
def test_it_is_not(profile, name):
    mnemonics = in_loops(profile, name)
    assert mnemonics and not packed_among(mnemonics)


def executed(profile, experiment, name, folder):
    """The mnemonics that a function really runs in its experiment, as valgrind sees them."""
    binary = command.build("--bin", "veclife", "--profile", profile)
    counts = folder / "counts"
    valgrind = ["valgrind", "--quiet", "--tool=callgrind", f"--callgrind-out-file={counts}"]
    valgrind += ["--dump-instr=yes", "--dump-line=no", "--compress-pos=no"]
    valgrind += [f"--toggle-collect=veclife::{name}"]
    subprocess.run([*valgrind, binary, "why", experiment], capture_output=True, check=True)
    addresses = set(re.findall(r"^0x(\w+) [1-9]", counts.read_text(), re.MULTILINE))
    code = re.findall(r"^ +(\w+):\t(\w+)", "\n".join(code_of(profile, name)), re.MULTILINE)
    return {mnemonic for address, mnemonic in code if address in addresses}


@each_profile
def test_a_walk_down_the_columns_runs_no_packed_instruction(profile, tmp_path):
    # The listing cannot show it: `before` has a vector loop too, for a stride of 1.
    before, after = (
        executed(profile, "memory-order", f"why::memory_order::{side}", tmp_path) for side in SIDES
    )
    assert before and not packed_among(before)
    assert packed_among(after)


STORE = r"mov\w* +XMMWORD"


@each_profile
def test_eight_passes_store_after_every_addition_and_one_pass_after_seven(profile):
    for side, additions in [("before", 1), ("after", 7)]:
        count = inner_loop(profile, f"why::temporaries::{side}", "paddb")
        assert count("paddb") == additions * count(STORE) > 0


@each_profile
def test_shared_sums_need_fewer_additions_for_each_store(profile):
    before, after = (inner_loop(profile, f"why::shared_sums::{it}", "paddb") for it in SIDES)
    assert before("paddb") / before(STORE) > 1.4 * after("paddb") / after(STORE)


@each_profile
def test_wider_vectors_are_the_only_change(profile):
    before = inner_loop(profile, "why::vector_width::before", "paddb")
    after = inner_loop(profile, "why::vector_width::after", "vpaddb")
    assert before("paddb +xmm") and after("vpaddb +ymm")


@each_profile
def test_one_total_is_a_chain_and_sixteen_are_four_vectors(profile):
    for side, addition, totals in [("before", "addss", 1), ("after", "addps", 4)]:
        count = inner_loop(profile, f"why::float_sum::{side}", addition)
        assert sum(count(f"{addition} +xmm{it},") > 0 for it in range(16)) >= totals
        assert totals > 1 or max(count(f"addss +xmm{it},") for it in range(16)) == count("addss")


@each_profile
def test_a_conditional_store_is_never_a_vector_store(profile):
    def stores(name):
        code = "".join(code_of(profile, name))
        return set(re.findall(r"\t(?:mov|set)\w* +(BYTE|XMMWORD) PTR \[\w+\+r", code))

    assert stores("why::conditional_store::before") == {"BYTE"}
    assert "XMMWORD" in stores("slices::rule")


@each_profile
def test_folding_removes_the_shifts(profile):
    shifts = [in_loops(profile, f"why::folding::{it}") & {"psrlq", "shld", "shrd"} for it in SIDES]
    assert shifts[0] and not shifts[1]


# What the docs, the hints and the notebooks say about other ways to write the rule.
@pytest.mark.parametrize(
    ("statement", "is_packed"),
    [
        ("new[i] = u8::from((n[i] == 3) | ((n[i] == 2) & (old[i] == 1)));", True),
        ("new[i] = if n[i] == 2 { new[i] } else { u8::from(n[i] == 3) };", True),
        ("if n[i] > new[i] { new[i] = n[i] } else { new[i] = new[i] }", False),
    ],
)
def test_another_way_to_write_the_rule(statement, is_packed):
    function = f"""fn step(old: &[u8; 999], n: &[u8; 999], new: &mut [u8; 999]) {{
        for i in 0..999 {{ {statement} }}
    }}"""
    assert stores_vectors(function, "_, _, _") == is_packed


def test_reading_the_cell_first_does_not_cure_loops():
    source = (command.ROOT / "src" / "methods" / "loops.rs").read_text()
    function = source[source.index("fn step") :].replace("&& old[[r, c]]", "&& alive")
    function = function.replace("new[[r, c]] =", "let alive = old[[r, c]]; new[[r, c]] =")
    assert not stores_vectors(function, "_, _")
    cell_first = "(alive == 1 && n == 2) || n == 3"
    assert stores_vectors(function.replace("n == 3 || (n == 2 && alive == 1)", cell_first), "_, _")
    assert stores_vectors(function.replace("n == 3 || (n == 2 && alive == 1)", BITWISE), "_, _")


def stores_vectors(function, arguments):
    code = f"{function} std::hint::black_box(step as fn({arguments}));"
    listing = rust_cell.run(code, {}, [], assembly=True, flags=["-Awarnings"]).assembly
    body = re.search(r"4step\w*:\n(.*?)\.cfi_endproc", listing, re.DOTALL)[1]
    return bool(re.search(r"mov(dq|up|ap)\w\s+%xmm\d+, .*\(%r(?!sp)", body))


def test_each_listed_inner_loop_is_in_the_binary():
    page = (command.ROOT / "docs" / "performance.md").read_text()
    # Where the compiler puts the loops of loops, rows, slices, fused, words and bits.
    homes = ["loops::step", "rows::step", "Zip", "run_avx2", "words::step", "run_avx2"]
    for home, listing in zip(homes, re.findall(r"```asm\n(.*?)```", page, re.DOTALL), strict=True):
        texts = [text for name, text in functions("dev").values() if home in name]
        shown = {line.split()[0] for line in listing.splitlines()}
        assert any(shown <= mnemonics_of(loop) for text in texts for loop in short_loops(text)), (
            listing
        )
