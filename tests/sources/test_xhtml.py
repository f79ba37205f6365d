"""XHTML means what it means as XML."""

import re
from email.message import EmailMessage

import pytest
from pages import ROWS, table

import wrapper

pytestmark = pytest.mark.filterwarnings("error::wrapper.WrapperWarning")

NAMESPACE = "http://www.w3.org/1999/xhtml"


def xhtml(cell="Alby", head="", start=""):
    return f'{start}<html xmlns="{NAMESPACE}"><head>{head}</head><body>{table().replace("Alby", cell)}</body></html>'


def first_value(source):
    return wrapper.extract(source)[0].rows[0][0]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        (xhtml(head='<title/><script src="a>b.js" />'), "Alby"),
        (xhtml('<span hidden="hidden"/>Alby<textarea/>'), "Alby"),
        (xhtml("<![CDATA[<b/> &amp; é]]>"), "<b/> &amp; é"),
        (xhtml("a<!-- <![CDATA[ -->b<?do a > b?>c<i/>"), "abc"),
        (xhtml("<i/>Bl&eacute;&nbsp;dur", start="<!DOCTYPE html>"), "Blé dur"),
        (xhtml("a<b>X</b>", head="<style>td &gt; b { display: none }</style>"), "a"),
        (xhtml("a<b>X</b>", head="<style><![CDATA[td > b { display: none }]]></style>"), "a"),
        (xhtml("&b;<![CDATA[&b;]]>", start='<!DOCTYPE html [<!ENTITY a "&#233;]"><!ENTITY b "l&a;">]>'), "lé]&b;"),
        (re.sub(r"(</?)(?=\w)", r"\1h:", xhtml()).replace("xmlns", "xmlns:h"), "Alby"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", None])
def test_what_html_would_misread(markup, text, encoding):
    (found,) = wrapper.extract(markup.encode(encoding)) if encoding else wrapper.extract(html=markup)
    assert found.rows == [[text, *ROWS[0][1:]], *ROWS[1:]]


def test_an_empty_cell_keeps_its_place():
    markup = xhtml(head="<title/>").replace("<td>Barley</td>", "<td/>")
    assert wrapper.extract(html=markup)[0].rows[0] == ["Alby", "", "120"]


def test_lines_stay_as_they_are():
    start = '<?xml version="1.0"\n?>\n<!DOCTYPE html [\n<!ENTITY a "b\nc">\n]>'
    assert wrapper.extract(html=xhtml(head="<script\n/><title>&a;<![CDATA[\n]]></title>", start=start))[0].line == 8


def test_a_name_or_a_media_type_can_say_that_it_is_xhtml(write):
    markup = f"<html><script/>{table()}</html>".encode()
    message = EmailMessage()
    message.add_related(markup, "application", "xhtml+xml")
    assert first_value(write("page.xhtml", markup)) == first_value(message.as_bytes()) == "Alby"


def test_a_page_that_is_not_well_formed_is_html():
    assert first_value(xhtml("a<![CDATA[b]]><br>c").encode()) == "a c"


@pytest.mark.parametrize(
    ("declared", "meta", "actual", "name"),
    [
        ("iso-8859-15", "", "iso-8859-15", "a.html"),
        ("koi8-r", '<meta charset="iso-8859-15"/>', "iso-8859-15", "a.html"),
        ("iso-8859-15", '<meta charset="koi8-r"/><title/>', "iso-8859-15", "a.xhtml"),
        ("iso-8859-15", "", "utf-8", "a.html"),
        ("utf-8", "", "cp1252", "a.html"),
        ("utf-16", "<title/>", "utf-8", "a.xhtml"),
        ("klingon", "<title/>", "utf-8", "a.xhtml"),
    ],
)
def test_the_encoding_in_the_declaration(write, declared, meta, actual, name):
    markup = xhtml("Blé 5 €", meta, f'<?xml version="1.0" encoding="{declared}"?>')
    assert first_value(write(name, markup.encode(actual))) == "Blé 5 €"


def test_no_external_entity_is_read(write):
    start = f'<!DOCTYPE html [<!ENTITY a SYSTEM "{write("secret.txt", "Secret").as_uri()}">]>'
    assert first_value(write("page.xhtml", xhtml("&a;", start=start))) == "&a;"


def entities(levels):
    definitions = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(levels))
    return xhtml(f"&e{levels};", start=f'<!DOCTYPE html [<!ENTITY e0 "ha">{definitions}]>').encode()


def test_entities_do_not_multiply_without_end():
    assert first_value(entities(12)) == "&e12;"
    with pytest.raises(wrapper.LimitError, match="max_page_bytes"):
        wrapper.extract(entities(4), max_page_bytes=10_000)


def test_a_long_chain_of_entities_does_not_end_the_process(run, write):
    chain = "".join(f'<!ENTITY e{level + 1} "&e{level};">' for level in range(60_000))
    write("page.xhtml", xhtml("&e60000;", start=f'<!DOCTYPE html [<!ENTITY e0 "ha">{chain}]>'))
    assert "&e60000;,Barley" in run("extract", "page.xhtml", "--format", "csv").stdout


def test_a_doctype_in_a_comment_is_not_the_page_s():
    start = '<!-- <!DOCTYPE a [ --><!DOCTYPE html [<!ENTITY a "Alby">]><!-- <!DOCTYPE b -->'
    assert first_value(xhtml("&a;", start=start).encode()) == "Alby"
