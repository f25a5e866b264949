"""The client address behind trusted proxies (`X-Forwarded-For`), and its use for rate limiting."""

from ipaddress import ip_network

import pytest

from human_perceptron.app import run_application
from human_perceptron.net.http.forwarded import resolve_client_address
from human_perceptron.net.server_address import ServerAddress
from human_perceptron.runtime.credentials import Credentials
from perceptron_protocol import limits
from perceptron_protocol.codec import decode_server_message, encode_frame
from perceptron_protocol.frames import Hello
from tests.support.proxies import Nginx, send_proxy_request
from tests.support.servers import HOST_KEY
from tests.support.workshop_driver import open_raw_socket

TRUSTED_PROXIES = (ip_network("10.0.0.0/8"), ip_network("::1"))
WRONG_KEY_HELLO = Hello("desk", "tab", token="a guess")


@pytest.mark.parametrize(
    ("peer_address", "forwarded_headers", "expected_address"),
    [
        ("192.0.2.1", ["198.51.100.1"], "192.0.2.1"),
        ("10.0.0.1", [], "10.0.0.1"),
        ("10.0.0.1", ["198.51.100.1"], "198.51.100.1"),
        ("10.0.0.1", ["203.0.113.1, 198.51.100.1"], "198.51.100.1"),
        ("10.0.0.1", ["203.0.113.1, 198.51.100.1", "10.0.0.2"], "198.51.100.1"),
        ("::ffff:10.0.0.1", ["::ffff:198.51.100.1"], "198.51.100.1"),
        ("::1", ["2001:db8::1"], "2001:db8::1"),
        ("10.0.0.1", ["198.51.100.1, unknown"], "10.0.0.1"),
        ("10.0.0.1", [""], "10.0.0.1"),
        # Some load balancers add the port.
        ("10.0.0.1", ["198.51.100.1:50312"], "198.51.100.1"),
        ("10.0.0.1", ["[2001:db8::1]:50312"], "2001:db8::1"),
    ],
)
def test_client_address_skips_only_trusted_proxies(peer_address, forwarded_headers, expected_address):
    assert resolve_client_address(peer_address, forwarded_headers, TRUSTED_PROXIES) == expected_address


@pytest.fixture
def single_attempt_limit(monkeypatch):
    """Allow each address one failed authentication attempt."""
    monkeypatch.setattr(limits, "FAILED_ATTEMPT_BURST", 1)
    monkeypatch.setattr(limits, "FAILED_ATTEMPTS_PER_SECOND", 0.001)


def start_server(data_directory, *trusted_proxies):
    return run_application(
        data_directory,
        Credentials(HOST_KEY),
        ServerAddress("127.0.0.1", 0, None, tuple(map(ip_network, trusted_proxies))),
    )


async def is_rate_limited_over_websocket(url, headers):
    async with open_raw_socket(url, WRONG_KEY_HELLO, additional_headers=headers) as socket:
        return socket.hello_reply[0].refusal.code == "too-many-guesses"


async def is_rate_limited_over_polling(url, headers):
    _, ticket = await send_proxy_request(
        f"{url}/poll/open", headers | {"Authorization": "none"}, encode_frame(WRONG_KEY_HELLO)
    )
    _, message = await send_proxy_request(
        f"{url}/poll/receive", {"Authorization": f"Bearer {ticket.decode()}"}, b"0"
    )
    return decode_server_message(message)[0].refusal.code == "too-many-guesses"


async def is_rate_limited_over_http(url, headers, **request_options):
    response, _ = await send_proxy_request(f"{url}/metrics", headers, **request_options)
    return response.status == 429


@pytest.mark.parametrize(
    "is_rate_limited",
    [is_rate_limited_over_websocket, is_rate_limited_over_polling, is_rate_limited_over_http],
)
@pytest.mark.parametrize(
    ("trusted_proxies", "is_trusted"), [((), False), (("10.0.0.1",), False), (("127.0.0.1",), True)]
)
@pytest.mark.usefixtures("single_attempt_limit")
async def test_forwarded_address_is_used_only_from_trusted_proxy(
    tmp_path, is_rate_limited, trusted_proxies, is_trusted
):
    async with start_server(tmp_path, *trusted_proxies) as address:
        rate_limit_results = [
            await is_rate_limited(address.get_local_url(), {"X-Forwarded-For": forwarded_address})
            for forwarded_address in ("192.0.2.1", "192.0.2.1", "192.0.2.2")
        ]
    assert rate_limit_results == [False, True, not is_trusted]


@pytest.mark.usefixtures("single_attempt_limit")
async def test_clients_behind_nginx_are_limited_separately_and_cannot_spoof_address(tmp_path):
    nginx = Nginx(tmp_path / "nginx")
    async with start_server(tmp_path, "127.0.0.1") as address, nginx.proxy_to(address.port):
        rate_limit_results = [
            await is_rate_limited_over_http(
                nginx.base_url,
                {"X-Forwarded-For": forwarded_address},
                ca_path=nginx.certificate_path,
                source_address=source,
            )
            for source, forwarded_address in [
                ("127.0.0.2", "192.0.2.1"),
                ("127.0.0.2", "192.0.2.2"),
                ("127.0.0.3", "127.0.0.2"),
            ]
        ]
    assert rate_limit_results == [False, True, False]
