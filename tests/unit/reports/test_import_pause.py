"""Tests that an imported workshop does not advance until its host resumes it."""

import pytest
from msgspec.structs import replace

from human_perceptron.game.engine import advance_workshop
from human_perceptron.journal.base import StoredWorkshop
from human_perceptron.reports import jobs
from human_perceptron.reports.options import ExportOptions
from perceptron_protocol import commands as c
from tests.support.game_driver import HOST
from tests.support.journal_builder import JournalBuilder, build_full_workshop, replay_final_state
from tests.support.workshop_driver import MANUAL_SETTINGS


def export_and_import(game):
    return replay_final_state(
        StoredWorkshop(
            jobs.validate_import(
                jobs.export_workshop(ExportOptions("json"), game.serialize_journal()).content
            ).rows,
            {},
        )
    )


def start_timed_round(game):
    game.send(HOST, c.Configure(replace(MANUAL_SETTINGS, timer=30, oracle_delay=0)))
    game.start_training().submit_answer(game.players[0])


def open_market(game):
    game.send(HOST, c.Begin("piecework"))
    game.send(HOST, c.OpenMarket(60))


def start_measuring_with_a_bot(game):
    game.send(HOST, c.AddTeam(0.5))
    game.send(HOST, c.Begin("collect"))


@pytest.mark.parametrize(
    "start_activity",
    [JournalBuilder.start_training, start_timed_round, open_market, start_measuring_with_a_bot],
)
def test_import_pauses_workshop_in_progress(start_activity):
    start_activity(game := JournalBuilder())
    workshop = export_and_import(game)
    assert workshop.paused_at == game.now_ms
    assert advance_workshop(workshop, frozenset(), game.now_ms + 3_600_000)[1] == []


def test_import_converts_automatic_pause_to_host_pause():
    """A returning player would end an automatic pause."""
    game = JournalBuilder().start_training()
    game.absent_seat_ids = {1, 2}
    game.advance_clock()
    assert game.workshop.is_unattended
    workshop = export_and_import(game)
    assert advance_workshop(workshop, frozenset({1, 2}), game.now_ms + 1)[1] == []


def test_import_keeps_start_time_of_existing_pause():
    game = JournalBuilder().start_training()
    game.send(HOST, c.Pause(True))
    game.advance_clock(5000)
    game.send(HOST, c.Lock(True))
    assert export_and_import(game).paused_at == game.now_ms - 5000


@pytest.mark.parametrize("create_workshop", [JournalBuilder, build_full_workshop])
def test_import_does_not_pause_idle_workshop(create_workshop):
    assert export_and_import(create_workshop()).paused_at is None
