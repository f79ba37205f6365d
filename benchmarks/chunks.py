"""Check that each row of the corpus's tables is in exactly one chunk, and that no chunk of several rows is too long.

python benchmarks/chunks.py CORPUS [--size N]
"""

import argparse
import re
import warnings
from pathlib import Path

import wrapper


def faults(table, size):
    chunks = table.to_chunks(size)
    spans = [range(first - 1, last) for first, last in (chunk["metadata"]["rows"] for chunk in chunks)]
    if [row for span in spans for row in span] != list(range(len(table.rows))):
        yield "its rows are not each in one chunk"
    for chunk, span in zip(chunks, spans, strict=True):
        lines = [line for line in chunk["text"].split("\n") if line.startswith("|")][2:]
        if len(span) > 1 and len(chunk["text"]) > size:
            yield f"a chunk has {len(chunk['text'])} characters"
        written = (letters(re.sub(r"<br>|\[\^\d+\]", "", line)) for line in lines)
        if list(written) != [letters("".join(table.rows[row])) for row in span]:
            yield f"the chunk from row {span.start + 1} has other rows than it says"
    whole = letters("".join(chunk["text"].replace("<br>", "") for chunk in chunks))
    yield from (f"the note {note[:40]!r} is lost" for note in table.notes if chunks and letters(note) not in whole)


def letters(text):
    return "".join(filter(str.isalnum, text))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--size", type=int, default=2000)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    rows = failed = 0
    for page in sorted((arguments.corpus / "pages").iterdir()):
        for table in wrapper.extract(page):
            rows += len(table.rows)
            for fault in faults(table, arguments.size):
                failed += 1
                print(f"{page.name}, table {table.index}: {fault}")
    print(f"{rows:,} rows, {failed} faults")
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
