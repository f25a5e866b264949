"""Renderers for the teams and their members, and for the arrivals that await the host's approval."""

from itertools import islice

from human_perceptron.features.room.player_names import get_display_name
from human_perceptron.features.room.records import PlayerJob
from human_perceptron.features.room.roster import ALL_JOBS, find_vacant_jobs
from human_perceptron.features.room.state import Roster
from human_perceptron.views.audiences import (
    CLAIMANTS,
    HOST,
    WATCHERS,
    Sections,
    get_claim_audience,
    get_team_audience,
)
from perceptron_protocol import views as v
from perceptron_protocol.ids import SeatId, get_second_worksheet_id

_MAX_LISTED_ARRIVALS = 40


def render_teams(
    roster: Roster, online_seats: frozenset[SeatId], present_seats: frozenset[SeatId]
) -> Sections:
    def build_member_view(seat_id: SeatId, vacant_jobs: set[PlayerJob]) -> v.Member:
        seat = roster.seats[seat_id]
        allowed_jobs = (
            tuple(job for job in ALL_JOBS if job in vacant_jobs or job in seat.jobs)
            if vacant_jobs
            else seat.jobs
        )
        return v.Member(
            seat_id, get_display_name(seat_id, seat), seat.jobs, seat_id in online_seats, allowed_jobs
        )

    seats_by_worksheet = roster.seats_by_worksheet
    vacant_jobs_by_worksheet = {
        worksheet_id: find_vacant_jobs(roster, seat_ids, present_seats)
        for worksheet_id, seat_ids in seats_by_worksheet.items()
    }
    team_views = []
    for team_id, team in roster.teams.items():
        seat_worksheet_pairs = sorted(
            (seat_id, worksheet_id)
            for worksheet_id in (team_id, get_second_worksheet_id(team_id))
            for seat_id in seats_by_worksheet.get(worksheet_id, ())
        )
        members = tuple(
            build_member_view(seat_id, vacant_jobs_by_worksheet[worksheet_id])
            for seat_id, worksheet_id in seat_worksheet_pairs
        )
        team_views.append(v.Team(team_id, team.run_id, team.slip_rate is not None, members))
        yield get_team_audience(team_id), v.TeamView(team_views[-1])
    oracle_view = None if roster.oracle_seat_id is None else build_member_view(roster.oracle_seat_id, set())
    yield WATCHERS, v.RosterView(tuple(team_views), oracle_view)


def render_arrivals(roster: Roster) -> Sections:
    def describe_seat(seat_id: SeatId) -> v.ListedSeat:
        seat = roster.seats[seat_id]
        return v.ListedSeat(seat_id, get_display_name(seat_id, seat), seat.team_id)

    # The latest claims are listed, so that abandoned ones cannot hide them.
    open_claims = [(claim.id, claim.seat_id) for claim in roster.claims.values() if claim.seat_id]
    latest_claims = open_claims[-_MAX_LISTED_ARRIVALS:]
    claims = tuple((claim_id, describe_seat(seat_id)) for claim_id, seat_id in latest_claims)
    waiting_seats = (describe_seat(seat_id) for seat_id, seat in roster.seats.items() if seat.is_waiting)
    yield HOST, v.ArrivalsView(claims, tuple(islice(waiting_seats, _MAX_LISTED_ARRIVALS)))
    if roster.claims:
        human_seat_ids = (seat_id for seat_id, seat in roster.seats.items() if seat.token_hash)
        yield CLAIMANTS, v.ClaimableView(tuple(map(describe_seat, human_seat_ids)))
    for claim in roster.claims.values():
        yield get_claim_audience(claim.id), v.ClaimView(claim.id, claim.seat_id, claim.is_declined)
