"""The headers that let a browser open a WebSocket: the protocol version and the CSP's `connect-src`."""

import re

import pytest

from tests.support.raw_http import open_http_connection, send_http_request
from tests.support.raw_websocket import UPGRADE_HEADERS
from tests.support.servers import run_in_process_server


async def get_connect_sources(url, host):
    async with open_http_connection(url) as http_connection:
        http_connection.write(f"GET /BCDFGH HTTP/1.1\r\nHost: {host}\r\n\r\n".encode())
        policy = (await http_connection.read_response()).headers["content-security-policy"]
    return re.search("connect-src ([^;]*)", policy)[1].split()


async def test_unsupported_version_response_names_supported_version(server_url):
    response = await send_http_request(server_url, "/ws", extra_headers=UPGRADE_HEADERS.replace("13", "8"))
    assert (response.status, response.headers["sec-websocket-version"]) == (400, "13")


async def test_csp_allows_only_websocket_of_request_host(server_url):
    for host in ("192.0.2.7:1958", "laptop.local"):
        assert await get_connect_sources(server_url, host) == ["'self'", f"ws://{host}", f"wss://{host}"]
    for host in ("*", "*.example.org", "a; script-src *", "a b", "[::1]:1958", ""):
        assert await get_connect_sources(server_url, host) == ["'self'"]


@pytest.mark.parametrize("host", ["127.0.0.1:1958", "museum.example"])
async def test_csp_uses_public_host_regardless_of_host_header(tmp_path, host):
    async with run_in_process_server(tmp_path, public_url="https://Museum.example/perceptron") as url:
        assert await get_connect_sources(url, host) == [
            "'self'",
            "ws://museum.example",
            "wss://museum.example",
        ]
