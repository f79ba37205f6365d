"""From a document of dtd/tableau.dtd to tables: the reverse of `writing`."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate

from wrapper.errors import SourceError
from wrapper.formats.xml.instructions import ColumnsInstruction, description_in, looks_tidy, merger_in, sides_in
from wrapper.formats.xml.sides import with_sides
from wrapper.formats.xml.validation import Element, MalformedError, Problem, line_of, parse_document, problems_in
from wrapper.formats.xml.values import PLAIN_NUMBER, SCALE, checksum, json_strings, references_of, values_in
from wrapper.model.columns import Column, Original, OriginalColumn, columns_of, owners_of, stacked
from wrapper.model.merger import Merger, notes_by_member
from wrapper.model.readings import MISSING, NO_MEASURE, TEXT, Measure, Reading, Values, plain_readings
from wrapper.model.result import Content, R, made_of
from wrapper.settings import Settings
from wrapper.sources.source import Markup

_ESCAPES = {"amp": "&", "lt": "<", "gt": ">"}
_REFERENCE = re.compile(r"&(amp|lt|gt|#[0-9]{1,3});")


def tables_in(markup: Markup, cls: type[R], settings: Settings | None) -> list[R]:
    """Return the document's tables as instances of `cls`, whose values are to be read by `settings`."""
    assert isinstance(markup.content, bytes)
    try:
        root = parse_document(markup.content)
        for problem in problems_in(root):
            raise MalformedError(problem)
        return [_table(one, cls, settings, markup.name, place) for place, one in enumerate(root.iter("tableau"), 1)]
    except MalformedError as error:
        raise SourceError(f"{markup.name or 'the input'} is not valid table XML: {error}") from error


def _table(tableau: Element, cls: type[R], settings: Settings | None, name: str | None, place: int) -> R:
    element, lines = tableau.find("titre/titre-tableau"), tableau.findall("contenu/ligne")
    title = None if element is None else _text(element)
    notes = [*_instructions(tableau, "note"), *map(_text, tableau.iterchildren("note"))]
    attributes = {str(key): str(value) for key, value in tableau.items()}
    whole = Original((), settings, [*notes, title or ""], attributes.get("language", ""))
    content = _content(tableau, lines, whole)
    return made_of(
        cls,
        content,
        title=title,
        row_paths=[_levels(line, text) for line, text in zip(lines, content.columns[0].texts, strict=True)],
        roles=_roles_from_totals(content) or [line.get("role", "record") for line in lines],
        notes=notes,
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
    )


def _roles_from_totals(content: Content) -> list[str]:
    """Return the roles of the rows as the `total` column of a tidy table has them, if there is one."""
    flags = zip(*(one.texts for one in content.columns if one.role == "total"), strict=True)
    return ["total" if "true" in row else "record" for row in flags]


def _content(tableau: Element, lines: Sequence[Element], whole: Original) -> Content:
    """Read the columns of a `tableau`. `whole` has the settings, notes and language that all its values share."""
    titles = tableau.findall("titre/titre-col")
    names = list(map(_text, titles))
    description, merger = _described(tableau, names)
    paths = [_levels(element, name) for element, name in zip(titles, names, strict=True)]
    blanks = [""] * len(names)
    is_tidy, types, roles, levels = description or ColumnsInstruction(False, blanks, blanks, paths)
    cases = list(zip(*(line.iterchildren("case") for line in lines), strict=True))
    columns = [
        Column(name, tuple(path if name.endswith(path[-1]) else [name]), tuple(map(_text, own)), (), type, role)
        for name, path, own, type, role in zip(names, levels, cases, types, roles, strict=True)
    ]
    has_members = merger and merger.fits([one.texts for one in columns])
    if merger and has_members:
        columns[-len(merger.added) :] = [one._replace(type="text") for one in columns[-len(merger.added) :]]
    totals = [row for row, line in enumerate(lines) if line.get("role") == "total"]
    is_scaled_already = is_tidy or (not description and looks_tidy([one.path for one in columns]))
    whole = replace(whole, is_plain=is_tidy, statement="none" if is_scaled_already else "", totals=frozenset(totals))
    stored = _StoredColumns(columns, titles, cases, lines, is_tidy=is_tidy)
    originals = stored.members(whole, merger) if merger and has_members else [stored.original(whole, range(len(lines)))]
    pieces = zip(*map(columns_of, originals), strict=True)
    columns = [stacked(own)._replace(role=role) for own, role in zip(pieces, roles, strict=True)]
    try:
        return Content(with_sides(columns, sides_in(_instructions(tableau, "side")), whole), is_tidy, merger)
    except (ValueError, RecursionError) as error:
        raise MalformedError(Problem(line_of(tableau), "its side instructions are damaged")) from error


class _StoredColumns:
    """The columns of one `tableau`, with their elements."""

    def __init__(
        self,
        columns: Sequence[Column],
        titles: Sequence[Element],
        cases: Sequence[Sequence[Element]],
        lines: Sequence[Element],
        *,
        is_tidy: bool,
    ) -> None:
        self._columns, self._titles, self._cases, self._lines, self._is_tidy = columns, titles, cases, lines, is_tidy
        self._checksums = [line.get("checksums", "").split() for line in lines]
        self._is_annotated = any(self._checksums)
        self._details = {(owner, columns[at].role): columns[at].texts for at, owner in owners_of(columns).items()}

    def members(self, whole: Original, merger: Merger) -> Iterator[Original]:
        """Yield an original for each table in a merged one, with its own notes and language."""
        members = merger.members
        ends = accumulate(member.rows for member in members)
        for member, end, notes in zip(members, ends, notes_by_member(members, whole.about[:-1]), strict=True):
            rows = range(end - member.rows, end)
            totals = frozenset([row - rows.start for row in rows if row in whole.totals])
            yield self.original(
                replace(whole, about=[*notes, member.title], language=member.language, totals=totals), rows
            )

    def original(self, whole: Original, rows: range) -> Original:
        columns = [self._column(at, rows) for at in range(len(self._columns))]
        labels = (_levels(self._lines[row], "") for row in rows)
        columns[0] = columns[0]._replace(levels={row: tuple(path) for row, path in enumerate(labels) if path[1:]})
        return replace(whole, columns=columns)

    def _column(self, at: int, rows: range) -> OriginalColumn:
        title, path, texts, _, type, _ = self._columns[at]
        column = OriginalColumn(title, path, texts := texts[rows.start : rows.stop], type)
        if self._is_annotated:
            width = len(self._columns)
            stated = (own[at] if len(own) == width else "" for own in self._checksums[rows.start : rows.stop])
            edited = [row for row, (text, own) in enumerate(zip(texts, stated, strict=True)) if checksum(text) != own]
            known = values_in(self._titles[at], self._cases[at][rows.start : rows.stop], texts)
            column = column._replace(title_references=references_of(self._titles[at]))
        elif self._is_tidy:
            readings = [_plain_reading(text, type) for text in texts]
            edited = [row for row, one in enumerate(readings) if one is TEXT and type not in ("text", "flag")]
            pairs = zip(rows, readings, strict=True)
            known = Values(
                readings, [self._measure(at, row) if one.kind == "number" else NO_MEASURE for row, one in pairs]
            )
        else:
            return column
        return column._replace(known=known, edited=frozenset(edited))

    def _measure(self, at: int, row: int) -> Measure:
        """Return the unit and the scale that a tidy table's own columns give to a value."""
        unit, scale = (texts[row] if (texts := self._details.get((at, role))) else "" for role in ("unit", "scale"))
        return Measure(unit, int(scale) if SCALE.fullmatch(scale) else 1)


def _plain_reading(text: str, type: str) -> Reading:
    """Read a text of a tidy table. One that was edited into another form is left as text."""
    with suppress(ValueError):
        if type != "number" or not text or PLAIN_NUMBER.fullmatch(text):
            return plain_readings([text], type)[0] if text or type else MISSING
    return TEXT


def _described(tableau: Element, titles: Sequence[str]) -> tuple[ColumnsInstruction | None, Merger | None]:
    described, merged, members = (_instructions(tableau, target) for target in ("columns", "merged", "member"))
    try:
        merger = merger_in(merged, members)
        return description_in(described, merged, titles), merger
    except (ValueError, RecursionError) as error:
        names = "merged and member" if merged else "columns"
        raise MalformedError(Problem(line_of(tableau), f"its {names} instructions are damaged")) from error


def _instructions(tableau: Element, target: str) -> list[str]:
    return [_unescaped(child.text or "") for child in tableau if getattr(child, "target", None) == target]


def _text(element: Element) -> str:
    """Return an element's text, including what follows any comment inside it."""
    text = element.text or ""
    return text + "".join(child.tail or "" for child in element) if len(element) else text


def _unescaped(instruction: str) -> str:
    """Undo the escaping of an instruction. `html.unescape` would read the references 128 to 159 as Windows-1252."""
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
    with suppress(ValueError, RecursionError):
        if levels := json_strings(stated):
            return levels
    raise MalformedError(Problem(line_of(element), "levels is not a JSON array of strings"))
