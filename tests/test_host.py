"""The library is safe under threads, and leaves the process that hosts it as it is."""

import subprocess
import sys

from pages import SAMPLES

FIRST_CALLS = """
import gc, sys, threading, wrapper
from concurrent.futures import ThreadPoolExecutor

gc.disable = gc.freeze = gc.set_threshold = sys.setrecursionlimit = None
sys.setswitchinterval(1e-5)
together = threading.Barrier(8)

def extract(_):
    together.wait()
    return wrapper.extract(sys.argv[1])[0].title

print(*set(ThreadPoolExecutor(8).map(extract, range(8))))
"""


def test_eight_threads_make_the_first_call_and_change_nothing_global():
    result = subprocess.run([sys.executable, "-c", FIRST_CALLS, SAMPLES / "harvest.html"], capture_output=True)
    assert (result.stdout.strip(), result.stderr) == (b"Harvest sales", b"")
