"""Size and time limits on HTTP requests, security headers on responses, and the metrics route."""

import asyncio
import re
from contextlib import AsyncExitStack

import pytest

from human_perceptron.assets import WEB_DIRECTORY
from human_perceptron.runtime.timeouts import Timeouts
from human_perceptron.spreadsheets import MAX_FILE_BYTES
from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol.codec import decode_server_message, encode_frame
from perceptron_protocol.frames import Hello, Ping, Pong
from tests.support.raw_http import build_request_head, fetch_metrics, open_http_connection, send_http_request
from tests.support.raw_websocket import UPGRADE_HEADERS, build_message_frame, open_raw_websocket
from tests.support.servers import HOST_KEY, run_in_process_server
from tests.support.waiting import wait_for_metric
from tests.support.workshop_driver import assert_refused, open_workshop_driver


def build_padded_head(byte_count):
    """Return a request head that a cookie pads to exactly `byte_count` bytes."""
    return build_request_head(
        "/healthz",
        extra_headers=f"Cookie: {'x' * (byte_count - len(build_request_head('/healthz')) - 10)}\r\n",
    )


async def test_head_size_limit_applies_to_each_request(server_url):
    assert len(build_padded_head(limits.MAX_HTTP_HEAD_BYTES)) == limits.MAX_HTTP_HEAD_BYTES
    async with open_http_connection(server_url) as http_connection:
        for byte_count, expected_status in [(limits.MAX_HTTP_HEAD_BYTES, 200)] * 2 + [
            (limits.MAX_HTTP_HEAD_BYTES + 1, 400)
        ]:
            http_connection.write(build_padded_head(byte_count))
            response = await http_connection.read_response()
            assert response.status == expected_status
        assert b"too long" in response.body
        await http_connection.wait_until_closed()


@pytest.mark.parametrize(
    ("prefix", "repeated_bytes"),
    [
        (b"GET /", b"a"),
        (build_request_head("/")[:-2], b"A: b\r\n"),
        (build_request_head("/")[:-2] + b"A: ", b"b"),
        (b"", b"\r\n"),
        (
            b"POST"
            + build_request_head("/poll/open", "new", extra_headers="Transfer-Encoding: chunked\r\n")[3:]
            + b"0\r\nA: ",
            b"b",
        ),
    ],
    ids=["path", "headers", "header", "blank lines", "trailer"],
)
async def test_unterminated_head_closes_connection(server_url, prefix, repeated_bytes):
    async with open_http_connection(server_url) as http_connection:
        http_connection.write(prefix + repeated_bytes * 2 * limits.MAX_HTTP_HEAD_BYTES)
        await http_connection.wait_until_closed()
    assert (await send_http_request(server_url, "/healthz")).status == 200


async def test_body_size_does_not_count_against_next_head(server_url):
    async with open_http_connection(server_url) as http_connection:
        http_connection.write(
            build_request_head("/poll/send", "gone", 60_000)
            + bytes(60_000)
            + build_request_head("/healthz")[:-2]
        )
        assert (await http_connection.read_response()).status == 410
        http_connection.write(b"\r\n")
        assert (await http_connection.read_response()).status == 200


async def test_pipelined_requests_are_served_up_to_limit(server_url):
    async with open_http_connection(server_url) as http_connection:
        http_connection.write(build_request_head("/healthz") * 5)
        assert [(await http_connection.read_response()).status for _ in range(5)] == [200] * 5
        http_connection.write(build_request_head("/healthz") * 500)
        await http_connection.wait_until_closed()


async def test_connections_without_hello_are_closed_after_timeout(tmp_path):
    async with run_in_process_server(tmp_path, Timeouts(hello_seconds=0.5)) as url, AsyncExitStack() as stack:
        authenticated_socket = await stack.enter_async_context(
            open_raw_websocket(url, Hello("desk", "s", token=HOST_KEY))
        )
        idle_connection, partial_connection, reused_connection = [
            await stack.enter_async_context(open_http_connection(url)) for _ in range(3)
        ]
        partial_connection.write(build_request_head("/")[:-2])
        await reused_connection.send_request("/healthz")
        reused_connection.write(b"\r\n")
        pinging_socket = await stack.enter_async_context(open_raw_websocket(url))
        pinging_socket.write(build_message_frame(Ping()))
        ticket = (await send_http_request(url, "/poll/open", "new", b"no hello")).body.decode()
        assert await pinging_socket.read_close_code() == 1000
        await asyncio.gather(
            idle_connection.wait_until_closed(),
            partial_connection.wait_until_closed(),
            reused_connection.wait_until_closed(),
        )
        assert (await send_http_request(url, "/poll/receive", ticket, b"1")).status == 410
        authenticated_socket.write(build_message_frame(Ping()))
        assert await authenticated_socket.read_message() == [Pong(0)]


async def test_oldest_pending_connections_are_evicted_at_limit(driver, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PENDING_CONNECTIONS", 10)
    async with AsyncExitStack() as stack:
        idle_connections = [
            await stack.enter_async_context(open_http_connection(driver.url)) for _ in range(30)
        ]
        await asyncio.gather(
            *(idle_connection.wait_until_closed() for idle_connection in idle_connections[:20])
        )
        await driver.add_player()
        assert (await idle_connections[-1].send_request("/healthz")).status == 200


async def test_polling_message_has_size_and_time_limits(server_url, monkeypatch):
    async with open_http_connection(server_url) as http_connection:
        ticket = (
            await http_connection.send_request("/poll/open", "new", bytes(limits.MAX_MESSAGE_BYTES))
        ).body.decode()
        [refusal_frame] = decode_server_message(
            (await http_connection.send_request("/poll/receive", ticket, b"0")).body
        )
        assert refusal_frame.refusal.code == "malformed"
        assert (
            await http_connection.send_request("/poll/send", ticket, bytes(limits.MAX_MESSAGE_BYTES + 1))
        ).status == 413
        monkeypatch.setattr(limits, "HELLO_TIMEOUT_SECONDS", 0.05)
        http_connection.write(build_request_head("/poll/send", ticket, 2) + b"1")
        assert (await http_connection.read_response()).status == 408


async def test_upload_is_refused_before_body_ends(driver):
    for path, token, sent_byte_count, expected_status in [
        (f"/files/{driver.code}", driver.host_token, MAX_FILE_BYTES + 1, 413),
        (f"/files/{driver.code}", "guess", 0, 403),
        ("/imports", driver.host_token, 0, 403),
    ]:
        async with open_http_connection(driver.url) as http_connection, asyncio.timeout(10):
            http_connection.write(build_request_head(path, token, 2**40) + bytes(sent_byte_count))
            await driver.host.send_command(c.AddTeam())
            assert (await http_connection.read_response()).status == expected_status


async def test_every_response_has_security_headers(driver):
    asset_name = next((WEB_DIRECTORY / "assets").glob("*.js")).name
    status_by_request = {
        build_request_head("/"): 200,
        build_request_head(f"/{driver.code}"): 200,
        build_request_head(f"/assets/{asset_name}"): 200,
        build_request_head("/assets/../index.html"): 404,
        build_request_head("/showroom/1.svg"): 200,
        build_request_head(f"/invitation/{driver.code}"): 200,
        build_request_head(f"/exports/{driver.code}?format=svg", driver.host_token): 200,
        build_request_head(f"/exports/{driver.code}"): 403,
        build_request_head("/metrics"): 401,
        build_request_head("/healthz/"): 307,
        build_request_head("/no/such/page"): 404,
        build_request_head("/", content_length=0): 405,
        build_request_head("/poll/open", "new", 0): 201,
        build_request_head("/elsewhere", extra_headers=UPGRADE_HEADERS): 404,
        build_request_head("/ws", extra_headers=f"{UPGRADE_HEADERS}Origin: null\r\n"): 403,
        build_request_head("/ws", extra_headers=UPGRADE_HEADERS.replace("13", "1")): 400,
        b"nonsense\r\n\r\n": 400,
    }
    for raw_request, expected_status in status_by_request.items():
        async with open_http_connection(driver.url) as http_connection:
            http_connection.write(raw_request)
            response = await http_connection.read_response()
        assert (response.status, response.headers.get("x-content-type-options")) == (
            expected_status,
            "nosniff",
        ), raw_request
        policy = dict(rule.split(None, 1) for rule in response.headers["content-security-policy"].split(";"))
        assert {policy[name] for name in ("default-src", "base-uri", "frame-ancestors")} == {"'none'"}
        assert {policy[name] for name in ("script-src", "style-src")} == {"'self'"}
        assert set(policy["connect-src"].split()) <= {"'self'", "ws://test", "wss://test"}


async def test_user_text_cannot_inject_headers_or_paths(server_url):
    async with open_workshop_driver(server_url, title='..\\/"a"\r\nSet-Cookie: b\x1b\u202e') as driver:
        responses = [
            await send_http_request(server_url, f"/exports/{driver.code}?format=json", driver.host_token),
            await send_http_request(server_url, "/x%0d%0aSet-Cookie:%20b/"),
            await send_http_request(server_url, "/invitation/%3Cb%3E?home=javascript:alert(1)"),
        ]
    assert not [response for response in responses if "set-cookie" in response.headers]
    filename_match = re.fullmatch(
        r"""attachment; filename="(.*)"; filename\*=UTF-8''(.*)""",
        responses[0].headers["content-disposition"],
    )
    assert set(filename_match.groups()) == {"a-Set-Cookie-b-workshop.json"}
    assert not re.search(b"<b>|javascript", responses[2].body)


async def test_metrics_require_host_key_and_count_events(driver):
    for token, expected_status in [(None, 401), ("", 401), (driver.host_token, 401), (HOST_KEY, 200)]:
        response = await send_http_request(driver.url, "/metrics", token)
        assert (response.status, b"perceptron_" in response.body) == (expected_status, expected_status == 200)
    assert driver.code.encode() not in response.body
    initial_metrics = await fetch_metrics(driver.url)
    player = await driver.add_player()
    with assert_refused("not-allowed"):
        await player.send_command(c.AddTeam())
    await send_http_request(
        driver.url, "/poll/open", "new", encode_frame(Hello("projector", "s", driver.code))
    )
    async with open_http_connection(driver.url):
        await wait_for_metric(driver.url, "ungreeted", 1)
    await wait_for_metric(driver.url, "ungreeted", 0)
    final_metrics = await fetch_metrics(driver.url)
    expected_deltas = {
        "workshops": 0,
        "links": 2,
        "hellos_total:websocket": 1,
        "hellos_total:polling": 1,
        "requests_total": 2,
        "refusals_total:not-allowed": 1,
        "rows_total": 1,
        "commit_seconds_count": 1,
        "commit_seconds_bucket:+Inf": 1,
        "failed_commits_total": 0,
    }
    assert {
        name: final_metrics[name] - initial_metrics.get(name, 0) for name in expected_deltas
    } == expected_deltas
    assert (
        final_metrics["workshops"],
        final_metrics["commit_seconds_sum"] > initial_metrics["commit_seconds_sum"],
    ) == (1, True)
