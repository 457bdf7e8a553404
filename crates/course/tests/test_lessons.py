"""No solution uses a tool of numpy or ndarray that no lesson has shown by then."""

import ast
import functools
import json
import re
import subprocess
import tomllib
from pathlib import Path

import numpy as np
import pytest
from test_exercises import EXERCISES, LISTED

COURSE = tomllib.loads((EXERCISES / "course.toml").read_text())
OPERATORS = {ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^", ast.Invert: "~", ast.MatMult: "@"}
# ndarray has these names too, but whoever knows Rust knows them.
FROM_STD = {"abs", "clamp", "first", "from", "get", "is_empty", "iter", "iter_mut", "last", "len"}
FROM_STD |= {"from_iter", "is_nan", "map", "max", "min", "new", "push", "step_by", "swap"}


def tools_in_numpy(code):
    tools = set()
    for node in ast.walk(ast.parse(code)):
        match node:
            case ast.Attribute(attr=name) | ast.alias(name=name):
                owners = (np, np.ndarray, np.ufunc, np.linalg, np.lib.stride_tricks)
                if name != "ndarray" and any(hasattr(owner, name) for owner in owners):
                    tools.add(name)
            case ast.keyword(arg=name):
                tools.add(f"{name}=")
            case ast.Constant(value=complex()):
                tools.add("1j")
            case ast.Subscript(slice=index, ctx=use):
                tools |= tools_in_index(index, isinstance(use, ast.Store))
            case _ if type(node) in OPERATORS:
                tools.add(OPERATORS[type(node)])
    return tools


def tools_in_index(index, is_written):
    tools = set()
    for part in index.elts if isinstance(index, ast.Tuple) else [index]:
        match part:
            case ast.Constant(value=value) if value in (None, ...):
                tools.add(f"a[{ast.unparse(part)}]")
            case ast.Slice(step=step):
                tools.add("a[:] =" if is_written else "a[:]")
                tools |= {"a[::step]"} if step else set()
                tools |= {"a[:, :]"} if part is not index else set()
    return tools


@functools.cache
def names_of_ndarray():
    command = ["cargo", "metadata", "--format-version", "1"]
    packages = json.loads(subprocess.check_output(command, cwd=EXERCISES))["packages"]
    manifest = next(it["manifest_path"] for it in packages if it["name"] == "ndarray")
    source = "".join(file.read_text() for file in Path(manifest).parent.glob("src/**/*.rs"))
    names = re.findall(r"(?:pub (?:fn|struct)|macro_rules!) (\w+)", source)
    return {*names, "pow2"} - FROM_STD


def tools_in_rust(code):
    code = re.sub(r"//.*|^use .*", "", code, flags=re.MULTILINE).split("fn main(")[0]
    found = re.findall(r"(?:(?<!\.)\.|::)(\w+)\(|\b(\w+)!|\b([A-Z]\w+)", code)
    return {name for names in found for name in names} & names_of_ndarray()


TRACKS = {"numpy": ("py", tools_in_numpy), "rust": ("rs", tools_in_rust)}


def never_shown(language, is_taken):
    """For a student who takes some of the exercises: the tools that each needs too early."""
    extension, tools_in = TRACKS[language]
    shown, lacking = set(), {}
    for chapter in COURSE["chapter"]:
        for name in filter(is_taken, chapter["exercises"]):
            for place in (chapter, LISTED[name]):
                shown |= tools_in(place.get("lesson", {}).get(language, ""))
            solution = EXERCISES / name / f"solution.{extension}"
            if solution.exists() and (new := tools_in(solution.read_text()) - shown):
                lacking[name] = sorted(new)
    return lacking


@pytest.mark.parametrize("language", TRACKS)
def test_each_tool_is_shown_before_it_is_needed(language):
    assert never_shown(language, lambda name: True) == {}


@pytest.mark.parametrize("language", TRACKS)
def test_the_short_path_shows_its_own_tools(language):
    assert never_shown(language, COURSE["short_path"].__contains__) == {}


def test_tools_are_found_in_code_and_not_in_comments():
    code = "a[:] = np.add.at(b @ c.T, ~m & n[None], axis=0)  # np.sort"
    wanted = {"a[:] =", "add", "at", "@", "T", "~", "&", "a[None]", "axis="}
    assert tools_in_numpy(code) == wanted
    code = "Zip::from(x.slice(s![..n.len(), NewAxis])).and(y) // x.dot(y)"
    assert tools_in_rust(code) == {"Zip", "slice", "s", "NewAxis", "and"}
