"""What a command reads."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from wrapper.errors import SourceError
from wrapper.output.inputs import InputFiles
from wrapper.pipeline import Pipeline
from wrapper.sources.source import Markup, read_source

_STANDARD_INPUT = 0


def read_page(page: str, pipeline: Pipeline) -> Markup:
    if page == "-":
        return pipeline.fetch(replace(read_source(sys.stdin.buffer, pipeline.settings), name=None))
    return pipeline.fetch(page)


def input_files(pipeline: Pipeline, pages: Iterable[str | Path]) -> InputFiles:
    """The pages, and the rule files and the model that they are read with."""
    files = (_STANDARD_INPUT if page == "-" else page for page in pages)
    return InputFiles([*files, *pipeline.rules.files, pipeline.settings.model])


def require_pages(number: int) -> None:
    if not number:
        raise SourceError("the inputs hold no pages")
