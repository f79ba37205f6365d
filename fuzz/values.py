"""Any texts in cells, titles and notes give cells, types and a tidy shape without an error.

pip install atheris
python fuzz/values.py -max_total_time=180
"""

import sys
import tempfile
import warnings
from html import escape
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["wrapper.values", "wrapper.shaping"]):
    import wrapper
    import wrapper.shaping.tidy.tidier
    import wrapper.values.originals

# Each byte of the input is one piece, and `|` ends a text.
PIECES = [
    *"|" * 24,
    *"0125.,()-–−±+%$€^*†<~/:' ²¹×eEkMmp▲١۲",
    *("10", "000", "2031", "31", "999", "9" * 30, "10^", "e-", "(1)", "[a]", " to ", "May ", "December 31, ", "\\"),
    *(
        " million",
        "in ",
        "thousands",
        " of ",
        "dollars",
        ", except ",
        "per share",
        "shares",
        "TEUR",
        "百万円",
        "単位：",
    ),
    *(
        " kg",
        " (%)",
        "Total",
        "Note",
        "Unit",
        "value",
        "group",
        "total",
        "scale",
        "Q1",
        "t-stat",
        "\u2003",
        " = ",
        "; ",
    ),
]
LANGUAGES = ("", "de", "th", "ja")
PAGE = """<html lang="{language}"><p>{}</p><table><thead><tr><th rowspan=2>{}<th colspan=2>{}<tr><th>{}<th>{}<tbody>
<tr><td>{}<td>{}<td>{}<tr><td>{}<td>{}<td>{}<tr><td>Oats<td>{}<td>7</table><p>{}"""
TEXTS = PAGE.count("{}")


def rules_for(kind: str) -> wrapper.RuleSet:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "fixed.rules")).write_text(f"validity all: accept\nkind all: use {kind}")
        return wrapper.load_rules(path)


RULES = [rules_for(kind) for kind in ("matrix", "matrix", "horizontal", "vertical")]


def check(data: bytes) -> None:
    if len(data) < 2:
        return
    texts = "".join(PIECES[byte % len(PIECES)] for byte in data[2:]).split("|")
    placed = [escape(texts[(at + data[1]) % TEXTS % len(texts)]) for at in range(TEXTS)]
    markup = PAGE.format(*placed, language=LANGUAGES[data[0] % 4])
    try:
        for shape in ("flat", "tidy"):
            for table in wrapper.extract(html=markup, rules=RULES[data[0] // 4 % 4], shape=shape):
                assert [[cell.text for cell in row] for row in table.cells] == table.rows
                assert len(table.records(types=True)) == len(table.roles) == len(table.rows)
                table.records(types=dict.fromkeys(table.columns[-1:], "number"))
    except Exception as error:
        error.add_note(f"rules {data[0] // 4 % 4}\n{markup}")
        raise


if __name__ == "__main__":
    warnings.simplefilter("ignore", wrapper.WrapperWarning)
    atheris.Setup([*sys.argv, "-timeout=10", "-max_len=70", "-len_control=0"], check)
    atheris.Fuzz()
