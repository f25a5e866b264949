"""Batches of frames in one client message, and polls with a timeout."""

import asyncio

from human_perceptron.net.transports.batches import MAX_BATCH_FRAMES
from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol import views as v
from perceptron_protocol.codec import bundle_frames, decode_server_message, encode_frame
from perceptron_protocol.frames import Done, Hello, Ping, Request
from tests.support.raw_http import send_http_request
from tests.support.raw_websocket import BINARY, build_frame, open_raw_websocket
from tests.support.workshop_driver import open_raw_socket

ADD_TEAM_REQUESTS = [encode_frame(Request(request_id, c.AddTeam())) for request_id in (1, 2, 3)]


async def open_polling_connection(driver):
    """Open a polling connection as the host, receive its first message, and return its ticket."""
    hello = encode_frame(Hello("host", "s", driver.code, driver.host_token))
    ticket = (await send_http_request(driver.url, "/poll/open", "none", hello)).body.decode()
    await send_http_request(driver.url, "/poll/receive", ticket, b"0")
    return ticket


async def test_batch_over_websocket_is_handled_in_order(driver):
    async with open_raw_socket(driver.url, Hello("host", "s", driver.code, driver.host_token)) as socket:
        frames = await socket.exchange_message(bundle_frames(ADD_TEAM_REQUESTS))
    assert frames[-3:] == [Done(1), Done(2), Done(3)]


async def test_batch_over_polling_is_handled_in_order(driver):
    ticket = await open_polling_connection(driver)
    await send_http_request(driver.url, "/poll/send", ticket, bundle_frames(ADD_TEAM_REQUESTS))
    frames = decode_server_message((await send_http_request(driver.url, "/poll/receive", ticket, b"1")).body)
    assert frames[-3:] == [Done(1), Done(2), Done(3)]


async def test_invalid_batch_is_refused_entirely(driver):
    oversized_batch = bundle_frames(ADD_TEAM_REQUESTS[:1] * (MAX_BATCH_FRAMES + 1))
    truncated_batch = bundle_frames(ADD_TEAM_REQUESTS)[:-1]
    async with open_raw_socket(driver.url, Hello("host", "s", driver.code, driver.host_token)) as socket:
        for message in (
            oversized_batch,
            truncated_batch,
            bundle_frames([]),
            b"\xdc\0\0",
            bundle_frames([bundle_frames(ADD_TEAM_REQUESTS)]),
        ):
            assert (await socket.send_request(message)).refusal.code == "malformed"
    await driver.host.send_command(c.Lock(True))
    assert len(driver.host.get_section(v.RosterView).teams) == 2


async def test_each_frame_of_batch_counts_against_rate_limit(driver):
    async with open_raw_websocket(driver.url, Hello("projector", "s", driver.code)) as socket:
        batch = build_frame(BINARY, bundle_frames([encode_frame(Ping())] * MAX_BATCH_FRAMES))
        socket.write(batch * (3 * limits.MESSAGE_BURST // MAX_BATCH_FRAMES + 1))
        await socket.wait_until_closed()


async def test_poll_with_zero_timeout_returns_immediately(driver):
    ticket = await open_polling_connection(driver)
    async with asyncio.timeout(10):
        assert (await send_http_request(driver.url, "/poll/receive", ticket, b"1 0")).status == 204
    assert (await send_http_request(driver.url, "/poll/receive", ticket, b"1 -1")).status == 400
    await driver.host.send_command(c.AddTeam())
    assert (await send_http_request(driver.url, "/poll/receive", ticket, b"1 0")).status == 200
