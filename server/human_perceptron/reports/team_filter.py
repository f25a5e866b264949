"""Filters a workshop's report data down to what one team may see."""

from functools import lru_cache

from msgspec.structs import replace

from human_perceptron.journal.serialization import decode_workshop
from human_perceptron.reports.ledger import RoundRecord, RunRecord
from human_perceptron.reports.report_data import ReportData, build_report_data
from perceptron_protocol.ids import TeamId


@lru_cache(maxsize=1)
def load_cached_report_data(encoded_workshop: bytes) -> ReportData:
    """Return the report data of `encoded_workshop`, cached because all teams request theirs at once."""
    return build_report_data(decode_workshop(encoded_workshop))


def filter_rounds_for_team(team_id: TeamId, run: RunRecord, is_disclosed: bool) -> tuple[RoundRecord, ...]:
    """Return the rounds of `run` with only the answers of `team_id`.

    An answer's correctness is hidden until its round has a ruling. Unless `is_disclosed`, the team's
    misprinted card replaces the true one.
    """
    ruled_round_numbers = {record.round_number for record in run.rounds if record.ruling is not None}
    team_records = []
    for record in run.rounds:
        team_record = replace(
            record, answers=tuple(answer for answer in record.answers if answer.team_id == team_id)
        )
        if not is_disclosed:
            team_record = replace(
                team_record,
                card=record.misprint_by_worksheet.get(team_id, record.card),
                misprint_by_worksheet={},
            )
        team_records.append(
            team_record if record.round_number in ruled_round_numbers else team_record.hide_correctness()
        )
    return tuple(team_records)


def filter_for_team(team_id: TeamId, report_data: ReportData) -> ReportData:
    """Return `report_data` with only the runs, answers, points and measurements of `team_id`, and no chat."""
    runs = (
        replace(
            run,
            team_ids=(team_id,),
            rounds=filter_rounds_for_team(team_id, run, run.run_id in report_data.workshop.disclosed_run_ids),
            points_by_team={
                scoring_team_id: points
                for scoring_team_id, points in run.points_by_team.items()
                if scoring_team_id == team_id
            },
        )
        for run in report_data.runs
        if team_id in run.team_ids
    )
    measured_objects = (
        object_report._replace(team_measurements=team_measurements)
        for object_report in report_data.measured_objects
        if (
            team_measurements := tuple(
                measurement
                for measurement in object_report.team_measurements
                if measurement.team_id == team_id
            )
        )
    )
    return replace(report_data, runs=tuple(runs), measured_objects=tuple(measured_objects), chat=())
