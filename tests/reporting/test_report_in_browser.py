"""What the report's script and styles do."""

import shutil

import pytest
from pages import SAMPLES, page, table

sync_api = pytest.importorskip("playwright.sync_api")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")]

YEARS = [str(year) for year in range(2001, 2031)]
WIDE = table(["Crop", *YEARS], [[f"Crop {row}", *(f"{row}.{year}" for year in YEARS)] for row in range(1, 61)])
IS_SEEN = """cell => {
    const box = cell.getBoundingClientRect();
    return cell.contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2));
}"""


@pytest.fixture
def show(run, write, tmp_path):
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)

        def show(markup, *options, width=1400):
            write("page.html", markup)
            run("report", "page.html", "-o", "report.html", *options)
            tab = browser.new_page(viewport={"width": width, "height": 1000})
            tab.goto((tmp_path / "report.html").as_uri())
            return tab

        yield show
        browser.close()


@pytest.fixture
def tab(show):
    return show(page(WIDE, '<table><tr><td><a href="a">Home</a></table>'))


def test_the_keyboard_lights_a_source_with_its_label_and_header_in_view(tab):
    tab.get_by_role("group", name="Result 1.1").focus()
    for key in ["ArrowDown"] * 40 + ["ArrowRight"] * 25:
        tab.keyboard.press(key)
    assert tab.locator(".lit").all_text_contents() == ["40.2025"] * 2
    assert tab.locator(".source").text_content() == "This value is from row 41, column 26."
    for drawing in (".grid", ".result"):
        for text, is_seen in {
            "40.2025": True,
            "Crop 40": True,
            "2025": True,
            "40.2001": False,
            "1.2025": False,
        }.items():
            assert tab.locator(drawing).get_by_text(text, exact=True).evaluate(IS_SEEN) == is_seen, (drawing, text)


def test_the_pointer_lights_a_source(tab):
    for text in ("2.2002", "3.2001"):
        tab.locator(".result").get_by_text(text, exact=True).hover()
        assert tab.locator(".grid .lit").all_text_contents() == [text]


def test_a_link_opens_a_rejected_table_and_another_leads_back(tab):
    tab.locator("nav a[href='#table-2']").press("Enter")
    tab.locator("#table-2").get_by_role("link", name="Back to the index").press("Enter", timeout=5000)
    sync_api.expect(tab.locator("nav a[href='#table-2']")).to_be_focused()


def test_a_link_lands_on_the_last_table_even_after_it_was_closed(tab):
    for _ in range(2):
        tab.locator("nav a[href='#table-2']").click()
        sync_api.expect(tab.locator("#table-2 .grid")).to_be_in_viewport(ratio=0.9)
        assert 0 <= tab.locator("#table-2").bounding_box()["y"] < 30
        tab.locator("#table-2 > summary").click()


def test_on_a_phone_a_short_statement_fits_whole(show):
    tab = show((SAMPLES / "statement.html").read_text(), width=390)
    assert tab.locator("div.frame").evaluate_all("all => all.map(one => one.scrollWidth - one.clientWidth)") == [0, 0]


# The letters of a row that can be read, at each position of its frame.
READINGS = """async row => {
    const frame = row.closest(".frame"), readings = [];
    frame.scrollIntoView();
    for (let left = 0; left < frame.scrollWidth - frame.clientWidth + 5; left += 5) {
        frame.scrollLeft = left;
        await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)));
        readings.push([...row.querySelectorAll("td")].map(cell => [...cell.textContent].filter((letter, at) => {
            const range = new Range();
            range.setStart(cell.firstChild, at);
            range.setEnd(cell.firstChild, at + 1);
            const box = range.getBoundingClientRect();
            const top = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
            return top === cell && getComputedStyle(cell).color !== "rgba(0, 0, 0, 0)" && letter !== " ";
        }).join("")));
    }
    return readings;
}"""


@pytest.mark.parametrize("drawing", [".grid", ".result"])
@pytest.mark.parametrize("cells", [("", "-{}", ""), ("", "({}", ")"), ("−", "{}", "")])
def test_on_a_phone_labels_stay_and_no_number_loses_its_sign(show, drawing, cells):
    label, years = "Losses on the sale of ropewalks", range(2031, 2036)
    head = "".join(f"<th colspan=3>{year}" for year in years)
    numbers = "".join(f"<td>{cell.format('1,234')}" for cell in cells) * len(years)
    rows = "".join(f"<tr><td>{name}{numbers}" for name in (label, "Interest", "Taxes"))
    tab = show(page(f"<table><tr><th>{head}{rows}</table>"), width=390)
    readings = tab.locator(f"{drawing} tr", has_text=label).evaluate(READINGS)
    assert len(readings) > 5
    whole = "".join(cells).format("1,234")
    for seen_label, *seen in readings:
        assert seen_label == label.replace(" ", "")
        assert whole in "".join(seen)
        assert not any(map(str.isdigit, "".join(seen).replace(whole, "")))


def test_the_name_of_a_rule_does_not_squeeze_a_field(show, write):
    write("the-wrapper-of-the-shop.rules", 'fields product:\n    field "price"\n        at ".price"')
    tab = show((SAMPLES / "shop" / "kettle.html").read_text(), "--rules", "the-wrapper-of-the-shop.rules", width=950)
    assert tab.locator(".steps b", has_text='"price" at').bounding_box()["width"] > 250
