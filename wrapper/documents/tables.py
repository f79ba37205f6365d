"""From a document of dtd/tableau.dtd to tables: the reverse of `formats.xml`."""

import json
import re

from wrapper.documents.merger import merger_in
from wrapper.documents.validation import Element, MalformedError, Problem, line_of, parse_document, problems_in
from wrapper.errors import SourceError
from wrapper.model.merger import Merger
from wrapper.sources.source import Markup
from wrapper.table import Table

_ESCAPES = {"amp": "&", "lt": "<", "gt": ">"}
_REFERENCE = re.compile(r"&(amp|lt|gt|#[0-9]{1,3});")


def tables_in(markup: Markup) -> list[Table]:
    assert isinstance(markup.content, bytes)
    try:
        root = parse_document(markup.content)
        for problem in problems_in(root):
            raise MalformedError(problem)
        return [_table(element, markup.name, place) for place, element in enumerate(root.iter("tableau"), 1)]
    except MalformedError as error:
        raise SourceError(f"{markup.name or 'the input'} is not valid table XML: {error}") from error


def _table(tableau: Element, name: str | None, place: int) -> Table:
    title = tableau.find("titre/titre-tableau")
    titles, lines = tableau.findall("titre/titre-col"), tableau.findall("contenu/ligne")
    columns = list(map(_text, titles))
    rows = [list(map(_text, line.iterchildren("case"))) for line in lines]
    attributes = {str(key): str(value) for key, value in tableau.items()}
    return Table(
        title=None if title is None else _text(title),
        columns=columns,
        rows=rows,
        column_paths=[_levels(element, text) for element, text in zip(titles, columns, strict=True)],
        row_paths=[_levels(line, row[0]) for line, row in zip(lines, rows, strict=True)],
        roles=[line.get("role", "record") for line in lines],
        notes=[*_instructions(tableau, "note"), *map(_text, tableau.iterchildren("note"))],
        warnings=list(map(_text, tableau.iterchildren("warning"))),
        doubts=list(map(_text, tableau.iterchildren("doubt"))),
        headings=list(map(_text, tableau.iterchildren("heading"))),
        kind=attributes.get("kind", "horizontal"),
        traits=attributes.get("traits", "").split(),
        source=attributes.get("source", None if "index" in attributes else name),
        index=_number(tableau, "index") or place,
        part=_number(tableau, "part") or 1,
        line=_number(tableau, "line"),
        decided_by={key.removesuffix("-rule"): rule for key, rule in attributes.items() if key.endswith("-rule")},
        _merger=_merger(tableau),
    )


def _instructions(tableau: Element, target: str) -> list[str]:
    return [_unescaped(child.text or "") for child in tableau if getattr(child, "target", None) == target]


def _merger(tableau: Element) -> Merger | None:
    if not (merged := _instructions(tableau, "merged")):
        return None
    try:
        return merger_in(merged, _instructions(tableau, "member"))
    except (ValueError, RecursionError) as error:
        raise MalformedError(Problem(line_of(tableau), "its merged and member instructions are damaged")) from error


def _text(element: Element) -> str:
    """With what follows any comment inside it."""
    text = element.text or ""
    return text + "".join(child.tail or "" for child in element) if len(element) else text


def _unescaped(instruction: str) -> str:
    """Not `html.unescape`, which reads the references 128 to 159 as Windows-1252."""
    return _REFERENCE.sub(lambda found: _ESCAPES.get(found[1]) or chr(int(found[1][1:])), instruction)


def _number(element: Element, attribute: str) -> int | None:
    if (text := element.get(attribute)) is None:
        return None
    if not re.fullmatch("[0-9]{1,18}", text):
        raise MalformedError(Problem(line_of(element), f"{attribute} is not a number"))
    return int(text)


def _levels(element: Element, text: str) -> list[str]:
    if (stated := element.get("levels")) is None:
        return [text]
    try:
        levels = json.loads(stated)
    except (ValueError, RecursionError):
        levels = None
    if not isinstance(levels, list) or not all(isinstance(level, str) for level in levels):
        raise MalformedError(Problem(line_of(element), "levels is not a JSON array of strings"))
    return levels
