"""Settings as a rule file writes them, and encodings as Python names them."""

import json

import pytest
from pages import table

import wrapper


@pytest.mark.parametrize(
    ("change", "markup", "value"),
    [
        ('line_break=" | "', "a<br>b", "a | b"),
        ('line_break = "\\u{b7}"', "a<br>b", "a·b"),
        ('line_break="', "a<br>b", 'a"b'),
        ("line_break=/ /", "a<br>b", "a/ /b"),
        ("line_break=1", "a<br>b", "a1b"),
        ("reference_marks=/P|q/i", "a<sup>p</sup>", "a"),
        ("reference_marks=p|q", "a<sup>p</sup>", "a"),
        ("reference_marks=[pq]", "a<sup>p</sup>", "a"),
        ("superscripts = false", "a<sup>p</sup>", "a"),
    ],
)
def test_set_takes_literals_and_bare_values(run, change, markup, value):
    result = run("extract", "-", "--format", "json", "--set", change, input=table().replace("Oats", markup).encode())
    assert json.loads(result.stdout)[0]["rows"][1][1] == value


@pytest.mark.parametrize(
    ("marks", "mark"), [('["nix"]', "nix"), (' ["x", "a,b",]', "a,b"), ("x,nix", "nix"), ("[x],[y]", "[x]")]
)
def test_set_takes_lists(run, marks, mark):
    page = table().replace("85", mark).encode()
    result = run("extract", "-", "--types", "--format", "json", "--set", f"missing_marks={marks}", input=page)
    assert [row[2] for row in json.loads(result.stdout)[0]["rows"]] == [120, None, 64]


@pytest.mark.parametrize("marks", ['["a"', "['a']", '"a"', '["a"] ["b"]'])
def test_a_miswritten_list_is_refused(run, marks):
    assert "takes a list" in run("extract", "-", "--set", f"missing_marks={marks}", status=2).stderr


@pytest.mark.parametrize(
    ("encoding", "word"),
    [
        *((name, "Blé") for name in ("latin-1", "utf_8", "utf-8-sig", "utf_16_be", "mac_roman", "iso8859_15")),
        *((name, "大米") for name in ("euc_jp", "cp932", "cp949", "cp950")),
    ],
)
def test_an_encoding_can_have_its_python_name(encoding, word):
    assert wrapper.extract(table().replace("Oats", word).encode(encoding), encoding=encoding)[0].rows[1][1] == word


@pytest.mark.parametrize("encoding", ["rot13", "cp437", "hz"])
def test_a_codec_that_no_browser_reads_is_refused(encoding):
    with pytest.raises(wrapper.OptionError, match="unknown encoding"):
        wrapper.extract(table().encode(), encoding=encoding)
