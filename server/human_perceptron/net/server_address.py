"""The address that the server listens on, and the URLs at which devices reach it."""

from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr

from human_perceptron.net.http.forwarded import TrustedProxies

# These occur in the adapter names of containers, virtual machines and VPNs, which phones cannot reach.
_VIRTUAL_ADAPTER_KEYWORDS = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vbox",
    "vmnet",
    "virtual",
    "vmware",
    "tun",
    "tap",
    "wg",
    "tailscale",
)


def is_local_host(host: str) -> bool:
    """Return whether `host` is a loopback or unspecified address, or a localhost name."""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def _find_lan_address() -> str | None:
    """Return one of this machine's IPv4 addresses, preferring a physical adapter, and then 192.168.*."""
    candidates = [
        (
            any(keyword in adapter.nice_name.lower() for keyword in _VIRTUAL_ADAPTER_KEYWORDS),
            not ip.ip.startswith("192.168."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_local_host(ip.ip) and not ip_address(ip.ip).is_link_local
    ]
    return min(candidates)[-1] if candidates else None


class ServerAddress(NamedTuple):
    """Where the server listens, its public URL, and its proxies. URLs have no trailing slash."""

    host: str
    port: int
    public_url: str | None = None
    trusted_proxies: TrustedProxies = ()

    def _build_url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    @property
    def _is_wildcard_host(self) -> bool:
        return self.host in ("0.0.0.0", "::")

    @property
    def public_host(self) -> str | None:
        """The host and port of `public_url`, in lower case."""
        return self.public_url and urlsplit(self.public_url).netloc.lower()

    def get_local_url(self) -> str:
        """Return the URL for a browser on this machine."""
        return self._build_url("localhost" if self._is_wildcard_host else self.host)

    def find_player_url(self) -> str | None:
        """Return the URL for other devices, or None if they cannot reach the server.

        The adapters are queried at each call, because a laptop changes networks.
        """
        if self.public_url is not None:
            return self.public_url
        host = _find_lan_address() if self._is_wildcard_host else self.host
        return None if host is None or is_local_host(host) else self._build_url(host)
