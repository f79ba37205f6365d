"""Tables that reach a command exactly as a test gives them, whatever the rules and the network would make of a page."""

from wrapper import Table
from wrapper.output.destination import Output

PLAIN_RULES = """
validity every-table:
    accept

kind every-table:
    use horizontal

header first-row:
    use rows 1..1
"""

AWKWARD = [
    *("00417", "4,8", "NA", "", 'say "no"', "it's", "a,b", "a\tb", "a\nb", "a|b", "a\\|b", "\\", "é 表 😀"),
    *("<b>x</b>", "<r><t>x</t></r>", "&amp;", "]]>", "?>", "*a*", "_a_", "a_b", "`a`", "[a](b)", "~~a~~", "# a #"),
    *("$1 or $2", "'); DROP TABLE t; --", "http://127.0.0.1/", "a\x85b", "a\u2028b"),
]


def make(columns, *rows, **fields):
    rows = [list(row) for row in rows]
    paths = {"column_paths": [[title] for title in columns], "row_paths": [row[:1] for row in rows]}
    return Table(columns=list(columns), rows=rows, **paths | fields)


def save(path, *tables, **options):
    """Write tables as the command would, and return the path."""
    Output(path, **options).write(tables)
    return path


def random_table(chance, texts=AWKWARD):
    width = chance.randint(1, 4)
    rows = ([chance.choice(texts) for _ in range(width)] for _ in range(chance.randint(1, 5)))
    return make([f"{chance.choice(texts)}c{at}" for at in range(width)], *rows, title=chance.choice(texts) or None)
