"""`--render`, on pages of our own."""

import asyncio
import json
import os
import shutil
import signal
import sys
from base64 import b64encode

import pytest
from batches import manifest, started, wait_for
from pages import COLUMNS, page, respond, table
from playwright.sync_api import sync_playwright
from sites import DRAW, Browsers, Site, farms, listing, needs_browser, script

import wrapper

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error::wrapper.WrapperWarning")]

HANGING = page(table(), '<script>fetch("/hanging"); setTimeout(() => { for (;;); }, 100)</script>')


@pytest.fixture
def browsers(tmp_path):
    return Browsers(tmp_path)


@needs_browser
def test_late_tables_shadow_roots_frames_and_the_browsers_styles(serve, browsers):
    elsewhere = Site(serve, lambda _: page(table(["Boat", "Hull"], [["Curlew", "oak"], ["Dunlin", "larch"]])))
    rows = [["Alby<i>zz</i>", "<input value=old>", "<b>120</b>"], ["Brill", "Oats", "<b>85</b>"]]
    markup = page(
        f'<h2>Farms</h2><div id=host></div><h2>Boats</h2><iframe src="{elsewhere.address}/"></iframe>',
        script("""setTimeout(async () => {
            const root = host.attachShadow({ mode: "open" }), sheet = new CSSStyleSheet();
            root.innerHTML = drawn(await (await fetch("/rows")).json());
            sheet.replaceSync("i { display: none } b::after { content: ' t' }");
            root.adoptedStyleSheets = [sheet];
            root.querySelector("input").value = "Rye";
            fetch("/moved", { mode: "no-cors" });
        }, 600)"""),
    )
    moved = {"Location": f"{elsewhere.address}/landed"}
    special = {"/rows": json.dumps(rows), "/moved": lambda request: respond(request, status=302, headers=moved)}
    site = Site(serve, lambda _: markup, special)

    async def as_in_a_notebook():
        headers = {"X-Key": "secret", "Cookie": "user=ann"}
        return wrapper.extract(site.address, render=True, headers=headers, browser=str(browsers.script))

    found, boats = asyncio.run(as_in_a_notebook())
    assert (found.title, found.rows) == ("Farms", [["Alby", "Rye", "120 t"], ["Brill", "Oats", "85 t"]])
    assert boats.rows == [["Curlew", "oak"], ["Dunlin", "larch"]]
    assert {(one["X-Key"], one["Cookie"]) for one in site.headers.values()} == {("secret", "user=ann")}
    assert {path: (one["X-Key"], one["Cookie"]) for path, one in elsewhere.headers.items()} == {
        "/": (None, None),
        "/landed": (None, None),
    }
    assert browsers.started() and not browsers.running()


@needs_browser
def test_a_virtual_table_gives_every_row_once_though_many_are_alike(run):
    rows = [*farms(1, 20), *[["Same", "Oats", "1"]] * 40, *farms(21, 40)]
    markup = page(
        '<div id=box style="height: 300px; overflow: auto"></div><style>td { height: 30px; padding: 0 }</style>',
        script(f"""const rows = {json.dumps(rows)};
        (box.onscroll = () => {{
            const first = Math.floor(box.scrollTop / 30), room = `height: ${{rows.length * 30 + 30}}px`;
            const seen = drawn(rows.slice(first, first + 12));
            box.innerHTML = `<div style="${{room}}; position: relative">${{seen}}</div>`;
            box.querySelector("table").style = `position: absolute; border-spacing: 0; top: ${{first * 30}}px`;
        }})()"""),
    )
    result = run("extract", "-", "--render", "--format", "csv", input=markup.encode())
    assert result.stdout.splitlines() == [",".join(row) for row in [COLUMNS, *rows]]


@needs_browser
def test_a_file_has_its_encoding_and_the_scripts_of_its_folder_alone(write):
    write("site/draw.js", f"{DRAW} out.innerHTML = drawn([[out.title, 'Oats', 1], ['Brill', 'Rye', 2]])")
    write("private.html", page(table(caption="Private")))
    markup = '<div id=out title="Bråby"></div><script src=draw.js></script><iframe src=../private.html></iframe>'
    with pytest.warns(wrapper.WrapperWarning, match="private.html was not loaded"):
        (found,) = wrapper.extract(write("site/a.html", markup.encode("cp437")), render=True, encoding="ibm866")
    assert found.rows[0][0] == "BrЖby"


@needs_browser
def test_a_button_is_followed_until_its_request_fails(serve):
    markup = page(
        "<div id=out></div><div class=pager><button id=next>Next</button></div>",
        script("""let number = 0;
        (next.onclick = async () => out.innerHTML = drawn(await (await fetch(`/rows/${++number}`)).json()))()"""),
    )
    special = {"/rows/1": json.dumps(farms(1, 4)), "/rows/2": json.dumps(farms(5, 8))}
    site = Site(serve, lambda _: markup, special | {"/rows/3": lambda request: respond(request, status=500)})
    with pytest.warns(wrapper.WrapperWarning, match="page 3 was not read: .*/rows/3: the server answered 500"):
        (found,) = wrapper.extract(site.address, render=True, follow=5, pause=0, patience=0.5)
    assert found.rows == farms(1, 8)


@needs_browser
def test_a_table_that_keeps_changing_is_given_with_a_warning():
    markup = page(table(), script('setInterval(() => document.querySelector("td").textContent = Date.now(), 20)'))
    with pytest.warns(wrapper.WrapperWarning, match="did not settle: its tables kept changing"):
        assert len(wrapper.extract(html=markup, render=True, timeout=1.5)[0].rows) == 3


@needs_browser
def test_a_script_that_hangs_is_an_error(run, write, browsers):
    result = run("show", write("a.html", HANGING), "--render", "--set", "timeout=1.5", browsers.option, status=1)
    assert "did not settle, and its scripts did not answer" in result.stderr
    assert browsers.started() and not browsers.running()


@needs_browser
@pytest.mark.parametrize(("command", "sent"), [("show", signal.SIGINT), ("batch", signal.SIGKILL)])
def test_no_browser_outlives_a_stopped_command(serve, tmp_path, browsers, command, sent):
    site = Site(serve, lambda _: HANGING)
    output = ["-o", "out"] if command == "batch" else []
    with started(tmp_path, command, site.address, "--render", browsers.option, *output) as process:
        wait_for(lambda: "/hanging" in site.requests)
        assert browsers.running()
        process.send_signal(sent)
        said = process.stderr.read().strip()
        # After a kill, Playwright's driver may find its pipe closed while it writes, and say so.
        assert said in ("", "Aborted.") or (sent == signal.SIGKILL and "write EPIPE" in said)
    browsers.wait_until_gone()


@needs_browser
def test_a_worker_keeps_its_browser_and_follows_links_in_it(serve, run, tmp_path, browsers):
    site = Site(serve, lambda number: listing(number, 8))
    addresses = [f"{site.address}/a", f"{site.address}/b"]
    options = ["--render", "--follow", 5, "--set", "pause=0", "--format", "csv", browsers.option]
    assert "2 done" in run("batch", *addresses, "-o", "out", "-j", 1, *options).stderr
    for entry in manifest(tmp_path / "out").values():
        assert len((tmp_path / "out" / entry["outputs"][0]).read_text().splitlines()) == 9
    assert len(browsers.started()) == 1 and not browsers.running()


def test_a_missing_or_broken_browser_is_one_clear_error(run, write, monkeypatch, tmp_path):
    path = write("a.html", page(table()))
    assert "cannot find the browser 'nil'" in run("show", path, "--render", "--set", "browser=nil", status=1).stderr
    assert "cannot start the browser" in run("show", path, "--render", "--set", "browser=false", status=1).stderr
    monkeypatch.setenv("PATH", str(tmp_path))
    [line] = run("batch", path, "-o", "out", "--render", status=1).stderr.splitlines()
    assert line.startswith("error: --render needs Chromium")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "playwright.async_api", None)
    with pytest.raises(wrapper.WrapperError, match=r"pip install 'table-wrapper\[render\]'"):
        wrapper.extract(html=table(), render=True)


def test_a_rule_file_cannot_name_the_browser(write):
    with pytest.raises(wrapper.RuleError, match="a rule file cannot name a program"):
        wrapper.load_rules(write("my.rules", 'set browser = "/bin/true"'))


@pytest.fixture
def stand_in(monkeypatch, tmp_path):
    """Put a script that starts Chromium at a place, and take all browsers off the PATH."""
    chromium, path = shutil.which("chromium"), os.environ["PATH"]
    monkeypatch.setenv("PATH", str(tmp_path / "none"))
    monkeypatch.setenv("PLAYWRIGHT_BROWSERS_PATH", str(tmp_path / "playwright"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "local"))

    def put(place):
        place.parent.mkdir(parents=True)
        place.write_text(f'#!/bin/sh\nPATH="{path}" exec {chromium} "$@"\n')
        place.chmod(0o755)

    return put


@needs_browser
@pytest.mark.parametrize(
    "place",
    ["", "Applications/Google Chrome.app/Contents/MacOS/Google Chrome", "local/Microsoft/Edge/Application/msedge.exe"],
    ids=["Playwright", "macOS", "Windows"],
)
def test_a_browser_is_found_off_the_path(run, write, tmp_path, stand_in, place):
    write("a.html", page(table()))
    assert "playwright install chromium" in run("extract", "a.html", "--render", status=1).stderr
    with sync_playwright() as playwright:
        stand_in(tmp_path / (place or playwright.chromium.executable_path))
    assert "Alby" in run("extract", "a.html", "--render").stdout


@needs_browser
def test_the_password_of_a_proxy_goes_to_the_proxy_alone(run, serve, monkeypatch):
    sent = set()

    def answer(request):
        sent.add(request.headers["Authorization"])
        if request.headers["Proxy-Authorization"] != f"Basic {b64encode(b'ann:p@ss').decode()}":
            return respond(request, status=407, headers={"Proxy-Authenticate": 'Basic realm="x"'})
        if request.path.endswith("/closed"):
            return respond(request, b"no", 401, {"WWW-Authenticate": 'Basic realm="x"'})
        return respond(request, page(table()).encode(), headers={"Content-Type": "text/html"})

    proxy = serve(answer)
    monkeypatch.setenv("http_proxy", proxy.replace("//", "//ann:p%40ss@"))
    assert "Alby" in run("extract", "http://site.test/", "--render").stdout
    assert "401" in run("extract", "http://site.test/closed", "--render", status=1).stderr
    monkeypatch.setenv("http_proxy", proxy.replace("//", "//ann:wrong@"))
    assert "407" in run("extract", "http://site.test/", "--render", status=1).stderr
    assert sent == {None}
