"""Builds the replay: the sequence of states that the projector showed, each encoded as a `Moment`."""

from collections.abc import Iterator
from itertools import chain, pairwise

import msgspec

from human_perceptron.game import events as e
from human_perceptron.game.context import Actor
from human_perceptron.game.engine import advance_workshop
from human_perceptron.game.workshop import Workshop
from human_perceptron.journal.base import StoredWorkshop
from human_perceptron.journal.replay import ReplayStep, replay_journal
from human_perceptron.views.audiences import list_audiences
from human_perceptron.views.section_cache import Frames, SectionCache
from perceptron_protocol.http_types import Moment
from perceptron_protocol.ids import NO_TEAM, SeatId

# These events get no moment of their own. Their changes appear in the next moment.
_MINOR_EVENTS = {
    e.WorksheetSealed,
    e.WorksheetUnsealed,
    e.QuorumReached,
    e.QuorumLost,
    e.SeatClaimed,
    e.SeatAdmitted,
    e.MeasurementDiscarded,
    e.GuessSubmitted,
    e.PieceSelected,
    e.VoteCast,
    e.TaskTaken,
    e.TaskEnded,
    e.TrialAttempted,
    e.OfferMade,
}
# Consecutive events of these types share a moment. Otherwise each arrival in a crowd would repeat the whole
# roster.
_COALESCED_EVENTS = {e.SeatAdded, e.TeamAdded, e.PlaybackMoved, e.DoseShown}
# These events start an activity, a round or a similar part of the replay: see `Moment.opens`.
_OPENING_EVENTS = {
    e.ActivityStarted,
    e.CardDrawn,
    e.RoundSentBack,
    e.NextObjectShown,
    e.TestsShown,
    e.BallotClosed,
    e.DebriefPageShown,
}


def _is_private_to_team(event: e.Event) -> bool:
    """Return True for worksheet edits and team chat, which the projector never shows. Team 0 is the host."""
    return type(event) in (e.CellWritten, e.CellFocused) or (
        type(event) is e.ChatMessageSent and event.team != NO_TEAM
    )


def _ends_moment(step: ReplayStep, next_step: ReplayStep | None) -> bool:
    """Return True if the replay shows the state after `step`."""
    if next_step is None:
        return True
    next_event = next_step.event
    # With no delays configured, one row holds a round's reveal, its ruling and the next draw.
    if (type(step.event), type(next_event)) == (e.RoundRuled, e.CardDrawn):
        return True
    if type(step.event) is e.RoundRevealed and type(next_event) is e.RoundRuled:
        return next_event.ruling.by != "agreement"
    if next_step.row is step.row or {type(step.event), type(next_event)} <= _COALESCED_EVENTS:
        return False
    # A state that automatic steps followed immediately was never displayed.
    return not advance_workshop(step.after, frozenset(step.after.roster.seats), step.row.at)[1]


def _iterate_shown_states(stored_workshop: StoredWorkshop) -> Iterator[tuple[int, bool, Workshop]]:
    """Yield (time in milliseconds, `Moment.opens`, state) for each state that the replay shows."""
    has_major_event = is_opening = False
    for step, next_step in pairwise(chain(replay_journal(stored_workshop, _is_private_to_team), [None])):
        assert step is not None
        has_major_event |= type(step.event) not in _MINOR_EVENTS
        is_opening |= type(step.event) in _OPENING_EVENTS
        if has_major_event and _ends_moment(step, next_step):
            yield step.row.at, is_opening, step.after
            has_major_event = is_opening = False


def encode_replay(stored_workshop: StoredWorkshop) -> bytes:
    """Return a MessagePack array of `Moment`. Presence is not stored, so every seat is shown as present."""
    section_cache = SectionCache(stored_workshop.rows[0].code)
    seat_ids: frozenset[SeatId] = frozenset()
    frames: Frames = {}
    encoded_moments: list[dict[str, object]] = []
    for time_ms, is_opening, workshop in _iterate_shown_states(stored_workshop):
        if workshop.roster.seats.keys() != seat_ids:
            seat_ids = frozenset(workshop.roster.seats)
        section_cache.render_changes(workshop, seat_ids, seat_ids)
        previous_frames, frames = (
            frames,
            section_cache.get_frames(list_audiences(Actor("projector"), workshop)),
        )
        is_reset = not previous_frames or not previous_frames.keys() <= frames.keys()
        changed_frames = [
            msgspec.Raw(frame)
            for key, frame in frames.items()
            if is_reset or previous_frames.get(key) != frame
        ]
        if changed_frames:
            moment = Moment(time_ms, is_opening or not previous_frames, is_reset, ())
            encoded_moments.append(msgspec.structs.asdict(moment) | {"sections": changed_frames})
    return msgspec.msgpack.encode(encoded_moments)
