"""Each limit refuses clearly and can be raised, and no depth of anything overflows the stack."""

import gzip
import subprocess
import sys

import pytest
from pages import ROWS, page, table
from tables import PLAIN_RULES, make

import wrapper

LISTS = table(rows=[["Alby", ";".join("abcdefghij"), ";".join("klmnopqrst")]])
PAST_A_LIMIT = {
    "size": ("max_page_bytes", table().encode().ljust(2000), ""),
    "size after decompression": ("max_page_bytes", gzip.compress(table().encode().ljust(2000)), ""),
    "cells": ("max_cells", table(rows=ROWS * 30).encode(), ""),
    "cells of all tables": ("max_cells", table().encode() * 20, ""),
    "cells that pad short rows": ("max_cells", table(["a"] * 20, [["b"]] * 20).encode(), ""),
    "cells under spans": (
        "max_cells",
        b"<table><tr>" + b"<td>a" * 20 + b'<tr><td>b<td colspan="19">c' * 20 + b"</table>",
        "",
    ),
    "cells from lists": ("max_cells", LISTS.encode(), "split mine: use rows at /;/"),
    "cells from pieces": (
        "max_cells",
        table(rows=[["a;" * 30 + "a", "b", "c"], *ROWS * 3]).encode(),
        "split mine: use columns at /;/",
    ),
    "text over a span": (
        "max_output_characters",
        table(rows=ROWS * 10).replace("<td>Alby", '<td rowspan="30">' + "long" * 25, 1).encode(),
        "",
    ),
    "text of an ancestor": (
        "max_output_characters",
        table(rows=[["long" * 25, "", ""], *ROWS * 10]).encode(),
        "indent mine: use 20 * min(row.number, 3)",
    ),
    "text of a title that every part repeats": (
        "max_output_characters",
        table(rows=[row for part in range(20) for row in ([f"a{part}", "b", "c"], ["1", "2", "3"])]).encode(),
        f'row mine: when row.label ~ /a/ use header\ntitle mine: use "{"long" * 25}"',
    ),
}
LOW = {"max_page_bytes": 1000, "max_cells": 200, "max_output_characters": 1500}


@pytest.mark.parametrize(("setting", "content", "rule"), PAST_A_LIMIT.values(), ids=PAST_A_LIMIT)
def test_a_limit_refuses_and_can_be_raised(write, setting, content, rule):
    rules = wrapper.load_rules(write("my.rules", f"{PLAIN_RULES}\n{rule}\nset {setting} = {LOW[setting]}"))
    with pytest.raises(wrapper.LimitError, match=f"limit of {LOW[setting]:,}; raise it with the setting {setting}"):
        wrapper.extract(content, rules, "relational")
    assert wrapper.extract(content, rules, "relational", **{setting: 100 * LOW[setting]})


def test_a_limit_on_the_command_line(run, write):
    write("page.html", table())
    old = write("out.xml", "the old output")
    assert "max_cells" in run("extract", "page.html", "-o", old, "--set", "max_cells=11", status=1).stderr
    assert old.read_text() == "the old output"
    assert "Barley" in run("extract", "page.html", "--set", "max_cells=12").stdout


def test_a_small_page_cannot_ask_for_millions_of_cells():
    markup = "<table><tr>" + '<td rowspan="0">a' * 3000 + "<tr><td>b" * 3000 + "</table>"
    with pytest.raises(wrapper.LimitError, match="max_cells"):
        wrapper.extract(html=markup, max_cells=100_000)


FILLERS = ["<tr>", "<tr></tr>", "<tr><td></td></tr>", "<tr>\n<td> </td>", "<br>", "a<br>", "</br>", "</p>", "<!---->"]


@pytest.mark.parametrize("filler", FILLERS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_elements_that_hold_no_cell_s_text_are_limited(filler, encoding):
    content = table().replace("</table>", filler * 3000 + "</table>").encode(encoding)
    with pytest.raises(wrapper.LimitError, match="limit of 1,000; raise it with the setting max_elements"):
        wrapper.extract(content, max_elements=1000)
    assert wrapper.extract(content)[0].rows == ROWS


def test_a_million_empty_rows_are_refused_by_default():
    with pytest.raises(wrapper.LimitError, match="max_elements"):
        wrapper.extract(gzip.compress(b"<table>" + b"<tr>" * 1_000_000))


def test_a_long_table_needs_no_more_elements():
    markup = table(rows=ROWS * 100).replace("<td>", "<td><span><font>")
    assert len(wrapper.extract(html=markup, max_elements=100)[0].rows) == 300


def test_the_elements_of_frames_add_up():
    markup = table() + f'<iframe srcdoc="{"&lt;br>" * 400}"></iframe>' * 3
    with pytest.raises(wrapper.LimitError, match="max_elements"):
        wrapper.extract(html=markup, max_elements=1000)


def ragged(size, short="<td>b"):
    return "<table><tr>" + "<td>a" * size + f"<tr>{short}" * size + "</table>"


@pytest.mark.parametrize(
    "markup", [ragged(600), ragged(600, "<td colspan=600>b"), ragged(200) * 10], ids=["padding", "spans", "tables"]
)
def test_one_long_row_cannot_multiply_many_short_ones(write, markup):
    rules = write("my.rules", "validity mine: when columns > 0 reject")
    with pytest.raises(wrapper.LimitError, match="limit of 10; raise it with the setting max_growth"):
        wrapper.extract(html=markup, rules=rules)
    assert wrapper.extract(html=markup, rules=rules, max_growth=400) == []


def on_one_key(count, text):
    return make(["key", "text"], *[["k", text] for _ in range(count)])


@pytest.mark.parametrize(
    ("count", "text", "setting"),
    [(1000, "a" * 1000, "max_output_characters"), (100, "a" * 5000, "max_growth"), (400, "a", "max_growth")],
    ids=["characters", "growth of characters", "growth of cells"],
)
def test_a_self_join_on_one_key_is_refused(count, text, setting):
    one = on_one_key(count, text)
    with pytest.raises(wrapper.LimitError, match=setting):
        wrapper.join(one, one, on="key")


def test_a_join_may_grow_if_it_is_a_look_up_or_is_allowed_to():
    one = on_one_key(100, "a" * 5000)
    assert len(wrapper.join(one, one, on="key", max_growth=101).rows) == 10_000
    assert len(wrapper.join(on_one_key(100, "a"), on_one_key(1, "a" * 1_000_000), on="key").rows) == 100


def test_a_label_keeps_its_outermost_ancestors_and_its_parent(write):
    rows = "".join(f'<tr><td style="padding-left: {at}0px">Level {at}<td>{at}' for at in range(50))
    (found,) = wrapper.extract(
        html=f"<table><tr><th>Level<th>Count{rows}</table>", rules=write("my.rules", PLAIN_RULES)
    )
    assert found.row_paths[32] == [f"Level {at}" for at in range(33)]
    assert found.row_paths[49] == [f"Level {at}" for at in (*range(31), 48, 49)]


def test_nested_tables_repeat_their_text_up_to_a_limit(write):
    markup = "<table><tr><th>A<th>B<tr><td>x <td> y<br>" * 30 + "end" + "</table> z" * 30
    rules = write("my.rules", PLAIN_RULES)
    found = wrapper.extract(html=markup, rules=rules, line_break="|")
    assert [one.rows for one in found] == [
        [["x", "y|" + "A|B|x|y|" * depth + "end" + "|z" * depth]] for depth in reversed(range(30))
    ]
    with pytest.raises(wrapper.LimitError, match=r"nested tables.*max_output_characters"):
        wrapper.classify(html=markup, rules=rules, max_output_characters=1000)


def test_a_span_over_nothing_costs_nothing():
    markup = table().replace("<td>64", '<td colspan="99999999999" rowspan="99999999999">64')
    assert wrapper.extract(html=markup, max_cells=12)[0].rows == ROWS


def test_a_row_whose_lists_would_multiply_too_far_stays_whole(write):
    rules = write("my.rules", f"{PLAIN_RULES}\nsplit mine: use rows at /;/")
    at_limit = LISTS.replace("Alby", ";".join("0123456789"))
    assert len(wrapper.extract(html=at_limit, rules=rules, shape="relational")[0].rows) == 1000
    past = at_limit.replace("9", "9;x")
    (whole,) = wrapper.extract(html=past, rules=rules, shape="relational")
    assert len(whole.rows) == 1 and "not split" in whole.warnings[0]
    assert len(wrapper.extract(html=past, rules=rules, shape="relational", max_list_rows=1100)[0].rows) == 1100


NESTED_CONDITIONS = {
    "parentheses": lambda depth: "define deep = " + "(" * depth + "rows > 0" + ")" * depth,
    "negations": lambda depth: "define deep = " + "not " * depth + "rows > 0",
    "sums": lambda depth: "define deep = " + "rows + " * depth + "1 > 0",
    "calls": lambda depth: "define deep = " + "max(1, " * depth + "rows" + ")" * depth + " > 0",
    "defines": lambda depth: (
        "".join(f"define d{level + 1} = d{level}\n" for level in range(depth))
        + f"define d0 = rows > 0\ndefine deep = d{depth}"
    ),
}


@pytest.mark.parametrize("sort", ["parentheses", "negations", "sums", "calls"])
def test_the_nesting_of_rules_is_limited_and_can_be_raised(write, sort):
    text = f'{NESTED_CONDITIONS[sort](44)}\ntitle mine: when deep use "Deep"'
    with pytest.raises(wrapper.RuleError, match="max_nesting"):
        wrapper.load_rules(write("my.rules", text))
    assert wrapper.extract(html=table(), rules=write("my.rules", f"set max_nesting = 50\n{text}"))[0].title == "Deep"


def test_a_limit_that_the_inherited_rules_pass_is_refused_on_loading_and_not_first_in_a_worker():
    with pytest.raises(wrapper.RuleError, match="max_nesting"):
        wrapper.load_rules(text="set max_nesting = 5")


@pytest.mark.parametrize("nested", NESTED_CONDITIONS.values(), ids=NESTED_CONDITIONS)
@pytest.mark.parametrize("depth", [120, 400, 2000])
def test_no_depth_of_rule_overflows_the_stack(write, nested, depth):
    rules = write("my.rules", f'set max_nesting = 1_000_000\n{nested(depth)}\ntitle mine: when deep use "Deep"')
    with pytest.raises(wrapper.RuleError, match="nests too deeply"):
        wrapper.extract(html=table(), rules=rules)


@pytest.mark.parametrize(
    "value",
    [
        "caption ~ /" + "(" * 5000 + ")" * 5000 + "/",
        'matches("' + ":not(" * 5000 + "a" + ")" * 5000 + '")',
        'xpath("' + "(" * 5000 + "." + ")" * 5000 + '")',
    ],
    ids=["pattern", "selector", "xpath"],
)
def test_deep_literals_are_located_mistakes(write, value):
    with pytest.raises(wrapper.RuleError, match=r"my\.rules:1:"):
        wrapper.load_rules(write("my.rules", f"define deep = {value}"))


def test_a_long_list_of_alternatives_is_not_deep(write):
    condition = " or ".join(f"rows == {number}" for number in range(500, 0, -1))
    rules = write("my.rules", f'title mine: when {condition} use "Long"')
    assert wrapper.extract(html=table(), rules=rules)[0].title == "Long"


def styled(css):
    return page(f"<style>{css}</style>", table())


DEEP_PAGES = {
    "elements around a table": page("<div>" * 500, table()),
    "elements in a cell": table().replace("Alby", "<span>" * 500 + "Alby"),
    "elements before a table": page("<div>" * 500, "Harvest", "</div>" * 500, table()),
    "tables in tables": "<table><tr><td>" * 120 + table() + "</table>" * 120,
    "media queries": styled("@media screen {" * 5000 + "td { color: red }" + "}" * 5000),
    "braces": styled("p {" * 5000),
    "selectors": styled(":is(" * 5000 + "td" + ")" * 5000 + "{ font-style: italic }"),
    "combinators": styled("* " * 5000 + "td { display: none }"),
    "values": table().replace("<td>", '<td style="padding-left:' + "calc(" * 5000 + '">'),
}


@pytest.mark.parametrize("markup", DEEP_PAGES.values(), ids=DEEP_PAGES)
@pytest.mark.parametrize("rules", ["default", "published"])
@pytest.mark.filterwarnings("error")
def test_a_deep_page_is_read(markup, rules):
    assert wrapper.extract(html=markup, rules=rules, keep_rejected=True)[-1].rows == ROWS


@pytest.mark.parametrize("tag", ["<div>", "<table><tr><td>", '<div role="table"><div role="row">'])
def test_past_the_parser_s_depth_comes_a_warning(tag):
    with pytest.warns(wrapper.WrapperWarning) as caught:
        wrapper.extract(html=tag * 700 + table())
    assert any("depth of 512" in str(warning.message) for warning in caught)


def test_text_past_the_parser_s_depth_is_kept():
    (found,) = wrapper.extract(html=table().replace("Alby", "<span>" * 2000 + "Alby"))
    assert found.rows == ROWS


def nested_mhtml(depth):
    parts = (b"Content-Type: multipart/related; boundary=%d\n\n--%d\n" % (level, level) for level in range(depth))
    return b"".join(parts) + b"Content-Type: text/html\n\n" + table().encode()


def test_deeply_nested_mhtml_is_refused():
    assert wrapper.extract(nested_mhtml(50))[0].rows == ROWS
    for depth in (51, 1500):
        with pytest.raises(wrapper.SourceError, match="MHTML file whose parts nest too deeply"):
            wrapper.extract(nested_mhtml(depth))


MHTML = b"Content-Type: multipart/related; boundary=a\n\n--a\nContent-Type: text/html\n\n" + table().encode()
CROWDED_MAIL = {
    "lines": MHTML + b"\n" * 2000,
    "lines that end in CR": MHTML + b"\r" * 2000,
    "parts": MHTML + b"\n--a\nContent-Type: image/png\n\n" * 200,
    "headers": b"Received: by a farm\n" * 2000 + MHTML,
    "parameters": MHTML.replace(b"text/html", b"text/html" + b";" * 2000),
}


@pytest.mark.parametrize("content", CROWDED_MAIL.values(), ids=CROWDED_MAIL)
def test_the_lines_parts_and_headers_of_mail_are_limited(content):
    with pytest.raises(wrapper.LimitError, match="limit of 1,000; raise it with the setting max_elements"):
        wrapper.extract(content, max_elements=1000)
    assert wrapper.extract(content)[0].rows == ROWS


def test_long_mail_and_a_page_that_starts_like_mail_need_no_more_elements():
    picture = b"\n--a\nContent-Type: image/png\n\n" + (b"A" * 76 + b"\n") * 2000
    for content in (MHTML + picture, b"Notice: late" + b"\n" * 2000 + table().encode()):
        assert wrapper.extract(content, max_elements=1000)[0].rows == ROWS


def test_generated_text_that_multiplies_a_page_is_refused():
    sheet = f"<style>td::before {{ content: '{'a' * 200_000}' }}</style>"
    with pytest.raises(wrapper.LimitError, match=r"styles multiply.*max_growth"):
        wrapper.extract(html=page(sheet, table(rows=ROWS * 20)))


def test_a_sheet_that_is_linked_over_and_over_is_refused(write):
    write("farms.css", f"/* {'a' * 200_000} */")
    links = "".join(f"<link rel=stylesheet href=farms.css media='(min-width: {at}px)'>" for at in range(200))
    with pytest.raises(wrapper.LimitError, match=r"styles multiply.*max_growth"):
        wrapper.extract(write("farms.html", page(links, table())))


def test_each_use_of_a_sheet_counts_towards_the_size_of_its_page(write):
    write("farms.css", f"/* {'a' * 1000} */")
    link = "<link rel=stylesheet href=farms.css>"
    assert wrapper.extract(write("once.html", page(link, table())), max_page_bytes=2500)
    with pytest.raises(wrapper.LimitError, match="max_page_bytes"):
        wrapper.extract(write("thrice.html", page(link * 3, table())), max_page_bytes=2500)


def test_edits_that_double_a_text_are_stopped_at_their_line():
    doubling = "set max_output_characters = 1000\nedit mine:" + '\n    change "Farm" to cell.text + cell.text' * 60
    with pytest.raises(wrapper.LimitError, match=r":9 makes.*max_output_characters"):
        wrapper.extract(html=page(table()), rules=wrapper.load_rules(text=doubling))


@pytest.mark.parametrize("gap", [" ", "\n\t", " " * 150_000, " \u00ad "], ids=["one", "two", "long", "soft"])
def test_a_very_long_text_keeps_its_words(gap):
    words = [f"word{number}" for number in range(3 if len(gap) > 3 else 40_000)]
    [found] = wrapper.extract(html=page(table(rows=[*ROWS, ["Dunn", gap.join(words), "7"]])))
    assert found.rows[-1][1] == " ".join(words)


def test_a_sparse_sheet_needs_no_more_elements():
    rows = [[f"Farm {row}", *("x" * (column == row % 39) for column in range(39))] for row in range(200)]
    markup = table([f"Day {number}" for number in range(40)], rows).replace("<td></td>", "<td><br></td>")
    assert wrapper.extract(html=markup, max_elements=1000)[0].rows == rows


@pytest.mark.parametrize(
    "rules",
    [
        "edit mine:" + f' change "Farm" to replace(cell.text, /./, "{"x" * 1000}")' * 3,
        "edit mine:" + (' change "Farm" to substitute(cell.text, /(.+)/, "' + r"\1" * 1000 + '")') * 3,
        f'define a = replace("{"x" * 1000}", /x/, "{"x" * 1000}")\ntitle mine: use replace(a, /x/, a)',
    ],
    ids=["replace", "substitute", "a constant"],
)
def test_a_rule_is_stopped_before_it_makes_a_huge_text(write, rules):
    with pytest.raises(wrapper.LimitError, match="a text that a rule makes"):
        wrapper.extract(html=table(), rules=write("my.rules", rules))


def test_a_rule_cannot_double_a_text_past_the_limit(write):
    rules = "define a0 = cell(1, 1)" + "".join(f"\ndefine a{n + 1} = a{n} + a{n}" for n in range(15))
    with pytest.raises(wrapper.LimitError, match="a text that a rule makes"):
        wrapper.extract(
            html=table(), rules=write("my.rules", f"{rules}\ntitle mine: use a15"), max_output_characters=9999
        )


@pytest.mark.slow
@pytest.mark.parametrize("start", ["", "<!DOCTYPE html>\n<html>"])
def test_a_long_text_before_a_table_takes_less_than_twenty_times_its_size(write, start):
    size, path = 12_000_000, write("a.html", table())
    code = (
        "import sys, wrapper; [found] = wrapper.extract(sys.argv[1]); assert not found.title;"
        "wrapper.write([found], sys.argv[1] + '.xml'); print(open('/proc/self/status').read())"
    )

    def peak():
        status = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True, check=True).stdout
        return 1024 * int(status.partition("VmHWM:")[2].split()[0])

    least = peak()
    write("a.html", start + "ab " * (size // 3) + table())
    assert peak() - least < 20 * size
