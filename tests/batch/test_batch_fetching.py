"""Lists of addresses, and politeness."""

import threading
import time
from collections import Counter
from email.utils import formatdate

import pytest
from batches import manifest, statuses, titled, titles
from pages import respond

pytestmark = pytest.mark.slow


def test_a_host_gets_two_requests_at_a_time(run, write, serve, tmp_path):
    open_requests, seen = set(), []

    def answer(request):
        open_requests.add(request.path)
        time.sleep(0.05)
        seen.append((len(open_requests), request.headers["X-Key"]))
        open_requests.remove(request.path)
        respond(request, titled(request.path).encode())

    host = serve(answer)
    write("list.txt", "\ufeff# farms\r\n\r\n" + "".join(f"{host}/p{number}\r\n" for number in range(12)) + "oops\n")
    result = run("batch", "list.txt", "-o", "out", "--jobs", 3, "--header", "X-Key: k", status=1)
    assert "list.txt:15: 'oops' is not an http(s) address" in result.stderr
    assert sorted(titles(tmp_path / "out").values()) == sorted(f"/p{number}" for number in range(12))
    assert max(seen) == (2, "k")


def test_retries_are_few_and_only_for_what_may_pass(run, serve, tmp_path):
    asked = Counter()

    def answer(request):
        asked[request.path] += 1
        status = {"/gone": 404, "/broken": 500, "/shaky": 502 if asked["/shaky"] == 1 else 200}[request.path]
        respond(request, titled("A").encode(), status)

    host = serve(answer)
    run("batch", "-", "-o", "out", input=f"{host}/gone\n{host}/broken\n{host}/shaky\n".encode(), status=1)
    assert asked == {"/gone": 1, "/broken": 3, "/shaky": 2}
    assert statuses(tmp_path / "out") == {f"{host}/gone": "error", f"{host}/broken": "error", f"{host}/shaky": "ok"}


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_honoured(run, serve, as_date):
    allowed_from, early = [], []

    def answer(request):
        if allowed_from:
            early.append(time.time() < allowed_from[0])
            return respond(request, titled("A").encode())
        allowed_from.append(int(time.time()) + 3)
        return respond(request, b"", 429, {"Retry-After": formatdate(allowed_from[0], usegmt=True) if as_date else 3})

    run("batch", serve(answer), "-o", "out")
    assert early == [False]


def test_a_host_that_asks_for_a_long_pause_is_left_in_peace(run, serve, tmp_path):
    asked = []

    def answer(request):
        asked.append(request.path)
        respond(request, b"", 503, {"Retry-After": 3600})

    host = serve(answer)
    run("batch", *(f"{host}/{number}" for number in range(8)), "-o", "out", status=1)
    assert len(asked) <= 2
    assert ["asked for a pause" in entry["error"] for entry in manifest(tmp_path / "out").values()] == [True] * 8


def test_a_silent_server_times_out(run, serve, tmp_path):
    ended = threading.Event()
    host = serve(lambda _: ended.wait(90))
    run("batch", host, "-o", "out", "--timeout", 0.5, status=1)
    ended.set()
    assert statuses(tmp_path / "out") == {host: "timeout"}


def test_a_new_run_fetches_again_and_keeps_what_it_cannot_fetch(run, serve, tmp_path):
    answers = [(b"", 404), *((titled(title).encode(), 200) for title in ("New", "Old", "Old"))]
    host = serve(lambda request: respond(request, *answers.pop()))
    for summary, title in [("1 done", "Old"), ("1 unchanged", "Old"), ("1 done", "New"), ("1 failed", "New")]:
        assert summary in run("batch", host, "-o", "out", status=int("failed" in summary)).stderr
        assert list(titles(tmp_path / "out").values()) == [title]
