"""Watch and steer the requests of one tab.

Playwright's own routing would carry the user's headers along a redirect to another origin. Chromium's Fetch domain
stops at every step of one: https://chromedevtools.github.io/devtools-protocol/tot/Fetch/
"""

import asyncio
import time
from base64 import b64encode
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import unquote, urldefrag, urlsplit

from wrapper.browsing.site import file_in
from wrapper.errors import WrapperError
from wrapper.sources.addresses import origin_of
from wrapper.sources.proxies import proxy_of
from wrapper.sources.source import Folder

NOWHERE = "http://page.invalid/"
"""The address at which markup without one is shown. No request for it leaves the browser."""
_AWAITED = ("document", "script", "stylesheet", "xhr", "fetch")


class Traffic:
    def __init__(self, asked: str | None, headers: Mapping[str, str], folder: Folder | None) -> None:
        self._origin = origin_of(asked) if asked else None
        self._headers = headers
        self._folder = folder
        self._proxy_logins = {
            origin_of(proxy): {"username": unquote(parts.username), "password": unquote(parts.password or "")}
            for proxy in map(proxy_of, ("http", "https"))
            if origin_of(proxy)[0] and (parts := urlsplit(proxy)).username
        }
        self._answered_challenges: set[str] = set()
        self._pending: dict[Any, float] = {}
        self.given: tuple[bytes, str] | None = None
        """The markup and its content type, to show at the next address, in place of asking for it."""
        self.check: Callable[[str], None] | None = None
        """Raises for an address that the tab must not go to."""
        self.refusal: WrapperError | None = None
        self.answer: Any = None
        """The response that brought the present page."""
        self.failures: list[str] = []
        """A message for each failed request for data that the page's scripts made."""
        self.refused_files: list[str] = []
        self.last_request = 0.0

    async def attach(self, page: Any) -> None:
        self._session = await page.context.new_cdp_session(page)
        self._top = (await self._session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        self._session.on("Fetch.requestPaused", self._intercept)
        self._session.on("Fetch.authRequired", self._authenticate)
        await self._session.send("Fetch.enable", {"handleAuthRequests": bool(self._proxy_logins)})
        page.on("request", self._started)
        page.on("response", self._answered)
        page.on("requestfinished", self._ended)
        page.on("requestfailed", self._failed)

    def pending(self, milliseconds: float) -> int:
        """How many requests that may bring a table were begun within that time, and are still open."""
        since = time.monotonic() - milliseconds / 1000
        return sum(start >= since for start in self._pending.values())

    async def _intercept(self, paused: dict[str, Any]) -> None:
        await self._reply(paused, *await self._decide(paused))

    async def _authenticate(self, paused: dict[str, Any]) -> None:
        """Answer a proxy once. Playwright's own option would give the password to any site that asks for one."""
        challenge, reply = paused["authChallenge"], {"response": "CancelAuth"}
        login = self._proxy_logins.get(origin_of(challenge["origin"])) if challenge.get("source") == "Proxy" else None
        if login and paused["requestId"] not in self._answered_challenges:
            self._answered_challenges.add(paused["requestId"])
            reply = {"response": "ProvideCredentials", **login}
        await self._reply(paused, "continueWithAuth", {"authChallengeResponse": reply})

    async def _reply(self, paused: dict[str, Any], command: str, arguments: dict[str, Any]) -> None:
        with suppress(Exception):  # the page has given the request up
            await self._session.send(f"Fetch.{command}", {"requestId": paused["requestId"], **arguments})

    async def _decide(self, paused: dict[str, Any]) -> tuple[str, dict[str, Any]]:
        address, kind = urldefrag(paused["request"]["url"]).url, paused["resourceType"]
        refuse = "failRequest", {"errorReason": "Aborted"}
        if kind == "Document" and paused["frameId"] == self._top:
            if self.given:
                (content, content_type), self.given = self.given, None
                body, headers = b64encode(content).decode(), _header_entries({"Content-Type": content_type})
                return "fulfillRequest", {"responseCode": 200, "responseHeaders": headers, "body": body}
            try:
                if self.check:
                    await asyncio.to_thread(self.check, address)
            except WrapperError as error:
                self.refusal = error.with_traceback(None)
                return refuse
        if kind == "Media" or address.startswith(NOWHERE):
            return refuse
        if address.startswith("file:") and not (self._folder and file_in(self._folder, address)):
            self.refused_files += [address] if kind in ("Document", "Script") else []
            return refuse
        if self._headers and origin_of(address) == self._origin:
            given = {name.lower() for name in self._headers}
            own = {name: value for name, value in paused["request"]["headers"].items() if name.lower() not in given}
            return "continueRequest", {"headers": _header_entries({**own, **self._headers})}
        return "continueRequest", {}

    def _started(self, request: Any) -> None:
        if request.resource_type in _AWAITED:
            self._pending[request] = self.last_request = time.monotonic()

    def _answered(self, response: Any) -> None:
        request = response.request
        if request.is_navigation_request() and request.frame.parent_frame is None:
            self.answer = response
        elif response.status >= 400 and request.resource_type in ("xhr", "fetch"):
            self.failures.append(f"cannot fetch {request.url}: the server answered {response.status}")

    def _ended(self, request: Any) -> None:
        self._pending.pop(request, None)

    def _failed(self, request: Any) -> None:
        self._ended(request)
        if request.resource_type in ("xhr", "fetch") and "ABORTED" not in (request.failure or ""):
            self.failures.append(f"cannot fetch {request.url}: {request.failure}")


def _header_entries(headers: Mapping[str, str]) -> list[dict[str, str]]:
    return [{"name": name, "value": value} for name, value in headers.items()]
