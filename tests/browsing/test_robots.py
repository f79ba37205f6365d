"""robots.txt, by the sections of RFC 9309."""

import warnings

import pytest
from sites import Site, listing

import wrapper

ANY = "User-agent: *\n"


@pytest.mark.parametrize(
    ("robots", "path", "is_allowed"),
    [
        (ANY + "Disallow: /\n\nUser-agent: table-wrapper\n", "/two", True),
        ("User-agent: Table-Wrapper/1.1 (tables)\nDisallow: /\n", "/two", False),
        ("User-agent: table\nUser-agent: table-wrapper-x\nDisallow: /\n", "/two", True),
        ("User-agent: table-wrapper\nCrawl-delay: 0\nSitemap: /s\nUser-agent: other\nDisallow: /\n", "/two", False),
        ("User-agent: table-wrapper\nDisallow:\nUser-agent: other\nDisallow: /\n", "/two", True),
        (ANY + "Allow: /a\n\nUser-agent: other\nAllow: /\n\n" + ANY + "Disallow: /two\n", "/two", False),
        ("Disallow: /\n" + ANY, "/two", True),
        ("\ufeffUSER-AGENT : *\rdisallow:/two # closed\r", "/two", False),
        (ANY + "Disallow: /t%2Ao\n", "/two", True),
        (ANY + "Disallow: /t%2Ao\n", "/t*o", False),
        (ANY + "Disallow: /foo-%24\n", "/foo-$", False),
        (ANY + "Disallow: /foo-%24\n", "/foo-", True),
        (ANY + "Disallow: /*o$\n", "/two/too", False),
        (ANY + "Disallow: /*o$\n", "/two$s", True),
        (ANY + "Disallow: /ツ\n", "/%e3%83%84", False),
        (ANY + "Disallow: /%74wo\n", "/tw%6F", False),
        (ANY + "Disallow: /a/b\n", "/a%2Fb", True),
        (ANY + "Disallow: /a?b=https://c\n", "/a?b=https%3A%2F%2Fc", False),
        (ANY + "Disallow: /Two\n", "/two", True),
        (ANY + "Disallow: /two\nAllow: /%74wo\n", "/two", True),
        (ANY + "Disallow: /two\nAllow: /%74w\n", "/two", False),
        pytest.param(ANY + "#" * (512_000 - len(ANY) - 12) + "\nDisallow: /other\n", "/two", True, id="cut"),
    ],
)
def test_a_later_page_is_read_only_where_it_is_allowed(serve, robots, path, is_allowed):
    first = listing(1, pager=f'<p>Showing 1 to 4 of 13 entries</p><a href="{path}">Next</a>')
    site = Site(serve, lambda _: listing(2), {"/": first, "/robots.txt": robots})
    with warnings.catch_warnings(record=True, action="always") as said:
        (found,) = wrapper.extract(f"{site.address}/", follow=2, pause=0)
    assert len(found.rows) == (8 if is_allowed else 4)
    assert any("robots.txt forbids" in str(one.message) for one in said) != is_allowed
