"""The server's CPU time and output for clients that send too much or stop reading."""

import asyncio
from socket import SO_RCVBUF, SOL_SOCKET

import psutil

from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol import views as v
from perceptron_protocol.frames import Hello, Ping, Pong, Request
from perceptron_protocol.types import CardInput
from tests.support.raw_http import fetch_metrics
from tests.support.raw_websocket import (
    BINARY,
    CONTINUATION,
    PING,
    PONG,
    build_frame,
    build_message_frame,
    open_raw_websocket,
)
from tests.support.workshop_driver import open_workshop_driver

FLOOD_FRAME_BY_CASE = {
    "pings": build_frame(PING),
    "pongs": build_frame(PONG),
    "empty fragments": build_frame(CONTINUATION, is_final=False),
    "empty messages": build_frame(BINARY),
    "application pings": build_message_frame(Ping()),
    "application pongs": build_message_frame(Pong()),
    "requests": build_message_frame(Request(1, c.Join())),
}


async def test_flood_is_disconnected_at_bounded_cpu_cost_while_others_play(server_process):
    process = psutil.Process(server_process.process.pid)

    async def measure_cpu_seconds(frame_count):
        """Return the server's CPU time for floods of `frame_count` frames.

        Unlike elapsed time, CPU time does not grow when the machine is busy.
        """
        initial_cpu_seconds = sum(process.cpu_times()[:2])
        for case, data in [*FLOOD_FRAME_BY_CASE.items()] * 3:
            async with open_raw_websocket(server_process.url, Hello("projector", "s", driver.code)) as socket:
                socket.write(
                    (build_frame(BINARY, is_final=False) if "fragments" in case else b"") + data * frame_count
                )
                await player.send_command(c.Say(case))
                await socket.wait_until_closed()
        return sum(process.cpu_times()[:2]) - initial_cpu_seconds

    async with open_workshop_driver(server_process.url) as driver:
        player = await driver.add_player()
        baseline_cpu_seconds = await measure_cpu_seconds(3 * limits.MESSAGE_BURST)
        assert await measure_cpu_seconds(50_000) < 2.5 * baseline_cpu_seconds + 0.05
        assert (await fetch_metrics(server_process.url))["links"] == 3


async def test_slow_reader_receives_coalesced_updates(server_process):
    """Each edit sends the whole bag to a host. The kernel's socket buffers absorb the first few MB."""
    edit_count = 80
    cards = tuple(
        CardInput(f"{index:03}{'🦉' * 77}", (1, -1)[index % 2], f"{1 + index % 2}", "1")
        for index in range(200)
    )
    async with (
        open_workshop_driver(server_process.url) as driver,
        open_raw_websocket(server_process.url, Hello("host", "s", driver.code, driver.host_token)) as socket,
    ):
        socket.writer.get_extra_info("socket").setsockopt(SOL_SOCKET, SO_RCVBUF, 2**16)
        await driver.host.send_command(c.FillBag(None, cards))
        first_card_id = driver.host.get_section(v.SetupView).cards[0].id
        for edit_index in range(edit_count):
            await driver.host.send_command(
                c.EditCard(first_card_id, CardInput(f"change {edit_index}", 1, "1", "1"))
            )
        received_names = []
        async with asyncio.timeout(20):
            while f"change {edit_count - 1}" not in received_names:
                bags = [
                    server_frame
                    for server_frame in await socket.read_message()
                    if isinstance(server_frame, v.BagView)
                ]
                received_names += [bag.graph.cards[0].name for bag in bags]
        assert len(received_names) < edit_count * 3 / 4
