"""The tables of one input, which is a page or our own XML."""

from dataclasses import replace

from wrapper.choosing import Choice, Extraction
from wrapper.model.doubt import Doubt
from wrapper.pipeline import Pipeline
from wrapper.sources.source import Markup
from wrapper.sources.unpacking import unpack
from wrapper.stored import is_our_xml
from wrapper.table import Table


def read_tables(markup: Markup, pipeline: Pipeline) -> Extraction:
    """All of them: the pipeline's choice is left to the caller, for whom a page without the table may be no error."""
    markup = unpack(markup, pipeline.settings)
    if is_our_xml(markup):
        from wrapper.documents.tables import tables_in

        return stored(tables_in(markup, Table, pipeline.settings))
    return replace(pipeline, choice=Choice()).extract(markup)


def stored(tables: list[Table]) -> Extraction:
    # The parts of one table repeat its doubts.
    doubts = dict.fromkeys(Doubt(table.index, text) for table in tables for text in table.doubts)
    return Extraction(tables, [], [], list(doubts))
