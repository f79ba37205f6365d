"""An example that stands in several places of its page is learned from the one that the user means."""

import pytest
from teaching import learn, linked, page, read

pytestmark = pytest.mark.filterwarnings("error::wrapper.WrapperWarning")

PROSE = f"<p>{'The river runs past the old mill and on to the sea. ' * 60}</p>"

# The field, the page with `VALUE` in the place that is meant and `TWIN` in the other, and the values of two pages.
TWINS = {
    "the label that names the field": (
        "director",
        "<div><h4>Directors:</h4> <a href=/a>VALUE</a>, <a href=/b>Bo Yew</a></div>"
        "<div><h4>Writer:</h4> <a href=/c>TWIN</a></div>",
        ("Ann Lee", "Cy Oak"),
    ),
    "the label with more of its words": (
        "optical_zoom",
        "<dl><dt>Digital zoom<dd>TWIN<dt>Optical zoom<dd>VALUE</dl>",
        ("4x", "12x"),
    ),
    "the place near the heading": (
        "town",
        f"<div class=box><b>VALUE</b></div>{PROSE}<div class=tag>TWIN</div>",
        ("Alby", "Brill"),
    ),
    "a number of its own, after many that hold its digit": (
        "reviews",
        "".join(f"<p>Built in 198{year}</p>" for year in range(10)) + "<p class=votes>VALUE reviews</p><i>TWIN9</i>",
        ("8", "31"),
    ),
    "the page's label over a key of another name": (
        "prep_time",
        linked(recipeYield="TWIN") + "<dl><dt>Prep time<dd>VALUE<dt>Cook time<dd>45</dl>",
        ("6", "20"),
    ),
    "the key of that name": ("rating_count", linked(ratingValue="TWIN", ratingCount="VALUE"), ("5", "31")),
    "a selector without the value in it": (
        "club",
        "<table class=card><tr><th><span>VALUE</span></table><h3><span id=TWIN>TWIN</span></h3>",
        ("Rovers", "United"),
    ),
    "a text over an attribute": (
        "left",
        "<td class=cell colspan=TWIN></td><hr class=rule size=TWIN><div><div>Only VALUE more</div></div>",
        ("3", "7"),
    ),
}


@pytest.mark.parametrize(("name", "body", "values"), TWINS.values(), ids=TWINS)
def test_of_two_places_the_likelier_is_learned(name, body, values):
    first, other = (page("<h1>Mill</h1>" + body.replace("TWIN", values[0]).replace("VALUE", one)) for one in values)
    assert read(other, learn(first, {name: values[0]})).records() == [{name: values[1]}]


@pytest.mark.parametrize(
    ("name", "first", "other", "values"),
    [
        ("top_rank", "<p class=a>Top 250 #11 | Won a prize", "<p class=a>Top 250 #40 | Unloved", ("11", "40")),
        (
            "top_rank",
            "<p class=a>Top 250 #11 | 9 prizes and many more nominations at home and abroad",
            "<p class=a>Top 250 #40 | Unloved",
            ("11", "40"),
        ),
        ("women", "<p class=a>54% Women", "<p class=a>3% Local<br>61% Women<br>39% Men", ("54%", "61%")),
        (
            "born",
            "<dl><dt>Born<dd><span hidden>(1971-05-02)</span>2 May 1971<span> (age 60)</span></dl>",
            "<dl><dt>Born<dd>9 June 1964 <span>(age 67)</span><br>Alby</dl>",
            ("2 May 1971", "9 June 1964"),
        ),
        ("prep", "<p class=a>Prep 10 min | Cook 20 min", "<p class=a>Prep 15-20 min | Cook 1 min", ("10", "15-20")),
        ("alcohol", "<p class=a>4% vol", "<p class=a><0.5% vol", ("4%", "<0.5%")),
    ],
)
def test_a_part_of_a_text_is_found_when_its_neighbours_change(name, first, other, values):
    rules = learn(page(f"<main class=farm><h1>Mill</h1>{first}"), {"name": "Mill", name: values[0]})
    assert read(page(f"<main class=farm><h1>Barn</h1>{other}"), rules).records() == [{"name": "Barn", name: values[1]}]


def test_a_pattern_does_without_the_words_of_the_heading_if_it_can():
    def car(make, model):
        return page(f"<main class=car><h1>2031 {make} {model}</h1><p class=by>Built by {make}, since 1931</p>")

    assert read(car("Lumo", "Arrow"), learn(car("Marten", "Dart"), {"make": "Marten"})).rows == [["Lumo"]]


def test_a_long_text_keeps_its_spare_address_far_from_the_heading():
    def recipe(text, head=""):
        body = f"<main class=post><h1>Soup</h1><p>{text}</p>{PROSE * 3}<div class=recipe-summary>{text}</div>"
        return page(body + "<p class=by>Ann", head)

    first, other = "This recipe makes a thick soup of leeks and barley, which keeps for a week.", "A thin broth."
    rules = learn(recipe(first, linked(description=first)), {"description": first, "by": "Ann"})
    assert read(recipe(other), rules).records()[0]["description"] == other


def test_a_label_whose_value_is_in_another_element_gives_a_doubt():
    first, other = (
        page(f"<main class=person><h1>Ann</h1><table><tr><th>Spouse<td>{one}</table>")
        for one in ("<a href=/b>Bo Yew</a> (m. 2004), in Alby", "Cy Oak (m. 2011)")
    )
    table = read(other, learn(first, {"name": "Ann", "spouse": "Bo Yew"}))
    assert table.records()[0]["spouse"] == ""
    assert "'Cy Oak (m. 2011)'" in table.doubts[0]


def test_a_page_without_the_label_does_not_give_the_next_text_of_its_class():
    row = "<tr><th>{}<td class=nickname>{}".format
    first = page(f"<h1>Ann</h1><table>{row('Birth name', 'Anna Lee')}{row('Known as', 'Nan')}</table>")
    other = page(f"<h1>Bo</h1><table>{row('Known as', 'Bobo')}</table>")
    rules = learn(first, {"name": "Ann", "birth_name": "Anna Lee"})
    assert read(other, rules).records() == [{"name": "Bo", "birth_name": ""}]


def test_on_a_page_without_a_heading_the_earlier_place_is_learned():
    def manual(name, first):
        return page(
            f"<div class=entry><div><span class=top>{name}</span></div>{PROSE}<h2>Types</h2><p class=kind>{first}"
        )

    assert read(manual("Dial", "Knob"), learn(manual("Tooltip", "Tooltip"), {"name": "Tooltip"})).records() == [
        {"name": "Dial"}
    ]
