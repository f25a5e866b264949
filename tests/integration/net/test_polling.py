"""The long-polling transport, tested with individual HTTP requests."""

import asyncio
import re
import signal
import time
from urllib.parse import urlsplit

import pytest

from human_perceptron.net.transports import polling
from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol import views as v
from perceptron_protocol.codec import decode_server_message, encode_frame
from perceptron_protocol.frames import Bye, Done, Hello, Ping, Pong, Request, Reset
from tests.support.workshop_driver import open_workshop_driver

# Much shorter than the time for which the server holds a poll.
RESPONSE_TIMEOUT_SECONDS = 3


class PollingClient:
    """A minimal client for the `/poll/*` routes, which uses a new TCP connection for each request."""

    def __init__(self, url, ticket="none"):
        self.port, self.ticket, self.received_count = urlsplit(url).port, ticket, 0

    async def start_request(self, operation, body=b""):
        """Send a request, and return its `(reader, writer)` without reading the response."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        authorization_header = "" if self.ticket is None else f"Authorization: Bearer {self.ticket}\r\n"
        head = (
            f"POST /poll/{operation} HTTP/1.1\r\nHost: test\r\n"
            f"{authorization_header}Content-Length: {len(body)}\r\n\r\n"
        )
        writer.write(head.encode() + body)
        return reader, writer

    async def read_response(self, streams):
        """Return the status and body of the request on `streams`, and assert that it is not cacheable."""
        reader, writer = streams
        async with asyncio.timeout(RESPONSE_TIMEOUT_SECONDS):
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            length_match = re.search(r"content-length: (\d+)", head)
            body = await reader.readexactly(int(length_match[1]) if length_match else 0)
        writer.close()
        assert "cache-control: no-store" in head
        return int(head.split()[1]), body

    async def post_request(self, operation, body=b""):
        return await self.read_response(await self.start_request(operation, body))

    async def open_connection(self, first_frame):
        """Open a polling connection with `first_frame`, store its ticket, and return `self`."""
        status, ticket = await self.post_request("open", encode_frame(first_frame))
        assert status == 201
        self.ticket = ticket.decode()
        return self

    async def start_pending_poll(self):
        """Start a poll, and return its streams once the server holds it.

        The response to a later request shows that the server has read the poll.
        """
        streams = await self.start_request("receive", b"%d" % self.received_count)
        assert await self.post_request("send", encode_frame(Pong())) == (204, b"")
        return streams

    async def receive_frames(self):
        status, body = await self.post_request("receive", b"%d" % self.received_count)
        assert status == 200
        self.received_count += 1
        return decode_server_message(body)

    async def send_command(self, request_id, command):
        """Send `command`, and poll until it is acknowledged."""
        await self.post_request("send", encode_frame(Request(request_id, command)))
        while Done(request_id) not in await self.receive_frames():
            pass


async def join_by_polling(driver):
    player = await PollingClient(driver.url).open_connection(Hello("player", "tab", driver.code, "t" * 32))
    assert isinstance((await player.receive_frames())[0], Reset)
    await player.send_command(1, c.Join("Polly"))
    return player


def get_team_members(driver):
    return driver.host.get_section(v.RosterView).teams[0].members


def list_seat_names(frames):
    return [frame.name for frame in frames if isinstance(frame, v.SeatView)]


async def test_aborted_poll_or_lost_response_loses_no_frames(driver):
    player = await join_by_polling(driver)
    _, writer = await player.start_pending_poll()
    writer.transport.abort()
    await driver.host.send_command(c.RenamePlayer(1, "first"))
    _, lost_body = await player.post_request("receive", b"%d" % player.received_count)
    for name in ("second", "third"):
        await driver.host.send_command(c.RenamePlayer(1, name))
    assert await player.receive_frames() == decode_server_message(lost_body)
    assert (
        list_seat_names(decode_server_message(lost_body)),
        list_seat_names(await player.receive_frames()),
    ) == (
        ["first"],
        ["third"],
    )


async def test_duplicated_request_takes_effect_once(driver):
    host = await PollingClient(driver.url).open_connection(
        Hello("host", "tab", driver.code, driver.host_token)
    )
    for _ in range(2):
        await host.send_command(1, c.AddTeam())
    assert len((await driver.connect_client("projector")).get_section(v.RosterView).teams) == 3


async def test_poll_ends_empty_on_timeout_or_when_superseded(server_url, monkeypatch):
    client = await PollingClient(server_url).open_connection(Ping())
    assert await client.receive_frames() == [Pong()]
    older_poll = await client.start_pending_poll()
    monkeypatch.setattr(polling, "_MAX_POLL_SECONDS", 0.05)
    assert await client.post_request("receive", b"1") == await client.read_response(older_poll) == (204, b"")


async def test_bye_is_delivered_to_pending_or_next_poll(driver):
    unauthorised_client = await PollingClient(driver.url).open_connection(
        Hello("host", "tab", driver.code, "a guess")
    )
    [bye] = await unauthorised_client.receive_frames()
    assert (type(bye), bye.refusal.code) == (Bye, "wrong-key")
    assert await unauthorised_client.post_request("receive", b"1") == (410, b"")

    player = await join_by_polling(driver)
    pending_poll = await player.start_pending_poll()
    await driver.host.send_command(c.RemovePlayer(1))
    assert decode_server_message((await player.read_response(pending_poll))[1])[-1].refusal.code == "removed"


async def test_close_ends_pending_poll_and_marks_player_offline(driver):
    player = await join_by_polling(driver)
    await driver.host.wait_until(lambda: get_team_members(driver) and get_team_members(driver)[0].online)
    pending_poll = await player.start_pending_poll()
    await player.post_request("close")
    assert await player.read_response(pending_poll) == (410, b"")
    await asyncio.wait_for(
        driver.host.wait_until(lambda: not get_team_members(driver)[0].online), RESPONSE_TIMEOUT_SECONDS
    )


async def test_pending_poll_does_not_delay_shutdown(server_process):
    async with open_workshop_driver(server_process.url) as driver:
        player = await join_by_polling(driver)
        pending_poll, start_seconds = await player.start_pending_poll(), time.monotonic()
        server_process.process.send_signal(signal.SIGTERM)
        # If the shutdown waited for the poll, the poll would fail after two seconds.
        assert await player.read_response(pending_poll) == (410, b"")
        assert time.monotonic() - start_seconds < 2
        assert await server_process.process.wait() == 0


@pytest.mark.parametrize(
    ("ticket", "expected_status"), [(None, 401), ("none", 410), ("t" * 32, 410), ("é", 410)]
)
async def test_connection_rejects_requests_without_its_ticket(driver, ticket, expected_status):
    player = await join_by_polling(driver)
    for operation, body in [
        ("receive", b"0"),
        ("send", encode_frame(Request(2, c.Say("no")))),
        ("close", b""),
    ]:
        assert await PollingClient(driver.url, ticket).post_request(operation, body) == (expected_status, b"")
    await player.send_command(2, c.Say("yes"))
    messages = await driver.host.wait_until(lambda: driver.host.get_section(v.ChatView).messages)
    assert [message.text for message in messages] == ["yes"]


async def test_bad_request_is_refused_and_connection_stays_usable(server_url):
    client = await PollingClient(server_url).open_connection(Ping())
    for operation, body, expected_status in [
        ("receive", b"7", 409),
        ("receive", b"-1", 400),
        ("receive", b"9" * 5000, 400),
        ("receive", b"", 400),
        ("unknown", b"", 400),
        ("send", b"x" * (limits.MAX_MESSAGE_BYTES + 1), 413),
    ]:
        assert await client.post_request(operation, body) == (expected_status, b"")
    assert await client.receive_frames() == [Pong()]
