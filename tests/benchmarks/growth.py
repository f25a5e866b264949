"""Benchmark of costs that could grow with the number of players, rounds or stored workshops."""

import asyncio
import statistics
import tempfile
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from random import Random
from time import perf_counter

from msgspec.structs import replace

from human_perceptron.app import run_event_loop
from human_perceptron.features.training.state import WorkingStage
from human_perceptron.journal.base import WorkshopSummary
from human_perceptron.journal.sqlite import SqliteJournal
from perceptron_protocol import commands as c
from tests.benchmarks.rooms.clients import PerceptronClient
from tests.benchmarks.rooms.usage import ProcessUsage, pin_server_core
from tests.benchmarks.timing import REPEAT_COUNT
from tests.support.game_driver import HOST, build_card_inputs
from tests.support.journal_builder import CODE, CREATION_TIME, HOST_TOKEN, JournalBuilder, get_seat_token
from tests.support.servers import ServerProcess
from tests.support.workshop_driver import MANUAL_SETTINGS


class KeystrokeJournalBuilder(JournalBuilder):
    """A `JournalBuilder` whose players focus each cell and write it one key at a time, as people do."""

    def fill_worksheet(self, player, run=1, **overrides):
        for cell, text in (self.compute_exact_cells(player, run) | overrides).items():
            self.try_round_command(c.Point, player, run, cell=cell)
            for prefix in [text] if cell == "verdict" else (text[: i + 1] for i in range(len(text))):
                self.try_round_command(c.Write, player, run, cell=cell, text=prefix)


def build_game_at_round(round_number, team_count, player_count) -> KeystrokeJournalBuilder:
    """Return a game with an inseparable bag, in which round `round_number` has just been drawn."""
    game, rng = KeystrokeJournalBuilder(team_count, player_count), Random(4)
    game.send(HOST, c.Configure(replace(MANUAL_SETTINGS, oracle_delay=0, draw_delay=0)))
    card_rows = [
        (i % 2 * 2 - 1, f"0.{rng.randrange(40, 80)}", f"0.{rng.randrange(20, 90)}") for i in range(12)
    ]
    game.send(HOST, c.AddCards(build_card_inputs(*card_rows)))
    game.send(HOST, c.StartRun(budget=10_000))
    while game.run.round_id < round_number:
        for player in game.players[:team_count]:
            game.submit_answer(player)
    assert isinstance(game.run.stage, WorkingStage)
    return game


@contextmanager
def create_data_directory():
    """Yield a temporary directory under build/. The system's may be in memory, where fsync is free."""
    Path("build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir="build") as data_directory:
        yield Path(data_directory).resolve()


async def start_server(data_directory, *, is_pinned=True):
    with pin_server_core() if is_pinned else nullcontext():
        await (server := ServerProcess(data_directory)).start()
    return server


def print_median(label, durations, unit="ms"):
    print(f"{label}: {statistics.median(durations) * (1e3 if unit == 'ms' else 1e6):.0f} {unit}", flush=True)


async def measure_reopening(round_count):
    """Print the time from a host's hello to the first sections, on a server that has just started."""
    game, durations = build_game_at_round(round_count, team_count=8, player_count=32), []
    with create_data_directory() as data_directory:
        await game.store_journal(data_directory)
        for _ in range(REPEAT_COUNT):
            server = await start_server(data_directory)
            start_time = perf_counter()
            await PerceptronClient.connect_client(server.port, "host", CODE, HOST_TOKEN)
            durations.append(perf_counter() - start_time)
            await server.kill_process()
    print_median(f"Reopening {round_count} rounds of 8 teams, {len(game.build_rows()[0])} rows", durations)


async def measure_startup(workshop_count):
    with create_data_directory() as data_directory:
        rows, durations = build_game_at_round(1, team_count=2, player_count=4).build_rows()[0], []
        with closing(SqliteJournal(data_directory / "journal.sqlite3")) as journal:
            for code in map(str, range(workshop_count)):
                await journal.create_workshop(
                    WorkshopSummary(code, "", CREATION_TIME), code, [row._replace(code=code) for row in rows]
                )
        for _ in range(REPEAT_COUNT):
            start_time = perf_counter()
            server = await start_server(data_directory)
            await PerceptronClient.create_room(server.port, 1)
            durations.append(perf_counter() - start_time)
            await server.kill_process()
    print_median(f"Starting with {workshop_count} workshops stored, and opening one more", durations)


async def connect_players(port, game):
    seat_ids = range(1, len(game.players) + 1)
    return await asyncio.gather(
        *(
            PerceptronClient.connect_client(port, "player", CODE, get_seat_token(seat_id))
            for seat_id in seat_ids
        )
    )


class RecordingJournalBuilder(KeystrokeJournalBuilder):
    """A builder that appends each round command to `sent_commands`, as (seat id, command)."""

    def try_round_command(self, command_type, actor=HOST, run=1, **fields):
        self.sent_commands.append(
            (self.get_seat_id(actor), command_type(run, self.workshop.runs[run].round_id, **fields))
        )
        return super().try_round_command(command_type, actor, run, **fields)


def start_recording(game):
    """Return a list that collects the later commands of `game`, for sending to a real server."""
    game.__class__, game.sent_commands = RecordingJournalBuilder, []
    return game.sent_commands


async def measure_action_cpu(first_round):
    """Print the server's CPU time per action over twenty rounds, starting at `first_round`."""
    game = build_game_at_round(first_round, team_count=4, player_count=24)
    with create_data_directory() as data_directory:
        await game.store_journal(data_directory)
        sent_commands = start_recording(game)
        while game.run.round_id < first_round + 20:
            first_index = game.run.round_id % 6 * 4  # Teammates alternate, to stay under the rate limit.
            for player in game.players[first_index : first_index + 4]:
                game.submit_answer(player)
        server = await start_server(data_directory)
        players, usage = await connect_players(server.port, game), ProcessUsage(server.process.pid)
        await usage.wait_until_idle()
        start_cpu_seconds = usage.get_cpu_seconds()
        for seat_id, command in sent_commands:
            assert (await players[seat_id - 1].send_command(command))["type"] == "done"
        print_median(
            f"An action from round {first_round} on, in CPU",
            [(usage.get_cpu_seconds() - start_cpu_seconds) / len(sent_commands)],
            "µs",
        )
        await server.kill_process()


async def measure_reveal(player_count):
    """Print the time from the last seal until every client has the reveal.

    Two answers in five have a distinct slip.
    """
    team_count = min(player_count, 300)
    game = build_game_at_round(1, team_count, player_count)
    rng, durations = Random(5), []
    game.send(HOST, c.Configure(MANUAL_SETTINGS))
    *early_players, last_player = game.players[:team_count]
    for player in early_players:
        wrong_cells = {"verdict": "wrong", **{cell: f"{rng.uniform(-2, 2):.2f}" for cell in "abc"}}
        game.submit_answer(player, **(wrong_cells if rng.random() < 0.4 else {}))
    game.fill_worksheet(last_player)
    for _ in range(REPEAT_COUNT):
        with create_data_directory() as data_directory:
            await game.store_journal(data_directory)
            server = await start_server(data_directory)
            connections = [
                *await connect_players(server.port, game),
                await PerceptronClient.connect_client(server.port, "host", CODE, HOST_TOKEN),
            ]
            await ProcessUsage(server.process.pid).wait_until_idle()
            pending_connections, all_received = set(connections), asyncio.Event()
            for connection in connections:

                def handle_message(
                    message,
                    connection=connection,
                    pending_connections=pending_connections,
                    all_received=all_received,
                ):
                    if b"type\xa8revealed" in message:
                        pending_connections.discard(connection)
                        if not pending_connections:
                            all_received.set()

                connection.handle_message = handle_message
            start_time = perf_counter()
            connections[game.get_seat_id(last_player) - 1].send_without_waiting(c.Seal(1, 1))
            await all_received.wait()
            durations.append(perf_counter() - start_time)
            await server.kill_process()
    print_median(f"A reveal to {player_count} players", durations)


async def main():
    for measure, sizes in [
        (measure_reveal, (30, 300, 1000)),
        (measure_action_cpu, (5, 500)),
        (measure_reopening, (30, 300)),
        (measure_startup, (0, 10_000)),
    ]:
        for size in sizes:
            await asyncio.wait_for(measure(size), 120)


if __name__ == "__main__":
    run_event_loop(main())
