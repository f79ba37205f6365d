"""What a command reads."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from wrapper.pipeline import Pipeline
from wrapper.reading.source import Markup, read_source
from wrapper.writers.inputs import InputFiles

_STANDARD_INPUT = 0


def read_page(page: str, pipeline: Pipeline) -> Markup:
    if page == "-":
        return replace(read_source(sys.stdin.buffer, pipeline.settings), name=None)
    return read_source(page, pipeline.settings, pipeline.headers)


def input_files(pipeline: Pipeline, pages: Iterable[str | Path]) -> InputFiles:
    """The pages, and the rule files and the model that they are read with."""
    return InputFiles([*(_STANDARD_INPUT if page == "-" else page for page in pages), *pipeline.files])
