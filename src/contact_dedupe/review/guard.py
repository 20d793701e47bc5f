"""Keeps other sites, and names that merely resolve to this machine, away from the contacts."""

import ipaddress
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from contact_dedupe.errors import DedupeError

LARGEST_BODY = 2_000_000
PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip")
RESPONSE_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Exposure:
    """Where the server listens, and by what address people reach it."""

    host: str = "127.0.0.1"
    public_url: str | None = None
    asks_sign_in: bool = False

    def __post_init__(self) -> None:
        if self.public_url and not (
            self.public_url.startswith(("http://", "https://")) and _host_name(self.public_url)
        ):
            raise DedupeError("--public-url takes an address such as https://review.example.org.")

    @property
    def needs_sign_in(self) -> bool:
        return self.asks_sign_in or bool(self.public_url) or not is_loopback(self.host)

    @property
    def has_tls(self) -> bool:
        return (self.public_url or "").startswith("https://")

    def refusal(self, method: str, headers: Mapping[str, str]) -> tuple[int, str] | None:
        """The status and message with which to turn a request away, if any."""
        if not self._is_own_host(_host_name("//" + headers.get("host", ""))):
            return 400, "Unknown Host. To serve under this name, give it as --public-url."
        if not self.needs_sign_in and any(name in headers for name in PROXY_HEADERS):
            return 403, "Behind a proxy, start the server with --public-url."
        if method in ("GET", "HEAD"):
            return None
        origins = {f"http://{headers['host']}", self._public_origin()}
        if (
            headers.get("origin", f"http://{headers['host']}") not in origins
            or headers.get("sec-fetch-site", "same-origin") != "same-origin"
        ):
            return 403, "Requests from other sites are refused."
        # No form can send this type, and no other site's script may.
        if headers.get("content-type", "").partition(";")[0] != "application/json":
            return 415, "Send JSON."
        length = headers.get("content-length", "")
        if not length.isdecimal() or int(length) > LARGEST_BODY:
            return 413, f"A request needs a Content-Length of at most {LARGEST_BODY:,}."
        return None

    def _public_origin(self) -> str | None:
        if not self.public_url:
            return None
        url = urlsplit(self.public_url.lower())
        default_port = ":443" if self.has_tls else ":80"
        return f"{url.scheme}://{url.netloc.removesuffix(default_port)}"

    def _is_own_host(self, name: str | None) -> bool:
        if not name:
            return False
        if is_loopback(name) or name in (self.host.lower(), _host_name(self.public_url or "")):
            return True
        # A number, unlike a name, cannot be pointed here by someone else's DNS.
        return not is_loopback(self.host) and _address(name) is not None


def is_loopback(host: str) -> bool:
    address = _address(host)
    return host == "localhost" if address is None else address.is_loopback


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _host_name(url: str) -> str | None:
    try:
        return urlsplit(url).hostname
    except ValueError:
        return None
