"""Each samples/NAME.html gives NAME.xml, however the page is saved."""

import re

import pytest
from pages import SAMPLES

import wrapper

pytestmark = [
    pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.html")), ids=lambda sample: sample.stem),
    pytest.mark.filterwarnings("error::wrapper.WrapperWarning"),
]


def declared(text, encoding):
    return re.sub("(?i)utf-8", encoding, text).encode(encoding, errors="xmlcharrefreplace")


SAVED = {
    "UTF-8 with a BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16 LE": lambda text: f"\ufeff{text}".encode("utf-16-le"),
    "UTF-16 BE": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "windows-1252": lambda text: declared(text.replace("&nbsp;", "\xa0"), "windows-1252"),
    "Shift JIS": lambda text: declared(text, "shift_jis"),
    "undeclared UTF-8": lambda text: re.sub("<meta charset.*?>", "", text.replace("&nbsp;", "\xa0")).encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "one line": lambda text: text.replace("\n", " ").encode(),
    "a line for each cell": lambda text: re.sub(r"(<t[dh]\b[^>]*>)", r"\n\t\1\n\t\t", text).encode(),
    "upper case": lambda text: re.sub(r"</?\w+|(?<= )\w+(?==\")", lambda name: name[0].upper(), text).encode(),
    "no optional end tags": lambda text: re.sub("</(?:td|th|tr|body|html)>", "", text).encode(),
}


def content(tables):
    return [(one.title, one.columns, one.rows, one.notes) for one in tables]


def test_a_sample_gives_its_xml(run, sample):
    assert run("extract", sample, "--strict").stdout == sample.with_suffix(".xml").read_text(encoding="utf-8")


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_sample_saved_another_way_gives_the_same_tables(sample, save):
    saved = save(sample.read_text(encoding="utf-8"))
    assert content(wrapper.extract(saved)) == content(wrapper.read_xml(sample.with_suffix(".xml")))
