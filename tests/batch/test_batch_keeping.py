"""A batch removes only what it wrote, and only once its successor is whole."""

import errno
import json
import random
import resource
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

import pytest
from batches import files, manifest, statuses, titled, titles
from pages import ROOT, ROWS, page, respond, table

import wrapper
from wrapper.batch.manifest import Manifest
from wrapper.batch.pool import PoolOptions
from wrapper.batch.run import run_batch
from wrapper.output.destination import Output
from wrapper.pipeline import Pipeline

BAD_PAGES = {"JSON": '{"error": "quota"}', "maintenance": "<html><h1>Back soon</h1>", "PDF": "%PDF-1.7", "empty": ""}


@pytest.mark.parametrize(("answer", "format"), [*((name, "xml") for name in BAD_PAGES), ("maintenance", "csv")])
def test_a_bad_answer_leaves_the_last_good_output(run, serve, tmp_path, answer, format):
    bodies, out = [titled("Good")], tmp_path / "out"
    command = "batch", serve(lambda request: respond(request, bodies[-1].encode())), "-o", out, "--format", format
    run(*command)
    good = files(out)
    bodies.append(BAD_PAGES[answer])
    for _ in range(2):
        run(*command, status=1)
        assert files(out) == good
    assert [entry["outputs"] for entry in manifest(out).values()] == [list(good)]


def test_a_page_may_lose_its_tables_once_its_file_is_removed_or_by_the_rules(run, write, tmp_path):
    for name in "ab":
        write(f"site/{name}.html", titled(name))
    run("batch", "site", "-o", "out", "--format", "csv")
    write("site/a.html", BAD_PAGES["maintenance"])
    assert "remove 'a.csv'" in run("batch", "site", "-o", "out", "--format", "csv", status=1).stderr
    (tmp_path / "out/a.csv").unlink()
    run("batch", "site", "-o", "out", "--format", "csv", "--rules", write("my.rules", "validity mine: reject"))
    assert files(tmp_path / "out") == {}


@pytest.mark.real_workers
def test_a_time_out_and_a_full_disk_leave_the_last_good_output(run, write, tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    write("a.html", titled("A"))
    run("batch", "a.html", "-o", "out")
    write("a.html", page(table(rows=ROWS * 2000)))
    run("batch", "a.html", "-o", "out", "--timeout", 0.001, status=1)
    command = [sys.executable, "-m", "wrapper", "batch", "a.html", "-o", "out"]
    assert subprocess.run(command, cwd=tmp_path, preexec_fn=limit_files, capture_output=True).returncode == 1
    assert titles(tmp_path / "out") == {"a.xml": "A"}


def test_the_files_of_another_format_stay_and_are_still_known(run, write, tmp_path):
    write("a.html", titled("One", "Two", "Three"))
    run("batch", "a.html", "-o", "out", "--format", "csv")
    run("batch", "a.html", "-o", "out")
    assert sorted(files(tmp_path / "out")) == ["a-1.csv", "a-2.csv", "a-3.csv", "a.xml"]
    write("out/a-2.csv", "edited")
    write("a.html", titled("One"))
    run("batch", "a.html", "-o", "out", "--format", "csv")
    assert sorted(files(tmp_path / "out")) == ["a-2.csv", "a.csv", "a.xml"]


def test_an_edited_file_is_never_replaced(run, write):
    write("a.html", titled("A"))
    run("batch", "a.html", "-o", "out")
    edited = write("out/a.xml", "<tableaux><!-- checked --></tableaux>")
    assert "a.xml was changed since it was written" in run("batch", "a.html", "-o", "out").stderr
    write("a.html", titled("B"))
    assert "move it away" in run("batch", "a.html", "-o", "out", status=1).stderr
    assert "checked" in edited.read_text()


def test_a_database_that_no_batch_made_is_not_replaced(run, write, tmp_path):
    write("shop.html", titled("A"))
    with closing(sqlite3.connect(write("out/shop.sqlite", ""))) as database:
        database.execute("CREATE TABLE mine (a)")
    before = files(tmp_path / "out")
    for _ in range(2):
        run("batch", "shop.html", "-o", "out", "--format", "sqlite", status=1)
    assert files(tmp_path / "out") == before


def test_without_its_manifest_a_batch_takes_up_the_files_that_it_would_write(run, write, tmp_path):
    write("a.html", titled("A"))
    run("batch", "a.html", "-o", "out")
    (tmp_path / "out/manifest.jsonl").unlink()
    run("batch", "a.html", "-o", "out")
    assert titles(tmp_path / "out") == {"a.xml": "A"}


@pytest.mark.parametrize("release", ["1.0", "1.1", "1.2"])
@pytest.mark.parametrize("is_edited", [False, True])
def test_a_file_of_an_earlier_release_is_replaced_unless_it_was_edited(run, write, tmp_path, release, is_edited):
    out = shutil.copytree(ROOT / "tests/released" / release / "batch", tmp_path / "out")
    write("pages/farms.html", titled("New"))
    with (out / "farms.xml").open("a") as file:
        file.write("<!-- checked -->" * is_edited)
    run("batch", "pages", "-o", "out", status=int(is_edited))
    assert list(titles(out)) == ["farms.xml"] and (titles(out)["farms.xml"] == "New") != is_edited


class Killed(BaseException):
    pass


def sabotage(monkeypatch, chance):
    """Let one of the next steps that change the folder fail, or be the last."""
    steps_left, error = chance.randrange(24), chance.choice([Killed(), OSError(errno.ENOSPC, "No space left")])

    def failing(step):
        def fail(*arguments, **keywords):
            nonlocal steps_left
            steps_left -= 1
            if steps_left == -1 or (steps_left < 0 and isinstance(error, Killed)):
                raise error
            return step(*arguments, **keywords)

        return fail

    for owner, name in [(Path, "write_bytes"), (Path, "replace"), (Path, "unlink"), (Manifest, "append")]:
        monkeypatch.setattr(owner, name, failing(getattr(owner, name)))


def test_no_failure_at_any_point_loses_the_last_good_output_of_a_page(launcher, write, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", launcher.python)  # for the workers
    chance, rules, out = random.Random(20), wrapper.load_rules(), tmp_path / "out"
    stored = {name: {} for name in "abcd"}

    def batch():
        pipeline, output, workers = (
            Pipeline(rules, rules.settings),
            Output(format="json", split=True),
            PoolOptions(1, 60, None),
        )
        list(run_batch([str(tmp_path / "site")], out, pipeline, output, workers, strict=False, fail_on_doubt=False))

    def versions(name):
        """By table, the version of the page that its file is from. A file that is not whole raises."""
        found = (json.loads(path.read_bytes())[0]["title"].split() for path in out.glob(f"{name}-*.json"))
        return {int(number): int(version) for _, version, number in found}

    sizes = {}
    for version in range(24):
        for name in stored:
            sizes[name, version] = size = chance.randint(1, 3)
            good = titled(*(f"Harvest {version} {number}" for number in range(size)))
            write(f"site/{name}.html", good if chance.random() < 0.7 else chance.choice(list(BAD_PAGES.values())))
        with monkeypatch.context() as patch, suppress(Killed, OSError, wrapper.OutputError):
            sabotage(patch, chance)
            batch()
        for name, before in stored.items():
            stored[name] = now = versions(name)
            is_whole = all(now.get(number) == version for number in range(sizes[name, version]))
            assert is_whole or all(now.get(number) in (old, version) for number, old in before.items())
    assert all(stored.values())

    for name in stored:
        write(f"site/{name}.html", titled("Harvest 99 0"))
    batch()
    assert set(statuses(out).values()) == {"ok"}
    assert {name: versions(name) for name in stored} == {name: {0: 99} for name in stored}
    assert len(files(out)) == 4
