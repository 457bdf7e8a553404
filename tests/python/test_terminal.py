"""What needs a real terminal or a signal: `watch`, the progress bar, interrupted writes."""

import os
import pty
import select
import signal
import subprocess
import termios
import time

import pytest

import command

LEAVE_SCREEN = "\x1b[?25h\x1b[?1049l"


class Terminal:
    """veclife on a pseudo-terminal of 24 rows and 80 columns."""

    def __init__(self, *arguments, stdin=None, **variables):
        self.stdin = stdin
        self.master, self.slave = pty.openpty()
        termios.tcsetwinsize(self.master, (24, 80))
        self.settings = termios.tcgetattr(self.slave)
        self.process = subprocess.Popen(
            [command.binary(), *arguments],
            preexec_fn=self.log_in,
            env=os.environ | {"TERM": "xterm", "NO_COLOR": ""} | variables,
        )

    def log_in(self):
        for inherited in (signal.SIGHUP, signal.SIGINT):
            signal.signal(inherited, signal.SIG_DFL)
        os.login_tty(os.dup(self.slave))
        if self.stdin is not None:
            reader, writer = os.pipe()
            os.write(writer, self.stdin)
            os.dup2(reader, 0)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.master)
        os.close(self.slave)

    def until(self, text):
        seen, deadline = b"", time.monotonic() + 20
        while text.encode() not in seen:
            assert time.monotonic() < deadline, f"no {text!r} in {seen[-600:]!r}"
            if select.select([self.master], [], [], 0.1)[0]:
                seen += os.read(self.master, 65536)
        return seen.decode(errors="replace")

    def press(self, keys):
        os.write(self.master, keys.encode())

    def assert_restored(self, code):
        self.until(LEAVE_SCREEN)
        assert self.process.wait(20) == code
        assert termios.tcgetattr(self.slave) == self.settings


def test_watch_steps_plays_changes_speed_follows_a_resize_and_quits():
    with Terminal("watch", "--demo", "landscape", "--paused") as terminal:
        terminal.until("generation 0, population 154228, paused, a dot is 7x7")
        terminal.press("nn")
        terminal.until("generation 2,")
        termios.tcsetwinsize(terminal.master, (52, 200))
        terminal.until("a dot is 3x3")
        terminal.press(" +")
        terminal.until("20 a second")
        terminal.until("generation 9,")
        terminal.press("q")
        terminal.assert_restored(0)


@pytest.mark.parametrize("ending", ["Ctrl-C", "its own end", signal.SIGTERM, signal.SIGHUP])
def test_watch_always_restores_the_terminal(ending):
    with Terminal("watch", "--demo", "glider", "--paused", "-k", "1") as terminal:
        terminal.until("generation 0")
        if isinstance(ending, str):
            terminal.press("\x03" if ending == "Ctrl-C" else "n")
            terminal.assert_restored(0)
        else:
            terminal.process.send_signal(ending)
            terminal.assert_restored(-ending)


def test_a_long_run_shows_progress_and_a_short_one_does_not():
    with Terminal("run", "--soup", "300x300", "-k", "99999999") as terminal:
        assert "generation" in terminal.until("of 99999999")
    with Terminal("run", "--demo", "example-2") as terminal:
        assert terminal.until("\n") == "4\r\n"


def test_colour_is_for_terminals_that_want_it():
    with Terminal("explain") as terminal:
        assert "\x1b[" in terminal.until("population")
    with Terminal("explain", NO_COLOR="1") as terminal:
        assert "\x1b" not in terminal.until("population")


def test_with_no_arguments_a_terminal_gets_help():
    with Terminal() as terminal:
        terminal.until("Usage:")
        assert terminal.process.wait(20) == 0


def test_an_interrupted_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "old.gif"
    path.write_text("old")
    with Terminal("run", "--soup", "300x300", "-k", "99999999", "-o", path) as terminal:
        terminal.until("of 99999999")
        terminal.press("\x03")
        assert terminal.process.wait(20) == -signal.SIGINT
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


def test_an_ignored_interrupt_stays_ignored_while_a_file_is_written(tmp_path):
    arguments = ["run", "--soup", "300x300", "-k", "99999999", "-o", tmp_path / "out.txt"]
    with subprocess.Popen(
        [command.binary(), *arguments],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN),
    ) as process:
        try:
            while process.poll() is None and not list(tmp_path.iterdir()):
                time.sleep(0.01)
            process.send_signal(signal.SIGINT)
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.5)
        finally:
            process.terminate()
    assert (process.returncode, list(tmp_path.iterdir())) == (-signal.SIGTERM, [])


def test_watch_reads_keys_when_the_field_comes_from_a_pipe_and_every_step_is_late():
    field = b"x = 3, y = 1, rule = Life:P700,700\n3o!"
    with Terminal("watch", "--fps", "1000", "--method", "in-place", stdin=field) as terminal:
        terminal.until("generation 25,")
        terminal.press("q")
        terminal.assert_restored(0)
