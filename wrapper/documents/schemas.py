"""The bundled DTD and schema, in the forms that other programs read."""

import re
from typing import Literal

from wrapper.bundled import DTD, XSD

SchemaName = Literal["dtd", "xsd-1.0", "xsd-1.1"]

# libxml2 and Java do not know `vc:minVersion`, so one file cannot serve both versions.
_ONLY_IN_XSD_11 = re.compile(r'\s+(?:<xs:assert test="[^"]*"/>|(?:xmlns:vc|vc:minVersion)="[^"]*")')
_DECLARATION = re.compile(r"^<!(?:ELEMENT|ATTLIST)[^>]*>", re.MULTILINE)


def schema_text(name: SchemaName) -> str:
    text = (DTD if name == "dtd" else XSD).read_text(encoding="utf-8")
    return _ONLY_IN_XSD_11.sub("", text) if name == "xsd-1.0" else text


def doctype(root: str) -> str:
    """With the DTD inside it, so that the document needs no other file."""
    declarations = (" ".join(declaration.split()) for declaration in _DECLARATION.findall(schema_text("dtd")))
    return "\n  ".join([f"<!DOCTYPE {root} [", *declarations]) + "\n]>\n"
