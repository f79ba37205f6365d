"""One tab of the browser: open a page, wait for it, scroll it, click in it, and copy it as static markup."""

import asyncio
import json
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from playwright.async_api import Error

from wrapper.browsing.traffic import Traffic
from wrapper.model.paging import CONTROL, RENDERED
from wrapper.settings import Settings
from wrapper.sources.download import DownloadError

T = TypeVar("T")

_SCRIPTS = ("tree.js", "settle.js", "snapshot.js", "scroll.js")
_CALL = "([name, ...values]) => window[Symbol.for('wrapper')][name](...values)"
_FRAME_MARK = re.compile(r"<!--frame (\d+)-->(<iframe[^>]*></iframe>)")
_NAVIGATED = ("context was destroyed", "because of a navigation", "Frame was detached", "Cannot find context")
_SCREEN_HEIGHT = 1000
_FRAME_SECONDS = 2
_WARNINGS = {
    "changing": "the page did not settle: its tables kept changing, and are given as they last stood",
    "loading": "the page did not settle: it was still loading after {timeout:g} s; raise the setting timeout",
    "scrolling": "a table was not scrolled to its end within {scroll_timeout:g} s; raise the setting scroll_timeout",
}


class Tab:
    def __init__(self, traffic: Traffic, settings: Settings) -> None:
        self._traffic = traffic
        self._settings = settings
        self._limits = {
            "timeout": settings.timeout * 1000,
            "patience": settings.patience * 1000,
            "scrolling": settings.scroll_timeout * 1000,
        }
        self._last_heard = 0.0
        self._frames: list[Any] = []
        """The frames of the last snapshot. A control's key starts with the index of its frame."""
        self._context: Any = None
        self.warnings: list[str] = []

    async def start(self, browser: Any) -> None:
        self._context = await browser.new_context(
            viewport={"width": max(1, self._settings.screen_width), "height": _SCREEN_HEIGHT},
            accept_downloads=False,
            service_workers="block",  # their requests would pass by `Traffic`
            reduced_motion="reduce",
        )
        await self._context.expose_function("wrapperPendingRequests", self._pending)
        await self._context.add_init_script(_script())
        self._page = await self._context.new_page()
        self._page.on("popup", _close_popup)
        await self._traffic.attach(self._page)

    async def close(self) -> None:
        if self._context:
            await self._context.close()

    @property
    def address(self) -> str:
        return str(self._page.url)

    async def go(self, address: str) -> None:
        self._traffic.answer = None
        try:
            await self._page.goto(address, wait_until="commit", timeout=0)
        except Error:
            self._raise_failure()
            raise
        self._raise_failure()

    async def click(self, key: str) -> None:
        """Click a control, and wait until the tables change or it is clear that they will not."""
        place, _, number = key.partition(":")
        if not (place.isdecimal() and number.isdecimal() and int(place) < len(self._frames)):
            raise DownloadError("its button cannot be clicked", 0)
        try:
            await self._frames[int(place)].evaluate(_CALL, ["turn", int(number), self._limits])
        except Error as error:
            if not _has_navigated(error):
                raise
        self._raise_failure()

    async def settle(self) -> None:
        await self._retry_after_navigation(lambda: self._settle(self._page.main_frame))

    async def snapshot(self) -> str:
        """Return the page as static markup. Scrolling may take long, so only a silent script makes it time out."""
        self._last_heard = time.monotonic()
        copying = asyncio.ensure_future(self._retry_after_navigation(self._copy_page))
        try:
            while not (await asyncio.wait([copying], timeout=1))[0]:
                if time.monotonic() > self._last_heard + self._settings.timeout + 1:
                    raise TimeoutError
            return copying.result()
        finally:
            copying.cancel()

    def _pending(self, milliseconds: float) -> int:
        self._last_heard = time.monotonic()
        return self._traffic.pending(milliseconds)

    async def _retry_after_navigation(self, work: Callable[[], Awaitable[T]]) -> T:
        """Run `work`, and run it again if the page navigates to another meanwhile."""
        has_navigated = False
        while True:
            try:
                if has_navigated:
                    await self._settle(self._page.main_frame)
                result = await work()
            except Error as error:
                if not (has_navigated := _has_navigated(error)):
                    raise
            else:
                self._raise_failure()
                return result

    async def _settle(self, frame: Any) -> None:
        self._add_warnings(await frame.evaluate(_CALL, ["settle", self._limits]))

    def _add_warnings(self, troubles: list[str]) -> None:
        self.warnings += [_WARNINGS[one].format_map(vars(self._settings)) for one in troubles if one in _WARNINGS]

    async def _copy_page(self) -> str:
        self._frames = []
        return await self._copy(self._page.main_frame)

    async def _copy(self, frame: Any) -> str:
        place = len(self._frames)
        self._frames.append(frame)
        markup, troubles, frames = await frame.evaluate(_CALL, ["read", place, self._limits])
        self._add_warnings(troubles)
        contents = {number: await self._content_of(frame, number) for number in range(frames)}
        return _FRAME_MARK.sub(lambda mark: contents.get(int(mark[1])) or mark[2], markup)

    async def _content_of(self, parent: Any, number: int) -> str | None:
        """Return the markup of a child frame, or None if it has no tables or does not answer."""
        try:
            async with asyncio.timeout(_FRAME_SECONDS):
                element = await parent.evaluate_handle(_CALL, ["frameElement", number])
                frame = await element.content_frame()
                if not (frame and await frame.evaluate(_CALL, ["mayHoldTables"])):
                    return None
        except (Error, TimeoutError):
            return None
        await self._settle(frame)
        return await self._copy(frame)

    def _raise_failure(self) -> None:
        refusal, self._traffic.refusal = self._traffic.refusal, None
        if refusal:
            raise refusal
        if (answer := self._traffic.answer) and answer.status >= 400:
            message = f"cannot fetch {answer.url}: the server answered {answer.status} {answer.status_text}"
            raise DownloadError(message.strip(), answer.status, answer.headers.get("retry-after"))


async def _close_popup(popup: Any) -> None:
    with suppress(Error):
        await popup.close()


def _has_navigated(error: Error) -> bool:
    return any(sign in error.message for sign in _NAVIGATED)


@cache
def _script() -> str:
    """Return the script to inject. Its files share one scope, which the page cannot see."""
    code = "\n".join(Path(__file__).with_name(name).read_text(encoding="utf-8") for name in _SCRIPTS)
    names = f"const CONTROL = {json.dumps(CONTROL)}, RENDERED = {json.dumps(RENDERED)};"
    return f"(() => {{ 'use strict'; {names} const api = window[Symbol.for('wrapper')] = {{}};\n{code}\n}})();"
