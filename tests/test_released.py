"""What a release offered is still there, and what it stored still opens. The files under released/ never change."""

import inspect
import json
import re
import shutil
from datetime import datetime, timedelta

import pytest
from pages import ROOT, ROWS, SAMPLES, page, table
from typer.main import get_command

import wrapper
from wrapper.cli import build_app
from wrapper.facts import FACTS, FUNCTIONS
from wrapper.language.files import base_layer
from wrapper.language.stages import STAGES
from wrapper.settings import DEFAULTS

RELEASES = sorted((ROOT / "tests" / "released").glob("*/"))
for_each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
for_each_since_1_1 = pytest.mark.parametrize("release", RELEASES[1:], ids=lambda release: release.name)
for_each_since_1_2 = pytest.mark.parametrize("release", RELEASES[2:], ids=lambda release: release.name)


def flags(command, path):
    yield path
    yield from (f"{path} {flag}" for parameter in command.params for flag in parameter.opts if flag.startswith("-"))
    for name, inner in getattr(command, "commands", {}).items():
        yield from flags(inner, f"{path} {name}")


def members(name, offered):
    """The name, its parameters, and for a result its attributes with the parameters of its methods."""
    yield name
    is_result = offered in (wrapper.Cell, wrapper.Decision, wrapper.Table, wrapper.Verdict)
    if is_result or inspect.isfunction(offered):
        yield from (f"{name}.{one}" for one in inspect.signature(offered).parameters if one[0] != "_" and one != "self")
    for one in dir(offered) if is_result else ():
        yield from members(f"{name}.{one}", getattr(offered, one)) if one[0] != "_" else ()


def offered_names():
    return {
        "library": [member for name in wrapper.__all__ for member in members(name, getattr(wrapper, name))],
        "flags": list(flags(get_command(build_app()), "wrapper")),
        "language": [*FACTS, *FUNCTIONS, *DEFAULTS, *wrapper.load_rules().defines],
        "actions": [f"{name}: {form}" for name, stage in STAGES.items() for form in (*stage.actions, *stage.further)],
    }


def test_no_name_that_a_manual_has_shown_is_gone():
    offered = offered_names()
    for sort, names in json.loads((ROOT / "tests" / "released" / "names.json").read_text()).items():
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


@for_each_since_1_1
def test_its_generated_wrapper_follows_a_change(release):
    [found] = wrapper.extract(SAMPLES / "products" / "lamp.html", rules=release / "specs.rules")
    assert found.columns[:3] == ["Brand", "Weight", "Colour"]
    assert found.warnings == ["the column 'Weight' is now titled 'Weight*'"]


@for_each_since_1_1
def test_its_rules_for_values_apply(release):
    lots = "".join(
        f"<p class=lot><b data-id={at}>{farm}</b><i>{crop} {tonnes} t</i>"
        for at, (farm, crop, tonnes) in enumerate(ROWS)
    )
    [found] = wrapper.extract(html=page(lots), rules=release / "lots.rules", shape="tidy")
    assert found.columns == ["Farm", "Crop", "Tonnes", "Lot"]
    assert found.rows == [["Alby", "Barley", "120", "0"], ["Corve", "Rye", "64", "2"]]
    assert found.doubts == ["the lots may be sold"]


@for_each_since_1_1
def test_its_merged_xml_merges_again(release):
    [stored] = wrapper.read_xml(release / "merged.xml")
    added = wrapper.extract(html=page(table(rows=ROWS[::-1])), base_url="https://example.org/")
    [merged] = wrapper.merge([stored, *added])
    assert merged.columns == ["Farm", "Crop", "Tonnes", "source"]
    assert merged.rows == [*stored.rows, *([*row, "https://example.org/"] for row in ROWS[::-1])]
    assert [row[-1] for row in stored.rows] == ["north.html"] * 3 + ["south.html"] * 3


@for_each_since_1_1
def test_its_headings_and_doubts_open(release):
    [found] = wrapper.read_xml(release / "doubted.xml")
    assert (found.headings, found.doubts) == (["Valley", "Lots"], ["the lots may be sold"])


@for_each_since_1_2
def test_its_wrapper_from_examples_reads_another_page(release):
    [found] = wrapper.extract(SAMPLES / "shop" / "lamp.html", rules=release / "shop.rules")
    assert (found.columns, found.rows[0][:3]) == (
        ["name", "price", "brand", "features"],
        ["Desk lamp", "$18.50", "Lumo"],
    )


@for_each_since_1_2
def test_its_annotated_values_keep_their_readings(release):
    [found] = wrapper.read_xml(release / "readings.xml")
    assert [cell.value for cell in found.cells[0][1:]] == [datetime(2031, 5, 4, 18, 45), timedelta(minutes=80), 1234]
    assert (found.cells[0][3].unit, found.roles) == ("€", ["record", "record", "total"])


def test_a_wrapper_of_1_0_reads_a_page_with_rows_above_its_header():
    [found] = wrapper.extract(RELEASES[0] / "landings.html", rules=RELEASES[0] / "landings.rules")
    assert [note[:16] for note in found.notes] == ["Table 1 Landings", "North coast 2031"]
    assert [row[1] for row in found.rows] == ["14,612", "121", "1,112", "118"]


@for_each_release
def test_a_full_copy_of_its_default_rules_gives_what_it_gave(release, run):
    (found,) = wrapper.extract(SAMPLES / "harvest.html", release / "default.rules")
    (stored,) = wrapper.read_xml(SAMPLES / "harvest.xml")
    assert (found.title, found.columns, found.rows) == (stored.title, stored.columns, stored.rows)
    # Its doubts follow the scores of today's model. Every result is as it was.
    changes = re.findall(
        r"^ +[-+]expect (\w+)", run("rules", "test", release / "default.rules", status=None).stdout, re.M
    )
    assert set(changes) <= {"doubts"}


@pytest.mark.filterwarnings("ignore:.*is gone, so this line does nothing")
@for_each_release
def test_each_of_its_default_rules_can_still_be_disabled(release):
    stages = wrapper.load_rules(release / "default.rules").layers[0]
    lines = [f"disable {one.keyword} {one.name.value}" for one in stages if one.keyword in STAGES]
    assert wrapper.classify(html=page(table()), rules=wrapper.load_rules(text="\n".join(lines)))


def names_given(release, *keywords):
    rules = wrapper.load_rules(release)
    return {one.name.value for layer in (base_layer(), *rules.layers) for one in layer if one.keyword in keywords}


@pytest.mark.parametrize("bundled", ["default", "published"])
@pytest.mark.parametrize("value", ["false", "7", '"mine"', "/mine/", "row.number > 1"])
def test_a_stored_file_keeps_its_own_names_when_the_bundled_rules_take_them_up(bundled, value):
    known = set(json.loads((ROOT / "tests" / "released" / "defines.json").read_text()))
    new = names_given(bundled, "define", "let") - known
    rules = wrapper.load_rules(text=f'extends "{bundled}"\n' + "".join(f"define {name} = {value}\n" for name in new))
    assert new and {rules.defines[name].operands[0].source for name in new} == {value}
    for sample in SAMPLES.glob("*.html"):
        assert wrapper.extract(sample, rules) == wrapper.extract(sample, bundled)


@for_each_release
def test_each_of_its_default_defines_can_still_be_used(release):
    known = set(json.loads((ROOT / "tests" / "released" / "defines.json").read_text()))
    assert names_given(release / "default.rules", "define") & known <= set(wrapper.load_rules().defines)


def test_no_new_bundled_rule_has_a_name_of_one_word_which_a_stored_file_may_have_too():
    def names(rules):
        return {(one.stage, one.name) for own in wrapper.load_rules(rules).stages.values() for one in own}

    new = names("default") - names(RELEASES[1] / "default.rules")
    assert {name for _, name in new if "-" not in name} == {"likeliest", "unlikely"}


def test_the_numbers_of_a_header_count_the_rows_of_the_page_where_records_take_two():
    rows = [
        ("Day", "Payee", "Amount", "Reference"),
        ("1 May", "Mill", "41.20", "B 17"),
        ("3 May", "Smithy", "8.00", "C 2"),
    ]
    markup = "<table>" + "".join(
        f"<tr><{tag} rowspan=2>{day}<{tag}>{payee}<{tag} rowspan=2>{amount}<tr><{tag}>{reference}"
        for tag, (day, payee, amount, reference) in zip(("th", "td", "td"), rows, strict=True)
    )
    [found] = wrapper.extract(html=page(markup + "</table>"), header_rows=(1, 2))
    assert [tuple(row) for row in (found.columns, *found.rows)] == rows


def test_a_stored_file_can_replace_the_deepest_define_with_a_deep_one():
    rules = wrapper.load_rules(text="define top = " + "max(1, " * 30 + "1" + ")" * 30)
    assert wrapper.extract(html=page(table()), rules=rules)[0].rows == ROWS
