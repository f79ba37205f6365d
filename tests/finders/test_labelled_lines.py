"""Lines such as `<b>Label:</b> value<br>` are a table of attributes."""

import wrapper

RULES = wrapper.load_rules(text="disable validity labelled-lines")
LINES = (
    "<b>Brand:</b> Alby<br><b>Weight</b>: 1.2 kg<br><br><i>Address:</i> 1 Mill Lane<br>Brill<br><b>Colour:</b> Copper"
)


def test_each_line_is_an_attribute_and_a_line_without_a_label_goes_on_the_last():
    [found] = wrapper.extract(html=f"<h2>Kettle</h2><p>{LINES}", rules=RULES)
    assert found.title == "Kettle"
    assert found.records() == [
        {"Brand": "Alby", "Weight": "1.2 kg", "Address": "1 Mill Lane Brill", "Colour": "Copper"}
    ]


def test_they_are_numbered_after_all_other_blocks():
    terms = "<dl><dt>Length<dd>12 m<dt>Weight<dd>9 t<dt>Width<dd>3 m</dl>"
    found = wrapper.extract(html=f"<p>{LINES}</p>{terms}", rules=RULES)
    assert [(one.index, one.columns[0]) for one in found] == [(1, "Length"), (2, "Brand")]


def test_bold_words_without_a_colon_are_no_labels():
    assert not wrapper.extract(html="<p>" + "<b>Brand</b> is all<br>" * 4, rules=RULES)
