"""The `rehearse` command's core: bots create a workshop and play it to the end."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from contextlib import AsyncExitStack
from functools import partial
from itertools import count
from typing import Literal, NamedTuple

from msgspec.structs import replace

from human_perceptron.bots import host_bot
from human_perceptron.bots.client import Client, ClientError, create_websocket_connector
from human_perceptron.bots.config import BotConfig
from human_perceptron.bots.host_bot import FIRST_RUN_ID
from human_perceptron.bots.player_bot import run_player_bot
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.types import LessonName, LineText

# A server that is down at the start is reported quickly. Later connections use the default timeout.
_FIRST_CONNECT_TIMEOUT_SECONDS = 2


class RehearsalOptions(NamedTuple):
    """The options of a rehearsal. `pace_seconds` is the approximate duration of a round."""

    team_count: int
    players_per_team: int
    slip_rate: float
    seed: int
    pace_seconds: float
    lesson: LessonName | None


class RehearsalResult:
    """What the bots observed. `settled_rounds_by_number` and `answers_by_round` cover the first run.

    Both are keyed by round number, and each round's answers are keyed by team id.
    """

    def __init__(self, code: str) -> None:
        self.code = code
        self.rate = ""
        self.is_separated = False
        self.match_results: tuple[v.TeamTestResult, ...] = ()
        self.prediction_results: tuple[v.PredictionResult, ...] = ()
        self.inquiry_results: list[v.InquiryResult] = []
        self.settled_rounds_by_number: dict[int, v.SettledRound] = {}
        self.answers_by_round: dict[int, dict[int, LineText]] = {}

    def record_last_round(self, client: Client) -> None:
        """Record the last settled round that `client` shows, and its team's answer to that round.

        No round is missed: a round cannot end without each team's seal, so each team sees the previous one.
        """
        round_view = client.find_section(v.RoundView, FIRST_RUN_ID)
        seat_view, task_view = client.find_section(v.SeatView), client.find_section(v.TaskView)
        if round_view is not None and round_view.last is not None and round_view.last.exact is not None:
            self.settled_rounds_by_number[round_view.last.number] = round_view.last
            if (
                seat_view is not None
                and seat_view.team is not None
                and task_view is not None
                and task_view.feedback is not None
            ):
                self.answers_by_round.setdefault(round_view.last.number, {})[seat_view.team] = (
                    task_view.feedback.line
                )


async def run_rehearsal(
    urls: Sequence[str], host_key: str, options: RehearsalOptions, on_created: Callable[[str], None]
) -> RehearsalResult:
    """Create a workshop and play it with bots, whose connections are spread over `urls`.

    Call `on_created` with the workshop's code as soon as the workshop exists.
    """
    async with Client(
        create_websocket_connector(urls),
        "desk",
        token=host_key,
        reconnect_timeout_seconds=_FIRST_CONNECT_TIMEOUT_SECONDS,
    ) as admin:
        code = (
            await admin.send_command(c.CreateWorkshop("", options.team_count, options.seed, options.lesson))
        ).code
        admin_view = admin.find_section(v.DeskView)
        token = next(
            (
                workshop.token
                for workshop in (admin_view.workshops if admin_view else ())
                if workshop.code == code
            ),
            None,
        )
        if code is None or token is None:
            raise ClientError("the server did not list the new workshop")
    on_created(code)
    result = RehearsalResult(code)
    client_indices = count()

    async with AsyncExitStack() as exit_stack:

        async def connect_client(role: Literal["host", "player"], token: str | None = None) -> Client:
            first_index = next(client_indices) % len(urls)
            client = Client(
                create_websocket_connector([*urls[first_index:], *urls[:first_index]]),
                role,
                result.code,
                token,
            )
            client.on_change = lambda: result.record_last_round(client)
            return await exit_stack.enter_async_context(client)

        host = await connect_client("host", token)
        players = [
            await connect_client("player") for _ in range(options.team_count * options.players_per_team)
        ]
        await asyncio.gather(*(player.send_command(c.Join()) for player in players))
        pause_seconds = options.pace_seconds / 4
        settings = host.get_section(v.ControlsView).settings
        await host.send_command(
            c.Configure(
                replace(settings, timer=None, oracle_delay=min(5, pause_seconds), draw_delay=pause_seconds)
            )
        )
        bot_seat_ids = frozenset(player.get_section(v.SeatView).seat for player in players)
        config = BotConfig(options.seed, options.slip_rate, options.pace_seconds * 3 / 4, bot_seat_ids)
        await _run_until_first_completes(
            _host_agenda(host, players, options, result), *(run_player_bot(bot, config) for bot in players)
        )
    return result


async def _host_agenda(
    host: Client, players: list[Client], options: RehearsalOptions, result: RehearsalResult
) -> None:
    """Host each step of the lesson's agenda, or only a training step if there is no agenda."""
    steps = host.get_section(v.AgendaView).steps
    for step_index, step in enumerate(steps or [v.LessonStep("train", 0, "", ())]):
        await host.send_command(c.Begin(step.activity, step_index if steps else None))
        match step.activity:
            case "collect":
                await host_bot.host_measuring(host)
            case "train":
                run_id = await host_bot.start_training(host, step.exercises)
                for client in (*players, host):
                    await client.wait_until(partial(host_bot.get_run_ending, client, run_id))
                if run_id == FIRST_RUN_ID:
                    board = host.get_section(v.BoardView, FIRST_RUN_ID)
                    result.rate = board.rate
                    result.is_separated = host.get_section(v.RoundView, FIRST_RUN_ID).right == len(
                        board.graph.cards
                    )
            case "inquiry":
                result.inquiry_results.append(await host_bot.host_inquiry(host, options.pace_seconds / 4))
            case "debrief":
                await host_bot.host_debrief(host, options.pace_seconds / 4)
            case "match":
                result.match_results = await host_bot.host_match(host, options.pace_seconds / 4)
            case "predict":
                result.prediction_results = await host_bot.host_prediction(host, options.pace_seconds / 4)
            case "introduce" | "conclude":
                await host.wait_until(lambda: host.get_section(v.MachineView).machine)
            case "captcha" | "piecework" | "chronocyclegraph" | "bill":
                await host_bot.host_labour_activity(host, options.pace_seconds / 4)


async def _run_until_first_completes(*coroutines: Coroutine[None, None, None]) -> None:
    """Run `coroutines` until one returns or raises, then cancel the others.

    A player bot ends only by failing, and that must not leave the host waiting.
    """
    tasks = [asyncio.create_task(coroutine) for coroutine in coroutines]
    try:
        completed_tasks, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        completed_tasks.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
