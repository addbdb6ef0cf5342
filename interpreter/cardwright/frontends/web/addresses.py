"""Where the server is: the links that it gives out, and the names that it answers to."""

import ipaddress
import socket
from urllib.parse import urlsplit

import ifaddr
from attrs import frozen

_USUAL_PORTS = {"http": ":80", "https": ":443"}


@frozen
class Addresses:
    #: What the host opens, and what goes into invitations. Each ends in a slash.
    local: str
    public: str
    #: Names that this server has, besides any numeric address.
    names: frozenset[str]
    #: `loopback`, `network` or `public`: who can follow an invitation.
    reach: str

    def host_link(self, token: str) -> str:
        return f"{self.local}#{token}"

    def invitation(self, table: str) -> str:
        """A token stands after the `#`, which a browser puts in no request and no referrer."""
        return f"{self.public}table#{table}"

    def is_own_host(self, header: str) -> bool:
        """Another site can point a name of its own at this machine, but not a number."""
        try:
            name = urlsplit(f"//{header}").hostname or ""
        except ValueError:
            return False
        return name in self.names or _numeric(name) is not None

    def is_own_origin(self, origin: str, host: str) -> bool:
        """A proxy may pass on its own `Host`, so the public address counts by itself."""
        return origin.lower() in (f"http://{host.lower()}", _origin_of(self.public))


def addresses_of(host: str, port: int, url: str | None) -> Addresses:
    number = _numeric(host)
    is_everywhere = bool(number and number.is_unspecified)
    is_loopback = host == "localhost" or bool(number and number.is_loopback)
    local = _link("127.0.0.1" if host == "0.0.0.0" else "::1" if is_everywhere else host, port)
    public = url or (_link(_network_address(), port) if is_everywhere else local)
    names = {"localhost", host.lower(), urlsplit(public).hostname or ""}
    if not is_loopback:
        machine = socket.gethostname().lower()
        names |= {machine, f"{machine}.local"}
    reach = "public" if url else "loopback" if is_loopback else "network"
    return Addresses(local, public, frozenset(names), reach)


def public_url(text: str) -> str:
    """What `--url` means. Raises ValueError, with the reason."""
    advice = "write it as in https://cards.example.org"
    try:
        parts = urlsplit(text.strip())
        is_sound = parts.scheme in _USUAL_PORTS and parts.hostname and parts.port != 0
        name = parts.netloc.encode("idna").decode().lower()
    except ValueError:
        raise ValueError(advice) from None
    if not is_sound or parts.query or parts.fragment or parts.username or " " in parts.geturl():
        raise ValueError(advice)
    return f"{parts.scheme}://{name}{parts.path.rstrip('/')}/"


def _origin_of(url: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.removesuffix(_USUAL_PORTS[parts.scheme])}"


def _link(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _numeric(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _network_address() -> str:
    """Home networks mostly have addresses in 192.168, and containers' bridges in 172."""
    found = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
    numbers = [ipaddress.IPv4Address(each) for each in found if isinstance(each, str)]
    usable = [each for each in numbers if not each.is_loopback and not each.is_link_local]
    usable.sort(key=lambda each: (not str(each).startswith("192.168."), each.packed[0] == 172))
    return str(usable[0]) if usable else socket.gethostname()
