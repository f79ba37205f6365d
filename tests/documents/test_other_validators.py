"""Programs that are not ours validate the XML."""

import io
import shutil
import subprocess

import pytest
from lxml import etree
from pages import SAMPLES
from tables import make

import wrapper

HARVEST = SAMPLES / "harvest.html"
needs_xmllint = pytest.mark.skipif(not shutil.which("xmllint"), reason="needs xmllint")


def is_valid_alone(document):
    return subprocess.run(["xmllint", "--valid", "--noout", "-"], input=document, capture_output=True).returncode == 0


@needs_xmllint
@pytest.mark.parametrize("options", [[], ["--annotate"], ["--split"]])
def test_a_document_with_a_doctype_is_valid_alone(run, tmp_path, options):
    run("extract", HARVEST, "--doctype", *options, "-o", "out.xml")
    (document,) = (path.read_bytes() for path in tmp_path.glob("out*.xml"))
    assert is_valid_alone(document)
    assert not is_valid_alone(document.replace(b"<nb-col>3</nb-col>", b""))


@needs_xmllint
def test_the_library_writes_a_doctype():
    wrapper.write([], empty := io.BytesIO(), doctype=True)
    assert is_valid_alone(empty.getvalue())
    assert is_valid_alone(make("a", "1").to_xml(doctype=True).encode())
    assert not is_valid_alone(make("a", "1").to_xml().encode())


def test_a_document_with_a_doctype_is_read_back(run, tmp_path):
    run("extract", HARVEST, "--annotate", "-o", "plain.xml")
    run("extract", HARVEST, "--annotate", "--doctype", "-o", "typed.xml")
    assert wrapper.read_xml(tmp_path / "typed.xml") == wrapper.read_xml(tmp_path / "plain.xml")
    run("validate", "typed.xml")
    run("validate", "--xsd", "typed.xml")
    assert run("merge", "typed.xml").stdout == run("merge", "plain.xml").stdout


def test_a_doctype_loosens_nothing():
    loose = make("a", "1").to_xml(doctype=True).replace("]>", "<!ATTLIST case x CDATA #IMPLIED>]>")
    with pytest.raises(wrapper.SourceError, match="attribute x"):
        wrapper.read_xml(loose.replace("<case>", '<case x="1">').encode())


def test_an_entity_in_an_attribute_is_not_expanded():
    document = make("a", "1").to_xml(doctype=True).replace("]>", '<!ENTITY e "oats">]>')
    with pytest.raises(wrapper.SourceError, match="the entity e"):
        wrapper.read_xml(document.replace("<tableau>", '<tableau source="&e;">').encode())


@pytest.mark.parametrize(
    ("arguments", "load"),
    [([], lambda text: etree.DTD(io.BytesIO(text))), (["xsd-1.0"], lambda text: etree.XMLSchema(etree.XML(text)))],
)
def test_libxml2_reads_the_printed_schemas(run, arguments, load):
    schema = load(run("schema", *arguments).stdout.encode())
    document = run("extract", HARVEST, "--annotate").stdout.encode()
    assert schema.validate(etree.XML(document))
    assert not schema.validate(etree.XML(document.replace(b'kind="', b'kind="no-')))


def test_only_the_later_xsd_counts_cells(run):
    import xmlschema

    document = make("ab", "12").to_xml().replace("<case>2</case>", "")
    assert xmlschema.XMLSchema10(run("schema", "xsd-1.0").stdout).is_valid(document)
    assert not xmlschema.XMLSchema11(run("schema", "xsd-1.1").stdout).is_valid(document)
