"""A wrapper follows the changes that a reader would be sure of, and refuses the others."""

import random
import re
import warnings

import pytest
from pages import COLUMNS, ROWS, SAMPLES, page, table
from pinning import OTHER_ROWS, refusal

import wrapper
from wrapper.bundled import MODEL

pytestmark = pytest.mark.filterwarnings("error::wrapper.WrapperWarning")


def pinned(*pages, **options):
    return wrapper.load_rules(text=wrapper.generate(html=pages, **options))


def harvest(columns=COLUMNS, rows=ROWS, heading="Harvest by farm"):
    return f"<h2>{heading}</h2>{table(columns, rows)}"


def sheet(*pairs, tag="th"):
    rows = "".join(f"<tr><{tag}>{name}</{tag}><td>{value}</td></tr>" for name, value in pairs)
    return f'<table class="specs">{rows}</table>'


@pytest.fixture(scope="module")
def rules():
    return pinned(harvest())


@pytest.mark.parametrize(
    "title",
    [
        "Tonnes*",
        "Tonnes †",
        "Tonnes (2)",
        "Tonne",
        "Tonnes as of 3/30/2031",
        "Tonnes, 14 March 2031, 9:00 am",
        "Total tonnes",
        "Number of tonnes",
        "Tonnes threshed",
    ],
)
def test_a_title_that_means_the_same_is_followed_with_a_warning(rules, title):
    [found] = wrapper.extract(html=harvest(["Farm", "Crop", title]), rules=rules)
    assert (found.columns, found.rows) == (COLUMNS, ROWS)
    assert found.warnings == [f"the column 'Tonnes' is now titled '{title}'"]


@pytest.mark.parametrize("title", ["New tonnes", "Tonnes per hectare", "Average tonnes", "Tonnes (%)", "Hectares"])
def test_a_title_that_may_mean_another_thing_is_refused_with_the_line_that_mends_it(title):
    text, later = wrapper.generate(html=harvest()), harvest(["Farm", "Crop", title])
    number, start = re.search(r"begin line (\d+) with: (.*)", refusal(later, wrapper.load_rules(text=text))).groups()
    assert ("NEW TITLE" in start) == (title != "Hectares")  # a title that says it is another one is not suggested
    start = start.replace("NEW TITLE", title)
    lines = text.splitlines()
    lines[int(number) - 1] = lines[int(number) - 1].replace('keep "Tonnes"', start)
    [found] = wrapper.extract(html=later, rules=wrapper.load_rules(text="\n".join(lines)))
    assert (found.rows, found.warnings) == (ROWS, [])


@pytest.mark.parametrize(
    ("columns", "values"),
    [
        (["Tonnes sold", "Tonnes stored"], ["70", "50"]),
        (["Tonnes sold"], ["2,400,000"]),
        (["Tonnes*"], ["plenty"]),
        (["Tonnes 2030", "Tonnes 2031"], ["70", "50"]),
    ],
    ids=["two candidates", "another size", "another kind", "two years"],
)
def test_a_like_title_alone_is_not_enough(rules, columns, values):
    later = harvest(["Farm", "Crop", *columns], [[*row[:2], *values] for row in ROWS])
    assert "no column 'Tonnes'" in refusal(later, rules)


def test_no_year_stands_in_for_another_but_a_pattern_takes_them_all():
    rows = [["Alby", "1", "2"], ["Brill", "3", "4"]]
    text, later = (
        wrapper.generate(html=harvest(["Farm", "2030", "2031"], rows)),
        harvest(["Farm", "2031", "2032"], rows),
    )
    assert "no column '2030'" in refusal(later, wrapper.load_rules(text=text))
    text = re.sub('keep "2030".*\n.*', lambda _: r"keep /^\d{4}$/", text)
    assert wrapper.extract(html=later, rules=wrapper.load_rules(text=text))[0].columns == ["Farm", "2031", "2032"]


@pytest.mark.parametrize("corner", ["Holding", "", "Stand 3. Mai 2031"])
def test_row_labels_are_kept_whatever_the_corner_says(rules, corner):
    later = harvest([corner, "Crop", "Tonnes"])
    assert wrapper.extract(html=later, rules=rules)[0].rows == ROWS
    with pytest.warns(wrapper.WrapperWarning, match="the page: the column 'Farm' is now titled"):
        both = pinned(harvest(), later)
    [found] = wrapper.extract(html=later, rules=both)
    assert (found.columns, found.rows, found.warnings) == (COLUMNS, ROWS, [])


def test_another_heading_is_named(rules):
    with pytest.warns(wrapper.WrapperWarning, match="no longer called 'Harvest by farm' but 'Yields'"):
        assert wrapper.extract(html=harvest(heading="Yields"), rules=rules)[0].rows == ROWS


def test_a_table_that_lost_a_column_is_not_passed_over_for_a_lookalike(rules):
    lookalike = harvest(rows=OTHER_ROWS, heading="In store")
    assert "table 2 has no column 'Tonnes'" in refusal(lookalike + harvest(COLUMNS[:2], [r[:2] for r in ROWS]), rules)


def test_another_number_in_the_name_with_other_rows_is_not_taken_silently():
    rules = pinned(harvest(heading="Division 1"))
    assert wrapper.extract(html=harvest(heading="Division 7"), rules=rules)[0].rows == ROWS
    with pytest.warns(wrapper.WrapperWarning, match="label_share"):
        wrapper.extract(html=harvest(rows=OTHER_ROWS, heading="Division 2"), rules=rules)


def test_equal_titles_that_come_or_go_are_not_taken_silently(rules):
    [found] = wrapper.extract(html=harvest([*COLUMNS, "Tonnes"], [[*row, "1"] for row in ROWS]), rules=rules)
    assert "has 2 columns titled 'Tonnes' and the rule names 1" in found.warnings[0]
    [found] = wrapper.extract(html=sheet(*KETTLE), rules=pinned(sheet(*KETTLE, ("Weight", "2 kg"))))
    assert "has 1 column titled 'Weight' and the rule names 2" in found.warnings[0]


def test_options_narrow_a_wrapper(rules):
    assert wrapper.extract(html=harvest(), rules=rules, select="table", table=1, header_rows=1)[0].rows == ROWS
    with pytest.raises(wrapper.ExpectationError):
        wrapper.extract(html=harvest(), rules=rules, select="#absent")


@pytest.mark.parametrize(
    "options",
    [{"html": b"<table>"}, {"html": ()}, {"update": 7}, {"columns": [1]}, {"update": "a.rules", "kind": "vertical"}],
)
def test_wrong_arguments(options):
    with pytest.raises(wrapper.OptionError):
        wrapper.generate(**{"html": harvest(), **options})


def test_a_wrapper_cannot_extend_rules_that_stand_in_no_file():
    with pytest.raises(wrapper.OptionError, match="must stand in a file"):
        wrapper.generate(html=harvest(), rules=wrapper.load_rules(text="set links = true"))


def test_position_alone_decides_nothing(rules):
    assert "cannot find" in refusal(harvest(["Barn", "Grain", "Sacks"], OTHER_ROWS), rules)
    assert "tables 1, 2 could each be" in refusal(harvest() + harvest(rows=ROWS[::-1]), rules)


def test_on_a_changed_page_one_hint_breaks_no_tie(rules):
    later = harvest(heading="Notes") + harvest(rows=[[*row[:2], "1"] for row in ROWS], heading="Harvest by barn")
    assert "tables 1, 2 could each be" in refusal(later, rules)
    with pytest.warns(wrapper.WrapperWarning) as said:
        [found] = wrapper.extract(html=harvest(heading="Notes") + harvest(heading="Harvest by barn"), rules=rules)
    assert found.index == 1 and "they hold the same" in str(said[0].message)


def test_a_table_is_free_to_change_once_its_twin_is_known():
    today = harvest(rows=ROWS[:2], heading="Brought in today")
    rules = pinned(today + harvest(), table=2)
    with pytest.warns(wrapper.WrapperWarning, match="no longer called"):
        assert wrapper.extract(html=today + harvest(heading="All so far"), rules=rules)[0].index == 2
    assert "cannot find" in refusal(today, rules)


KETTLE = [("Brand", "Marten"), ("Weight", "1.2 kg"), ("Colour", "Copper"), ("Power", "2200 W")]


def test_the_attributes_of_a_sheet_are_optional_and_take_no_neighbour_for_themselves():
    later = sheet(("Brand", "Tilth"), ("Shipping weight", "2.4 kg"), ("Colour", "Green"))
    [found] = wrapper.extract(html=later, rules=pinned(sheet(*KETTLE)))
    assert found.rows == [["Tilth", "", "Green", ""]]
    assert found.warnings == ["the column 'Shipping weight' is new, and is left out"]
    assert [(cell.text, cell.row) for cell in found.cells[0]] == [("Tilth", 1), ("", None), ("Green", 3), ("", None)]
    [found] = wrapper.extract(html=later, rules=pinned(sheet(*KETTLE), keep_new=True))
    assert (found.columns[-1], found.rows[0][-1], found.warnings) == ("Shipping weight", "2.4 kg", [])


def test_examples_with_just_the_same_attributes_make_them_required():
    rules = pinned(sheet(*KETTLE), sheet(*((name, f"{value}s") for name, value in KETTLE)))
    assert "no column 'Power'" in refusal(sheet(*KETTLE[:3]), rules)


COUNTS = [("Positive", "3"), ("Recovered", "2"), ("Deaths", "0"), ("Total tests", "41")]


def test_a_list_of_counts_is_pinned_as_records_and_misses_no_name(run, write):
    before, later = (f"<h2>Status</h2>{sheet(*pairs, tag='td')}" for pairs in (COUNTS, [*COUNTS[1:], ("Pending", "7")]))
    assert wrapper.extract(html=before)[0].kind == "vertical"
    assert "pinned as records" in run("generate", write("a.html", before)).stderr
    with pytest.warns(wrapper.WrapperWarning, match="it lacks 'Positive'"):
        assert wrapper.extract(html=later, rules=pinned(before))[0].rows[-1] == ["Pending", "7"]
    assert "no column 'Positive'" in refusal(later, pinned(before, kind="vertical"))


def test_options_are_written_into_the_wrapper():
    bare = table(attributes="id=a").replace("th>", "td>").replace("<tr>", "<tr><td>x<td>y<td>z<tr>", 1)
    rules = pinned(bare, select="#a", kind="horizontal", header_rows=2, columns=["Tonnes", "Farm"])
    [found] = wrapper.extract(html=table(["A", "B", "C"]) + bare, rules=rules)
    assert (found.columns, found.rows[0], found.warnings) == (["Tonnes", "Farm"], ["120", "Alby"], [])


def test_units_follow_their_column_in_the_tidy_shape():
    text = wrapper.generate(SAMPLES / "daily" / "2031-05-01.html").replace('keep "Level"', 'keep "Level" as "Full"')
    [found] = wrapper.extract(SAMPLES / "daily" / "2031-05-03.html", wrapper.load_rules(text=text), "tidy")
    assert found.records()[0] == {"Reservoir": "Ansay Water", "Full": 82, "Full.unit": "%", "Inflow": 515}
    assert found.column_paths[2] == ["Full", "unit"]


def test_an_update_keeps_the_edits_and_reads_both_pages_quietly(run, write):
    text = wrapper.generate(html=harvest())
    text = re.sub('keep "Crop".*', 'drop "Crop"', text.replace('keep "Tonnes"', 'keep "Tonnes" as "t"'))
    path = write("a.rules", f"{text.rstrip()}  # weighed at the barn\n")
    later = harvest(["Holding", "Crop", "Total tonnes", "Price"], [[*row, "9"] for row in ROWS], "Harvest by holding")
    assert "'Price' is new" in run("generate", write("b.html", later), "--update", "a.rules").stderr
    assert re.search(r'"Total tonnes" as "t" like \[.*\]  # weighed at the barn\n', path.read_text())
    for html, price in ((harvest(), ""), (later, "9")):
        [found] = wrapper.extract(html=html, rules=path)
        assert (found.columns, found.rows[0], found.warnings) == (["Farm", "t", "Price"], ["Alby", "120", price], [])
    assert "up to date" in run("generate", "b.html", "--update", "a.rules").stderr


def test_an_update_that_is_saved_elsewhere_names_the_same_files(run, write, tmp_path):
    write("site/mine.rules", "set fill_down = true")
    model = write("site/model.npz", MODEL.read_bytes())
    write("site/a.html", harvest())
    run("generate", "site/a.html", "--rules", "site/mine.rules", "--set", f"model={model}", "-o", "site/a.rules")
    text = (tmp_path / "site/a.rules").read_text() + 'example "first": page "a.html" expect tables 1\n'
    write("site/a.rules", text)
    write("other/folder/.keep", "")
    for target in ("site/b.rules", "other/folder/b.rules"):
        run("generate", "site/a.html", "--update", "site/a.rules", "-o", target)
        settings = wrapper.load_rules(tmp_path / target).settings
        assert settings.fill_down and model.samefile(settings.model)
        assert "1 passed" in run("rules", "test", target).stdout
    assert (tmp_path / "site/b.rules").read_text() == text


@pytest.mark.parametrize("parent", ['"default"', "nothing", '"{}/mine.rules"'])
def test_an_update_that_is_saved_elsewhere_keeps_a_name_that_holds_anywhere(run, write, tmp_path, parent):
    write("mine.rules", "set fill_down = true")
    text = f'extends {parent.format(tmp_path.as_posix())}\nset model = ""\nvalidity a: when rows > 1 expect "it"'
    write("other/a.rules", text)
    run("generate", write("a.html", harvest()), "--update", "other/a.rules", "-o", "b.rules")
    assert (tmp_path / "b.rules").read_text() == text


def test_an_update_guesses_nothing(run, write):
    path = write("a.rules", text := wrapper.generate(html=harvest()))
    write("b.html", later := harvest(["Barn", "Grain", "Sacks"], [["Dunn", "Spelt", "17"], ["Eyam", "Rye", "9"]], "B"))
    assert "choose it with --table" in run("generate", "b.html", "--update", "a.rules", status=1).stderr
    assert "--strict" in run("generate", "b.html", "--table", 1, "--update", "a.rules", "--strict", status=1).stderr
    assert path.read_text() == text
    assert "'Tonnes' is gone" in run("generate", "b.html", "--table", 1, "--update", "a.rules").stderr
    assert wrapper.extract(html=later, rules=path)[0].records()[0].items() >= {("Tonnes", ""), ("Sacks", "17")}


def test_an_update_settles_a_tie(write):
    path = write("a.rules", wrapper.generate(html=harvest()))
    later = harvest(rows=ROWS[::-1]) + table(attributes="id=final")
    path.write_text(wrapper.generate(html=later, table=2, update=path))
    assert [wrapper.extract(html=html, rules=path)[0].index for html in (later, harvest())] == [2, 1]


def test_a_wrapper_without_signs_is_updated_too(write):
    old = """validity pinned: when title_share(["Farm", "Tonnes"]) == 1 expect "the harvest"
        validity others: reject
        columns pinned: keep "Farm" keep "Crop" keep "Tonnes" """
    later = harvest(["Farm", "Crop", "Sacks"])
    with pytest.warns(wrapper.WrapperWarning, match="'Tonnes' is gone"):
        text = wrapper.generate(html=later, table=1, update=write("a.rules", old))
    assert wrapper.extract(html=later, rules=wrapper.load_rules(text=text))[0].rows[0] == ["Alby", "Barley", "", "120"]


def test_only_a_wrapper_can_be_updated(write):
    with pytest.raises(wrapper.OptionError, match="is no wrapper"):
        wrapper.generate(html=harvest(), update=write("a.rules", "title a: use none"))


@pytest.fixture(scope="module")
def wide():
    return pinned(
        page(table(["Farm", "Tonnes", "Tonnes sold", "Sacks", "Price"], [["Alby", *"1234"], ["Brill", *"1234"]]))
    )


@pytest.mark.parametrize("seed", range(60))
def test_no_value_ever_comes_under_another_column(wide, seed):
    chance = random.Random(seed)
    dresses = ["{}", "{}", "{}*", "Total {}", "{} as of 3 May", "{} (1)"]
    columns = [
        (chance.choice(dresses).format(title), str(at))
        for at, title in enumerate(["Tonnes", "Tonnes sold", "Sacks", "Price"], 1)
    ]
    columns += [(title, "9") for title in chance.sample(["New tonnes", "Average price", "Carts", "Sacks per cart"], 2)]
    titles, values = zip(*chance.sample(columns, chance.choice([5, 6])), strict=True)
    with warnings.catch_warnings(action="ignore"):
        try:
            [found] = wrapper.extract(
                html=table(["Farm", *titles], [["Alby", *values], ["Brill", *values]]), rules=wide
            )
        except wrapper.ExpectationError:
            assert not set("1234") <= set(values) or any("(1)" in title for title in titles)
        else:
            assert found.rows[0] == ["Alby", *"1234"]


def untitled(*columns):
    rows = ("<tr>" + "".join(f"<td>{text}" for text in row) for row in zip(*columns, strict=True))
    return f"<h2>Farms</h2><table class=wikitable>{''.join(rows)}</table>"


def test_a_chosen_column_without_a_title_is_known_by_its_place_in_a_table_as_wide():
    farms, crops = ["Alby", "Brill", "Corve", "Dale"], ["Oats", "Rye", "Hay", "Kale"]
    sheep, cows, later = ["12", "8", "6", "16"], ["4", "5", "9", "2"], ["7", "3", "8", "1"]
    with pytest.warns(wrapper.WrapperWarning, match="has no column titles"):
        text = wrapper.generate(html=untitled(farms, sheep, crops, cows), columns=["attribute_1", "attribute_4"])
    rules = wrapper.load_rules(text=text)
    [found] = wrapper.extract(html=untitled(farms, cows, crops, later), rules=rules)
    assert found.rows == [list(row) for row in zip(farms, later, strict=True)]
    for changed in ((farms, sheep, crops), (farms, sheep, crops, later, cows), (farms, [""] * 4, crops, cows)):
        assert "table" in refusal(untitled(*changed), rules)
