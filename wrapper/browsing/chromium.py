"""Start and stop the browser.

Playwright is driven on a thread with its own event loop. So the caller may be on any thread or in a running loop, and
can stop waiting for a page whose script never ends. If this process is killed, Playwright's driver finds its pipe
closed, and ends the browser.
"""

import asyncio
import atexit
import os
import re
import shutil
import threading
from collections.abc import Coroutine, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import product
from typing import Any, TypeVar

from wrapper.errors import WrapperError
from wrapper.extras import import_extra
from wrapper.sources.addresses import without_credentials
from wrapper.sources.proxies import exempt_hosts, proxy_of

T = TypeVar("T")

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge")
_ON_MACOS = ("Chromium", "Google Chrome", "Microsoft Edge")
_ON_WINDOWS = (
    "Chromium/Application/chrome.exe",
    "Google/Chrome/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
)
_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-pings",
)
_START_SECONDS, _STOP_SECONDS = 60, 10
_kept: dict[str, "Chromium"] = {}


class BrowserError(WrapperError):
    """The browser is missing, or does not start."""


def find_browser(setting: str) -> str:
    """Return the path of the named or an installed browser, or nothing if Playwright's own is to be tried."""
    import_extra("playwright.async_api", "render")
    path = next(filter(None, map(shutil.which, [setting] if setting else [*_NAMES, *_installed()])), "")
    if setting and not path:
        raise BrowserError(f"cannot find the browser '{setting}', which the setting browser names")
    return path


def _installed() -> list[str]:
    """Return the places of the browsers that macOS and Windows keep off the PATH."""
    applications = ("/Applications", os.path.expanduser("~/Applications"))  # noqa: PTH111, Path.home may raise
    programs = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")))
    return [
        *(f"{folder}/{name}.app/Contents/MacOS/{name}" for name, folder in product(_ON_MACOS, applications)),
        *(f"{folder}/{name}" for name, folder in product(_ON_WINDOWS, programs)),
    ]


def _proxy_flags() -> list[str]:
    """Name the proxies of plain downloads, since Chromium heeds the environment only on some Linux desktops."""
    proxies = [
        f"{scheme}={without_credentials(proxy).rstrip('/')}"
        for scheme in ("http", "https")
        if (proxy := proxy_of(scheme))
    ]
    if not proxies:
        return []
    hosts = [host.lstrip(".") for host in exempt_hosts()]
    exempt = [*hosts, *(f"*.{host}" for host in hosts if not re.search(r"[*/]|^[\d.]+$|:.*:", host))]
    return [
        f"--proxy-server={';'.join(proxies).replace('socks5h:', 'socks5:')}",
        f"--proxy-bypass-list={';'.join(exempt)}",
    ]


@contextmanager
def started(setting: str, *, keep: bool) -> Iterator["Chromium"]:
    path = find_browser(setting)
    if not keep:
        with closing(Chromium(path)) as chromium:
            yield chromium
        return
    if path in _kept and not _kept[path].browser.is_connected():
        _kept.pop(path).close()
    if path not in _kept:
        _kept[path] = Chromium(path)
        atexit.register(_kept[path].close)
    yield _kept[path]


class Chromium:
    def __init__(self, path: str) -> None:
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(lambda *_: None)  # ignore the calls that a closed page leaves pending
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._driver: asyncio.Future[Any] | None = None
        try:
            self.browser = self.run(self._launch(path), _START_SECONDS)
        except BaseException as error:
            self.close()
            if isinstance(error, BrowserError) or not isinstance(error, Exception):
                raise
            raise BrowserError(f"cannot start the browser {path or 'of Playwright'}: {_cause(error)}") from None

    def run(self, work: Coroutine[Any, Any, T], seconds: float) -> T:
        """Run a coroutine on the browser's thread, and return its result. Raise TimeoutError after `seconds`."""
        future = asyncio.run_coroutine_threadsafe(work, self._loop)
        try:
            return future.result(min(seconds, threading.TIMEOUT_MAX))
        finally:
            future.cancel()

    def close(self) -> None:
        if self._loop.is_closed():
            return
        with suppress(Exception):
            self.run(self._stop(), _STOP_SECONDS)
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _launch(self, path: str) -> Any:
        self._driver = asyncio.ensure_future(import_extra("playwright.async_api", "render").async_playwright().start())
        driver = await asyncio.shield(self._driver)  # one that is interrupted half started could not be stopped
        if not path and not shutil.which(path := driver.chromium.executable_path):
            raise BrowserError(
                "--render needs Chromium, Chrome or Edge; install one, run `playwright install chromium`, "
                "or name it with --set browser=PATH"
            )
        # Playwright would switch the sandbox off for everyone, but only root cannot have it.
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        return await driver.chromium.launch(
            executable_path=path, args=[*_FLAGS, *_proxy_flags()], chromium_sandbox=not is_root, handle_sigint=False
        )

    async def _stop(self) -> None:
        if self._driver:
            await (await self._driver).stop()  # which closes its browser, and waits for that
        others = asyncio.all_tasks() - {asyncio.current_task()}
        for task in others:
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)


def first_line(error: BaseException) -> str:
    """Return the message of a Playwright error, without the name of the call and its log."""
    line = str(error).partition("\n")[0]
    return line.partition(": ")[2] or line


def _cause(error: Exception) -> str:
    if "sandboxing failed" in str(error) or "No usable sandbox" in str(error):
        return "its sandbox does not work here; the setting browser can name a script that adds --no-sandbox"
    return f"it did not answer within {_START_SECONDS} s" if isinstance(error, TimeoutError) else first_line(error)
