"""What a release offered is still there, and what it stored still opens. The files under released/ never change."""

import inspect
import json
import shutil

import pytest
from pages import ROOT, ROWS, page, table
from typer.main import get_command

import wrapper
from wrapper.cli import build_app
from wrapper.facts import FACTS, FUNCTIONS
from wrapper.settings import DEFAULTS

RELEASES = sorted((ROOT / "tests" / "released").iterdir())
for_each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def flags(command, path):
    yield from (f"{path} {flag}" for parameter in command.params for flag in parameter.opts if flag.startswith("-"))
    for name, inner in getattr(command, "commands", {}).items():
        yield from flags(inner, f"{path} {name}")


def offered_names():
    functions = (
        wrapper.extract,
        wrapper.classify,
        wrapper.load_rules,
        wrapper.read_xml,
        wrapper.Table,
        wrapper.Verdict,
    )
    bundled = {name: wrapper.load_rules(name).layers[0] for name in ("default", "published")}
    return {
        "library": [
            *wrapper.__all__,
            *(f"{f.__name__}.{p}" for f in functions for p in inspect.signature(f).parameters),
        ],
        "flags": list(flags(get_command(build_app()), "wrapper")),
        "language": [*FACTS, *FUNCTIONS, *DEFAULTS],
        **{name: [f"{one.keyword} {one.name.value}" for one in statements] for name, statements in bundled.items()},
    }


@for_each_release
def test_no_name_is_gone(release):
    offered = offered_names()
    for sort, names in json.loads((release / "names.json").read_text()).items():
        assert set(names) <= set(offered[sort])


@for_each_release
def test_its_rule_file_and_model_decide(release):
    [found] = wrapper.extract(html=page(table(attributes="id=farms")), rules=release / "farms.rules")
    assert (found.title, found.columns) == ("Farms", ["Holding", "Tonnes"])
    assert found.rows == [[farm, tonnes] for farm, _, tonnes in ROWS]
    assert found.decided_by["kind"] == "network"


@for_each_release
def test_its_xml_opens_whole(release):
    [found] = wrapper.read_xml(release / "annotated.xml")
    assert (found.title, found.kind, found.index, found.notes) == ("Harvest sales", "matrix", 2, ["(in thousands)"])
    assert (found.row_paths[0], found.rows[1]) == (["Apples", "Jonathan"], ["Apples.Winesap", "(75)", "120"])


@for_each_release
def test_its_batch_output_is_taken_up(release, run, write, tmp_path):
    shutil.copytree(release / "batch", tmp_path / "out")
    write("pages/more.html", page(table()))
    run("batch", "pages", "-o", "out")
    assert [wrapper.read_xml(path)[0].rows for path in sorted((tmp_path / "out").rglob("*.xml"))] == [ROWS, ROWS]
