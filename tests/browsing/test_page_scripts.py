"""Further ways in which scripts bring rows."""

import gzip
import json

import pytest
from pages import page, respond
from sites import Site, farms, listing, needs_browser, script

import wrapper

pytestmark = [pytest.mark.slow, needs_browser, pytest.mark.filterwarnings("error::wrapper.WrapperWarning")]

ROWS = farms(1, 200)
SCRIPTS = {
    "drawn late as the window scrolls": """
        out.innerHTML = "<style>td { height: 30px; padding: 0 } table { border-spacing: 0 }</style>" + drawn([]);
        const room = (count) => `<tr style="height: ${count * 30}px"></tr>`;
        const draw = () => {
            const first = Math.min(160, Math.max(0, Math.floor((scrollY - 100) / 30)));
            const seen = lines(rows.slice(first, first + 40));
            out.querySelector("tbody").innerHTML = room(first) + seen + room(160 - first);
        };
        let timer = draw();
        onscroll = () => { clearTimeout(timer); timer = setTimeout(draw, 150) }""",
    "added at the end of the page": """
        let count = 50;
        const draw = () => out.innerHTML = drawn(rows.slice(0, count));
        draw();
        new IntersectionObserver(([seen]) => seen.isIntersecting && setTimeout(() => draw(count += 50), 200))
            .observe(end)""",
    "added by a button": """
        let count = 0;
        end.innerHTML = "<button>Load more</button>";
        (end.onclick = () => { out.innerHTML = drawn(rows.slice(0, count += 50)); end.hidden = count >= 200 })()""",
}


def rows_of(source):
    tables = wrapper.extract(source, render=True, follow=9, pause=0)
    assert [table.warnings for table in tables] == [[]] * len(tables)
    return [table.rows for table in tables]


@pytest.mark.parametrize("way", SCRIPTS)
def test_all_rows_come(way):
    markup = page("<div id=out></div><div id=end>.</div>", script(f"const rows = {json.dumps(ROWS)};{SCRIPTS[way]}"))
    assert rows_of(markup.encode()) == [ROWS]


def test_two_tables_each_turn_their_own_pages():
    markup = page(
        "<section><h2>North</h2><div></div><button>Next</button></section>",
        "<section><h2>South</h2><div></div><button>Next</button></section>",
        script(f"""document.querySelectorAll("button").forEach((button, which) => {{
            const rows = {json.dumps(ROWS)}.slice(which * 12, which * 12 + 12);
            (button.onclick = () => {{
                button.previousSibling.innerHTML = drawn(rows.splice(0, 4));
                button.disabled = !rows.length;
            }})();
        }})"""),
    )
    assert rows_of(markup.encode()) == [ROWS[:12], ROWS[12:24]]


def test_a_form_turns_the_pages(serve):
    def pages(number):
        button = f"<input type=submit value=Next {'disabled' if number == 4 else ''}>"
        return listing(number, 200, 50, pager=f"<form><input type=hidden name=page value={number + 1}>{button}</form>")

    assert rows_of(Site(serve, pages).address) == [ROWS]


def test_a_script_leads_on_to_the_page(serve):
    leading = {"/": '<script>setTimeout(() => location = "/list", 300)</script>'}
    assert rows_of(Site(serve, lambda _: listing(1, 200, 200), leading).address) == [ROWS]


def test_a_page_that_a_browser_would_save_is_read(serve):
    zipped = gzip.compress(listing(1, 200, 200).encode())
    special = {"/": lambda request: respond(request, zipped, headers={"Content-Type": "application/gzip"})}
    assert rows_of(Site(serve, special=special).address) == [ROWS]
