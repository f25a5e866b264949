"""Builds the data for reports in one replay of the journal, including history that the state discards.

Only information that has been revealed to the room is collected.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from human_perceptron.features.exercises.effects.round_effects import list_effective_exercises
from human_perceptron.features.match.state import Match
from human_perceptron.features.measuring.records import Measurement
from human_perceptron.features.prediction.state import Prediction
from human_perceptron.features.scoreboard.ranking import (
    RankedTeam,
    list_games,
    rank_teams,
    score_match,
    sum_games,
)
from human_perceptron.features.training.diagnosis_views import rank_slips
from human_perceptron.features.training.records import Ruling
from human_perceptron.features.training.round_account import (
    RoundAccount,
    build_account,
    list_accounts,
    list_unchecked_runs,
)
from human_perceptron.features.training.scoring import get_round_standings
from human_perceptron.features.training.state import Round, WorkingStage
from human_perceptron.game import events as e
from human_perceptron.game.workshop import Workshop
from human_perceptron.journal.base import StoredWorkshop
from human_perceptron.journal.replay import ReplayStep, replay_journal
from human_perceptron.maths.perceptron import Card
from human_perceptron.reports.ledger import RoundRecord, RunRecord, list_round_records
from perceptron_protocol.ids import RunId, TeamId
from perceptron_protocol.views import SlipName


class TeamMeasurement(NamedTuple):
    """One team's measurement of an object, if it took one, and the card that it proposed."""

    team_id: TeamId
    measurement: Measurement | None
    card: Card


class ObjectReport(NamedTuple):
    """An object that the room measured. `card` is None until the teams agree on it or a ruling settles it."""

    card: Card | None
    status: str
    team_measurements: tuple[TeamMeasurement, ...]


class ChatEntry(NamedTuple):
    """A chat message, with its time on the workshop's clock."""

    time_ms: int
    event: e.ChatMessageSent


class ReportData(Struct, frozen=True):
    """The input of every report and table.

    `workshop` contains secrets, such as sealed answers, so a section must read only its public parts.
    """

    workshop: Workshop
    created_at: int
    runs: tuple[RunRecord, ...]
    measured_objects: tuple[ObjectReport, ...]
    predictions: tuple[Prediction, ...]
    matches: dict[int, Match]  # Finished matches, keyed by position (from 1) among all that started.
    chat: tuple[ChatEntry, ...]

    @property
    def main_run(self) -> RunRecord | None:
        """The run that a report features, or None if there is no run.

        It is the latest untampered run that the teams played together or, if there was only a match, the
        winner's run.
        """
        trained_run = self.workshop.find_trained_run()
        return max(
            self.runs,
            key=lambda record: (
                bool(record.run.settled_rounds) and not record.config.paired,
                not list_effective_exercises(record.run)
                or record.run_id not in self.workshop.disclosed_run_ids,
                trained_run is not None and record.run_id == trained_run[0],
                record.run_id,
            ),
            default=None,
        )

    @property
    def slip_counts(self) -> list[tuple[SlipName, int]]:
        """Each kind of slip with its number of occurrences, most frequent first."""
        return rank_slips(
            Counter(name for run in self.runs for answer in run.answers for name in answer.slip_names)
        )

    @property
    def overall_ranking(self) -> list[RankedTeam]:
        """Each team's points over all the games, in rank order. It is empty if scores are turned off."""
        workshop = self.workshop
        return (
            rank_teams(sum_games(list_games(workshop)), workshop.roster) if workshop.settings.scores else []
        )

    def rank_match(self, match: Match) -> list[RankedTeam]:
        """Return each team's points in `match`, in rank order."""
        return rank_teams(score_match(match, self.workshop.disclosed_run_ids), self.workshop.roster)


class _ReportDataBuilder:
    """Accumulates, from replay steps, the history that the final state does not contain."""

    def __init__(self) -> None:
        # Each ruling that was undone, and each open round that an undo discarded (with no ruling).
        self.undone_rounds_by_run: dict[RunId, list[tuple[Round, Ruling | None]]] = defaultdict(list)
        self.team_ids_by_run: dict[RunId, set[TeamId]] = defaultdict(set)
        self.measurement_by_object_and_team: dict[tuple[int, TeamId], Measurement | None] = {}
        self.report_by_object: dict[int, ObjectReport] = {}
        self.predictions: dict[int, Prediction] = {}
        # Each entry has the (run id, round id) that its team was working on, if any.
        self.chat: list[tuple[ChatEntry, tuple[int, int] | None]] = []

    def add_step(self, step: ReplayStep) -> None:
        row, event, before, after = step
        match event:
            case e.RunStarted(run=run_id) | e.RoundRevealed(run=run_id):
                self.team_ids_by_run[run_id].update(after.roster.list_run_teams(run_id))
            case e.RoundUndone(run=run_id):
                settled_round, discarded_round = (
                    before.runs[run_id].settled_rounds[-1],
                    before.runs[run_id].unsettled_round,
                )
                self.undone_rounds_by_run[run_id].append((settled_round.round, settled_round.ruling))
                if discarded_round is not None:
                    self.undone_rounds_by_run[run_id].append((discarded_round, None))
            case e.ObjectIndexed(object_id=object_id, team=team_id):
                self.measurement_by_object_and_team[object_id, team_id] = before.measurement_state.objects[
                    object_id
                ].measurements.get(team_id)
            case e.ObjectReviewed(object_id=object_id):
                cards = before.measurement_state.objects[object_id].cards
                team_measurements = tuple(
                    TeamMeasurement(
                        measuring_team_id,
                        self.measurement_by_object_and_team.get((object_id, measuring_team_id)),
                        card,
                    )
                    for measuring_team_id, card in cards.items()
                )
                previous_report = self.report_by_object.get(object_id)
                # An object that is dropped while it waits for a second team was never revealed.
                if event.status != "dropped" and team_measurements:
                    self.report_by_object[object_id] = ObjectReport(
                        event.card, event.status, team_measurements
                    )
                elif previous_report is not None:
                    self.report_by_object[object_id] = previous_report._replace(
                        card=event.card, status=event.status
                    )
            case e.ObjectRevealed() if after.prediction is not None:
                revealed_objects = after.prediction.objects[: len(after.prediction.results)]
                self.predictions[after.prediction.first_object_id] = replace(
                    after.prediction, objects=revealed_objects
                )
            case e.ChatMessageSent() if event.text:
                self.chat.append((ChatEntry(row.at, event), _get_open_round(after, event.team)))


def _get_open_round(workshop: Workshop, team_id: TeamId) -> tuple[int, int] | None:
    """Return the (run id, round id) that the team `team_id` is working on, or None."""
    run_id = workshop.roster.teams[team_id].run_id if team_id in workshop.roster.teams else None
    if run_id is None or not isinstance(workshop.runs[run_id].stage, WorkingStage):
        return None
    return run_id, workshop.runs[run_id].round_id


def _build_run_record(workshop: Workshop, run_id: RunId, builder: _ReportDataBuilder) -> RunRecord:
    """Build the record of the run `run_id`. An exercise's effects are hidden until an inquiry."""
    run = workshop.all_runs[run_id]
    is_disclosed, is_unchecked = run_id in workshop.disclosed_run_ids, run_id in list_unchecked_runs(workshop)

    def list_visible_records(account: RoundAccount) -> list[RoundRecord]:
        return list_round_records(run, account.hide_marks() if is_unchecked else account)

    # Each record's key is (round id, attempt index). The sort is stable, so an undone record precedes its
    # replacement.
    keyed_records: list[tuple[tuple[int, int], RoundRecord]] = []
    for undone_round, ruling in builder.undone_rounds_by_run[run_id]:
        listed_keys = {key for key, _ in keyed_records}
        records = list_visible_records(build_account(run, undone_round, ruling, is_disclosed=is_disclosed))
        for index, record in enumerate(records):
            if record.ruling or (ruling is None and (undone_round.id, index) not in listed_keys):
                keyed_records.append(((undone_round.id, index), record.mark_undone()))
    for account in list_accounts(run, is_disclosed=is_disclosed):
        keyed_records += (
            ((account.round.id, index), record) for index, record in enumerate(list_visible_records(account))
        )
    keyed_records.sort(key=lambda pair: pair[0])

    scores_by_round = [
        get_round_standings(settled_round, is_disclosed=is_disclosed) for settled_round in run.settled_rounds
    ]
    points_by_team = {
        ranked_team.team: [
            0,
            *(
                scores[ranked_team.team].points if ranked_team.team in scores else 0
                for scores in scores_by_round
            ),
        ]
        for ranked_team in rank_teams(scores_by_round[-1] if scores_by_round else {}, workshop.roster)
    }
    return RunRecord(
        run_id,
        run,
        tuple(sorted(builder.team_ids_by_run[run_id])),
        tuple(record for _, record in keyed_records),
        points_by_team,
    )


def build_report_data(stored_workshop: StoredWorkshop) -> ReportData:
    """Replay `stored_workshop`, and return the data for its reports."""
    builder, workshop = _ReportDataBuilder(), Workshop()
    for step in replay_journal(stored_workshop):
        workshop = step.after
        if type(step.event) is not e.CellWritten:  # Most events are keystrokes.
            builder.add_step(step)
    matches = {match_number: match for match_number, match in enumerate(workshop.matches, 1) if match.is_over}
    runs = [_build_run_record(workshop, run_id, builder) for run_id in sorted(workshop.all_runs)]
    # A team's chat during a round that is still open could reveal its answer.
    chat = tuple(
        entry
        for entry, round_when_sent in builder.chat
        if round_when_sent is None or round_when_sent != _get_open_round(workshop, entry.event.team)
    )
    measured_objects, predictions = (
        tuple(builder.report_by_object.values()),
        tuple(builder.predictions.values()),
    )
    return ReportData(
        workshop, stored_workshop.created_at, tuple(runs), measured_objects, predictions, matches, chat
    )
