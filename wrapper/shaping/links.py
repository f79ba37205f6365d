"""Add the addresses of links and images as columns beside the values that carry them."""

from collections.abc import Iterator, Sequence

from wrapper.model.columns import Column, Original, text_column


def with_link_columns(columns: Sequence[Column], original: Original, separator: str) -> Iterator[Column]:
    """Yield the columns of `original`, each followed by those of its addresses."""
    for column, own in zip(columns, original.columns, strict=True):
        yield column
        for kind in ("link", "image") if own.links else ():
            links = (own.links.get(row, ()) for row in range(len(own.texts)))
            texts = [" ".join(dict.fromkeys(link.address for link in row if link.kind == kind)) for row in links]
            if any(texts):
                yield text_column(separator.join([column.title, kind]), (*column.path, kind), texts)
