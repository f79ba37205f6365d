"""The proxies that the environment or the system names."""

from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

from wrapper.sources.addresses import is_address


def proxy_of(scheme: str) -> str:
    """Return the address of the proxy for `http` or `https`, with its password, or nothing."""
    proxies = getproxies()
    proxy = proxies.get(scheme) or proxies.get("all", "")
    return proxy if not proxy or is_address(proxy) else f"http://{proxy}"


def proxy_for(address: str) -> str:
    """Return the proxy for an address, unless its host is exempt. libcurl itself heeds the ranges in `no_proxy`."""
    parts = urlsplit(address)
    proxy = proxy_of(parts.scheme)
    return "" if not proxy or proxy_bypass(parts.netloc) else proxy


def exempt_hosts() -> list[str]:
    """Return the entries of `no_proxy`."""
    return getproxies().get("no", "").replace(",", " ").split()
