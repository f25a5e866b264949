"""A driver that plays a workshop on a real server, over WebSockets."""

from contextlib import AsyncExitStack, asynccontextmanager, contextmanager

import pytest
from websockets.asyncio.client import connect

from human_perceptron.bots.client import Client, RefusedError, create_websocket_connector
from human_perceptron.bots.strategies.training import build_worksheet_cells, find_open_round, get_round_input
from human_perceptron.maths.perceptron import compute_next_line
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.codec import decode_server_message, encode_frame
from perceptron_protocol.frames import Done, Refused, Request
from perceptron_protocol.types import Settings
from tests.support.servers import HOST_KEY

# No timer fires during a test with these settings, so tests wait only on conditions.
MANUAL_SETTINGS = Settings(timer=None, oracle_delay=3600, draw_delay=None, confirm_moves=False)
# With this seed the classroom bag takes five rounds: corrections in the first, the second and the last.
SEED = 13


@contextmanager
def assert_refused(expected_code):
    """Assert that the block raises `RefusedError` with the refusal code `expected_code`."""
    with pytest.raises(RefusedError) as exception_info:
        yield exception_info
    assert exception_info.value.refusal.code == expected_code


def compute_exact_cells(client, run=1):
    """Return the correct worksheet cells for the card that `client` is shown."""
    line, card, rate = get_round_input(client, client.find_section(v.RoundView, run))
    return build_worksheet_cells(line, card, compute_next_line(line, card, rate))


class WorkshopDriver:
    """The clients of one workshop, with shortcuts for common steps. Create it with `open_workshop_driver`.

    `admin` and `host` are connected clients. `code` is the workshop's join code.
    """

    def __init__(self, url, exit_stack):
        self.url, self._exit_stack = url, exit_stack
        self.admin = self.host = self.code = self.host_token = None

    async def connect_client(self, role, token=None, url=None):
        """Connect a client with `role`, through `url` if it is given. The client closes with the driver."""
        client = Client(create_websocket_connector([url or self.url]), role, self.code, token)
        return await self._exit_stack.enter_async_context(client)

    async def add_player(self, name="", url=None):
        """Connect a new player, take a seat, and return the client."""
        player = await self.connect_client("player", url=url)
        await player.send_command(c.Join(name))
        return player

    async def add_oracle(self):
        """Seat a new player, appoint that player as the oracle, and return the client."""
        player = await self.add_player()
        await self.host.send_command(c.AppointOracle(player.find_section(v.SeatView).seat))
        await player.wait_until(lambda: player.find_section(v.RosterView))
        return player

    async def start_training(self):
        """Load the classroom bag, wait for its analysis, and start a run."""
        await self.host.send_command(c.TakeBag("classroom"))
        await self.host.wait_until(lambda: self.host.get_section(v.OutlookView).ready)
        await self.host.send_command(c.StartRun())

    @property
    def round_view(self):
        """The host's `RoundView` of run 1, or None before that run starts."""
        return self.host.find_section(v.RoundView, 1)

    async def wait_for_stage(self, *stage_types):
        """Wait until the stage of run 1 is one of `stage_types`, and return the `RoundView`."""
        await self.host.wait_until(lambda: self.round_view and isinstance(self.round_view.stage, stage_types))
        return self.round_view

    async def send_round_command(self, command_type, **fields):
        """As the host, send a `command_type` for the current round of run 1."""
        await self.host.send_command(command_type(1, self.round_view.round, **fields))

    async def fill_worksheet(self, player, **overrides):
        """Write the exact answer, with the cells in `overrides` replaced, and return the `RoundView`."""
        round_view = await player.wait_until(lambda: find_open_round(player))
        for cell, text in (compute_exact_cells(player, round_view.run) | overrides).items():
            await player.send_command(c.Write(round_view.run, round_view.round, cell, text))
        return round_view

    async def submit_answer(self, player, **overrides):
        """Fill the worksheet as `fill_worksheet` does, and seal it."""
        round_view = await self.fill_worksheet(player, **overrides)
        await player.send_command(c.Seal(round_view.run, round_view.round))

    async def play_round(self, players):
        """Submit the exact answer for each of `players`, and draw the next card unless the run has ended."""
        for player in players:
            await self.submit_answer(player)
        if isinstance((await self.wait_for_stage(v.Moved, v.Finished)).stage, v.Moved):
            await self.send_round_command(c.Draw)

    async def play_to_end(self, players):
        """Play rounds with exact answers until run 1 ends, and return its ending."""
        while not isinstance(self.round_view.stage, v.Finished):
            await self.play_round(players)
        return self.round_view.stage.ending


@asynccontextmanager
async def open_workshop_driver(
    url,
    team_count=2,
    seed=SEED,
    settings=MANUAL_SETTINGS,
    title="",
    corrections=None,
    lesson=None,
    lesson_file=None,
):
    """Create a workshop on the server at `url`, and yield its `WorkshopDriver`.

    Draws are random unless `corrections` is given, unlike the default that a host gets. `settings` and
    `corrections` are ignored if a lesson is given.
    """
    async with AsyncExitStack() as exit_stack:
        driver = WorkshopDriver(url, exit_stack)
        driver.admin = await exit_stack.enter_async_context(
            Client(create_websocket_connector([url]), "desk", token=HOST_KEY)
        )
        driver.code = (
            await driver.admin.send_command(c.CreateWorkshop(title, team_count, seed, lesson, lesson_file))
        ).code
        workshops = driver.admin.find_section(v.DeskView).workshops
        driver.host_token = next(workshop.token for workshop in workshops if workshop.code == driver.code)
        driver.host = await driver.connect_client("host", driver.host_token)
        if lesson is None and lesson_file is None:
            await driver.host.send_command(c.Configure(settings))
            await driver.host.send_command(c.PlanFor(corrections))
        yield driver


class RawSocket:
    """A WebSocket with no client logic, for messages that a correct client would never send."""

    def __init__(self, connection):
        self.connection = connection
        self.hello_reply = None

    async def exchange_message(self, message):
        """Send `message` (a frame, bytes or text), and return the frames of the next message received."""
        await self.connection.send(message if isinstance(message, bytes | str) else encode_frame(message))
        return decode_server_message(await self.connection.recv())

    async def send_command(self, request_id, command):
        """Send `command` with `request_id`, and return the `Done` or `Refused` reply."""
        return await self.send_request(Request(request_id, command))

    async def send_request(self, message):
        """Send `message`, skip any section updates, and return the `Done` or `Refused` reply."""
        frames = await self.exchange_message(message)
        while not isinstance(frames[-1], Done | Refused):
            frames = decode_server_message(await self.connection.recv())
        return frames[-1]


@asynccontextmanager
async def open_raw_socket(url, hello=None, **options):
    """Yield a `RawSocket`. If `hello` is given, send it, and keep the response in `hello_reply`."""
    async with connect(f"ws{url[4:]}/ws", **options) as connection:
        socket = RawSocket(connection)
        if hello is not None:
            socket.hello_reply = await socket.exchange_message(hello)
        yield socket
