"""Kills, time-outs, and what a second run does again."""

import shutil
import signal
import threading

import psutil
import pytest
from batches import (
    ENDLESS_PAGE,
    ENDLESS_RULES,
    files,
    manifest,
    started,
    statuses,
    titled,
    titles,
    wait_for,
    wait_for_entries,
)
from pages import respond

from wrapper.bundled import MODEL
from wrapper.output.files import DRAFT_PREFIX

pytestmark = pytest.mark.slow


@pytest.fixture
def stuck(write, serve, tmp_path):
    """A run whose one worker has done a.html and is now in an endless page. Gives the run and the worker."""
    write("a.html", titled("A"))
    write("endless.rules", ENDLESS_RULES)
    gates = {"/endless": threading.Event(), "/last": threading.Event()}

    def answer(request):
        gates[request.path].wait(90)
        respond(request, (ENDLESS_PAGE if request.path == "/endless" else titled("Last")).encode())

    host = serve(answer)
    inputs = ["a.html", f"{host}/endless", f"{host}/last"]
    with started(tmp_path, "batch", *inputs, "-o", "out", "--jobs", 1, "--rules", "endless.rules") as process:
        wait_for_entries(tmp_path / "out", 1)
        (worker,) = psutil.Process(process.pid).children()
        idle = worker.cpu_times().user
        gates["/endless"].set()
        wait_for(lambda: worker.cpu_times().user > idle + 0.2)
        gates["/last"].set()
        yield process, worker


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_dead_worker_costs_only_its_page(stuck, tmp_path):
    process, worker = stuck
    worker.kill()
    assert process.wait(90) == 1
    assert sorted(statuses(tmp_path / "out").values()) == ["crashed", "ok", "ok"]
    assert sorted(titles(tmp_path / "out").values()) == ["A", "Last"]


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_busy_worker_ends_with_the_run(stuck, stop):
    process, worker = stuck
    process.send_signal(stop)
    wait_for(lambda: has_ended(worker))
    assert process.wait(90) != 0
    assert "Traceback" not in process.stderr.read()


def test_a_second_run_on_the_folder_is_refused(stuck, run):
    assert "another run is writing to out" in run("batch", "a.html", "-o", "out", status=1).stderr


def test_a_page_past_the_timeout_costs_only_itself(run, write, tmp_path):
    write("endless.rules", ENDLESS_RULES)
    for name, content in {"a": titled("A"), "b": ENDLESS_PAGE, "c": titled("C")}.items():
        write(f"site/{name}.html", content)
    run("batch", "site", "-o", "out", "--jobs", 1, "--timeout", 4, "--rules", "endless.rules", status=1)
    assert statuses(tmp_path / "out") == {"site/a.html": "ok", "site/b.html": "timeout", "site/c.html": "ok"}


def test_after_a_kill_the_same_command_goes_on(run, write, serve, tmp_path):
    for number in range(60):
        write(f"site/{number % 3}/{number}.html", titled(f"T{number}"))
    asked, killed = [], threading.Event()

    def answer(request):
        asked.append(request.path)
        if request.path == "/late":
            killed.wait(90)
        respond(request, titled(request.path).encode())

    host, out = serve(answer), tmp_path / "out"
    inputs = [f"{host}/early", "site", f"{host}/late"]
    with started(tmp_path, "batch", *inputs, "-o", "out"):
        wait_for_entries(out, 10)
        wait_for(lambda: (out / "manifest.jsonl").read_text().count(f'"source": "{host}/early", "status": "ok"'))
    killed.set()
    done = {entry["outputs"][0] for entry in manifest(out).values() if entry["status"] == "ok"}
    before, left = {name: (out / name).stat().st_ino for name in done}, files(out)
    write(f"out/1/{DRAFT_PREFIX}1", "<tableaux><tab")
    with (out / "manifest.jsonl").open("a") as file:
        file.write('{"version": 1, "sour')

    assert f"{62 - len(done)} done, {len(done)} unchanged" in run("batch", *inputs, "-o", "out").stderr
    assert before == {name: (out / name).stat().st_ino for name in done}
    assert asked.count("/early") == 1
    run("batch", *inputs, "-o", "whole")
    whole = files(tmp_path / "whole")
    assert all(content == whole[name] for name, content in left.items() if DRAFT_PREFIX not in name)
    assert files(out) == whole
    assert (out / "manifest.jsonl").read_text() == (tmp_path / "whole/manifest.jsonl").read_text()


def test_only_what_changed_is_done_again(run, write, tmp_path):
    def done(*options, status=0):
        summary = run("batch", "site", "-o", "out", "--rules", "my.rules", *options, status=status).stderr
        return int(summary.partition(" pages: ")[2].split()[0])

    for name in "abcd":
        write(f"site/{name}.html", titled(name * 3))
    model = shutil.copy(MODEL, tmp_path / "my.npz")
    write("my.rules", 'set model = "my.npz"\n')
    assert done() == 4
    write("site/a.html", titled("aaa"))
    assert done("--jobs", 1, "--timeout", 99) == 0
    write("site/a.html", titled("new"))
    write("out/b.xml", "")
    (tmp_path / "out/c.xml").unlink()
    assert done() == 3
    assert titles(tmp_path / "out") == {"a.xml": "new", "b.xml": "bbb", "c.xml": "ccc", "d.xml": "ddd"}
    write("my.rules", 'set model = "my.npz"\ntitle mine:\n    use "Mine"\n')
    assert done() == 4
    write("my.npz", model.read_bytes() + b"\0")
    assert done() == 4
    assert done("--shape", "grid") == 4
    write("site/d.html", b"%PDF-1.7")
    assert done("--shape", "grid", status=1) == 0
    assert titles(tmp_path / "out") == {f"{name}.xml": "Mine" for name in "abcd"}
    (tmp_path / "site/d.html").unlink()
    assert done("--shape", "grid") == 0
    assert len((tmp_path / "out/manifest.jsonl").read_text().splitlines()) == 4


@pytest.mark.parametrize("line", ['{"version": 2}\n', '{"sku": 7}', '{"version": 1, "id": 3}\n', "sku,price\n7,3"])
def test_a_manifest_that_is_not_ours_is_left_alone(run, write, line):
    write("a.html", titled("A"))
    path = write("out/manifest.jsonl", line)
    assert "version 1 manifest" in run("batch", "a.html", "-o", "out", status=1).stderr
    assert path.read_text() == line
