"""A merged table merges again with new pages."""

import io
import random
from dataclasses import replace

import pytest
from numbered import grid
from pages import SAMPLES
from tables import AWKWARD, make, save

import wrapper

FILMS = SAMPLES / "films.html", SAMPLES / "films-autumn.html"


def stored(tables, **options):
    wrapper.write(tables, file := io.BytesIO(), **options)
    return wrapper.read_xml(file.getvalue())


def random_table(chance, number):
    columns = chance.choices(["a", "b", "c", "d", "source", "title"], k=chance.randint(1, 4))
    return make(
        columns,
        *([chance.choice(AWKWARD) for _ in columns] for _ in range(chance.randint(1, 3))),
        title=chance.choice([None, "Spring", "Autumn ?> &"]),
        notes=chance.sample(["By survey", "Late", "row 1: revised"], chance.randint(0, 2)),
        headings=chance.sample(["Films", "2031"], chance.randint(0, 2)),
        warnings=chance.sample(["a row: unsplit"], chance.randint(0, 1)),
        source=f"page: {number}",
    )


def by_source(tables, *, with_warnings):
    """All that a merge gives, apart from the order of rows and columns."""
    described = []
    for table in tables:
        notes = []
        for note in table.notes:
            where, _, text = note.partition(": ")
            ends = [int(end) for end in where.split()[-1].split("-")] if text else [1, len(table.rows)]
            notes += [(row[-1], text or note) for row in table.rows[ends[0] - 1 : ends[-1]]]
        rows = sorted(sorted(record.items()) for record in table.records())
        described.append((rows, table.title, sorted(notes), sorted(table.warnings) if with_warnings else []))
    return sorted(described, key=repr)


@pytest.mark.parametrize("way", ["memory", "plain", "annotated"])
def test_merging_in_steps_equals_merging_at_once(way):
    chance = random.Random(way)
    for _ in range(120):
        tables = [random_table(chance, number) for number in range(9)]
        options, merged = {}, []
        for start in (0, 3, 6):
            options |= {name: True for name in ("title_column", "headings_column") if chance.random() < 0.2}
            options["union"] = chance.random() < 0.5
            merged = wrapper.merge(merged + tables[start : start + 3], **options)
            merged = merged if way == "memory" else stored(merged, annotate=way == "annotated")
        in_steps, at_once = (
            by_source(one, with_warnings=way != "plain") for one in (merged, wrapper.merge(tables, **options))
        )
        assert in_steps == at_once


@pytest.mark.parametrize(
    "options",
    [[], ["--annotate"], ["--union", "--title-column"], ["--shape", "tidy"], ["--shape", "tidy", "--annotate"]],
)
@pytest.mark.parametrize("pages", [FILMS, [SAMPLES / "harvest.html"] * 2], ids=["films", "matrix"])
def test_the_command_writes_the_same_document_in_two_steps(run, options, pages):
    run("merge", pages[0], "-o", "first.xml", *options)
    assert run("merge", "first.xml", pages[1], *options).stdout == run("merge", *pages, *options).stdout


def test_a_page_that_was_merged_before_gives_a_remark(run):
    run("merge", FILMS[0], "-o", "first.xml")
    assert f"have rows of '{FILMS[0]}';" in run("merge", "first.xml", *FILMS, "--strict").stderr
    assert "already" not in run("merge", "first.xml", FILMS[1]).stderr


def test_a_title_column_stays_without_the_option(run):
    run("merge", FILMS[0], "--title-column", "-o", "first.xml")
    assert run("merge", "first.xml", FILMS[1]).stdout == run("merge", *FILMS, "--title-column").stdout


@pytest.mark.parametrize("choice", [["--table", "2"], ["--match", "prizes"]])
def test_a_choice_is_among_the_tables_of_the_pages(run, tmp_path, choice):
    for name in "ab":
        save(tmp_path / f"{name}.xml", make("xy", "12", title="Films"), make("xy", name * 2, title="Prizes"))
    run("merge", "a.xml", "-o", "first.xml")
    result = run("merge", "first.xml", "b.xml", *choice, "--format", "csv")
    assert result.stdout == "x,y,source\na,a,a.xml\nb,b,b.xml\n"


@pytest.mark.parametrize("annotate", [False, True])
def test_a_column_of_the_page_is_not_taken_for_ours(annotate):
    own = stored(make(["Crop", "source"], ["Oats", "Survey"], source="a.html"), annotate=annotate)
    ours = stored(wrapper.merge(make(["Crop"], ["Rye"], source="b.html")), annotate=annotate)
    assert [one.columns for one in wrapper.merge(own + ours)] == [["Crop", "source", "source_2"], ["Crop", "source"]]


@pytest.mark.parametrize("keep", [list, stored])
def test_rows_keep_their_scales(keep):
    def page(scale):
        rows = ["Farm", "Crop", "Sales"], ["Alby", "Oats", "$4,210"], ["Brill", "Rye", "310"]
        return wrapper.extract(html=f"<p>(in {scale})</p>" + grid(*rows))

    first = keep(wrapper.merge(page("millions") + page("thousands")))
    (merged,) = wrapper.merge(first + page("billions"))
    assert [row[2].scale for row in merged.cells[::2]] == [10**6, 10**3, 10**9]


@pytest.fixture
def merged():
    tables = make("abc", "123", "456", source="p", title="Spring"), make("abd", "789", source="q")
    return wrapper.merge(tables, union=True)[0]


def test_a_value_that_was_filled_in_is_kept(merged):
    edited = merged.to_xml().replace("<case>9</case>", "<case>9!</case>").replace("<case></case>", "<case>new</case>")
    (again,) = wrapper.merge(wrapper.read_xml(edited.encode()), union=True)
    assert again.rows == [[*"123", "new", "p"], [*"456", "new", "p"], [*"78", "new", "9!", "q"]]


@pytest.mark.parametrize("order", [[0, 2], [2, 1, 0], [0, 1, 2, 2]])
def test_rows_that_were_taken_out_or_moved_keep_their_sources(merged, order):
    rows = [merged.rows[at] for at in order]
    (again,) = wrapper.merge(replace(merged, rows=rows))
    assert again.rows == rows
    assert "changed by hand" in again.warnings[0]


@pytest.mark.parametrize(
    "damage", [('"rows": 2', '"rows": "2"'), ('"rows": 2', '"rows": -2'), ("{", "["), ('"source": "source"', "")]
)
def test_a_damaged_record_is_refused(merged, damage):
    with pytest.raises(wrapper.SourceError, match="line 3: its merged and member instructions are damaged"):
        wrapper.read_xml(merged.to_xml().replace(*damage).encode())


@pytest.mark.parametrize("more", [[], ["--keep-going"]])
def test_the_output_cannot_be_an_input_and_the_error_says_what_to_do(run, tmp_path, more):
    run("merge", FILMS[0], "-o", "all.xml")
    before = (tmp_path / "all.xml").read_bytes()
    result = run("merge", "./all.xml", FILMS[1], "-o", "all.xml", *more, status=1)
    assert "give -o all-new.xml, and then rename that" in result.stderr
    assert (tmp_path / "all.xml").read_bytes() == before
