"""Validates an exported workshop before it is imported.

A file is accepted only if this server can replay, render, advance and export it, as it can its own workshops.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec
from msgspec.structs import replace

from human_perceptron.features.room.completion import is_review_activity
from human_perceptron.features.room.state import Roster
from human_perceptron.features.training.state import FinishedStage
from human_perceptron.game.engine import advance_workshop, evolve, find_next_deadline, iterate_pending_jobs
from human_perceptron.game.events import (
    BagEdited,
    ChatMessageSent,
    Event,
    Paused,
    PlayerRenamed,
    StoredEvent,
    WorkshopOpened,
)
from human_perceptron.game.workshop import Workshop
from human_perceptron.journal.base import JOURNAL_FORMAT, JournalRow, PersonalData, StoredWorkshop
from human_perceptron.journal.serialization import serialize_events
from human_perceptron.reports.html import render_host_report
from human_perceptron.reports.i18n import Translator
from human_perceptron.reports.import_limits import (
    LimitExceededError,
    check_value_limits,
    check_workshop_limits,
)
from human_perceptron.reports.json_export import FILE_FORMAT_NAME, FileHeader, TokenAnonymizer, WorkshopFile
from human_perceptron.reports.options import ValidatedImport
from human_perceptron.reports.replay import encode_replay
from human_perceptron.reports.report_data import build_report_data
from human_perceptron.views.section_cache import SectionCache
from perceptron_protocol.codec import bundle_frames, decode_server_message
from perceptron_protocol.http_types import ImportProblem
from perceptron_protocol.ids import (
    SeatId,
)

_events_decoder = msgspec.json.Decoder(list[StoredEvent])
_MAX_CAUSE_LENGTH = 160
# How many background jobs and timers are simulated after the last row, with no user input.
_SIMULATED_STEP_COUNT = 6


class InvalidImportError(Exception):
    """The file cannot be imported. `problem` is the reason to show to the host."""

    def __init__(self, problem: ImportProblem) -> None:
        self.problem = problem


@contextmanager
def _convert_errors(row_number: int | None = None) -> Iterator[None]:
    """Convert any exception in the block to an InvalidImportError that names `row_number`."""
    try:
        yield
    except LimitExceededError as error:
        raise InvalidImportError(ImportProblem("past_limit", str(error), row_number)) from None
    except msgspec.ValidationError as error:
        raise InvalidImportError(
            ImportProblem("malformed", str(error)[:_MAX_CAUSE_LENGTH], row_number)
        ) from None
    except Exception as error:  # Reducers do not validate events, so a forged event can raise any exception.
        cause = str(error) if type(error) is ValueError else repr(error)
        raise InvalidImportError(ImportProblem("impossible", cause[:_MAX_CAUSE_LENGTH], row_number)) from None


def _parse_file(data: bytes) -> WorkshopFile:
    """Decode `data`, after checking its format's name and version. The rows' events stay undecoded."""
    try:
        # PowerShell saves a command's output as UTF-16.
        text = data.decode(json.detect_encoding(data)).encode()
        header = msgspec.json.decode(text, type=FileHeader)
    except msgspec.ValidationError:
        raise InvalidImportError(ImportProblem("not_a_workshop")) from None
    except (ValueError, RecursionError) as error:
        cause = str(error).removeprefix("JSON is malformed: ")[:_MAX_CAUSE_LENGTH]
        raise InvalidImportError(ImportProblem("not_json", cause)) from None
    if header.format != FILE_FORMAT_NAME or header.version < 1:
        raise InvalidImportError(ImportProblem("not_a_workshop"))
    if header.version > JOURNAL_FORMAT:
        raise InvalidImportError(ImportProblem("newer", str(header.version)[:_MAX_CAUSE_LENGTH]))
    with _convert_errors():
        return msgspec.json.decode(text, type=WorkshopFile)


def _sort_bag_entries(event: Event) -> Event:
    """Return `event` with any bag entries in order of id, which a tool that sorts keys as text disturbs."""
    return replace(event, entries=dict(sorted(event.entries.items()))) if type(event) is BagEdited else event


def _check_roster(roster: Roster) -> None:
    """Raise ValueError if `roster` is inconsistent. The server runs a bot for every seat without a token."""
    for seat_id, seat in roster.seats.items():
        is_in_bot_team = seat.team_id is not None and roster.teams[seat.team_id].slip_rate is not None
        if is_in_bot_team != (seat.token_hash is None):
            raise ValueError(f"seat {seat_id} is neither a person's nor a bot's")
        if (seat.team_id is None) != (seat_id == roster.oracle_seat_id):
            raise ValueError(f"seat {seat_id} is neither in a team nor the oracle's")
    if (
        max(roster.seats, default=0) > roster.last_seat_id
        or max(roster.teams, default=0) > roster.last_team_id
    ):
        raise ValueError("seats or teams are numbered out of order")
    if min([1, *roster.seats, *roster.teams]) < 1 or all(
        team.slip_rate is not None for team in roster.teams.values()
    ):
        raise ValueError("there is no team that people can join")


def _simulate_next_steps(workshop: Workshop, now_ms: int, present_seat_ids: frozenset[SeatId]) -> bool:
    """Apply and render the next automatic steps. Return True if there is one, now or after a timer."""
    section_cache, has_advanced = SectionCache(""), False
    for _ in range(_SIMULATED_STEP_COUNT):
        workshop, events = advance_workshop(workshop, present_seat_ids, now_ms)
        has_advanced |= bool(events)
        for frames in section_cache.render_changes(workshop, present_seat_ids, present_seat_ids).values():
            decode_server_message(bundle_frames(frames.values()))
        if job := next(iterate_pending_jobs(workshop), None):
            workshop = evolve(workshop, [job()], now_ms)
        elif (deadline_ms := find_next_deadline(workshop, present_seat_ids)) is not None:
            now_ms = max(now_ms, deadline_ms)
        else:
            break
    return has_advanced


def _has_play_in_progress(workshop: Workshop) -> bool:
    """Return True if a run is unfinished, or a bot has something to do."""
    has_bots = any(seat.token_hash is None for seat in workshop.roster.seats.values())
    is_idle_activity = workshop.activity == "welcome" or is_review_activity(workshop.activity, workshop.match)
    return (has_bots and not is_idle_activity) or any(
        not isinstance(run.stage, FinishedStage) for run in workshop.runs.values()
    )


def parse_and_validate(data: bytes) -> ValidatedImport:
    """Return the workshop in the JSON file `data`, or raise InvalidImportError.

    A workshop that is in progress gets one more row, which pauses it.
    """
    workshop_file = _parse_file(data)
    workshop, anonymize_tokens = Workshop(), TokenAnonymizer()
    rows: list[JournalRow] = []
    personal_data: list[PersonalData] = []
    for row_number, exported_row in enumerate(workshop_file.rows, 1):
        with _convert_errors(row_number):
            events: list[Event] = list(map(_sort_bag_entries, _events_decoder.decode(exported_row.events)))
            if rows and exported_row.at < rows[-1].at:
                raise ValueError("it is earlier than the row before")
            for event_index, event in enumerate(events):
                check_value_limits(event)
                if (type(event) is WorkshopOpened) != (not rows and not event_index):
                    raise ValueError("a workshop is opened once, by its first event")
                if type(event) is ChatMessageSent and event.id <= workshop.last_message_id:
                    raise ValueError(f"message {event.id} comes after message {workshop.last_message_id}")
                workshop = evolve(workshop, [event], exported_row.at)
                check_workshop_limits(workshop)
            events_json, row_personal_data = serialize_events("", events)
            rows.append(
                JournalRow("", row_number, exported_row.at, None, None, anonymize_tokens(events_json))
            )
            personal_data += row_personal_data
    with _convert_errors():
        if not rows or rows[0].events == "[]":
            raise ValueError("it does not begin with a workshop's opening")
        _check_roster(workshop.roster)
        name_events = [PlayerRenamed(seat_id, name or None) for seat_id, name in workshop_file.names.items()]
        for name_event in name_events:
            check_value_limits(name_event)
            if name_event.seat not in workshop.roster.seats:
                raise ValueError(f"there is a name for seat {name_event.seat}, and no such seat")
        personal_data += serialize_events("", name_events)[1]
        stored_workshop = StoredWorkshop(
            rows,
            {(item.kind, item.id): item.text for item in personal_data if item.text},
            workshop_file.created,
        )
        report_data = build_report_data(stored_workshop)
        needs_pause = _has_play_in_progress(workshop)
        for present_seat_ids in (frozenset(workshop.roster.seats), frozenset[SeatId]()):
            needs_pause |= _simulate_next_steps(report_data.workshop, rows[-1].at, present_seat_ids)
        render_host_report(report_data, Translator("en"), show_names=True)
        encode_replay(stored_workshop)
    # No player can sign in to a seat yet, so the workshop must not advance until its host resumes it.
    if needs_pause and (workshop.paused_at is None or workshop.is_unattended):
        rows.append(
            JournalRow("", len(rows) + 1, rows[-1].at, None, None, serialize_events("", [Paused()])[0])
        )
    return ValidatedImport(workshop.title, workshop_file.created, rows, personal_data)
