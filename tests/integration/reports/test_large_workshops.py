"""Tests that chat and keystrokes inflate neither the replay nor the export, and that every export imports."""

import json
from functools import partial
from random import Random

import pytest

from human_perceptron.features.training.state import WorkingStage
from human_perceptron.game import events as e
from human_perceptron.journal import replay
from human_perceptron.journal.base import StoredWorkshop
from human_perceptron.journal.replay import replay_journal
from human_perceptron.journal.serialization import decode_workshop, encode_workshop
from human_perceptron.journal.sqlite_file import read_workshop
from human_perceptron.reports import jobs
from human_perceptron.reports.options import MAX_IMPORT_BYTES, ExportOptions
from human_perceptron.reports.replay import encode_replay
from perceptron_protocol import commands as c
from perceptron_protocol import limits
from tests.support.cli_runner import run_cli
from tests.support.game_driver import HOST
from tests.support.journal_builder import CODE, CREATION_TIME, JournalBuilder

FULL_EXPORT = ExportOptions("json", names=True, chat=True)


def send_random_edits(game, rng, edit_count):
    for _ in range(edit_count):
        player, cell = rng.choice(game.players), rng.choice(["a", "b", "c", "score"])
        game.now_ms += rng.choice([10, 10, 10, 700])
        game.try_round_command(c.Write, player, cell=cell, text=str(rng.randrange(99)))
        game.try_round_command(c.Point, rng.choice(game.players), cell=rng.choice(["a", "b"]))


def play_random_workshop(seed):
    """Return a game with keystrokes among seals, chat, pauses, late joins, send-backs and undos."""
    rng, game = Random(seed), JournalBuilder(team_count=3, player_count=6).start_training()

    def undo_last_round():
        if game.run.settled_rounds:
            game.try_command(HOST, c.Undo(1, game.run.settled_rounds[-1].id))

    def seal_answer():
        if isinstance(game.run.stage, WorkingStage):
            player = rng.choice(game.players)
            for cell, text in game.compute_exact_cells(player).items():
                game.try_round_command(c.Write, player, cell=cell, text=text)
            game.try_round_command(c.Seal, player)

    actions = [
        *[seal_answer] * 4,
        undo_last_round,
        lambda: game.try_round_command(c.Unseal, rng.choice(game.players)),
        lambda: game.try_command(rng.choice(game.players), c.Say("hello")),
        lambda: game.players.append(game.add_player()),
        lambda: [
            game.try_command(HOST, c.Pause(True)),
            game.advance_clock(30_000),
            game.try_command(HOST, c.Pause(False)),
        ],
        partial(game.advance_clock, 25_000),
        *(partial(game.try_round_command, ruling) for ruling in (c.Reveal, c.Redo, c.Rule)),
    ]
    for _ in range(60):
        rng.choice(actions)()
        send_random_edits(game, rng, 15)
    return game


def import_as_stored(data):
    imported = jobs.validate_import(data)
    rows = [row._replace(code=CODE) for row in imported.rows]
    return StoredWorkshop(
        rows, {(item.kind, item.id): item.text for item in imported.personal_data if item.text}, CREATION_TIME
    )


@pytest.mark.parametrize("seed", range(3))
def test_compaction_changes_no_state_report_or_replay(seed, monkeypatch):
    encoded_workshop = play_random_workshop(seed).serialize_journal()
    compact_data = jobs.export_workshop(FULL_EXPORT, encoded_workshop).content
    monkeypatch.setattr(
        "human_perceptron.reports.json_export.compact_history", lambda steps: [step[:2] for step in steps]
    )
    full_data = jobs.export_workshop(FULL_EXPORT, encoded_workshop).content
    assert len(compact_data) < 0.7 * len(full_data)

    def describe_import(data):
        stored_workshop = import_as_stored(data)
        steps = list(replay_journal(stored_workshop))
        unread_types = (
            e.CellWritten | e.CellFocused | e.ChatMessageSent | e.WorksheetSealed | e.WorksheetUnsealed
        )
        return (
            [step.after for step in steps if not isinstance(step.event, unread_types)],
            [
                step.after.worksheets[step.event.team]
                for step in steps
                if isinstance(step.event, e.WorksheetSealed)
            ],
            steps[-1].after,
            encode_replay(stored_workshop),
            [
                jobs.export_workshop(ExportOptions(file_format, chat=True), encode_workshop(stored_workshop))
                for file_format in ("html", "csv")
            ],
        )

    assert describe_import(compact_data) == describe_import(full_data)


def test_export_size_does_not_grow_with_superseded_keystrokes():
    game = JournalBuilder(player_count=4).start_training()
    row_count = len(json.loads(jobs.export_workshop(FULL_EXPORT, game.serialize_journal()).content)["rows"])
    for index in range(2000):
        game.try_round_command(c.Write, game.players[index % 4], cell="a", text=str(index))
    rows = json.loads(jobs.export_workshop(FULL_EXPORT, game.serialize_journal()).content)["rows"]
    assert [row["events"][0]["text"] for row in rows[row_count:]] == ["1996", "1997", "1998", "1999"]


async def test_import_command_accepts_a_file_past_the_upload_limit(tmp_path):
    export_path = tmp_path / "workshop.json"
    export_path.write_bytes(
        jobs.export_workshop(FULL_EXPORT, JournalBuilder().serialize_journal()).content.ljust(
            MAX_IMPORT_BYTES + 1
        )
    )
    result = await run_cli("import", export_path, "--data", tmp_path, "--json")
    assert (
        read_workshop(tmp_path / "journal.sqlite3", json.loads(result.stdout)["code"]).personal_data[
            "name", 2
        ]
        == "小明"
    )


def test_team_chat_and_keystrokes_add_no_work_to_the_replay(monkeypatch):
    applied_events, evolve = [], replay.evolve

    def record_evolve(workshop, events, now):
        applied_events.extend(events)
        return evolve(workshop, events, now)

    def build_replay(message_count):
        game = JournalBuilder().start_training()
        for index in range(message_count):
            game.send(game.players[0], c.Say("private"))
            game.try_round_command(c.Write, game.players[0], cell="a", text=str(index))
            game.try_round_command(c.Point, game.players[0], cell="b")
        game.send(HOST, c.Say("a notice to the room"))
        applied_events.clear()
        encoded_replay = encode_replay(decode_workshop(game.serialize_journal()))
        return len(applied_events), len(encoded_replay), b"a notice to the room" in encoded_replay

    monkeypatch.setattr(replay, "evolve", record_evolve)
    event_count, byte_count, _ = build_replay(0)
    assert build_replay(40) == (event_count, byte_count, True)


def test_chat_limit_keeps_export_below_upload_limit(monkeypatch):
    scale_factor = 100
    for name in ("MAX_CHAT_MESSAGES", "MAX_CHAT_MESSAGES_PER_SEAT"):
        monkeypatch.setattr(limits, name, getattr(limits, name) // scale_factor)
    game = JournalBuilder(player_count=31)
    longest_message = c.Say("🦉" * limits.MAX_CHAT_MESSAGE_LENGTH)
    refusals = [[game.try_command(player, longest_message) for _ in range(11)] for player in game.players]
    assert refusals == [[None] * 10 + ["chat-full"]] * 30 + [["chat-full"] * 11]
    game.send(HOST, c.Say("The host can still write"))
    assert (
        scale_factor * len(jobs.export_workshop(FULL_EXPORT, game.serialize_journal()).content)
        < MAX_IMPORT_BYTES
    )
