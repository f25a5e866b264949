"""Reducers for the room's events."""

from msgspec.structs import replace

from human_perceptron.features.room.state import Seat, SeatClaim, Team
from human_perceptron.features.training.state import WorkingStage, Worksheet
from human_perceptron.game import events as e
from human_perceptron.game.reducers import ReducerTable, omit_keys, update_roster, update_run
from human_perceptron.game.workshop import Workshop
from perceptron_protocol.ids import SeatId, WorksheetId, get_second_worksheet_id

REDUCERS = ReducerTable()

_MAX_RETAINED_MESSAGES = 30
_MAX_RETAINED_CLAIMS = 1000


def _update_seat(workshop: Workshop, seat_id: SeatId, **changes: object) -> Workshop:
    seats = workshop.roster.seats
    return update_roster(workshop, seats={**seats, seat_id: replace(seats[seat_id], **changes)})


def _drop_claim(workshop: Workshop, token_hash: str | None) -> dict[str, SeatClaim]:
    """Return the roster's claims without that of `token_hash`."""
    claims = workshop.roster.claims
    return (
        {other_hash: claim for other_hash, claim in claims.items() if other_hash != token_hash}
        if token_hash in claims
        else claims
    )


@REDUCERS.register_reducer
def apply_workshop_opened(event: e.WorkshopOpened, workshop: Workshop, now_ms: int) -> Workshop:
    return replace(workshop, title=event.title, seed=event.seed, lesson=event.lesson)


@REDUCERS.register_reducer
def apply_settings_changed(event: e.SettingsChanged, workshop: Workshop, now_ms: int) -> Workshop:
    if event.settings.timer != workshop.settings.timer:
        # A timer that is set during a round starts from its full length.
        for run_id, run in workshop.runs.items():
            if isinstance(run.stage, WorkingStage):
                stage = WorkingStage(
                    run.stage.round,
                    now_ms,
                    prior_elapsed_ms=run.stage.prior_elapsed_ms + now_ms - run.stage.started_at,
                )
                workshop = update_run(workshop, run_id, stage=stage)
    return replace(workshop, settings=event.settings)


@REDUCERS.register_reducer
def apply_paused(event: e.Paused, workshop: Workshop, now_ms: int) -> Workshop:
    return replace(workshop, paused_at=now_ms, is_unattended=event.automatic)


@REDUCERS.register_reducer
def apply_team_added(event: e.TeamAdded, workshop: Workshop, now_ms: int) -> Workshop:
    worksheet = Worksheet() if event.run is None else Worksheet(workshop.runs[event.run].round_id)
    workshop = replace(workshop, worksheets={**workshop.worksheets, event.team: worksheet})
    teams = {**workshop.roster.teams, event.team: Team(event.run, event.slip_rate)}
    return update_roster(workshop, teams=teams, last_team_id=event.team)


@REDUCERS.register_reducer
def apply_team_removed(event: e.TeamRemoved, workshop: Workshop, now_ms: int) -> Workshop:
    worksheet_ids: list[WorksheetId] = [event.team, get_second_worksheet_id(event.team)]
    workshop = update_roster(workshop, teams=omit_keys(workshop.roster.teams, [event.team]))
    return replace(
        workshop,
        worksheets=omit_keys(workshop.worksheets, worksheet_ids),
        answers=omit_keys(workshop.answers, worksheet_ids),
    )


@REDUCERS.register_reducer
def apply_seat_added(event: e.SeatAdded, workshop: Workshop, now_ms: int) -> Workshop:
    roster = workshop.roster
    seat = Seat(event.team, event.jobs, event.token, is_second_half=event.second, is_waiting=event.waiting)
    seats, claims = {**roster.seats, event.seat: seat}, _drop_claim(workshop, event.token)
    seat_by_token_hash = (
        roster.seat_by_token_hash
        if event.token is None
        else {**roster.seat_by_token_hash, event.token: event.seat}
    )
    return update_roster(
        workshop, seats=seats, seat_by_token_hash=seat_by_token_hash, claims=claims, last_seat_id=event.seat
    )


@REDUCERS.register_reducer
def apply_seat_moved(event: e.SeatMoved, workshop: Workshop, now_ms: int) -> Workshop:
    if event.team is None:
        workshop = update_roster(workshop, oracle_seat_id=event.seat)
    elif workshop.roster.oracle_seat_id == event.seat:
        workshop = update_roster(workshop, oracle_seat_id=None)
    return _update_seat(
        workshop, event.seat, team_id=event.team, is_second_half=event.second, is_waiting=False
    )


@REDUCERS.register_reducer
def apply_seat_admitted(event: e.SeatAdmitted, workshop: Workshop, now_ms: int) -> Workshop:
    return _update_seat(workshop, event.seat, is_waiting=False)


@REDUCERS.register_reducer
def apply_seat_claimed(event: e.SeatClaimed, workshop: Workshop, now_ms: int) -> Workshop:
    claims = {
        **_drop_claim(workshop, event.token),
        event.token: SeatClaim(event.id, event.seat, event.declined),
    }
    if len(claims) > _MAX_RETAINED_CLAIMS:
        del claims[next(iter(claims))]
    return update_roster(workshop, claims=claims, last_claim_id=max(event.id, workshop.roster.last_claim_id))


@REDUCERS.register_reducer
def apply_jobs_assigned(event: e.JobsAssigned, workshop: Workshop, now_ms: int) -> Workshop:
    return _update_seat(workshop, event.seat, jobs=event.jobs)


@REDUCERS.register_reducer
def apply_seat_removed(event: e.SeatRemoved, workshop: Workshop, now_ms: int) -> Workshop:
    roster = workshop.roster
    token_hash = roster.seats[event.seat].token_hash
    chats = {
        team_id: tuple(message for message in messages if message.seat != event.seat)
        for team_id, messages in workshop.chats.items()
    }
    workshop = replace(workshop, chats=chats)
    seat_by_token_hash = dict(roster.seat_by_token_hash)
    if token_hash is not None:
        seat_by_token_hash[token_hash] = "removed"
        if event.may_rejoin:
            del seat_by_token_hash[token_hash]
    claims = {
        visitor_hash: replace(claim, seat_id=None) if claim.seat_id == event.seat else claim
        for visitor_hash, claim in roster.claims.items()
    }
    return update_roster(
        workshop,
        seats=omit_keys(roster.seats, [event.seat]),
        seat_by_token_hash=seat_by_token_hash,
        claims=claims,
        oracle_seat_id=None if roster.oracle_seat_id == event.seat else roster.oracle_seat_id,
    )


@REDUCERS.register_reducer
def apply_seat_handed_over(event: e.SeatHandedOver, workshop: Workshop, now_ms: int) -> Workshop:
    roster = workshop.roster
    previous_hash = roster.seats[event.seat].token_hash
    assert previous_hash is not None
    seat_by_token_hash = {**roster.seat_by_token_hash, previous_hash: "handed-over", event.token: event.seat}
    claims = {
        visitor_hash: replace(claim, seat_id=None, is_declined=True) if claim.seat_id == event.seat else claim
        for visitor_hash, claim in _drop_claim(workshop, event.token).items()
    }
    return _update_seat(
        update_roster(workshop, seat_by_token_hash=seat_by_token_hash, claims=claims),
        event.seat,
        token_hash=event.token,
    )


@REDUCERS.register_reducer
def apply_player_renamed(event: e.PlayerRenamed, workshop: Workshop, now_ms: int) -> Workshop:
    return _update_seat(workshop, event.seat, name=event.name)


@REDUCERS.register_reducer
def apply_chat_message_sent(event: e.ChatMessageSent, workshop: Workshop, now_ms: int) -> Workshop:
    messages = (*workshop.chats.get(event.team, ()), event)[-_MAX_RETAINED_MESSAGES:]
    message_counts = {**workshop.message_counts, event.seat: workshop.message_counts.get(event.seat, 0) + 1}
    return replace(
        workshop,
        chats={**workshop.chats, event.team: messages},
        last_message_id=event.id,
        message_counts=message_counts,
    )


@REDUCERS.register_reducer
def apply_room_locked(event: e.RoomLocked, workshop: Workshop, now_ms: int) -> Workshop:
    return update_roster(workshop, is_locked=event.locked)


@REDUCERS.register_reducer
def apply_feed_switched(event: e.FeedSwitched, workshop: Workshop, now_ms: int) -> Workshop:
    return replace(workshop, is_feed_enabled=event.on)
