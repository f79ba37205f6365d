"""Any run of table markup gives rectangular tables that come back from their XML, or a WrapperError.

pip install atheris
python fuzz/grid.py -max_total_time=180
"""

import io
import sys
import warnings

import atheris

with atheris.instrument_imports(include=["wrapper"]):
    import wrapper
    from wrapper.formats.catalogue import FormatOptions
    from wrapper.formats.xml.writing import write_xml
    from wrapper.language.loader import compile_rules
    from wrapper.language.syntax import RuleFile
    from wrapper.model.taxonomy import DATA_KINDS
    from wrapper.shaping.shapes import SHAPES

# Each byte of the input is one piece, so that every mutation is another table and few are only other text.
PIECES = [
    *("<tr>", "<td>", "<th>", "<tr><td>", "<tr><th>", "<td>Oats", "<td>12", "<th>Crop", "<th>Year") * 6,
    *(f"<{tag} colspan={across} rowspan={down}>" for tag in ("td", "th") for across in (1, 2, 3) for down in range(4)),
    *("<td colspan=1000>", "<td colspan=-1 rowspan=x>", "<td hidden>", "<tr hidden>", "<tr class=level2>"),
    *("<table>", "</table>", "<thead>", "<tbody>", "<tfoot>", "<caption>", "<!--", "-->", "<h2>", "</h2>"),
    *("<div role=table>", "<div role=row>", "<div role=cell>", "<div role=columnheader aria-colspan=2>", "</div>"),
    *("<p>", "<br>", "<li>", "<pre>", "<b>", "</b>", "<i>", "<sup>", "</sup>", "<a href=a>", "</a>"),
    *("<img alt=Rye src=r>", "<input value=5>", "<select><option>", "<td style='padding-left:2em'>", "&nbsp;&nbsp;"),
    *("A", "B", "C", "1", "2", "3", "2031", "4.5", "1990–95", "$", "%", "(", ")", ":", ", ", " ", "-- ", "[1]"),
    *("Total", "Name", "rye, oats, barley", "Table 1", "Source: ", "(in thousands)", "\x01", "\xad", "?>", "表"),
]
RULES = [
    wrapper.load_rules("default"),
    wrapper.load_rules("published"),
    *(compile_rules(RuleFile("fuzzed.rules", f"validity all: accept\nkind all: use {kind}")) for kind in DATA_KINDS),
]
SWITCHES = ("keep_rejected", "links", "fill_down", "hidden", "comments")


def check(data: bytes) -> None:
    if len(data) < 2:
        return
    markup = "<table>" + "".join(PIECES[byte % len(PIECES)] for byte in data[2:])
    rules, shape = RULES[data[0] % len(RULES)], SHAPES[data[0] % len(SHAPES)]
    switches = {name: bool(data[1] >> bit & 1) for bit, name in enumerate(SWITCHES)}
    try:
        try:
            tables = wrapper.extract(html=markup, rules=rules, shape=shape, **switches)
        except wrapper.WrapperError:
            return
        for table in tables:
            assert {len(row) for row in table.rows} == {len(table.columns)} == {len(table.column_paths)}
            assert len(table.row_paths) == len(table.rows)
        write_xml(tables, document := io.BytesIO(), FormatOptions(annotate=True))
        read = wrapper.read_xml(document.getvalue())
        assert [one.rows for one in read] == [
            [[text.replace("\x01", "") for text in row] for row in one.rows] for one in tables
        ]
    except Exception as error:
        error.add_note(f"rules {RULES.index(rules)}, {shape}, {switches}\n{markup}")
        raise


if __name__ == "__main__":
    warnings.simplefilter("ignore", wrapper.WrapperWarning)
    atheris.Setup([*sys.argv, "-timeout=10", "-max_len=200", "-len_control=0"], check)
    atheris.Fuzz()
