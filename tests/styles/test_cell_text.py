"""What a cell reads as, where no browser is needed to tell or none could."""

import pytest

import wrapper

UNREAD = "<link rel=stylesheet href=site.css>"
BOOTSTRAP = "<link rel=stylesheet href=css/bootstrap.min.css>"
TAILWIND = "<link rel=stylesheet href=css/tailwind.css>"


def read(cell, head="", **settings):
    markup = f"<!DOCTYPE html>{head}<table><tr><th>Crop<th>Note<tr><td>Oats<td>{cell}<tr><td>Rye<td>dry</table>"
    [table] = wrapper.extract(html=markup, shape="grid", keep_rejected=True, **settings)
    return next(row[1] for row in table.rows if row[0] == "Oats")


@pytest.mark.parametrize(
    ("formula", "text"),
    [
        ("<msup><mi>e</mi><mrow><mi>x</mi><mo>+</mo><mn>1</mn></mrow></msup>", "e^(x+1)"),
        ("<msup><mn>10</mn><mrow><mo>−</mo><mn>3</mn></mrow></msup>", "10^−3"),
        ("<msup><mn>90</mn><mo>∘</mo></msup>", "90°"),
        ("<msubsup><mi>x</mi><mi>i</mi><mn>2</mn></msubsup>", "xi^2"),
        ("<mfrac><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><mn>2</mn></mfrac>", "(a+b)/2"),
        ("<mn>3</mn><mfrac><mn>1</mn><mn>2</mn></mfrac>", "3 1/2"),
        ("<msqrt><mi>x</mi><mo>+</mo><mn>1</mn></msqrt>", "√(x+1)"),
        ("<mroot><mi>x</mi><mn>3</mn></mroot>", "x^(1/3)"),
        ("<mfenced open=[><mn>0</mn><mn>1</mn></mfenced>", "[0,1)"),
        ("<mtable><mtr><mtd>1</mtd><mtd>2</mtd></mtr><mtr><mtd>3</mtd><mtd>4</mtd></mtr></mtable>", "1 2; 3 4"),
        ("<mi>sin</mi><mo>&ApplyFunction;</mo><mn>2</mn><mo>&InvisibleTimes;</mo><mi>x</mi>", "sin 2x"),
        ("<mi>f</mi><mo>&ApplyFunction;</mo><mrow><mo>(</mo><mi>x</mi><mo>)</mo></mrow>", "f(x)"),
        ("<mn>5</mn><mphantom><mn>0</mn></mphantom>", "5"),
        ("<mfrac><mn>1</mn></mfrac>", "1"),
        pytest.param("<mrow>" * 200 + "<mn>7</mn>" + "</mrow>" * 200, "7", id="deep"),
    ],
)
def test_a_formula_reads_as_it_would_be_typed(formula, text):
    assert read(f"<math>{formula}</math>") == text


def test_a_formula_does_not_run_into_the_number_before_it():
    assert read("3<math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>") == "3 1/2"


def test_a_typeset_formula_is_read_once():
    formula = "<span class=katex-mathml><math><msup><mi>x</mi><mn>2</mn></msup></math></span>"
    head = "<style>.katex-mathml{position:absolute;clip:rect(1px,1px,1px,1px)}</style>"
    assert read(f"{formula}<span class=katex-html>x2</span>", head) == "x^2"


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("5 <font face=Symbol>m</font>g", "5 μg"),
        ("<span style='font:12pt Symbol'>³</span> 5", "≥ 5"),
        ("<span style='font-family:Symbol'>&#xf061;</span>", "α"),
        ("<span style='font-family:Symbol'><b>a</b><i style='font-family:Arial'>a</i></span>", "αa"),
        ("<span style='font-family:Arial,Symbol'>a</span>", "a"),
        ("<span style='font-family:Symbola'>a</span>", "a"),
        ("<font face=Wingdings>ü</font>", "✓"),
        ("<font face='Wingdings 2'>P</font>", "✓"),
        ("<font face=Webdings>r</font>", "✗"),
        ("<span class=signs>û</span>", "✗"),
    ],
)
def test_letters_in_a_font_of_symbols_are_the_signs_that_they_draw(cell, text):
    assert read(cell, "<style>.signs{font-family:'WINGDINGS',serif}</style>") == text


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<i class='fa fa-check'></i>", "✓"),
        ("<span class='bi bi-x'></span>late", "✗ late"),
        ("<svg class='lucide lucide-check'><path d='M0 0'/></svg>", "✓"),
        ("<i class=fa-square-o></i>", "☐"),
        ("<i class=fa-check>sown</i>", "sown"),
        ("<i class=fa-check hidden></i>sown", "sown"),
        ("<i class=fa-checkered></i>sown", "sown"),
    ],
)
def test_an_empty_element_with_the_class_of_an_icon_is_its_sign(cell, text):
    assert read(cell) == text


def test_the_glyph_of_an_icon_font_is_left_out():
    assert read("<i class=fa-check></i>", r"<style>.fa-check::before{content:'\f00c'}</style>") == "✓"


def test_the_icons_are_a_setting():
    assert read("<i class=sun></i><i class=fa-check></i>", icons=["☀ sun fine"]) == "☀"


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("<span role=checkbox aria-checked=true></span>", "☑"),
        ("<div role=checkbox aria-checked=false></div>", "☐"),
        ("<button role=switch aria-checked=true><span></span></button>", "☑"),
        ("<span role=checkbox aria-checked=true></span> sown", "sown"),
        ("<span role=checkbox aria-checked=true>sown</span>", "sown"),
        ("<span role=radio aria-checked=true>sown</span> early", "sown early"),
        ("<span role=checkbox aria-checked=true hidden></span>", ""),
        ("<span role=img aria-label=sown></span>", "sown"),
    ],
)
def test_an_aria_state_stands_in_for_a_missing_text(cell, text):
    assert read(cell) == text


@pytest.mark.parametrize(
    ("head", "classes", "is_shown"),
    [
        (UNREAD, "d-none", False),
        (UNREAD, "d-none d-md-inline", True),
        (UNREAD, "d-none d-md-inline d-xl-none", False),
        (UNREAD, "md:hidden", False),
        (UNREAD, "hidden", True),
        (UNREAD, "sr-only", True),
        (BOOTSTRAP, "sr-only", False),
        (BOOTSTRAP, "visible-xs", False),
        (BOOTSTRAP, "hidden-xs", True),
        (TAILWIND, "hidden", False),
        (TAILWIND, "hidden md:inline", True),
        ("", "d-none", True),
        ("<link rel=stylesheet href=print.css media=print>", "d-none", True),
        (UNREAD + "<style>.d-none{color:grey}</style>", "d-none", True),
    ],
)
def test_hiding_classes_are_assumed_where_a_sheet_cannot_be_read(head, classes, is_shown):
    assert read(f"sown <span class='{classes}'>early</span>", head) == ("sown early" if is_shown else "sown")


def test_assumed_classes_follow_the_settings():
    cell = "sown <span class=d-md-none>early</span>"
    assert read(cell, UNREAD) == "sown"
    for settings in ({"screen_width": 400}, {"assumed_css": ""}, {"hidden": True}):
        assert read(cell, UNREAD, **settings) == "sown early"


def test_an_assumed_class_hides_no_row():
    assert read("wet<tr class=d-none><td>Peas<td>late", UNREAD, match="Peas") == "wet"


@pytest.mark.parametrize(
    ("around", "style", "is_indented"),
    [
        ("<html dir=rtl><table>", "padding-right:2em", True),
        ("<div dir=RTL><table>", "padding:0 2em 0 0", True),
        ("<table style=direction:rtl>", "padding-right:2em", True),
        ("<table dir=rtl>", "padding-inline-start:2em", True),
        ("<table dir=rtl>", "padding-left:2em", False),
        ("<html dir=rtl><table dir=ltr>", "padding-left:2em", True),
        ("<table>", "padding-inline-start:2em", True),
        ("<table>", "padding-right:2em", False),
    ],
)
def test_a_label_is_indented_from_the_side_where_its_text_starts(around, style, is_indented):
    kinds = "".join(f"<tr><td style='{style}'>{name}<td>42<td>45" for name in ("Jonathan", "Winesap"))
    rows = f"<tr><th>Crop<th>Tonnes<th>Acres<tr><td>Apples<td>84<td>90{kinds}<tr><td>Oats<td>310<td>9"
    [table] = wrapper.extract(html=f"<!DOCTYPE html>{around}{rows}</table>")
    assert ("Apples.Winesap" if is_indented else "Winesap") in [row[0] for row in table.rows]


@pytest.mark.parametrize(
    "sheet",
    [
        ".a{display:none",
        "@media screen{.a{display:none",
        ".a{;;color;:red;display:none}",
        ".a{display:none;display:}",
        ".a{display:none;display:nothing}",
        ".a{display:none}/* .a{display:inline}",
        ".b{content:'open\n}.a{display:none}",
        ".b{background:url(a{b)}.a{display:none}",
        "@nothing{.b{}}.a{display:none}",
        "<!-- .a{display:none} -->",
    ],
)
def test_a_rule_holds_despite_a_fault_that_a_browser_recovers_from(sheet):
    assert read("sown <span class=a>early</span>", f"<style>{sheet}</style>") == "sown"


@pytest.mark.parametrize(
    "sheet",
    [
        "}.a{display:none}",
        ".b{};.a{display:none}",
        ".a,{display:none}",
        ".a:nothing{display:none}",
        ".a[{display:none}",
        ".a{display none}",
        ".a{display:none !ie}",
        r".a{display:none\9}",
        ".a{--x:var(--x);display:var(--x)}",
        "@media (width >){.a{display:none}}",
        "@media (min-aspect-ratio:1/0){.a{display:none}}",
        pytest.param("@media " + "(" * 2000 + "{.a{display:none}}", id="deep condition"),
        pytest.param(".b{" * 2000 + ".a{display:none}", id="deep nesting"),
    ],
)
def test_a_rule_that_a_browser_drops_hides_nothing(sheet):
    assert read("sown <span class=a>early</span>", f"<style>{sheet}</style>") == "sown early"


@pytest.mark.parametrize(
    ("outer", "inner", "is_shown"),
    [
        ("", "width:0;overflow:hidden", True),
        ("display:flex", "width:0;overflow:hidden", False),
        ("display:grid", "height:0;overflow:hidden", False),
        ("display:flex", "flex:1;width:0;overflow:hidden", True),
        ("display:flex", "flex:0 0 8em;width:0;overflow:hidden", True),
        ("display:flex", "flex:1;max-width:0;overflow:hidden", False),
        ("", "display:table;height:0;overflow:hidden", True),
        ("", "display:table;transform:scale(0)", False),
    ],
)
def test_having_no_size_hides_only_where_sizes_apply(outer, inner, is_shown):
    text = read(f"sown <div style='{outer}'><span style='{inner}'>early</span></div>")
    assert text == ("sown early" if is_shown else "sown")
