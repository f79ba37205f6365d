"""`merge --keep-going` passes over a bad input."""

import pytest
from pages import SAMPLES
from tables import make, save

import wrapper


@pytest.fixture
def good(tmp_path):
    return save(tmp_path / "good.xml", make("ab", "12")).name


@pytest.mark.parametrize("bad", ["absent.html", "cut.xml", "none*.html"])
def test_a_bad_input_is_reported_and_the_rest_is_written(run, write, tmp_path, good, bad):
    write("cut.xml", (tmp_path / good).read_bytes()[:-40])
    error, summary = run("merge", bad, good, "--keep-going", "-o", "all.xml", status=1).stderr.splitlines()
    assert error.startswith("error: ") and bad in error
    assert summary == "merged 1 table of 1 input into 1; 1 failed"
    assert wrapper.read_xml(tmp_path / "all.xml")[0].rows == [["1", "2", good]]


def test_the_status_is_0_if_none_is_bad(run, good):
    run("merge", good, "--keep-going")


def test_a_page_that_fails_a_generated_wrapper_is_passed_over(run, write):
    run("generate", SAMPLES / "films.html", "-o", "films.rules")
    lacking = write("lacking.html", (SAMPLES / "films.html").read_text("utf-8").replace("Takings", "Rating"))
    pages = SAMPLES / "harvest.html", lacking, SAMPLES / "films.html"
    result = run("merge", *pages, "--rules", "films.rules", "--keep-going", "--format", "csv", status=1)
    assert all(f"error: {page}: " in result.stderr for page in pages[:2])
    assert {line.rpartition(",")[2] for line in result.stdout.splitlines()[1:]} == {str(pages[2])}


def test_an_earlier_result_stays_if_every_input_is_bad(run, write):
    earlier = write("all.xml", "earlier")
    assert "nothing is written" in run("merge", "absent.html", "--keep-going", "-o", earlier, status=1).stderr
    assert earlier.read_text() == "earlier"


@pytest.mark.parametrize(("option", "field"), [("--strict", "warnings"), ("--fail-on-doubt", "doubts")])
def test_an_option_that_makes_more_errors_costs_only_the_page(run, tmp_path, good, option, field):
    save(tmp_path / "odd.xml", make("ab", "34", **{field: ["it is odd"]}), annotate=True)
    result = run("merge", "odd.xml", good, option, "--keep-going", "--format", "csv", status=1)
    assert result.stdout == "a,b,source\n1,2,good.xml\n"
    assert "it is odd" in result.stderr and f"error: odd.xml: stopped by {option}" in result.stderr
