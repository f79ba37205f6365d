"""`--follow` without a browser."""

import json
import subprocess
import sys
import time

import pytest
from batches import manifest
from pages import COLUMNS, page, respond, table
from sites import Site, farms, listing

import wrapper

pytestmark = pytest.mark.filterwarnings("error::wrapper.WrapperWarning")


def follow(site, pages=10, **options):
    return wrapper.extract(f"{site.address}/", follow=pages, **{"pause": 0, **options})


def test_the_pages_give_one_table_and_other_tables_come_once(serve):
    boats = table(["Boat", "Hull", "Berths"], [["Curlew", "oak", "4"], ["Dunlin", "larch", "2"]])
    site = Site(serve, lambda number: listing(number, before=boats if number != 3 else ""))
    other, paged = follow(site)
    assert (paged.title, paged.columns, paged.rows, paged.warnings) == ("Harvest", COLUMNS, farms(1, 13), [])
    assert len(other.rows) == 2
    assert site.requests == ["/", "/robots.txt", "/?page=2", "/?page=3", "/?page=4"]


def test_the_warning_counts_what_was_gathered(serve, run):
    site = Site(serve)
    result = run("extract", site.address, "--follow", 2, "--set", "pause=0", "--format", "csv")
    assert result.stderr == "warning: table 1: only 8 of 13 rows were read; a higher --follow reads on\n"
    assert len(result.stdout.splitlines()) == 9
    assert "/?page=3" not in site.requests


def test_without_the_flags_only_the_page_is_fetched_and_nothing_of_this_is_imported(serve):
    site = Site(serve)
    code = "import sys, wrapper; wrapper.extract(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code, site.address], capture_output=True, text=True, check=True)
    assert site.requests == ["/"]
    assert "wrapper.browsing." not in modules.stdout and "playwright" not in modules.stdout


def test_a_pager_and_a_total_within_the_table_come_once(serve):
    def pages(number):
        links = " ".join(f"<b>{at}</b>" if at == number else f"<a href=?page={at}>{at}</a>" for at in (1, 2, 3))
        foot = f"<tfoot><tr><td>Total<td><td>546<tr><td colspan=3>{links}</table>"
        return page(table(COLUMNS, farms(number * 4 - 3, number * 4)).replace("</table>", foot))

    (found,) = follow(Site(serve, pages))
    assert found.rows[:13] == [*farms(1, 12), ["Total", "", "546"]]
    assert len(found.rows) + len(found.notes) <= 14


@pytest.mark.parametrize(
    "pages",
    [
        lambda number: listing(number, 8, pager=f'<a href="?page={number % 2 + 1}">Next</a>'),
        lambda number: listing(min(number, 2), 8, pager=f'<a href="?page={number + 1}">Next</a>'),
        lambda number: listing(number, 8, pager=f'<a href="?page={number + 1}">Next</a>'),
    ],
    ids=["back to the first", "the last again", "empty pages"],
)
def test_a_pager_without_end_stops(serve, pages):
    site = Site(serve, pages)
    (found,) = follow(site, 50)
    assert (found.rows, found.warnings, len(site.requests)) == (farms(1, 8), [], 4)


@pytest.mark.parametrize(
    ("special", "cause"),
    [
        ({"/?page=3": lambda request: respond(request, status=404)}, "the server answered 404"),
        ({"/?page=3": page("<p>Please log in.</p>")}, "it does not have the table"),
        ({"/?page=3": lambda request: respond(request, status=429, headers={"Retry-After": 900})}, "pause of 900 s"),
        ({"/robots.txt": "User-agent: *\nDisallow: /*page=\nAllow: /*page=2$"}, "robots.txt forbids"),
    ],
)
def test_a_failed_page_keeps_the_rows_before_it(serve, special, cause):
    with pytest.warns(wrapper.WrapperWarning, match=f"table 1: page 3 was not read: .*{cause}"):
        (found,) = follow(Site(serve, special=special))
    assert (found.rows, found.warnings) == (farms(1, 8), ["only 8 of 13 rows were read; --follow could not go on"])


def test_no_link_and_no_redirect_leads_to_another_origin(serve):
    other = Site(serve)
    linking = Site(serve, lambda number: listing(number, pager=f'<a href="{other.address}/?page=2">Next</a>'))
    moved = {"/?page=2": lambda request: respond(request, status=302, headers={"Location": other.address})}
    for site in linking, Site(serve, special=moved):
        with pytest.warns(wrapper.WrapperWarning, match="is not on the origin of the first page"):
            assert follow(site)[0].rows == farms(1, 4)
    assert other.requests == []


def test_headers_go_to_the_pages_of_the_origin_that_was_asked(serve):
    site = Site(serve)
    moved = Site(serve, special={"/": lambda request: respond(request, status=302, headers={"Location": site.address})})
    for start, key in (site, "secret"), (moved, None):
        assert follow(start, headers={"X-Key": "secret"})[0].rows == farms(1, 13)
        assert site.headers["/?page=2"]["X-Key"] == key


def test_it_pauses_and_waits_as_long_as_the_server_asks(serve):
    times = []

    def busy_once(request):
        times.append(time.monotonic())
        if len(times) == 1:
            return respond(request, status=503, headers={"Retry-After": 2})
        return respond(request, listing(2).encode())

    start = time.monotonic()
    assert follow(Site(serve, special={"/?page=2": busy_once}), 2, pause=0.5)[0].rows == farms(1, 8)
    assert times[0] - start >= 0.5 and times[1] - times[0] >= 2


def test_a_file_is_followed_within_its_folder(write):
    first = write("site/a.html", listing(1, pager='<a href="b.html">Next</a>'))
    write("site/b.html", listing(2, pager='<a href="../c.html">Next</a>'))
    write("c.html", listing(3))
    with pytest.warns(wrapper.WrapperWarning, match="is not in the folder of the first page"):
        assert wrapper.extract(first, follow=5)[0].rows == farms(1, 8)


def test_following_leaves_no_cycles(write, leaves_cycles):
    first = write("a.html", listing(1, pager='<a href="b.html">Next</a>'))
    write("b.html", listing(2, 8))
    assert not leaves_cycles(lambda: wrapper.extract(first, follow=2))


def test_a_button_needs_the_browser():
    with pytest.warns(wrapper.WrapperWarning, match="only a script leads to it; add --render"):
        wrapper.extract(html=listing(1, pager="<button>Next</button>"), follow=2)


@pytest.mark.parametrize("pages", [0, -1, 2.5, "all"])
def test_follow_takes_a_number_of_pages(pages):
    with pytest.raises(wrapper.OptionError, match="a whole number from 1"):
        wrapper.extract(html=listing(1), follow=pages)


def test_batch_sees_a_change_on_a_later_page(serve, run, tmp_path):
    site = Site(serve)
    command = ["batch", site.address, "-o", "out", "--follow", 9, "--set", "pause=0", "--format", "json"]
    assert "1 done" in run(*command).stderr
    assert "1 unchanged" in run(*command).stderr
    site.special["/?page=4"] = listing(4).replace("Farm 13", "Farm 31")
    assert "1 done" in run(*command).stderr
    site.special["/"] = lambda request: respond(request, status=404)
    run(*command, status=1)
    [output] = manifest(tmp_path / "out")[site.address]["outputs"]
    assert "Farm 31" in json.dumps(json.loads((tmp_path / "out" / output).read_text()))
