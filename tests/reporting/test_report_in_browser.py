"""What the report's script and styles do."""

import shutil

import pytest
from pages import page, table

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
def tab(run, write, tmp_path):
    write("page.html", page(WIDE, '<table><tr><td><a href="a">Home</a></table>'))
    run("report", "page.html", "-o", "report.html")
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        tab = browser.new_page(viewport={"width": 1400, "height": 1000})
        tab.goto((tmp_path / "report.html").as_uri())
        yield tab
        browser.close()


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
