"""The commands for XML documents: validate and schema."""

import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from wrapper.bundled import DTD
from wrapper.cli.messages import say
from wrapper.formats.xml.validation import SchemaName, schema_text
from wrapper.sources.secrets import redacted


def validate(
    files: Annotated[list[str], Argument(help="XML documents, or - for standard input.")],
    dtd: Annotated[Path | None, Option(metavar="FILE", help="Check against this DTD, not the bundled one.")] = None,
    xsd: Annotated[bool, Option("--xsd", help="Check against the bundled XSD.")] = False,
) -> None:
    """Check XML against the DTD, and that each row has nb-col cells."""
    from wrapper.formats.xml.validation import MalformedError, parse_document, problems_in

    if dtd and xsd:
        raise typer.BadParameter("give --dtd or --xsd, not both")
    all_valid = True
    for name in files:
        try:
            content = sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
            problems = problems_in(parse_document(content), dtd or DTD, xsd=xsd)
            faults = [f"{line}: {message}" for line, message in problems]
        except MalformedError as error:
            faults = [f"{error.problem.line}: {error.problem.message}"]
        except OSError as error:
            faults = [f" cannot be read: {error.strerror}"]
        for fault in faults or [" valid"]:
            say(f"{redacted(name)}:{fault}")
        all_valid &= not faults
    raise typer.Exit(0 if all_valid else 1)


def schema(
    language: Annotated[SchemaName, Argument(help="libxml2 and Java read XSD 1.0, but not 1.1.")] = "dtd",
) -> None:
    """Print the DTD or the XML Schema of the XML format."""
    sys.stdout.buffer.write(schema_text(language).encode())
