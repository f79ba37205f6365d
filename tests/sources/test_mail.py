"""The HTML of a mail."""

import base64
from email.message import EmailMessage

import pytest
from pages import ROWS, table

import wrapper

pytestmark = pytest.mark.filterwarnings("error::wrapper.WrapperWarning")

LONG = [["Альби " * 19 + "Альби", "Ячмень", "120"], *ROWS[1:]]


def mail(markup=None, *, alone=False, **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "Ann <ann@farms.example>", "Harvest"
    if not alone:
        message.set_content("See the table.")
    if markup:
        (message.set_content if alone else message.add_alternative)(markup, subtype="html", **options)
    return message


def titles(content):
    return [found.title for found in wrapper.extract(content)]


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("transfer", ["quoted-printable", "base64", "8bit"])
@pytest.mark.parametrize("alone", [True, False], ids=["single part", "alternative"])
def test_the_body_of_a_mail(alone, transfer, line_end):
    content = mail(table(rows=LONG), alone=alone, cte=transfer, charset="koi8-r").as_bytes()
    assert wrapper.extract(content.replace(b"\n", line_end))[0].rows == LONG


@pytest.mark.parametrize(
    "start",
    [b"From ann Fri Dec 25 2026\n", b"\xef\xbb\xbf", b"\n", b"Received: from a\n\tby b\n" * 2000],
    ids=["mailbox", "byte order mark", "blank line", "long headers"],
)
def test_what_a_mail_may_start_with(start):
    assert titles(start + mail(table(caption="A"), cte="base64").as_bytes()) == ["A"]


def test_only_the_best_alternative_is_read():
    message = mail(table(caption="Plain"))
    message.add_alternative(table(caption="Rich"), subtype="html")
    message.get_payload(2).add_related(b"GIF89a", "image", "gif")
    assert titles(message.as_bytes()) == ["Rich"]


def test_forwarded_mail_and_attached_pages_follow_the_body():
    message = mail(table(caption="Body"))
    message.add_attachment(mail(table(caption="Forwarded"), cte="base64"))
    message.add_attachment(table(caption="Attached").encode(), "application", "octet-stream", filename="a.HTM")
    message.add_attachment(table(caption="No page"), filename="a.txt")
    assert titles(message.as_bytes()) == ["Body", "Forwarded", "Attached"]


def test_mail_that_is_forwarded_in_base64():
    inner = base64.encodebytes(mail(table(caption="Forwarded")).as_bytes())
    assert titles(b"From: a\nContent-Type: message/rfc822\nContent-Transfer-Encoding: base64\n\n" + inner) == [
        "Forwarded"
    ]


def test_a_space_after_the_transfer_encoding():
    assert titles(mail(table(caption="A"), cte="base64").as_bytes().replace(b"base64", b"base64 ")) == ["A"]


@pytest.mark.parametrize("cut", range(60, 64))
def test_base64_that_is_cut_short_is_warned_of(cut):
    with pytest.warns(wrapper.WrapperWarning, match="ends inside the table"):
        assert wrapper.extract(mail(table(), alone=True, cte="base64").as_bytes()[:-cut])[0].rows[0] == ROWS[0]


@pytest.mark.parametrize("content", [mail().as_bytes(), b"From: Ann <ann@farms.example>\nSubject: Oats\n\nNone."])
def test_a_mail_without_html_says_so(run, write, content):
    assert "a.eml is a mail with no HTML part" in run("extract", write("a.eml", content), status=1).stderr


@pytest.mark.parametrize("start", ["Warning: no database\n", "Content-Type: text/plain\n\n", "From: our farms\n\n"])
def test_a_page_that_starts_like_a_mail(start):
    assert titles((start + table(caption="A")).encode()) == ["A"]


@pytest.mark.parametrize(
    "type",
    [
        "text/html; charset*=a; charset*0=b",
        "text/html; charset*=%00''a",
        f"text/html; a*{'9' * 4000}=b; a*=c",
        "application/octet-stream; name*=idna''a.html",
        "multipart/mixed; boundary*=undefined''a",
    ],
    ids=["pieces", "NUL", "number", "name", "boundary"],
)
def test_a_parameter_that_makes_no_sense_is_named(type):
    with pytest.raises(wrapper.SourceError, match="damaged header"):
        wrapper.extract(f"From: ann@farms.example\nContent-Type: {type}\n\n{table()}".encode())
