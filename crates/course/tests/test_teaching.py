"""What the course tells a student is true: its worked examples, its hints and its known traps."""

import re
import tomllib

import pytest
from test_exercises import EXERCISES, LISTED

LANGUAGES = {"numpy": "py", "rust": "rs"}
CHAPTERS = tomllib.loads((EXERCISES / "course.toml").read_text())["chapter"]


@pytest.mark.parametrize(("language", "extension"), LANGUAGES.items())
def test_the_worked_examples_run_and_open_their_chapters(learn, language, extension):
    chapters = [chapter for chapter in CHAPTERS if language in chapter["lesson"]]
    for chapter in chapters:
        shown = learn("show", chapter["exercises"][0], "--lang", language).stdout
        assert all(line in shown for line in chapter["lesson"][language].splitlines())
    code = "".join(chapter["lesson"][language] for chapter in chapters)
    end = "raise NotImplementedError" if extension == "py" else "todo!()"
    result = learn.body("clamp", extension, code + end)
    assert result["verdict"] == "todo", result["report"]


@pytest.mark.parametrize(("language", "extension"), LANGUAGES.items())
def test_the_lesson_of_each_exercise_runs_by_itself(learn, language, extension):
    lessons = [exercise.get("lesson", {}).get(language) for exercise in LISTED.values()]
    # Each gets a scope of its own, so that it cannot lean on another's variables.
    if extension == "py":
        scopes = [f"exec({code!r}, {{'np': np}})\n" for code in lessons if code]
    else:
        scopes = [f"{{\n{code}}}\n" for code in lessons if code]
    end = "raise NotImplementedError" if extension == "py" else "todo!()"
    result = learn.body("clamp", extension, "".join(scopes) + end)
    assert result["verdict"] == "todo", result["report"]


def test_the_report_gives_the_words_of_a_trap(learn):
    trap = LISTED["histogram"]["traps"][0]
    result = learn.body("histogram", "py", trap["numpy"])
    assert result["cause"] == trap["says"] and trap["says"] in result["words"]


def test_a_mistake_that_only_resembles_a_trap_does_not_get_its_words(learn):
    result = learn.body("threshold", "py", "return (picture >= level - 1).astype(np.uint8)")
    assert result["verdict"] == "wrong" and "known mistake" not in result["report"]


# Answers that follow the hints, where no solution does.
FOLLOWED = {
    ("blur", "py"): """
        (h, w), padded = picture.shape, np.pad(picture, 1)
        return sum(padded[r : r + h, c : c + w] for r in range(3) for c in range(3)) / 9""",
    ("blur", "rs"): """
        let (h, w) = picture.dim();
        let mut padded = Array2::<f64>::zeros((h + 2, w + 2));
        padded.slice_mut(s![1..-1, 1..-1]).assign(picture);
        let mut total = Array2::<f64>::zeros((h, w));
        for r in 0..3 { for c in 0..3 { total += &padded.slice(s![r..r + h, c..c + w]); } }
        total / 9.0""",
    ("clamp", "py"): "return np.minimum(np.maximum(x, low), high)",
    ("count", "py"): """
        mask = a.astype(np.uint16) + b > 255
        return max(np.count_nonzero(mask), mask.sum())""",
    ("highlife", "py"): """
        mask = (n == 3) | ((n == 2) & (alive == 1)) | ((n == 6) & (alive == 0))
        alive[:] = mask""",
    ("mandelbrot", "rs"): """
        Zip::from(x).and(y).map_collect(|&x, &y| {
            let (mut a, mut b) = (0.0, 0.0);
            let stays = |_: &u32| {
                (a, b) = (a * a - b * b + x, 2.0 * a * b + y);
                a * a + b * b <= 4.0
            };
            (0..limit).take_while(stays).count() as u32
        })""",
    ("safe-divide", "rs"): """
        Zip::from(totals).and(counts).map_collect(|t, &c| t.checked_div(c).unwrap_or(0))""",
    ("moving-average", "py"): """
        sums = np.concatenate([[0], np.cumsum(x)])
        return (sums[window:] - sums[:-window]) / window""",
    ("torus", "rs"): """
        for (border, edge) in [(s![0, ..], s![-2, ..]), (s![-1, ..], s![1, ..]),
                               (s![.., 0], s![.., -2]), (s![.., -1], s![.., 1])] {
            let edge = padded.slice(edge).to_owned();
            padded.slice_mut(border).assign(&edge);
        }""",
    ("where", "rs"): """
        Zip::from(x).and(spare).map_collect(|&x, &spare| if x < 0.0 { spare } else { x })""",
}
# A hint names these to warn of them, or to explain a first step.
NOT_ADVICE = {"sum()", "counts[x] += 1", "table[0][n]", "u8::from(true)", "a[i, k] * b[j, k]"}


@pytest.mark.parametrize(("name", "extension"), FOLLOWED)
def test_following_the_hints_passes(learn, name, extension):
    result = learn.body(name, extension, FOLLOWED[name, extension])
    assert result["verdict"] == "ok", result["report"]


@pytest.mark.parametrize("name", sorted(LISTED))
def test_the_code_of_each_hint_is_in_a_tested_answer_or_in_the_loop(name):
    for language, hints in LISTED[name]["hints"].items():
        extension = LANGUAGES[language]
        files = "".join(file.read_text() for file in (EXERCISES / name).glob(f"*.{extension}"))
        tested = "".join((files + FOLLOWED.get((name, extension), "")).split())
        for code in set(re.findall(r"`(.*?)`", " ".join(hints))) - NOT_ADVICE:
            if "(" in code or "[" in code:
                assert all("".join(part.split()) in tested for part in code.split("...")), code
