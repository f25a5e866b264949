"""Resolution of a client's IP address, which trusted proxies report in X-Forwarded-For."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address

from starlette.requests import Request

TrustedProxies = tuple[IPv4Network | IPv6Network, ...]

# Some load balancers forward the port too.
_ADDRESS_WITH_PORT_PATTERN = re.compile(r"\[(.+)\](?::\d+)?|([\d.]+):\d+")


def _parse_address(text: str) -> IPv4Address | IPv6Address:
    """Parse `text`, dropping any port and unwrapping an IPv4-mapped address. Raise ValueError if invalid."""
    match = _ADDRESS_WITH_PORT_PATTERN.fullmatch(text.strip())
    address = ip_address(match[1] or match[2] if match else text.strip())
    return getattr(address, "ipv4_mapped", None) or address


def resolve_client_address(
    peer_address: str, forwarded_headers: Iterable[str], trusted_proxies: TrustedProxies
) -> str:
    """Return the first address that is not in `trusted_proxies`, going backwards from `peer_address`.

    An entry of X-Forwarded-For is believed only if a trusted proxy appended it. An invalid entry ends
    the search.
    """
    hops = [hop for header in forwarded_headers for hop in header.split(",")] if trusted_proxies else []
    address = peer_address
    while hops and any(_parse_address(address) in network for network in trusted_proxies):
        try:
            address = str(_parse_address(hops.pop()))
        except ValueError:
            break
    return address


def get_request_address(request: Request) -> str:
    """Return the IP address of the client that sent `request`."""
    peer_address = request.client.host if request.client else "0.0.0.0"
    forwarded_headers = request.headers.getlist("X-Forwarded-For")
    return resolve_client_address(peer_address, forwarded_headers, request.state.trusted_proxies)
