"""During a long run other threads go on, Ctrl-C works, and a lack of memory is an exception."""

import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import veclife

# It says "running" from a second thread, which cannot happen unless the call releases the GIL.
ENDLESS = """
import signal, sys, threading, time
import numpy as np, veclife
signal.signal(signal.SIGINT, signal.default_int_handler)
field = np.ones((int(sys.argv[2]),) * 2, np.uint8)
threading.Timer(0.2, print, ["running"]).start()
try:
    veclife.evolve(field, 10**15, method=sys.argv[1])
except KeyboardInterrupt:
    print("stopped")
for _ in range(100):
    used = time.process_time()
    time.sleep(0.1)
    if time.process_time() - used < 0.002:
        sys.exit(print("idle", veclife.evolve([[1, 1], [1, 1]]).sum()))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a Unix signal")
@pytest.mark.parametrize(
    ("method", "side"), [*((method, 3000) for method in veclife.METHODS), ("slices", 1)]
)
def test_ctrl_c_stops_a_run_and_its_threads(method, side):
    # The limit turns a call that hangs into a failure.
    program = f"import faulthandler; faulthandler.dump_traceback_later(30, exit=True){ENDLESS}"
    command = [sys.executable, "-u", "-c", program, method, str(side)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout.readline() == "running\n"
        time.sleep(0.05)
        child.send_signal(signal.SIGINT)
        assert child.stdout.read() == "stopped\nidle 4\n"
    assert child.returncode == 0


CAPPED = """
import resource
import numpy as np, veclife
field = np.zeros((6000, 6000), np.uint8)
size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
methods = ["slices", "rows", "words", "bits"]
calls = [lambda m=m: veclife.evolve(field, method=m, threads=1) for m in methods]
for spare in (0.5, 1.1, 1.5, 2.1, 9):
    resource.setrlimit(resource.RLIMIT_AS, (size + int(spare * field.size), -1))
    for call in [*calls, lambda: veclife.neighbours(field)]:
        try:
            print(call().any())
        except MemoryError:
            print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it limits memory as Linux does")
def test_a_lack_of_memory_never_ends_python():
    outcomes = subprocess.check_output([sys.executable, "-c", CAPPED], text=True).split()
    assert outcomes[:5] == ["refused"] * 5 and outcomes[-5:] == ["False"] * 5


def test_threads_may_work_on_the_two_halves_of_one_array():
    board = np.random.default_rng(0).integers(0, 2, (600, 1200), np.uint8)
    halves = np.hsplit(board, 2)
    expected = np.hstack([veclife.evolve(half, 20) for half in halves])

    def work(half):
        for _ in range(20):
            veclife.neighbours(half)
            following = veclife.evolve(half)
            veclife.step_in_place(half)
            assert np.array_equal(half, following)

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(work, halves))
    assert np.array_equal(board, expected)
