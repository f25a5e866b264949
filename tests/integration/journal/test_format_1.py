"""Tests that every later release opens the format 1 golden journal.

Neither it nor these assertions may change.
"""

import json
import shutil
import sqlite3
from contextlib import AsyncExitStack, closing
from pathlib import Path
from typing import get_args

import pytest

from human_perceptron.app import run_application
from human_perceptron.game.events import StoredEvent
from human_perceptron.journal.backends import open_journal
from human_perceptron.journal.base import JOURNAL_FORMAT
from human_perceptron.net.server_address import ServerAddress
from human_perceptron.runtime.credentials import Credentials
from human_perceptron.runtime.export_service import ExportService
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.format_1 import (
    FORMAT_1_DIRECTORY,
    TOKENS,
    install_postgres_journal,
    install_sqlite_journal,
)
from tests.support.servers import HOST_KEY
from tests.support.workshop_driver import WorkshopDriver, assert_refused

GOLDEN_DIRECTORY = Path(__file__).parents[2] / "golden"
# A JSON export contains no tokens.
requires_stored_tokens = pytest.mark.parametrize("source", ["sqlite", "postgres"])


@pytest.fixture(params=["sqlite", "postgres", "json"])
def source(request):
    return request.param


@pytest.fixture
async def driver(source, tmp_path, postgres):
    credentials, database_url, code, host_token = Credentials(HOST_KEY), None, TOKENS["code"], TOKENS["host"]
    if source == "sqlite":
        install_sqlite_journal(tmp_path)
    elif source == "postgres":
        database_url = postgres.get_url(await install_postgres_journal(postgres))
    else:
        async with open_journal(tmp_path, None) as journal:
            code = await ExportService(journal).import_workshop(
                (FORMAT_1_DIRECTORY / "export.json").read_bytes()
            )
        host_token = credentials.derive_host_token(code)
    async with (
        run_application(
            tmp_path, credentials, ServerAddress("127.0.0.1", 0, None), database_url=database_url
        ) as address,
        AsyncExitStack() as clients,
    ):
        workshop_driver = WorkshopDriver(address.get_local_url(), clients)
        workshop_driver.code = code
        workshop_driver.host = await workshop_driver.connect_client("host", host_token)
        yield workshop_driver


async def take_second_seat(driver, source):
    """Return a client in seat 2.

    After a JSON import, which has no tokens, the host must hand the seat over.
    """
    if source != "json":
        return await driver.connect_client("player", TOKENS["second"])
    player = await driver.add_player()
    await driver.host.send_command(c.HandOver(2, player.get_section(v.SeatView).seat))
    await driver.host.send_command(c.Pause(False))
    await player.wait_until(lambda: player.get_section(v.SeatView).seat == 2)
    return player


@requires_stored_tokens
async def test_format_1_keeps_roster_and_seat_tokens(driver):
    roster = driver.host.get_section(v.RosterView)
    assert [[member.name for member in team.members] for team in roster.teams] == [
        ["Zoë", "小明"],
        ["Altair"],
    ]
    assert (driver.host.get_section(v.RoomView).title, roster.oracle.seat) == ("Golden", 5)
    assert (await driver.connect_client("player", TOKENS["found"])).get_section(v.SeatView).name == "小明"
    with assert_refused("handed-over"):
        await driver.connect_client("player", TOKENS["lost"])


async def test_format_1_keeps_first_run_and_its_predictions(driver):
    prediction = driver.host.get_section(v.PredictionView).prediction
    [result] = prediction.findings
    assert (prediction.thread.line, len(prediction.graph.cards)) == (("0.087", "0.713", "-0.3"), 8)
    assert (result.unseen.name, result.unseen.x, result.call, result.label_votes) == (
        "pouffe",
        "0.41",
        -1,
        (0, 0, 1),
    )


async def test_format_1_keeps_lesson_chat_and_match(driver):
    assert driver.host.get_section(v.AgendaView).title == "Classroom"
    assert [(message.name, message.text) for message in driver.host.get_section(v.ChatView).messages] == [
        ("Zoë", "ça va ?")
    ]
    match = driver.host.get_section(v.MatchView).match
    assert (match.phase, match.bags, len(match.trial.entrants)) == ("over", ((1, 1),), 2)
    assert [(score.team, score.total) for score in driver.host.get_section(v.ScoreboardView).overall] == [
        (1, 165),
        (2, 130),
    ]


async def test_format_1_open_round_can_be_completed(driver, source):
    player = await take_second_seat(driver, source)
    graph = player.get_section(v.BoardView, 5).graph
    assert (graph.subject.positive, graph.powers, graph.cards[1].x) == ("owl", (3, 3), "0.07")
    assert player.get_section(v.SheetView).cells == {"a": "−0."}
    for cell, text in {"verdict": "wrong", "a": "0.03", "b": "0.225", "c": "0.5"}.items():
        await player.send_command(c.Write(5, 1, cell, text))
    await player.send_command(c.Seal(5, 1))
    last_round = await player.wait_until(lambda: player.get_section(v.RoundView, 5).last)
    assert (last_round.outcome, last_round.result) == ("agreed", ("0.03", "0.225", "0.5"))


def test_current_golden_journal_has_every_event_type(tmp_path):
    with closing(
        sqlite3.connect(
            shutil.copy(GOLDEN_DIRECTORY / f"format-{JOURNAL_FORMAT}" / "journal.sqlite3", tmp_path)
        )
    ) as db:
        stored_tags = {
            event["type"]
            for (events,) in db.execute("SELECT events FROM rows")
            for event in json.loads(events)
        }
    assert stored_tags == {event.__struct_config__.tag for event in get_args(StoredEvent)}
