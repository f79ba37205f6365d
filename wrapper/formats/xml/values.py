"""The reading of each value as attributes of its `case`, and back."""

import json
import re
from collections.abc import Sequence
from decimal import Decimal
from zlib import crc32

from wrapper.formats.xml.validation import Element, MalformedError, Problem, line_of
from wrapper.model.columns import DETAILS, Reference
from wrapper.model.readings import (
    MISSING,
    NO_MEASURE,
    TEXT,
    TIME_TYPES,
    Measure,
    Reading,
    Values,
    plain_text,
    plain_time,
)
from wrapper.values.view import View

PLAIN_NUMBER = re.compile(r"-?[0-9]{1,1100}(?:\.[0-9]{1,1100})?")  # an exponent has up to three digits
SCALE = re.compile(r"[1-9][0-9]{0,99}")
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def annotate_values(tableau: Element, view: View) -> None:
    """Add each value's reading to its `case`, each column's notes to its title, and the checksums to each `ligne`."""
    titles, lines = tableau.findall("titre/titre-col"), tableau.findall("contenu/ligne")
    for at, (title, cases) in enumerate(zip(titles, zip(*lines, strict=True), strict=True)):
        readings, measures, notes, ambiguities = view.values(at)
        for name, texts in (("ambiguities", ambiguities), ("notes", view.title_notes(at))):
            if texts:
                title.set(name, xml_safe(json_text(list(texts))))
        for row, (case, reading, measure) in enumerate(zip(cases, readings, measures, strict=True)):
            for name, text in _attributes(case.text or "", reading, measure, notes.get(row, ())).items():
                case.set(name, xml_safe(text))
    for line in lines:
        line.set("checksums", " ".join([checksum(case.text or "") for case in line]))


def checksum(text: str) -> str:
    """Return the checksum that shows whether a value was edited in the file since its attributes were written."""
    return f"{crc32(text.encode()):08x}"


def references_of(title: Element) -> list[Reference]:
    """Return the footnotes of a column's title."""
    try:
        return [Reference("", text) for text in json_strings(title.get("notes", "[]"))]
    except (ValueError, RecursionError) as error:
        raise _damaged(title) from error


def values_in(title: Element, cases: Sequence[Element], texts: Sequence[str]) -> Values:
    """Return what the attributes say of a column."""
    readings, measures, notes, element = [], [], {}, title
    try:
        ambiguities = json_strings(title.get("ambiguities", "[]"))
        for row, (element, text) in enumerate(zip(cases, texts, strict=True)):
            reading, measure = _reading(element) if element.attrib else (TEXT if text else MISSING, NO_MEASURE)
            readings.append(reading)
            measures.append(measure)
            if (own := element.get("notes")) is not None:
                notes[row] = json_strings(own)
    except (ValueError, TypeError, RecursionError) as error:
        raise _damaged(element) from error
    return Values(readings, measures, notes, ambiguities)


def _damaged(element: Element) -> MalformedError:
    return MalformedError(Problem(line_of(element), f"the attributes of {element.tag} are damaged"))


def _attributes(text: str, reading: Reading, measure: Measure, notes: Sequence[str]) -> dict[str, str]:
    shown = {"unit": reading.unit, "scale": reading.scale > 1, "brackets": reading.is_aside}
    attributes = {
        "type": reading.kind if reading.kind != "text" and (text or notes) else "",
        "value": plain_text(reading.value),
        "unit": measure.unit,
        "scale": str(measure.scale) if measure.scale > 1 else "",
        "parts": json_text({name: plain_text(part) for name, part in reading.parts.items()}) if reading.parts else "",
        "shown": " ".join([name for name, is_shown in shown.items() if is_shown]),
        "notes": json_text(list(notes)) if notes else "",
    }
    return {name: value for name, value in attributes.items() if value}


def _reading(case: Element) -> tuple[Reading, Measure]:
    kind, text, scale = case.get("type", "text"), case.get("value"), case.get("scale", "1")
    parts, shown = dict(json.loads(case.get("parts", "{}"))), case.get("shown", "").split()
    if not SCALE.fullmatch(scale) or not parts.keys() <= DETAILS.keys() or (kind == "number" and not (text or parts)):
        raise ValueError(case.attrib)
    value = _number(text) if text and kind == "number" else plain_time(text or "", kind) if kind in TIME_TYPES else None
    parts = {name: str(part) if name == "bound" else _number(part) for name, part in parts.items()}
    measure = Measure(case.get("unit", ""), int(scale))
    own = (measure.unit if "unit" in shown else "", measure.scale if "scale" in shown else 1)
    return Reading(kind, value, *own, parts, (), "brackets" in shown), measure


def _number(text: str) -> Decimal:
    if not PLAIN_NUMBER.fullmatch(text):
        raise ValueError(text)
    return Decimal(text)


def xml_safe(text: str) -> str:
    """Return the text without the characters that XML forbids."""
    return text if text.isprintable() else _FORBIDDEN.sub("", text)


def json_text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def json_strings(array: str) -> list[str]:
    """Parse a JSON array of strings. Raise a `ValueError` for anything else."""
    texts = json.loads(array)
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise ValueError(array)
    return texts
