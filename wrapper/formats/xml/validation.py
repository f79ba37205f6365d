"""The bundled DTD and schema, and checking a document against them without loading any external entity."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from lxml import etree

from wrapper.bundled import DTD, XSD
from wrapper.errors import SourceError

SchemaName = Literal["dtd", "xsd-1.0", "xsd-1.1"]

# libxml2 and Java do not know `vc:minVersion`, so one file cannot serve both versions.
_ONLY_IN_XSD_11 = re.compile(r'\s+(?:<xs:assert test="[^"]*"/>|(?:xmlns:vc|vc:minVersion)="[^"]*")')
_DECLARATION = re.compile(r"^<!(?:ELEMENT|ATTLIST)[^>]*>", re.MULTILINE)
Element = etree._Element


def schema_text(name: SchemaName) -> str:
    text = (DTD if name == "dtd" else XSD).read_text(encoding="utf-8")
    return _ONLY_IN_XSD_11.sub("", text) if name == "xsd-1.0" else text


def doctype(root: str) -> str:
    """Return a DOCTYPE with the DTD inside it, so that the document needs no other file."""
    declarations = (" ".join(declaration.split()) for declaration in _DECLARATION.findall(schema_text("dtd")))
    return "\n  ".join([f"<!DOCTYPE {root} [", *declarations]) + "\n]>\n"


class Problem(NamedTuple):
    line: int
    message: str


class MalformedError(SourceError):
    """A document that cannot be read, with its first fault."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem

    def __str__(self) -> str:
        return f"line {self.problem.line}: {self.problem.message}"


def parse_document(content: bytes) -> Element:
    # huge_tree admits texts over 10 MB. The parser's guard against entity amplification holds without it.
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True, huge_tree=True)
    try:
        root = etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        raise MalformedError(Problem(error.lineno or 1, f"not well-formed XML: {error.msg}")) from error
    for entity in root.iter(etree.Entity):
        raise MalformedError(Problem(line_of(entity), f"the entity {entity.text} is not expanded, for safety"))
    # One in an attribute leaves no node, and would be expanded when the attribute is read.
    subset: Any = root.getroottree().docinfo.internalDTD
    for declared in subset.iterentities() if subset else ():
        raise MalformedError(Problem(1, f"the entity {declared.name} is declared, and none is allowed, for safety"))
    return root


def problems_in(root: Element, dtd: Path = DTD, *, xsd: bool = False) -> list[Problem]:
    """What is wrong with a document by its DTD, or by the bundled XSD, and with the length of its rows."""
    problems = _by_xsd(root) if xsd else _by_dtd(root, dtd)
    return sorted([*problems, *_by_width(root)])


def _by_dtd(root: Element, path: Path) -> Iterator[Problem]:
    dtd = _load_dtd(path)
    if path == DTD and root.tag not in ("tableaux", "tableau"):
        yield Problem(line_of(root), f"the root is {root.tag}, not tableaux or tableau")
    elif not dtd.validate(root):
        yield from (Problem(entry.line, entry.message) for entry in dtd.error_log)


def _by_xsd(root: Element) -> Iterator[Problem]:
    import xmlschema

    for error in xmlschema.XMLSchema11(XSD).iter_errors(root, use_location_hints=False):
        if not isinstance(error.validator, xmlschema.validators.XsdAssert):  # _by_width names the very row
            yield Problem(error.sourceline or 1, error.reason or error.message)


def _by_width(root: Element) -> Iterator[Problem]:
    for table in root.iter("tableau"):
        if (stated := table.find("nb-col")) is None:
            continue
        text = "".join(stated.xpath("text()")).strip()  # type: ignore[arg-type]
        if not (text.isascii() and text.isdecimal() and len(text) < 10):
            yield Problem(line_of(stated), f"nb-col is '{text[:20]}', not a number of columns")
            continue
        for path, member, what in (("titre", "titre-col", "column titles"), ("contenu/ligne", "case", "cells")):
            for parent in table.xpath(f"{path}[count({member}) != {text}]"):  # type: ignore[union-attr]
                assert isinstance(parent, Element)
                yield Problem(
                    line_of(parent), f"{parent.tag} has {len(parent.findall(member))} {what}, but nb-col is {text}"
                )


def line_of(element: Element) -> int:
    return element.sourceline if isinstance(element.sourceline, int) else 0


class _OnlyThisDTD(etree.Resolver):
    def __init__(self, path: Path) -> None:
        self._path = path

    def resolve(self, system_url: str, public_id: str, context: Any) -> Any:  # type: ignore[override]
        if system_url != "given.dtd":
            raise SourceError(f"the DTD {self._path} asks for the external entity {system_url}, which is not loaded")
        return self.resolve_string(self._path.read_bytes(), context, base_url=None)


@cache
def _load_dtd(path: Path) -> Any:
    parser = etree.XMLParser(load_dtd=True, no_network=True, resolve_entities=False)
    parser.resolvers.add(_OnlyThisDTD(path))
    try:
        return etree.fromstring(b'<!DOCTYPE x SYSTEM "given.dtd"><x/>', parser).getroottree().docinfo.externalDTD
    except (OSError, etree.XMLSyntaxError) as error:
        raise SourceError(f"cannot read the DTD {path}: {getattr(error, 'strerror', error)}") from error
