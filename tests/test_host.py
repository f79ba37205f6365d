"""The library is safe under threads, and leaves the process that hosts it as it is."""

import gc
import pickle
import subprocess
import sys
from functools import partial

import pytest
from pages import ROOT, SAMPLES

import wrapper
from wrapper.page.page import Page

PAGES = sorted([*SAMPLES.glob("*.html"), *(ROOT / "tests" / "cases").glob("*/*.html")])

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


@pytest.mark.parametrize("shape", ["grid", "flat", "relational", "tidy"])
def test_extracting_leaves_no_cycles(leaves_cycles, shape):
    assert [page.name for page in PAGES if leaves_cycles(partial(wrapper.extract, page, shape=shape))] == []


def test_a_cycle_is_found(leaves_cycles):
    assert leaves_cycles(lambda: (own := []).append(own))


def test_a_table_keeps_no_page_alive_and_still_knows_its_traits():
    tables = [table for page in PAGES for table in wrapper.extract(page)]
    gc.collect()
    assert not [one for one in gc.get_objects() if isinstance(one, Page)]
    verdicts = {(str(page), one.index): one.traits for page in PAGES for one in wrapper.classify(page)}
    copies = pickle.loads(pickle.dumps(tables))
    assert [one.traits for one in copies] == [verdicts[one.source, one.index] for one in tables]
    assert any("simple-multivalued" in one.traits for one in copies)


def test_ctrl_c_while_the_command_is_imported_ends_it_quietly():
    code = """if True:
        import runpy, signal, sys
        sys.addaudithook(lambda event, args: event == "import" and args[0] == "typer" and signal.raise_signal(2))
        import wrapper
        assert not [name for name in sys.modules if name.startswith("wrapper.")]
        runpy.run_module("wrapper", run_name="__main__")
    """
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (130, "")
