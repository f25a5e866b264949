"""Renderers for the division of a worksheet among its team, and for each team's last write time."""

from itertools import cycle, islice
from typing import Literal, get_args

from human_perceptron.features.room.state import Roster
from human_perceptron.features.training.state import Run
from human_perceptron.views.audiences import HOST, Sections, get_worksheet_audience
from perceptron_protocol import views as v
from perceptron_protocol.ids import RunId, SeatId, TeamId, get_team_id
from perceptron_protocol.types import WorksheetPart

_WORKSHEET_PARTS: tuple[WorksheetPart, ...] = get_args(WorksheetPart)


def render_part_assignments(
    roster: Roster, runs: dict[RunId, Run], present_seats: frozenset[SeatId]
) -> Sections:
    """Assign the worksheet's parts round-robin to the present calculators, rotating by one at each draw."""
    for worksheet_id, seat_ids in roster.admitted_seats_by_worksheet.items():
        team = roster.teams[get_team_id(worksheet_id)]
        if team.run_id is not None:
            present_ids = [seat_id for seat_id in seat_ids if seat_id in present_seats]
            calculator_ids = [
                seat_id for seat_id in present_ids if "calculator" in roster.seats[seat_id].jobs
            ] or present_ids
            offset = len(runs[team.run_id].settled_rounds) % max(1, len(calculator_ids))
            seat_by_part = (
                dict(zip(_WORKSHEET_PARTS, islice(cycle(calculator_ids), offset, None), strict=False))
                if len(calculator_ids) > 1
                else {}
            )
            half: Literal["a", "b"] | None = ("a" if worksheet_id > 0 else "b") if team.is_paired else None
            yield get_worksheet_audience(worksheet_id), v.DealView(tuple(seat_ids), seat_by_part, half)


def render_last_write_times(last_write_times: dict[TeamId, int]) -> Sections:
    yield HOST, v.QuietView(tuple(last_write_times.items()))
