"""No command writes over one of its inputs."""

import json
import shlex
import subprocess
import sys

import pytest
from pages import ROWS, page, table

import wrapper

LABEL = json.dumps({"page": "page.html", "index": 1, "kind": "horizontal"})
COMMANDS = [
    "generate page.html -o page.html",
    "generate page.html -o ./link.html",
    "generate page.html -o hard.html",
    "generate page.html --rules my.rules -o parent.rules",
    "generate page.html --update my.rules -o parent.rules",
    "extract page.html --format xml -o page.html",
    "extract page.html --rules my.rules --format csv -o my.rules",
    "extract out-1.xml --split -o out.xml",
    "report link.html -o page.html",
    "merge page.html out-1.xml -o out-1.xml",
    "merge . --format xml -o page.html",
    "join page.html out-1.xml --on Farm -o out-1.xml",
    "train labels.jsonl -o labels.jsonl",
    "train labels.jsonl -o page.html",
    "evaluate labels.jsonl --model bundled --curves page.html",
    "batch manifest.jsonl -o .",
    "batch out-1.xml out.html --split -o .",
]


@pytest.fixture
def files(write, tmp_path):
    for name in ("page.html", "out.html", "out-1.xml", "manifest.jsonl"):
        write(name, page(table()))
    (tmp_path / "link.html").symlink_to("page.html")
    (tmp_path / "hard.html").hardlink_to(tmp_path / "page.html")
    write("labels.jsonl", LABEL)
    write("parent.rules", 'set separator = "/"')
    write("my.rules", 'extends "parent.rules" validity any: expect "a table"')
    return {path: path.read_bytes() for path in tmp_path.iterdir()}


@pytest.mark.parametrize("command", COMMANDS)
def test_an_input_is_not_written_over(run, files, tmp_path, command):
    if "--split -o ." in command:
        files.pop(tmp_path / "manifest.jsonl")
        (tmp_path / "manifest.jsonl").unlink()
    assert "inputs" in run(*shlex.split(command), status=2 if command.startswith("report") else 1).stderr
    assert {path: path.read_bytes() for path in files} == files


def test_nor_is_the_file_on_standard_input(files, tmp_path):
    with (tmp_path / "page.html").open("rb") as stream:
        command = [sys.executable, "-m", "wrapper", "generate", "-", "-o", "page.html"]
        assert b"inputs" in subprocess.run(command, stdin=stream, cwd=tmp_path, capture_output=True).stderr
    assert {path: path.read_bytes() for path in files} == files


def test_a_batch_takes_another_name_than_that_of_a_later_input(run, write, tmp_path):
    write("a.html", page(table()))
    later = write("a.xml", page(table(rows=ROWS[:2])))
    run("batch", "a.html", "a.xml", "-o", ".")
    assert later.read_text() == page(table(rows=ROWS[:2]))
    assert [wrapper.read_xml(path)[0].rows for path in tmp_path.glob("a~*.xml")] == [ROWS]
