"""The roster: teams, seats and requests for seats."""

from functools import cached_property
from typing import Literal

from msgspec import Struct

from human_perceptron.features.room.records import PlayerJob
from perceptron_protocol.ids import (
    NO_SEAT,
    NO_TEAM,
    RunId,
    SeatId,
    TeamId,
    WorksheetId,
    get_second_worksheet_id,
    make_team_id,
)


class Team(Struct, frozen=True):
    """A team is in one run at most. Only a bot team has a `slip_rate`. `is_paired` is copied from its run."""

    run_id: RunId | None
    slip_rate: float | None
    is_paired: bool = False


class Seat(Struct, frozen=True):
    """The oracle has no `team_id`, and a bot has no `token_hash`.

    Without a `name`, a default name is shown.
    """

    team_id: TeamId | None
    jobs: tuple[PlayerJob, ...]
    token_hash: str | None
    name: str | None = None
    is_second_half: bool = False  # Applies only while the team is paired.
    is_waiting: bool = False  # Joined a staffed team during a round: no worksheet until it ends.


class SeatClaim(Struct, frozen=True):
    """A visitor's request for the existing seat `seat_id`. With None, the visitor has yet to choose one."""

    id: int
    seat_id: SeatId | None
    is_declined: bool = False


class Roster(Struct, frozen=True, dict=True):
    """The teams and seats, by id. Ids are never reused."""

    teams: dict[TeamId, Team] = {}
    seats: dict[SeatId, Seat] = {}
    # A token that no longer has a seat maps to the reason.
    seat_by_token_hash: dict[str, SeatId | Literal["removed", "handed-over"]] = {}
    oracle_seat_id: SeatId | None = None
    last_team_id: TeamId = NO_TEAM
    last_seat_id: SeatId = NO_SEAT
    is_locked: bool = False
    claims: dict[str, SeatClaim] = {}  # By the hash of the visitor's token, oldest first.
    last_claim_id: int = 0

    @property
    def next_team_id(self) -> TeamId:
        return make_team_id(self.last_team_id + 1)

    def list_run_teams(self, run_id: RunId | None) -> list[TeamId]:
        """Return the ids of the teams in `run_id` or, with None, of those in no run."""
        return [team_id for team_id, team in self.teams.items() if team.run_id == run_id]

    def list_members(self, team_id: TeamId) -> list[SeatId]:
        return [seat_id for seat_id, seat in self.seats.items() if seat.team_id == team_id]

    def list_run_worksheets(self, run_id: RunId) -> list[WorksheetId]:
        """Return the ids of the run's worksheets. A paired team has two."""
        team_ids = self.list_run_teams(run_id)
        return team_ids + [
            get_second_worksheet_id(team_id) for team_id in team_ids if self.teams[team_id].is_paired
        ]

    def get_worksheet_id(self, seat_id: SeatId) -> WorksheetId:
        team_id = self.seats[seat_id].team_id
        assert team_id is not None
        return (
            get_second_worksheet_id(team_id)
            if self.teams[team_id].is_paired and self.seats[seat_id].is_second_half
            else team_id
        )

    @cached_property
    def seats_by_worksheet(self) -> dict[WorksheetId, list[SeatId]]:
        """The seat ids at each worksheet that has any."""
        seat_ids: dict[WorksheetId, list[SeatId]] = {}
        for seat_id, seat in self.seats.items():
            if seat.team_id is not None:
                seat_ids.setdefault(self.get_worksheet_id(seat_id), []).append(seat_id)
        return seat_ids

    @cached_property
    def admitted_seats_by_worksheet(self) -> dict[WorksheetId, list[SeatId]]:
        """`seats_by_worksheet` without the seats that are waiting for the next round."""
        if not any(seat.is_waiting for seat in self.seats.values()):
            return self.seats_by_worksheet
        return {
            worksheet_id: [seat_id for seat_id in seat_ids if not self.seats[seat_id].is_waiting]
            for worksheet_id, seat_ids in self.seats_by_worksheet.items()
        }
