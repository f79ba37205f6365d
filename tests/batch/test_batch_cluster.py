"""A real scheduler and two workers on the loopback."""

import json
import shutil
import threading
from contextlib import ExitStack, suppress

import psutil
import pytest
from batches import ENDLESS_PAGE, ENDLESS_RULES, files, started, statuses, titled, titles, wait_for, wait_for_entries
from pages import respond

from wrapper.bundled import MODEL

pytestmark = pytest.mark.slow

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path_factory, monkeypatch):
    """The scheduler's address, its process, and the processes of its workers."""
    from distributed import Client  # slow to import, and these tests are mostly skipped

    home = tmp_path_factory.mktemp("cluster")
    monkeypatch.setenv("DASK_LOGGING__DISTRIBUTED", "critical")  # nobody empties their pipes
    monkeypatch.setenv("DASK_TEMPORARY_DIRECTORY", str(home))

    def address():
        with suppress(OSError, ValueError):
            return json.loads((home / "scheduler.json").read_text())["address"]

    with ExitStack() as stack:

        def dask(*arguments):
            shared = [*LOOPBACK, "--scheduler-file", "scheduler.json"]
            return stack.enter_context(started(home, *arguments, *shared, module="dask"))

        scheduler = dask("scheduler", "--port", 0)
        workers = [dask("worker", "--nthreads", 1, "--no-nanny") for _ in range(2)]
        with Client(wait_for(address)) as client:
            client.wait_for_workers(2, timeout=90)
        yield address(), scheduler, workers


def test_a_cluster_gives_what_one_process_does_though_a_worker_is_killed(run, write, serve, cluster, tmp_path):
    address, _, workers = cluster
    for number in range(80):
        write(f"site/{number}.html", titled(f"T{number}"))
    write("site/bad.html", b"%PDF-1.7")
    write("my.rules", 'set model = "my.npz"\ntitle mine:\n    when caption == "Late"\n    use "Mine"\n')
    model = shutil.copy(MODEL, tmp_path / "my.npz")
    killed = threading.Event()
    late = serve(lambda request: killed.wait(90) and respond(request, titled("Late").encode()))
    command = ["batch", "site", late, "--rules", "my.rules"]

    with started(tmp_path, *command, "-o", "many", "--scheduler", address) as process:
        wait_for(lambda: psutil.Process(workers[0].pid).children())
        workers[0].kill()  # its process is still starting, so it dies with a page in hand
        wait_for_entries(tmp_path / "many", 1)
        away = model.rename(tmp_path / "away.npz")  # workers have no use for our files
        killed.set()
        assert process.wait(90) == 1
    away.rename(model)

    run(*command, "-o", "one", "--jobs", 1, status=1)
    assert "Mine" in titles(tmp_path / "many").values()
    assert files(tmp_path / "many") == files(tmp_path / "one")
    assert (tmp_path / "many/manifest.jsonl").read_text() == (tmp_path / "one/manifest.jsonl").read_text()
    assert run("census", "site/1*", "--scheduler", address).stdout == run("census", "site/1*").stdout


def test_a_timeout_costs_one_page_and_a_lost_scheduler_ends_the_run(run, write, cluster, tmp_path):
    address, scheduler, _ = cluster
    write("site/a.html", titled("A"))
    write("site/b.html", ENDLESS_PAGE)
    write("endless.rules", ENDLESS_RULES)
    command = ["batch", "site", "--rules", "endless.rules", "--scheduler", address]
    run(*command, "-o", "out", "--timeout", 4, status=1)
    assert statuses(tmp_path / "out") == {"site/a.html": "ok", "site/b.html": "timeout"}

    with started(tmp_path, *command, "-o", "lost") as process:
        wait_for_entries(tmp_path / "lost", 1)
        scheduler.kill()
        assert process.wait(90) == 1
        said = process.stderr.read()
    assert said.startswith(f"error: the cluster at {address} failed")
    assert said.count("\n") == 1, said


def test_a_bad_scheduler_address_is_an_error(run, write):
    write("a.html", titled("A"))
    assert "cannot reach" in run("batch", "a.html", "-o", "out", "--scheduler", "nonsense://", status=1).stderr
