"""A key in a query is sent to its server, and shown nowhere."""

import json
import random
import re
import traceback
from urllib.parse import quote

import pytest
from batches import files, manifest, warc
from pages import ROWS, page, respond, table

import wrapper

KEY = "SEKRET123"
MASK = "hidden-[0-9a-f]{12}"


def linking(*addresses):
    rows = "".join(f'<tr><td><a href="{address}">Farm {at}</a><td>{at}' for at, address in enumerate(addresses))
    return page(f"<table><tr><th>Farm<th>Sheep{rows}<tr><td>Other<td>9</table>")


@pytest.fixture
def site(serve):
    """It wants the key, and repeats it in its links."""

    def answer(request):
        path, _, query = request.path.partition("?")
        body = linking("#a", f"/farm?{query}", "/farm?key=17")
        body += f'<p>1-4 of 7 <a href="/{path[6:]}?{query}">Next</a>' * path.startswith("/paged")
        status = {"/gone": 404, "/robots.txt": 404, "/moved": 302}.get(path, 200 if KEY in query else 401)
        respond(
            request,
            (linking("#a", "#b").replace("Other", "Last") if path == "/next" else body).encode(),
            status,
            {"Location": f"ftp://x/?{query}"},
        )

    return serve(answer)


@pytest.mark.parametrize("name", ["api_key", "key"])
@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("extract URL/t? --format json --links", 0),
        ("extract URL/t? -o out/t.db", 0),
        ("extract URL/gone?", 1),
        ("extract URL/moved?", 1),
        ("extract URL/pagedgone? --follow 2 --set pause=0 --format json --links", 0),
        ("extract a.html --base-url URL/t? --annotate --links", 0),
        ("extract URL/t? --rules address.rules", 0),
        ("report URL/t?", 0),
        ("generate URL/t?", 0),
        ("merge URL/t? URL/gone? --keep-going --format csv", 1),
        ("join URL/t? a.html --on Nothing", 1),
        ("batch URL/t? URL/gone? crawl.warc -o out --links --annotate", 1),
        ("census URL/gone?", 1),
        pytest.param("extract URL/pagedgone? --render --follow 2 --links --annotate", 0, marks=pytest.mark.slow),
        pytest.param("extract URL/gone? --render", 1, marks=pytest.mark.slow),
    ],
)
def test_a_key_is_masked_wherever_its_address_is_shown(run, write, tmp_path, site, name, command, status):
    write("a.html", linking("#a"))
    write("address.rules", 'title mine: use address + " " + file_name')
    write("crawl.warc", warc((f"http://site.test/?{name}={KEY}", linking("#a"))))
    write("out/.keep", "")
    result = run(*command.replace("URL", site).replace("?", f"?{name}={KEY}").split(), status=status)
    stored = {str(path): path.read_bytes() for path in (tmp_path / "out").rglob("*") if path.is_file()}
    said = result.stdout + result.stderr + repr(stored)
    assert KEY not in said and "answered 401" not in said
    assert re.search(f"{name}={MASK}", said)


@pytest.mark.parametrize(
    ("command", "status"),
    [("extract site.test/?", 1), ("batch site.test/? -o out", 1), ("extract - URL", 2), ("validate URL", 1)],
)
def test_a_mistyped_address_is_quoted_without_its_query(run, command, status):
    arguments = command.replace("URL", "http://127.0.0.1/?").replace("?", f"?token={KEY}").split()
    said = run(*arguments, status=status).stderr
    assert "?token=" in said and KEY not in said


@pytest.mark.parametrize("render", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_traceback_holds_no_key(site, render):
    address = f"{site}/gone?token={KEY}"
    with pytest.raises(wrapper.SourceError) as caught:
        wrapper.extract(address, render=render)
    assert KEY not in "".join(traceback.format_exception(caught.value))


def test_later_pages_are_asked_for_with_the_key(site):
    (found,) = wrapper.extract(f"{site}/pagednext?token={KEY}", follow=2, pause=0)
    assert found.rows[-1] == ["Last", "9"]


def test_a_link_keeps_what_only_names_a_record_and_loses_a_password():
    links = ["/a?key=17", "/a?monkey=1&amp;code=DE", "/a?token=abc#top", "http://ann:pw@other.test/"]
    (found,) = wrapper.extract(html=linking(*links), base_url="http://site.test/", links=True)
    shown = [re.sub(MASK, "MASK", row[1]).removeprefix("http://site.test") for row in found.rows[:4]]
    assert shown == ["/a?key=17", "/a?monkey=1&code=DE", "/a?token=MASK#top", "http://other.test/"]


def source_of(address, **settings):
    return wrapper.extract(html=table(), base_url=address, **settings)[0].source


def test_the_rules_list_the_names():
    assert source_of(f"http://site.test/?token={KEY}", secret_names="").endswith(KEY)
    assert KEY not in source_of(f"http://site.test/?my-pin={KEY}", secret_names="*_pin")


def test_any_spelling_is_masked_once_and_keeps_addresses_apart():
    chance, seen = random.Random(20), {}
    for number in range(200):
        name = chance.choice(
            ["api_key", "apiKey", "X-Amz-Signature", "ACCESS_TOKEN", "auth[token]", "client_secret", "sig"]
        )
        secret = f"{KEY}{chance.choice(['', '%2F', '/+=', ':x', 'é', '.a,b'])}{number}Z"
        address = chance.choice(["/a?{}", "/a?b=1&{}&c=2", "/a?b=1;{}", "/a;{}?c=2", "/a#{}&c=2"]).format(
            f"{name}={secret}"
        )
        for _ in range(chance.choice([0, 0, 1, 2]) * ("?" in address and ";" not in address and "[" not in name)):
            address = f"/login?next={quote(address, safe='')}"
        shown = source_of(f"http://site.test{address}")
        assert KEY not in shown and f"{number}Z" not in shown and source_of(shown) == shown, address
        assert shown.endswith("2") or not address.endswith("2")
        assert seen.setdefault(shown, address) == address


def test_addresses_that_differ_only_in_a_key_keep_their_own_files(run, serve, tmp_path):
    host = serve(lambda request: respond(request, page(table(caption=f"Account {request.path[-1]}")).encode()))
    addresses = [f"{host}/t?token={KEY}{number}" for number in (1, 2)]
    run("batch", *addresses, "-o", "out")
    first = files(tmp_path / "out")
    assert "2 unchanged" in run("batch", *reversed(addresses), "-o", "out").stderr
    assert len(set(first.values())) == len(manifest(tmp_path / "out")) == 2


def test_a_file_that_release_1_1_named_with_a_key_gets_a_masked_name(run, write, tmp_path):
    write("crawl.warc", warc((f"http://site.test/t?token={KEY}", page(table()))))
    run("batch", "crawl.warc", "-o", "out", "--set", "secret_names=none")
    assert KEY in json.dumps(manifest(tmp_path / "out"))
    run("batch", "crawl.warc", "-o", "out")
    (name,) = files(tmp_path / "out")
    assert KEY not in name + json.dumps(manifest(tmp_path / "out"))
    assert wrapper.read_xml(tmp_path / "out" / name)[0].rows == ROWS
