"""Reads and runs the code in docs/numpy-to-ndarray.md. As a program, it times the slow ports."""

import ast
import contextlib
import json
import re
import shutil
import statistics
import subprocess
import tempfile
import timeit
import warnings
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
PAGE = (ROOT / "docs" / "numpy-to-ndarray.md").read_text(encoding="utf-8")
PYTHON_VALUES, PYTHON_FUNCTION = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
RUST_VALUES, RUST_FUNCTION = re.findall(r"```rust\n(.*?)```", PAGE, re.DOTALL)
(DEPENDENCIES,) = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
PROJECT = ROOT / "target" / "phrasebook"

# Describes a value as JSON: its element type, its shape, its elements, and whether it is row-major.
DESCRIBE = """
use ndarray::{Zip, concatenate, prelude::*, stack};
trait Describe { fn describe(&self) -> String; }
impl<T: std::fmt::Debug, S: ndarray::Data<Elem = T>, D: Dimension> Describe for ArrayBase<S, D> {
    fn describe(&self) -> String {
        let (element, by_rows) = (std::any::type_name::<T>(), self.is_standard_layout());
        let elements = format!("{:?}", Vec::from_iter(self.iter())).replace("inf", "Infinity");
        format!("[{element:?}, {:?}, {elements}, {by_rows}]", self.shape())
    }
}
macro_rules! scalars { ($($type:ty),*) => {$(
    impl Describe for $type { fn describe(&self) -> String { arr0(*self).describe() } }
)*}}
scalars!(bool, u8, usize, f64);
impl Describe for (usize, usize) {
    fn describe(&self) -> String { array![self.0, self.1].describe() }
}
impl Describe for Vec<Vec<f64>> {
    fn describe(&self) -> String {
        let shape = self.first().map_or(vec![0], |row| vec![self.len(), row.len()]);
        ArrayD::from_shape_vec(shape, self.concat()).unwrap().describe()
    }
}
impl Describe for () { fn describe(&self) -> String { "null".into() } }
"""


def table_rows(heading):
    """The cells of each row in the tables whose first line starts with `heading`."""
    tables = re.findall(rf"^{re.escape(heading)}.*\n.*\n((?:\|.*\n)+)", PAGE, re.MULTILINE)
    lines = "".join(tables).splitlines()
    return [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in lines]


def code(cell):
    return "\n".join(re.findall(r"`(.*?)`", cell)).replace("\\|", "|")


def evaluate(source, variables):
    """The value of the last line, or None if that is a statement."""
    tree = ast.parse(source)
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
    quietly = warnings.catch_warnings(action="ignore")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), quietly:
        exec(ast.unparse(tree), variables)
        return last and eval(ast.unparse(last), variables)


def build(name, items, *flags):
    """Builds a program in a project that is made as the page says. Gives what runs it."""
    (PROJECT / "src" / "bin").mkdir(parents=True, exist_ok=True)
    package = '[package]\nname = "port"\nedition = "2024"\n[workspace]\n'
    (PROJECT / "Cargo.toml").write_text(f"{package}[profile.dev]\ndebug = false\n{DEPENDENCIES}")
    if not (PROJECT / "Cargo.lock").exists():
        shutil.copy(ROOT / "Cargo.lock", PROJECT)
    (PROJECT / "src" / "bin" / f"{name}.rs").write_text(DESCRIBE + items)
    cargo = ["cargo", "rustc", "--quiet", "--target-dir=target", "--bin", name, *flags]
    subprocess.run(cargo, cwd=PROJECT, check=True)
    program = PROJECT / "target" / ("release" if "--release" in flags else "debug") / name

    def run(*arguments):
        lines = subprocess.check_output([program, *arguments], cwd=PROJECT, text=True).splitlines()
        return [json.loads(line) for line in lines]

    return run


def time_the_ports():
    rows = table_rows("| Cause |")
    ports = [code(row[2] if "--release" in cell else cell) for row in rows for cell in row[2::2]]
    timed = "".join(f"time(|| {{ {port} }});" for port in ports)
    main = f"""
    fn time<T: Describe>(work: impl Fn() -> T) {{
        let lap = |_| {{
            let start = std::time::Instant::now();
            std::hint::black_box(work());
            start.elapsed().as_secs_f64()
        }};
        println!("{{:?}}", Vec::from_iter((0..3).map(lap)));
    }}
    fn main() {{
        // As in notebooks/race.py, the allocator keeps its memory after this.
        drop(std::hint::black_box(vec![1u8; 32_000_000]));
        let made = |shape| Array2::from_shape_fn(shape, |(r, c)| (r + c) as f64);
        let sizes = [(1000, 1000), (1000, 1000), (100_000, 3), (100_000, 3)];
        let [x, y, p, q] = std::hint::black_box(sizes.map(made));
        let d = std::hint::black_box(x.clone().into_dyn());
        {timed}
    }}"""
    debug, release = (
        build("times", main, *flags, "--", "-Awarnings") for flags in [[], ["--release"]]
    )
    np.ones(32_000_000, np.uint8)
    arrays = {"x": np.ones((1000, 1000)), "p": np.ones((100_000, 3)), "np": np}
    arrays |= {"y": arrays["x"] * 2, "q": arrays["p"] * 2}
    rounds = []
    for _ in range(7):
        rust = [debug()[0], *release()[1:]]
        numpy = [timeit.repeat(code(row[1]), number=1, repeat=3, globals=arrays) for row in rows]
        rounds.append([statistics.median(laps) for laps in numpy + rust])
    medians = np.median(rounds, axis=0)
    for row, numpy, rust in zip(rows, medians, medians[len(rows) :].reshape(-1, 2), strict=False):
        print(f"{row[0]}: {rust[0] / numpy:.2f}, and with the cure {rust[1] / numpy:.2f}")


if __name__ == "__main__":
    time_the_ports()
