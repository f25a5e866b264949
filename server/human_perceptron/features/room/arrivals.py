"""Handlers that give a visitor a seat: a new one, or their previous one on another device."""

from human_perceptron.features.room.player_names import choose_name
from human_perceptron.features.room.roster import (
    ALL_JOBS,
    count_members,
    find_run_to_join,
    get_next_seat_id,
    is_imported,
    is_second_half_smaller,
    iterate_smallest_teams,
)
from human_perceptron.features.training.state import WorkingStage
from human_perceptron.game import events as e
from human_perceptron.game.context import CommandContext, RefusalError, require_entry
from human_perceptron.game.workshop import Workshop
from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol.ids import TeamId, get_team_id


def _needs_new_team(workshop: Workshop, smallest_team_id: TeamId, member_count: int) -> bool:
    """Return whether even the smallest team has reached the lesson's team size, and a team can be added.

    A team that is added during a match's runs, or past a match's limit, would have nothing to do.
    """
    roster, team_size = workshop.roster, workshop.lesson and workshop.lesson.team_size
    team_limit = limits.MAX_MATCH_TEAMS if workshop.activity == "match" else limits.MAX_TEAMS
    is_full = isinstance(team_size, int) and member_count >= team_size
    return is_full and len(roster.teams) < team_limit and not roster.teams[smallest_team_id].is_paired


def _must_wait(context: CommandContext, team_id: TeamId) -> bool:
    """Return whether `team_id` is in an open round, with work on a worksheet or members who can do some."""
    workshop, roster = context.workshop, context.workshop.roster
    run_id = roster.teams[team_id].run_id
    if run_id is None or not isinstance(workshop.runs[run_id].stage, WorkingStage):
        return False
    has_work = any(
        workshop.worksheets[worksheet_id].cells
        for worksheet_id in roster.list_run_worksheets(run_id)
        if get_team_id(worksheet_id) == team_id
    )
    seat_ids = (seat_id for seat_id in roster.list_members(team_id) if seat_id not in context.transient_seats)
    return has_work or not all(is_imported(roster.seats[seat_id]) for seat_id in seat_ids)


def handle_join(context: CommandContext, command: c.Join) -> list[e.Event]:
    workshop, roster = context.workshop, context.workshop.roster
    if context.seat_id is not None:
        return []  # The same token joined from another tab.
    if context.actor.id in roster.seat_by_token_hash:
        raise RefusalError("removed")
    if roster.is_locked:
        raise RefusalError("locked")
    events: list[e.Event] = []
    is_full = len(roster.seats) >= limits.MAX_SEATS
    if is_full and (evictable_seat_ids := roster.seats.keys() & context.transient_seats):
        events.append(e.SeatRemoved(min(evictable_seat_ids), may_rejoin=True))
    seat_id = get_next_seat_id(context.preview_events(events).roster)
    member_counts = count_members(context)
    team_id = next(iterate_smallest_teams(context, member_counts))
    if _needs_new_team(workshop, team_id, member_counts[team_id]):
        team_id, is_waiting = roster.next_team_id, False
        events.append(e.TeamAdded(team_id, find_run_to_join(workshop)))
    else:
        is_waiting = _must_wait(context, team_id)
    events.append(
        e.SeatAdded(
            seat_id, team_id, ALL_JOBS, context.actor.id, is_second_half_smaller(roster, team_id), is_waiting
        )
    )
    name = choose_name(roster, seat_id, command.name)
    return events if name is None else [*events, e.PlayerRenamed(seat_id, name)]


def handle_admit_player(context: CommandContext, command: c.AdmitPlayer) -> list[e.Event]:
    return (
        [e.SeatAdmitted(command.seat)]
        if require_entry(context.workshop.roster.seats, command.seat).is_waiting
        else []
    )


def handle_claim_seat(context: CommandContext, command: c.ClaimSeat) -> list[e.Event]:
    """A locked room accepts claims too, because each needs the host's approval."""
    roster, token_hash = context.workshop.roster, context.actor.id
    if token_hash in roster.seat_by_token_hash:
        raise RefusalError("removed")
    if command.seat is not None and require_entry(roster.seats, command.seat).token_hash is None:
        raise RefusalError("bot-team")
    current_claim = roster.claims.get(token_hash)
    if current_claim is not None and current_claim.seat_id == command.seat and not current_claim.is_declined:
        return []
    # Each request has a new id, so that the host's approval of one cannot apply to another seat.
    return [e.SeatClaimed(roster.last_claim_id + 1, token_hash, command.seat)]


def handle_answer_claim(context: CommandContext, command: c.AnswerClaim) -> list[e.Event]:
    for token_hash, claim in context.workshop.roster.claims.items():
        if claim.id == command.claim and claim.seat_id is not None:
            if command.accepted:
                return [e.SeatHandedOver(claim.seat_id, token_hash)]
            return [e.SeatClaimed(claim.id, token_hash, None, declined=True)]
    raise RefusalError("gone")
