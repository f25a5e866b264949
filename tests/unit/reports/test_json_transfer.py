"""Tests of the JSON export, its validation on import, and the replay."""

import gzip
import json
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from human_perceptron.game.engine import evolve
from human_perceptron.game.events import Paused
from human_perceptron.journal.base import JOURNAL_FORMAT, StoredWorkshop
from human_perceptron.journal.serialization import encode_workshop
from human_perceptron.journal.sqlite_file import read_workshop
from human_perceptron.reports import jobs
from human_perceptron.reports.options import ExportOptions
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.codec import bundle_frames, decode_server_message
from perceptron_protocol.http_types import Moment
from tests.support.game_driver import HOST, PROJECTOR
from tests.support.journal_builder import JournalBuilder, build_full_workshop, replay_final_state

GOLDEN_DIRECTORY = Path(__file__).parents[2] / "golden" / "format-1"
FULL_EXPORT = ExportOptions("json", names=True, chat=True)


def mask_tokens(workshop):
    roster = workshop.roster
    seats = {
        seat_id: replace(seat, token_hash=seat.token_hash and "masked")
        for seat_id, seat in roster.seats.items()
    }
    return replace(
        workshop,
        roster=replace(roster, seats=seats, seat_by_token_hash=list(roster.seat_by_token_hash.values())),
    )


def test_json_round_trip_keeps_every_event_type_and_drops_tokens():
    stored_workshop = read_workshop(
        GOLDEN_DIRECTORY / "journal.sqlite3",
        json.loads((GOLDEN_DIRECTORY / "tokens.json").read_text())["code"],
    )
    data = jobs.export_workshop(FULL_EXPORT, encode_workshop(stored_workshop)).content
    imported = jobs.validate_import(data)
    original_state = replay_final_state(
        stored_workshop._replace(
            personal_data={
                key: text for key, text in stored_workshop.personal_data.items() if key[0] != "light"
            }
        )
    )
    imported_state = replay_final_state(
        StoredWorkshop(
            imported.rows, {(item.kind, item.id): item.text for item in imported.personal_data if item.text}
        )
    )
    assert mask_tokens(imported_state) == mask_tokens(
        evolve(original_state, [Paused()], stored_workshop.rows[-1].at)
    )
    assert not [token for token in original_state.roster.seat_by_token_hash if token[:12].encode() in data]


@pytest.fixture(scope="module")
def valid_json():
    game = JournalBuilder()
    game.send(HOST, c.AddTeam(0.5))
    game.send(game.players[0], c.Say("hello"))
    game.send(HOST, c.TakeBag("classroom"))  # The next bag's ids run from 9 to 16.
    game.start_training().fill_worksheet(game.players[0])
    return jobs.export_workshop(FULL_EXPORT, game.serialize_journal()).content.decode()


def test_import_anonymizes_token_inserted_into_file(valid_json):
    imported = jobs.validate_import(
        valid_json.replace('"token":"person 1"', f'"\\u0074oken" : "{"a" * 32}"').encode()
    )
    seats = replay_final_state(StoredWorkshop(imported.rows, {})).roster.seats
    assert [seat.token_hash for seat in seats.values()] == ["person 1", "person 2", None]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_import_accepts_reformatted_and_reencoded_file(valid_json, encoding):
    reformatted_data = json.dumps(json.loads(valid_json), indent=2, sort_keys=True).encode(encoding)
    assert jobs.validate_import(reformatted_data).rows == jobs.validate_import(valid_json.encode()).rows
    assert jobs.validate_import(valid_json.replace("ë", "e\u0308").encode()).rows


@pytest.mark.parametrize(
    ("old", "new", "code", "about"),
    [
        ("\n]}\n", "", "not_json", "truncated"),
        ("human-perceptron workshop", "minutes", "not_a_workshop", ""),
        (
            f'"version":{JOURNAL_FORMAT}',
            f'"version":{JOURNAL_FORMAT + 1},"novelty":1',
            "newer",
            str(JOURNAL_FORMAT + 1),
        ),
        ('"type":"said"', '"type":"sung"', "malformed", "sung"),
        ('"at":0', '"at":-1', "malformed", "at"),
        ('"at":0', '"at":99', "impossible", "earlier"),
        ('"opened","title":""', f'"opened","title":"{"x" * 81}"', "past_limit", "title"),
        ('"hello"', f'"{"x" * 301}"', "past_limit", "text"),
        ("小明", "x" * 41, "past_limit", "name"),
        ("小明", "\\u202eevil", "past_limit", "name"),
        ('"x":"0.43"', '"x":"1e999999999"', "past_limit", "x"),
        ('"x":"0.43"', '"x":"NaN"', "past_limit", "x"),
        ('"powers":[0,0]', '"powers":[0,999999999]', "past_limit", "powers"),
        ('"slip_rate":0.5', '"slip_rate":5', "past_limit", "slip_rate"),
        (',"token":"person 1"', "", "impossible", "seat 1"),
        (',"slip_rate":0.5', "", "impossible", "seat 3"),
        ('"names":{', '"names":{"9":"Ada",', "impossible", "seat 9"),
        ('"round":1,"card":', '"round":1,"card":9', "impossible", "IndexError"),
        ('"type":"drawn","run":1', '"type":"drawn","run":7', "impossible", "KeyError"),
    ],
)
def test_import_rejects_invalid_file_with_cause(valid_json, old, new, code, about):
    assert old in valid_json
    problem = jobs.validate_import(valid_json.replace(old, new, 1).encode())
    assert (problem.code, about in problem.about) == (code, True)


@pytest.mark.parametrize("data", [b"", b"[]", b"\xff\xfe\x00", b"[" * 100_000, b'{"a":' * 100_000])
def test_import_rejects_data_that_is_not_a_workshop(data):
    assert jobs.validate_import(data).code in ("not_json", "not_a_workshop")


def test_import_rejects_file_without_rows(valid_json):
    assert (
        jobs.validate_import(json.dumps(json.loads(valid_json) | {"rows": []}).encode()).code == "impossible"
    )


def iterate_replay_frames(game):
    """Yield each moment of the replay, with all the sections that are displayed at it."""
    sections = {}
    for moment in msgspec.msgpack.decode(
        gzip.decompress(jobs.export_replay(game.serialize_journal()).content), type=list[Moment]
    ):
        sections = ({} if moment.reset else sections) | {
            (type(section), getattr(section, "run", 0)): section for section in moment.sections
        }
        yield moment, sections


def test_replay_shows_every_round_and_ends_with_projector_state():
    game = build_full_workshop()
    round_count = len(game.run.settled_rounds)
    game.play_match()
    frames = list(iterate_replay_frames(game))
    round_views = [
        sections[v.RoundView, 1]
        for moment, sections in frames
        if moment.opens and (v.RoundView, 1) in sections
    ]
    assert [
        round_view.number for round_view in round_views if isinstance(round_view.stage, v.Working)
    ] == list(range(1, round_count + 1))
    stages = {type(sections[v.RoundView, 1].stage) for _, sections in frames if (v.RoundView, 1) in sections}
    assert stages == {v.Working, v.Revealed, v.Moved, v.Finished}
    live_sections = {
        type(section): section
        for section in decode_server_message(bundle_frames(game.render_frames(PROJECTOR).values()))
    }
    replayed_sections = {section_type: section for (section_type, _), section in frames[-1][1].items()}
    assert replayed_sections | {v.RoomView: None} == live_sections | {v.RoomView: None}
    assert {section_type for _, sections in frames for section_type, _ in sections}.isdisjoint(
        {v.SheetView, v.CaseView, v.ChatView}
    )


def test_replay_gains_no_moments_from_keystrokes_or_many_joins():
    small_game = JournalBuilder(player_count=2).start_training()
    large_game = JournalBuilder(player_count=60).start_training()
    large_game.submit_answer(large_game.players[0])
    assert len(list(iterate_replay_frames(large_game))) == len(list(iterate_replay_frames(small_game)))
