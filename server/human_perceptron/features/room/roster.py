"""Handlers and rules for teams, seats and players' jobs."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import get_args

from human_perceptron.features.room.player_names import choose_name
from human_perceptron.features.room.records import PlayerJob
from human_perceptron.features.room.state import Roster, Seat
from human_perceptron.game import events as e
from human_perceptron.game.context import CommandContext, RefusalError, require_entry
from human_perceptron.game.workshop import Workshop
from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol.ids import RunId, SeatId, TeamId, get_second_worksheet_id

ALL_JOBS: tuple[PlayerJob, ...] = get_args(PlayerJob)
_TOLERATED_TRANSIENT_SEATS = 20
# An export replaces each token by this prefix and a number.
_IMPORTED_TOKEN_PREFIX = "person "


def find_vacant_jobs(
    roster: Roster, seat_ids: Iterable[SeatId], present_seats: frozenset[SeatId]
) -> set[PlayerJob]:
    """Return the jobs that no present seat of `seat_ids` holds. Anybody at that worksheet may do them."""
    seats = (roster.seats[seat_id] for seat_id in seat_ids if seat_id in present_seats)
    return set(ALL_JOBS).difference(*(seat.jobs for seat in seats if not seat.is_waiting))


def require_job(context: CommandContext, job: PlayerJob) -> tuple[SeatId, TeamId]:
    """Return the sender's seat id and team id. Refuse unless they hold `job`, or it is vacant."""
    assert context.seat_id is not None
    roster = context.workshop.roster
    seat = roster.seats[context.seat_id]
    assert seat.team_id is not None
    if job not in seat.jobs:
        worksheet_seat_ids = roster.seats_by_worksheet[roster.get_worksheet_id(context.seat_id)]
        if job not in find_vacant_jobs(roster, worksheet_seat_ids, context.present_seats):
            raise RefusalError("not-your-job")
    return context.seat_id, seat.team_id


def require_admitted(context: CommandContext) -> None:
    """Refuse a sender who is waiting for the next round."""
    if context.seat_id is not None and context.workshop.roster.seats[context.seat_id].is_waiting:
        raise RefusalError("not-admitted")


def is_imported(seat: Seat) -> bool:
    """Return whether `seat` came with an import, and has not been handed to a device since."""
    return (seat.token_hash or "").startswith(_IMPORTED_TOKEN_PREFIX)


def count_members(context: CommandContext) -> Counter[TeamId | None]:
    """Count each team's seats, leaving out those that no device is likely to use.

    A few transient seats may be pages that are reloading, so those are left out only when there are many.
    """
    ignored_seat_ids = (
        context.transient_seats if len(context.transient_seats) > _TOLERATED_TRANSIENT_SEATS else ()
    )
    return Counter(
        seat.team_id
        for seat_id, seat in context.workshop.roster.seats.items()
        if seat_id not in ignored_seat_ids and not is_imported(seat)
    )


def iterate_smallest_teams(
    context: CommandContext, member_counts: Counter[TeamId | None], excluded_team_id: TeamId | None = None
) -> Iterator[TeamId]:
    """Yield the team for each successive newcomer: the smallest team of people, preferring an active run."""
    roster = context.workshop.roster
    team_ids = [
        team_id
        for team_id, team in roster.teams.items()
        if team.slip_rate is None and team_id != excluded_team_id
    ]
    if not team_ids:
        raise RefusalError("too-few-teams")
    member_counts, active_run_ids = member_counts.copy(), context.workshop.active_run_ids
    while True:
        smallest_team_id = min(
            team_ids,
            key=lambda team_id: (
                roster.teams[team_id].run_id not in active_run_ids,
                member_counts[team_id],
                team_id,
            ),
        )
        member_counts[smallest_team_id] += 1
        yield smallest_team_id


def is_second_half_smaller(roster: Roster, team_id: TeamId) -> bool:
    """Return whether `team_id` is paired and its second half is the smaller, so that a newcomer joins it."""
    if team_id not in roster.teams or not roster.teams[team_id].is_paired:
        return False
    seats_by_worksheet = roster.seats_by_worksheet
    second_half_size = len(seats_by_worksheet.get(get_second_worksheet_id(team_id), ()))
    return second_half_size < len(seats_by_worksheet.get(team_id, ()))


def _build_move_event(roster: Roster, seat_id: SeatId, team_id: TeamId) -> e.Event:
    return e.SeatMoved(seat_id, team_id, is_second_half_smaller(roster, team_id))


def _require_human_seat(context: CommandContext, seat_id: SeatId) -> Seat:
    seat = require_entry(context.workshop.roster.seats, seat_id)
    if seat.token_hash is None:
        raise RefusalError("bot-team")
    return seat


def get_next_seat_id(roster: Roster) -> SeatId:
    """Return the id for a new seat. Refuse if the roster is full."""
    if len(roster.seats) >= limits.MAX_SEATS:
        raise RefusalError("too-many-seats", limits.MAX_SEATS)
    return SeatId(roster.last_seat_id + 1)


def find_run_to_join(workshop: Workshop) -> RunId | None:
    """Return the id of the active run that a new team joins. A match's runs take no new team."""
    return next(
        (run_id for run_id in workshop.active_run_ids if not workshop.runs[run_id].config.paired), None
    )


def handle_lock(context: CommandContext, command: c.Lock) -> list[e.Event]:
    return [] if command.locked == context.workshop.roster.is_locked else [e.RoomLocked(command.locked)]


def handle_add_team(context: CommandContext, command: c.AddTeam) -> list[e.Event]:
    roster = context.workshop.roster
    if len(roster.teams) >= limits.MAX_TEAMS:
        raise RefusalError("too-many-teams", limits.MAX_TEAMS)
    team_added = e.TeamAdded(roster.next_team_id, find_run_to_join(context.workshop), command.slip_rate)
    if command.slip_rate is None:
        return [team_added]
    return [team_added, e.SeatAdded(get_next_seat_id(roster), team_added.team, ALL_JOBS)]


def handle_remove_team(context: CommandContext, command: c.RemoveTeam) -> list[e.Event]:
    roster = context.workshop.roster
    team = require_entry(roster.teams, command.team)
    if len(roster.teams) <= 2:
        raise RefusalError("too-few-teams")
    seat_ids = roster.list_members(command.team)
    if team.slip_rate is not None:
        return [*(e.SeatRemoved(seat_id) for seat_id in seat_ids), e.TeamRemoved(command.team)]
    # This runs even for an empty team: it refuses unless a team of people remains for latecomers.
    destinations = zip(
        iterate_smallest_teams(context, count_members(context), excluded_team_id=command.team),
        seat_ids,
        strict=False,
    )
    return [
        *(_build_move_event(roster, seat_id, team_id) for team_id, seat_id in destinations),
        e.TeamRemoved(command.team),
    ]


def handle_rename_player(context: CommandContext, command: c.RenamePlayer) -> list[e.Event]:
    """An empty name restores the default name."""
    _require_human_seat(context, command.seat)
    return [e.PlayerRenamed(command.seat, choose_name(context.workshop.roster, command.seat, command.name))]


def handle_rename_self(context: CommandContext, command: c.RenameSelf) -> list[e.Event]:
    """Refuse in a locked room, so that a name which the host corrected stays corrected."""
    assert context.seat_id is not None
    roster = context.workshop.roster
    if roster.is_locked:
        raise RefusalError("names-locked")
    name = choose_name(roster, context.seat_id, command.name)
    return [] if name == roster.seats[context.seat_id].name else [e.PlayerRenamed(context.seat_id, name)]


def handle_move_player(context: CommandContext, command: c.MovePlayer) -> list[e.Event]:
    _require_human_seat(context, command.seat)
    if require_entry(context.workshop.roster.teams, command.team).slip_rate is not None:
        raise RefusalError("bot-team")
    return [_build_move_event(context.workshop.roster, command.seat, command.team)]


def handle_assign_jobs(context: CommandContext, command: c.AssignJobs) -> list[e.Event]:
    _require_human_seat(context, command.seat)
    return [e.JobsAssigned(command.seat, tuple(job for job in ALL_JOBS if job in command.jobs))]


def handle_appoint_oracle(context: CommandContext, command: c.AppointOracle) -> list[e.Event]:
    """Make `command.seat` the oracle.

    The previous oracle takes the new oracle's team or, if there is no new oracle, joins the smallest team.
    """
    roster = context.workshop.roster
    previous_oracle_id = roster.oracle_seat_id
    if command.seat == previous_oracle_id:
        return []
    if command.seat is None:
        assert previous_oracle_id is not None
        team_id = next(iterate_smallest_teams(context, count_members(context)))
        return [_build_move_event(roster, previous_oracle_id, team_id)]
    vacated_seat = _require_human_seat(context, command.seat)
    swap_events = (
        []
        if previous_oracle_id is None
        else [e.SeatMoved(previous_oracle_id, vacated_seat.team_id, vacated_seat.is_second_half)]
    )
    return [*swap_events, e.SeatMoved(command.seat, None)]


def handle_remove_player(context: CommandContext, command: c.RemovePlayer) -> list[e.Event]:
    _require_human_seat(context, command.seat)
    return [e.SeatRemoved(command.seat)]


def handle_leave(context: CommandContext, command: c.Leave) -> list[e.Event]:
    assert context.seat_id is not None
    return [e.SeatRemoved(context.seat_id, may_rejoin=True)]


def handle_remove_absent(context: CommandContext, command: c.RemoveAbsent) -> list[e.Event]:
    """Remove the people who are not present, then the empty teams. Two teams stay, one of them for people."""
    roster = context.workshop.roster
    present_seats = context.present_seats - context.transient_seats
    absent_seat_ids = {
        seat_id for seat_id, seat in roster.seats.items() if seat.token_hash and seat_id not in present_seats
    }
    staffed_team_ids = {
        seat.team_id for seat_id, seat in roster.seats.items() if seat_id not in absent_seat_ids
    }
    empty_team_ids = [team_id for team_id in roster.teams if team_id not in staffed_team_ids]
    remaining_teams = [team for team_id, team in roster.teams.items() if team_id in staffed_team_ids]
    retained_empty_count = max(
        2 - len(remaining_teams), int(all(team.slip_rate is not None for team in remaining_teams))
    )
    return [
        *(e.SeatRemoved(seat_id, may_rejoin=True) for seat_id in sorted(absent_seat_ids)),
        *map(e.TeamRemoved, empty_team_ids[retained_empty_count:]),
    ]


def handle_hand_over(context: CommandContext, command: c.HandOver) -> list[e.Event]:
    """Give `command.seat` to the device that holds the seat `command.to`, and remove that seat."""
    _require_human_seat(context, command.seat)
    token_hash = _require_human_seat(context, command.to).token_hash
    assert token_hash is not None
    return (
        []
        if command.seat == command.to
        else [e.SeatRemoved(command.to), e.SeatHandedOver(command.seat, token_hash)]
    )
