"""Nothing that a teacher wrote is replaced."""

import pytest

from teacher import CLAMP, WRONG_CLAMP, column, contents, rows, run, write


def mark(folder, exercise="clamp", feedback="back"):
    done = run(folder, "--exercise", exercise, "--feedback", feedback)
    assert done.returncode == 0, done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("comment", "old_reports"),
    [
        (lambda report: report + "Well done!", 0),
        (lambda report: "\ufeffWell done!\r\n" + report.replace("\n", "\r\n"), 0),
        (lambda report: report.replace("numpy: wrong", "numpy: wrong. Well done!"), 1),
        (lambda report: report.rsplit("\n-- ", 1)[0] + "Well done!", 1),
    ],
)
def test_a_comment_stays_in_the_file_to_hand_back(tmp_path, comment, old_reports):
    write(tmp_path, {"class/a.py": WRONG_CLAMP})
    mark(tmp_path)
    report = tmp_path / "back/a.txt"
    write(tmp_path, {"back/a.txt": comment(report.read_text()), "class/a.py": CLAMP})
    for _ in range(2):
        said = mark(tmp_path)
        text = report.read_text()
        counts = [text.count(words) for words in ["Well done!", "numpy: ok", "numpy: wrong"]]
        assert counts == [1, 1, old_reports]
        assert list(contents(tmp_path / "back")) == ["a.txt"]
        assert "Hand back back/STUDENT.txt" in said
        assert ("an earlier report is kept" in said) == bool(old_reports)


def test_exercises_marked_one_after_another_gather_in_one_file(tmp_path):
    write(tmp_path, {"class/a.py": CLAMP})
    for exercise in ["clamp", "blur", "softmax", "blur", "clamp,blur"]:
        mark(tmp_path, exercise)
    [text] = contents(tmp_path / "back").values()
    titles = [b"clamp in numpy: ok", b"blur: missing", b"softmax: missing"]
    assert [text.count(title) for title in titles] == [1, 1, 1]


def test_a_file_that_is_no_report_is_left_alone(tmp_path):
    notes = {"a.txt": b"Ask about the deadline.", "b.txt": b"\xff\xfeN\0o\0", "c.txt": b""}
    write(tmp_path / "back", notes)
    write(tmp_path / "class", dict.fromkeys(["a.pdf", "a.report.pdf", "b.pdf"], ""))
    for _ in range(2):
        said = mark(tmp_path)
    after = contents(tmp_path / "back")
    assert notes.items() <= after.items()
    assert after.keys() - notes.keys() == {"a.report.txt", "a.report-2.txt", "b.report.txt"}
    assert "Hand back back/a.report-2.txt instead" in said


@pytest.mark.parametrize(
    "earlier",
    ["File: a.py\n\nblur in numpy: ok\n", "No test was run.\n\n  No file was found.\nSee me."],
)
def test_a_report_of_an_earlier_release_is_kept(tmp_path, earlier):
    write(tmp_path, {"class/a.pdf": "", "back/a.txt": earlier})
    for _ in range(2):
        mark(tmp_path)
    text = (tmp_path / "back/a.txt").read_text()
    assert text.startswith("File: none") and text.count(earlier) == 1


def test_no_control_character_reaches_the_name_of_a_report(tmp_path):
    names = ["a\x1b[2J.pdf", "a%1B[2J.pdf", "b\n.pdf", "c\u202e.pdf"]
    write(tmp_path / "class", dict.fromkeys(names, ""))
    mark(tmp_path)
    expected = {"a%1B[2J.txt", "a%1B[2J (2).txt", "b%0A.txt", "c%E2%80%AE.txt"}
    assert contents(tmp_path / "back").keys() == expected


def test_reports_inside_the_class_do_not_become_a_student(tmp_path):
    write(tmp_path, {"class/a.pdf": ""})
    mark(tmp_path, feedback="class/back")
    assert column(rows(tmp_path), "diagnosis") == {"a": "no-program"}
