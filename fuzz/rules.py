"""Any text as a rule file gives rules that run, or a located error.

pip install atheris
python fuzz/rules.py -max_total_time=180
"""

import re
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["wrapper"]):
    import wrapper
    from wrapper.bundled import RULE_SETS
    from wrapper.facts import FACTS, FUNCTIONS
    from wrapper.language.loader import compile_rules
    from wrapper.language.syntax import RuleFile

PAGE = (Path(__file__).parent.parent / "samples" / "harvest.html").read_bytes()
NAME = "fuzzed.rules"
SEEDS = [
    "grid a: use rows 1..rows * 2 columns -1..columns / 0\nheader a: use columns 1..2\nkind a: use vertical",
    'validity a: when title_share(["Crop"]) > 0 expect "it"\ncolumns a: keep "attribute_1" as "b" drop "c"',
    'title a: use xpath("../p") or text_at("p > b") + replace(cell(1, 1), /(a)|b/i, "\\u{e9}")',
    "validity a: accept\nfill a: use down\nsplit a: use columns at /,/\nindent a: use row.spaces - 1",
    'edit a: cut "attribute_1" at /(.)(.*)/ into ["a", "b"] add "c" from /b/ as substitute(cell.text, /(s)/, "\\1")',
    'edit a: change /./ to cell.attribute("style") where cell.row(true) drop rows where number(cell.text) < 5',
    'validity a: expect one "it" sign name_likeness("Harvest") == 1 hint label_share(["Oats"]) > 0',
    'columns a: keep "x" or /_1/ as "y" optional like ["1"] keep "z" like ["Oats"] keep others\nmatch a: use same',
    'example "a": html """<table>""" shape grid expect tables 1 expect row ["a", "b"]',
]


def check(data: bytes) -> None:
    # The first line keeps the input from naming a file to extend, and spares compiling the default rules each time.
    text = "extends nothing\n" + data.decode(errors="replace")
    try:
        rules = compile_rules(RuleFile(NAME, text))
    except wrapper.RuleError as error:
        assert error.mistakes and str(error)
        for mistake in error.mistakes:
            assert mistake.source_line == text.split("\n")[mistake.line - 1]
            assert 1 <= mistake.column <= len(mistake.source_line) + 1
        return
    try:
        shape = ("relational", "tidy", "grid")[len(data) % 3]
        tables = wrapper.extract(PAGE, rules, shape, keep_rejected=True, model="")
    except wrapper.WrapperError:
        return
    assert all(len(row) == len(table.columns) for table in tables for row in table.rows)


def main() -> None:
    bundled = "".join(path.read_text(encoding="utf-8") for path in RULE_SETS.values())
    statements = re.findall(r"(?m)^(?!extends)\w.*\n(?:[ /].*\n)*", bundled)
    with tempfile.TemporaryDirectory() as folder:
        words, corpus = Path(folder, "words"), Path(folder, "corpus")
        words.write_text("".join(f'"{word}"\n' for word in [*FACTS, *FUNCTIONS]))
        corpus.mkdir()
        for number, seed in enumerate([*SEEDS, *statements]):
            (corpus / str(number)).write_text(seed, encoding="utf-8")
        # A file among the arguments is an input to run again.
        inputs = [str(corpus)] if all(argument.startswith("-") for argument in sys.argv[1:]) else []
        atheris.Setup([*sys.argv, f"-dict={words}", "-timeout=10", *inputs], check)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
