"""Write tables as the XML of dtd/tableau.dtd. Each table is validated before its first byte is written."""

import re
from collections.abc import Sequence
from html import escape
from itertools import zip_longest
from typing import BinaryIO

from lxml import etree

from wrapper.errors import OutputError
from wrapper.formats.catalogue import FormatOptions
from wrapper.formats.xml.instructions import instructions_of
from wrapper.formats.xml.validation import Element, doctype, problems_in
from wrapper.formats.xml.values import annotate_values, json_text, xml_safe
from wrapper.model.columns import language_of, originals_of
from wrapper.values.view import View

_DECLARATION = b'<?xml version="1.0" encoding="UTF-8"?>\n'
_TERMINAL_CONTROLS = re.compile(rb"\xc2([\x80-\x9f])")


def write_xml(views: Sequence[View], stream: BinaryIO, options: FormatOptions) -> None:
    views = [view for view in views if view.content.height]  # the DTD asks for a row at least
    stream.write(_DECLARATION)
    if options.doctype:
        stream.write(doctype("tableau" if options.split else "tableaux").encode())
    if options.split:
        (view,) = views
        stream.write(_serialized(view, options, "\n"))
        return
    stream.write(b"<tableaux>\n")
    for view in views:
        stream.write(b"  " + _serialized(view, options, "\n  "))
    stream.write(b"</tableaux>\n")


def _serialized(view: View, options: FormatOptions, margin: str) -> bytes:
    table, annotate = view.table, options.annotate
    tableau = etree.Element("tableau", _annotations(view) if annotate else {})
    titles = etree.SubElement(tableau, "titre")
    if table.title is not None:
        _add(titles, "titre-tableau", table.title)
    for title, levels in zip_longest(table.columns, table.column_paths if annotate else ()):
        _set_levels(_add(titles, "titre-col", title), levels)
    _add(tableau, "nb-col", str(len(table.columns)))
    content = etree.SubElement(tableau, "contenu")
    for row, levels in zip_longest(view.text_rows, table.row_paths if annotate else ()):
        _set_levels(line := etree.SubElement(content, "ligne"), levels)
        for value in row:
            _add(line, "case", value)
    for line, role in zip(content, table.roles, strict=False) if annotate else ():
        if role != "record":
            line.set("role", role)
    if annotate:
        annotate_values(tableau, view)
    for note in table.notes:
        if annotate:
            _add(tableau, "note", note)
        else:
            _instruct(tableau, "note", note)
    for tag, texts in (("warning", table.warnings), ("doubt", table.doubts), ("heading", table.headings)):
        for text in texts if annotate else ():
            _add(tableau, tag, text)
    for target, text in instructions_of(view, annotate=annotate):
        _instruct(tableau, target, text)
    for parent, own_margin in ((tableau, margin), (titles, margin + "  "), (content, margin + "  ")):
        _indent(parent, own_margin)
    if problems := problems_in(tableau):
        raise OutputError(f"table {table.index} would not be valid XML: {problems[0].message}")
    serialized = etree.tostring(tableau, encoding="UTF-8", xml_declaration=False)
    return _TERMINAL_CONTROLS.sub(lambda control: b"&#%d;" % control[1][0], serialized) + b"\n"


def _add(parent: Element, tag: str, text: str) -> Element:
    element = etree.SubElement(parent, tag)
    element.text = xml_safe(text)
    return element


def _instruct(parent: Element, target: str, text: str) -> None:
    parent.append(etree.PI(target, escape(xml_safe(text), quote=False)))


def _set_levels(element: Element, levels: list[str] | None) -> None:
    if levels and len(levels) > 1:
        element.set("levels", json_text([xml_safe(level) for level in levels]))


def _indent(parent: Element, margin: str) -> None:
    parent.text = margin + "  "
    for child in parent:
        child.tail = margin + ("  " if child.getnext() is not None else "")


def _annotations(view: View) -> dict[str, str]:
    table = view.table
    values = {
        "source": table.source,
        "index": table.index,
        "part": table.part,
        "line": table.line,
        "language": "" if view.is_typed else language_of(originals_of(view.columns)),
        "kind": table.kind,
        "traits": " ".join(table.traits),
        **{f"{stage}-rule": rule for stage, rule in table.decided_by.items()},
    }
    return {name: xml_safe(str(value)) for name, value in values.items() if value}
