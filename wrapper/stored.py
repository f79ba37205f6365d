"""Read our XML back into tables. The package imports this module, so lxml waits until it is needed."""

import re

from wrapper.errors import OptionError
from wrapper.settings import Settings
from wrapper.sources.source import Markup, Source, read_source
from wrapper.sources.unpacking import unpack
from wrapper.table import Table

_OUR_START = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->)*+<(?:!DOCTYPE\s+)?tableaux?[\s/>\[]", re.S)


def read_xml(source: Source) -> list[Table]:
    """The tables of a document that `wrapper` wrote. `source` is a path, an http(s) address, bytes or a binary file.

    A document that is not valid is refused. Only one written with `--annotate` says where its tables came from;
    otherwise their `source` is the document itself and their `index` is their place in it.
    """
    from wrapper.documents.tables import tables_in

    if isinstance(source, str) and source.lstrip().startswith("<"):
        raise OptionError("a str is a path or an address; pass XML as bytes")
    settings = Settings()
    return tables_in(unpack(read_source(source, settings), settings), Table, None)


def is_our_xml(markup: Markup) -> bool:
    return isinstance(markup.content, bytes) and _OUR_START.match(markup.content) is not None
