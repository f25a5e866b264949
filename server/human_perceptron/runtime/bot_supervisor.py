"""In-process bots, for the bot teams that a host adds. Each uses a `Connection`, as any client does."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager

from human_perceptron.bots.client import Channel, Client
from human_perceptron.bots.config import BotConfig
from human_perceptron.bots.player_bot import run_player_bot
from human_perceptron.game.context import Actor
from human_perceptron.runtime.connection import Connection
from human_perceptron.runtime.ids import WorkshopCode
from human_perceptron.runtime.metrics import ServerMetrics
from human_perceptron.runtime.workshop_session import WorkshopSession
from perceptron_protocol.codec import bundle_frames
from perceptron_protocol.frames import Hello
from perceptron_protocol.ids import (
    SeatId,
)

log = logging.getLogger(__name__)

_THINKING_SECONDS = 2


class _InProcessChannel:
    """The bot's end of a connection. It has the `send` and `recv` methods of a WebSocket client."""

    def __init__(self, on_hello: Callable[[Connection, Hello], None], metrics: ServerMetrics) -> None:
        self._inbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self.connection = Connection(_QueueTransport(self._inbox), on_hello, metrics)

    async def send(self, message: bytes, /) -> None:
        self.connection.receive_frame(message)

    async def recv(self) -> bytes:
        message = await self._inbox.get()
        if message is None:
            raise ConnectionResetError
        return message


class _QueueTransport:
    """The server's end of a bot's connection. It puts messages in `inbox`, and None when it closes."""

    transport_name = client_address = ""
    is_writable = True

    def __init__(self, inbox: asyncio.Queue[bytes | None]) -> None:
        self._inbox = inbox

    def send_batch(self, frames: Mapping[str | int, bytes]) -> None:
        self._inbox.put_nowait(bundle_frames(frames.values()))

    def close(self, final_frame: bytes = b"") -> None:
        self._inbox.put_nowait(None)

    def abort(self) -> None:
        self.close()


class BotSupervisor:
    """Runs one task for each bot seat of each loaded workshop."""

    def __init__(self, metrics: ServerMetrics) -> None:
        self._metrics = metrics
        self._tasks_by_workshop: dict[WorkshopCode, dict[SeatId, asyncio.Task[None]]] = {}

    def reconcile_bots(self, session: WorkshopSession) -> None:
        """Start and cancel tasks to match the committed roster. A closed `session` has no bots."""
        roster = session.committed_workshop.roster
        bot_seat_ids = (
            set()
            if session.is_closed
            else {seat_id for seat_id, seat in roster.seats.items() if seat.token_hash is None}
        )
        tasks_by_seat = self._tasks_by_workshop.pop(session.code, {})
        for seat_id in tasks_by_seat.keys() - bot_seat_ids:
            tasks_by_seat.pop(seat_id).cancel()
        for seat_id in bot_seat_ids - tasks_by_seat.keys():
            team_id = roster.seats[seat_id].team_id
            assert team_id is not None, f"bot seat {seat_id} has no team"
            slip_rate = roster.teams[team_id].slip_rate or 0
            seed = session.committed_workshop.seed
            config = BotConfig(seed, slip_rate, _THINKING_SECONDS, frozenset([seat_id]))
            tasks_by_seat[seat_id] = asyncio.create_task(_run_bot(session, seat_id, config, self._metrics))
        if tasks_by_seat:
            self._tasks_by_workshop[session.code] = tasks_by_seat


async def _run_bot(
    session: WorkshopSession, seat_id: SeatId, config: BotConfig, metrics: ServerMetrics
) -> None:
    """Play seat `seat_id` until cancelled. The bot bypasses authentication and routing."""

    def handle_hello(connection: Connection, hello: Hello) -> None:
        connection.set_identity(f"bot/{hello.sender}", Actor("bot", str(seat_id)))
        session.attach_connection(connection)

    @asynccontextmanager
    async def open_channel() -> AsyncIterator[Channel]:
        channel = _InProcessChannel(handle_hello, metrics)
        try:
            yield channel
        finally:
            channel.connection.handle_disconnect()

    try:
        async with Client(open_channel, "player", session.code) as client:
            await run_player_bot(client, config)
    except Exception:
        log.exception("the bot in seat %d failed", seat_id)
