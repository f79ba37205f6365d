"""GitHub's own parser, which makes links of bare addresses, reads the Markdown."""

import random

import cmarkgfm
import lxml.html
import pytest
from tables import AWKWARD, make


def rendered(text):
    """The text as a title, a cell and a note."""
    markdown = make("c", [text], title=text, notes=[text]).to_markdown()
    return list(lxml.html.fromstring(cmarkgfm.github_flavored_markdown_to_html(markdown)).iter("h2", "td", "p"))


@pytest.mark.parametrize("around", ["{}", "(see {}).", "*{}*", "{}<b>", "!{} $1"])
@pytest.mark.parametrize("path", ["?a=1&b=2#top", "~ann/_notes_/a*b", "Rye_(grain)", "a$b$c"])
def test_an_address_stays_whole_and_is_a_link(around, path):
    address = f"https://example.org/{path}"
    text = around.format(address)
    assert address in make("c", [text]).to_markdown()
    found = [(one.text_content(), [link.get("href") for link in one]) for one in rendered(text)]
    assert found == [(text, [address])] * 3


def test_text_around_addresses_stays_text():
    pieces = [*AWKWARD[:7], "https://", "FTP://a.org", "www.a.org/", "a@b.org", "&amp;", "&#35;", "a\xa0a", "b_c"]
    pieces += "\\`*[]<>|~#&_$()!.:;-'"
    chance = random.Random(1)
    for _ in range(1000):
        text = "".join(chance.choices(pieces, k=6))
        elements = rendered(text)
        assert [one.text_content() for one in elements] == [text] * 3
        assert {child.tag for one in elements for child in one} <= {"a"}
