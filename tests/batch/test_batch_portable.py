"""A batch needs nothing that only POSIX has. Windows itself is not at hand, so those names are taken away."""

import os
import subprocess
import sys

import pytest
from batches import ENDLESS_PAGE, ENDLESS_RULES, statuses, titled, titles, warc

# Python runs this at the start of the command and of each worker. filelock picks its lock by the platform.
NO_POSIX = """
import os, signal, subprocess, sys, multiprocessing.popen_spawn_posix, filelock

for name in ("fcntl", "resource", "termios", "pwd", "grp"):
    sys.modules[name] = None
for name in "fork forkpty killpg setsid setpgid getpgid sched_getaffinity O_ASYNC mkfifo".split():
    delattr(os, name)
for name in "SIGALRM SIGIO SIGPIPE SIGHUP alarm setitimer".split():
    delattr(signal, name)
print("a word at the start", end="", flush=True)
"""
SPAWNED = """
import multiprocessing, sys
from wrapper.cli import main

if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    process = multiprocessing.Process(target=main, daemon=True)
    process.start()
    process.join()
    sys.exit(process.exitcode)
"""


@pytest.mark.slow
def test_a_batch_runs_in_a_spawned_daemon_without_posix_names(write, tmp_path):
    write("python/sitecustomize.py", NO_POSIX)
    write("endless.rules", ENDLESS_RULES)
    for name, content in {"a": titled("A"), "b": ENDLESS_PAGE, "deep/c": titled("C")}.items():
        write(f"site/{name}.html", content)
    command = [sys.executable, write("spawned.py", SPAWNED), "batch", "site", "-o", "out", "--rules", "endless.rules"]
    path = os.pathsep.join([str(tmp_path / "python"), *sys.path])
    result = subprocess.run(
        [*command, "--timeout", "5"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": path},
        capture_output=True,
        text=True,
    )
    assert "3 pages: 2 done" in result.stderr and "a word at the start" in result.stdout
    assert statuses(tmp_path / "out") == {"site/a.html": "ok", "site/b.html": "timeout", "site/deep/c.html": "ok"}
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["a.xml", "deep", "manifest.jsonl"]


def test_names_suit_windows(run, write, tmp_path):
    write(
        "crawl.warc", warc(("http://site.test:81/Inc./aux.html", titled("A")), ("http://site.test/nul/a", titled("B")))
    )
    run("batch", "crawl.warc", "-o", "out")
    assert titles(tmp_path / "out") == {"site.test_81/Inc._/_aux.xml": "A", "site.test/_nul/a.xml": "B"}


def test_the_command_starts_without_the_libraries_of_downloads_and_locks(write):
    loaded = "import sys, wrapper.cli, wrapper.batch.worker, wrapper.batch.run; wrapper.extract(sys.argv[1]); "
    loaded += "print(*{'pycurl', 'filelock', 'brotli', 'warcio'} & set(sys.modules), end='none')"
    assert subprocess.check_output([sys.executable, "-c", loaded, write("a.html", titled("A"))]) == b"none"
