"""A bot that hosts each activity. `pause_seconds` is the base delay that lets spectators follow."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from human_perceptron.bots.client import Client
from human_perceptron.bots.strategies.match import BAG_SIZE
from human_perceptron.bots.strategies.measuring import PIECES_PER_TEAM
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.ids import (
    RunId,
)
from perceptron_protocol.types import ExerciseName

FIRST_RUN_ID = RunId(1)
_MAX_UNPLANNED_ROUNDS = 60
# The number of piecework offers after which the host closes the market.
_OFFER_COUNT = 14
_MIN_OFFER_SECONDS, _MAX_OFFER_SECONDS = 0.1, 6
# The workshop may have human players too. The host waits for them only this long, plus ten pauses.
_PLAYER_TIMEOUT_SECONDS = 3


def get_run_ending(client: Client, run_id: RunId = FIRST_RUN_ID) -> v.RunEnding | None:
    """Return how the run ended, or None if it has not started or is still in progress."""
    round_view = client.find_section(v.RoundView, run_id)
    if round_view is None or not isinstance(round_view.stage, v.Finished):
        return None
    return round_view.stage.ending


def _count_occupied_teams(host: Client) -> int:
    return sum(bool(team.members) for team in host.get_section(v.RosterView).teams)


async def host_measuring(host: Client) -> None:
    """Wait for the measurements, settle disputes, and set cards aside until the bag is separable."""

    def is_measuring_done() -> bool:
        survey = host.get_section(v.SurveyView)
        reading_count = sum(len(survey_object.teams) for survey_object in survey.objects)
        has_enough_readings = (
            reading_count >= _count_occupied_teams(host) * PIECES_PER_TEAM
            or len(survey.objects) == survey.pieces
        )
        return has_enough_readings and all(
            survey_object.status != "waiting" for survey_object in survey.objects
        )

    # Bots cannot measure real furniture.
    await host.send_command(
        c.SetMeasuring(replace(host.get_section(v.SurveyView).measuring, where="showroom"))
    )
    await host.wait_until(is_measuring_done)
    await host.send_command(c.Begin("train"))
    while disputes := host.get_section(v.DisputesView).open:
        first_card = disputes[0].cards[0]
        await host.send_command(c.Settle(disputes[0].object_id, first_card.label, first_card.x, first_card.y))
    while conflicting_card_ids := [
        card.id for card in host.get_section(v.SetupView).cards if card.in_conflict
    ]:
        await host.send_command(c.SetAside(conflicting_card_ids[-1], aside=True))


async def _wait_for_votes(host: Client) -> v.Ballot | None:
    """Wait until every player has voted, and return the ballot. Return None if no ballot is open."""
    await host.wait_until(
        lambda: (ballot := host.get_section(v.BallotView).ballot) is None or not ballot.tally.waiting
    )
    return host.get_section(v.BallotView).ballot


async def arm_exercises(host: Client, exercises: Sequence[ExerciseName]) -> None:
    """Arm each of `exercises` at its suggested dose, or at its highest dose if none is suggested."""
    for exercise in exercises:
        await host.send_command(c.Consider(exercise))
        preview = await host.wait_until(lambda: host.get_section(v.LabView).preview)
        await host.send_command(c.Arm(exercise, preview.suggested or preview.prospects[-1].dose))
    await _wait_for_votes(host)


async def start_training(host: Client, exercises: Sequence[ExerciseName] = ()) -> RunId:
    """Arm `exercises`, start a run, and return its id.

    Load the classroom bag if the current one is unusable.
    """
    if host.get_section(v.SetupView).obstacle is not None:
        await host.send_command(c.TakeBag("classroom"))
    await host.wait_until(lambda: host.get_section(v.OutlookView).ready)
    await arm_exercises(host, exercises)
    await host.send_command(c.StartRun())
    run_id = max(team.run for team in host.get_section(v.RosterView).teams if team.run)
    if host.get_section(v.SetupView).corrections is None:
        # A run with random draws can take thousands of rounds, so the machine finishes it.
        await host.wait_until(
            lambda: (
                get_run_ending(host, run_id)
                or host.get_section(v.RoundView, run_id).number > _MAX_UNPLANNED_ROUNDS
            )
        )
        await host.send_command(c.CallMachine(run_id))
    return run_id


async def host_inquiry(host: Client, pause_seconds: float) -> v.InquiryResult:
    """Close each ballot once all have voted, and return the result when its run comparison is ready."""

    def find_complete_result() -> v.InquiryResult | None:
        inquiry = host.get_section(v.InquiryView).inquiry
        return inquiry.disclosure if inquiry and inquiry.disclosure and inquiry.disclosure.contrast else None

    while ballot := await _wait_for_votes(host):
        await host.send_command(c.CloseBallot(ballot.id))
    inquiry_result = await host.wait_until(find_complete_result)
    await asyncio.sleep(8 * pause_seconds)
    return inquiry_result


async def host_debrief(host: Client, pause_seconds: float) -> None:
    """Show each of the debrief's four themes in turn."""
    for page_index in range(4):
        await host.send_command(c.ShowTheme(page_index))
        await asyncio.sleep(4 * pause_seconds)


async def host_match(host: Client, pause_seconds: float) -> tuple[v.TeamTestResult, ...]:
    """Start the match once every team has a full bag, show each test card, and return the teams' results."""

    def get_match() -> v.Match:
        match = host.get_section(v.MatchView).match
        assert match is not None
        return match

    await host.wait_until(
        lambda: (
            get_match().ready
            and sum(size >= BAG_SIZE for _, size in get_match().bags) >= _count_occupied_teams(host)
        )
    )
    await host.send_command(c.StartMatch())
    match_test = await host.wait_until(lambda: get_match().trial)
    for shown_count in range(1, match_test.count + 1):
        await asyncio.sleep(pause_seconds)
        await host.send_command(c.ShowTests(shown_count))
    return (get_match().trial or match_test).entrants


async def host_prediction(host: Client, pause_seconds: float) -> tuple[v.PredictionResult, ...]:
    """Advance through the test objects as each is revealed, and return the results."""

    def get_prediction() -> v.Prediction:
        prediction = host.get_section(v.PredictionView).prediction
        assert prediction is not None
        return prediction

    def is_revealed(test_object: v.HeldOutObject) -> bool:
        return any(result.unseen.object_id == test_object.object_id for result in get_prediction().findings)

    while (test_object := get_prediction().current) is not None:
        await host.wait_until(partial(is_revealed, test_object))
        await asyncio.sleep(pause_seconds)
        await host.send_command(c.NextObject(test_object.object_id))
    return get_prediction().findings


async def _wait_for_players(host: Client, count_finished: Callable[[], int], pause_seconds: float) -> None:
    """Wait until `count_finished()` reaches the number of players outside bot teams, or until a timeout."""

    def count_players() -> int:
        return sum(len(team.members) for team in host.get_section(v.RosterView).teams if not team.bot)

    with suppress(TimeoutError):
        async with asyncio.timeout(_PLAYER_TIMEOUT_SECONDS + 10 * pause_seconds):
            await host.wait_until(lambda: count_finished() >= count_players())


async def host_labour_activity(host: Client, pause_seconds: float) -> None:
    """Host the current activity (captcha, light trace, piecework or bill) until it ends."""
    match host.get_section(v.RoomView).activity:
        case "captcha":
            await _wait_for_players(host, lambda: host.get_section(v.TrialCountsView).finished, pause_seconds)
        case "chronocyclegraph":
            await _wait_for_players(host, lambda: host.get_section(v.PlatesView).count, pause_seconds)
        case "piecework":
            await host.send_command(
                c.OpenMarket(min(_MAX_OFFER_SECONDS, max(_MIN_OFFER_SECONDS, 2 * pause_seconds)))
            )
            await host.wait_until(
                lambda: (
                    len(host.get_section(v.TradeView).wages) > _OFFER_COUNT
                    or host.get_section(v.MarketView).figures
                )
            )
            await host.send_command(c.CloseMarket())
        case "bill":
            await host.wait_until(lambda: (bill := host.find_section(v.BillView)) and bill.items)
    await asyncio.sleep(pause_seconds)
