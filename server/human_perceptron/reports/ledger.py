"""The ledger: a record of every reveal in a run, including rounds that were sent back or undone."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from human_perceptron.features.training.comparison import COMPARED_CELLS
from human_perceptron.features.training.diagnosis_views import diagnose_worksheet
from human_perceptron.features.training.records import Answer, Cell, Outcome, Ruling, RunConfig
from human_perceptron.features.training.round_account import RoundAccount, list_wrong_cells
from human_perceptron.features.training.state import FinishedStage, Run
from human_perceptron.maths.perceptron import Card, Line
from perceptron_protocol.ids import RunId, TeamId, WorksheetId, get_team_id
from perceptron_protocol.views import SlipName

RoundStatus = Literal["settled", "sent-back", "undone", "unruled"]


class AnswerRecord(Struct, frozen=True):
    """A revealed answer.

    `worksheet_id` is the team's id, negated for the second half of a team. `slip_names` are the diagnosed
    causes of `wrong_cells`. `points_gained` is None if this answer is not the one that was scored.
    """

    worksheet_id: WorksheetId
    answer: Answer
    wrong_cells: tuple[Cell, ...]
    slip_names: tuple[SlipName, ...]
    points_gained: int | None

    @property
    def team_id(self) -> TeamId:
        return get_team_id(self.worksheet_id)

    @property
    def is_wrong(self) -> bool:
        return any(cell in COMPARED_CELLS for cell in self.wrong_cells)


class RoundRecord(Struct, frozen=True):
    """One reveal of a round. A round that was sent back or undone has several.

    `misprint_by_worksheet` has the card that a worksheet showed, where that differs from `card`.
    `exact_answer` is None while the room may not know it.
    """

    round_number: int
    card: Card
    misprint_by_worksheet: dict[WorksheetId, Card]
    start_line: Line
    outcome: Outcome
    exact_answer: Answer | None
    answers: tuple[AnswerRecord, ...]
    ruling: Ruling | None
    status: RoundStatus

    def group_answers(self) -> list[list[AnswerRecord]]:
        """Return the answers in groups with the same verdict, line and wrong cells, largest group first."""
        groups: dict[object, list[AnswerRecord]] = {}
        for answer_record in self.answers:
            groups.setdefault(
                (answer_record.answer.verdict, answer_record.answer.line, answer_record.wrong_cells), []
            ).append(answer_record)
        return sorted(groups.values(), key=len, reverse=True)

    def mark_undone(self) -> "RoundRecord":
        """Return a copy that has the status "undone", and no points."""
        return replace(
            self,
            status="undone",
            answers=tuple(replace(answer, points_gained=None) for answer in self.answers),
        )

    def hide_correctness(self) -> "RoundRecord":
        """Return a copy without anything that shows whether an answer was exact."""
        return replace(
            self,
            outcome="agreed" if self.outcome == "agreed-wrong" else self.outcome,
            exact_answer=None,
            answers=tuple(
                replace(answer, wrong_cells=(), slip_names=(), points_gained=None) for answer in self.answers
            ),
        )


def list_round_records(run: Run, account: RoundAccount) -> list[RoundRecord]:
    """Return a record for each reveal of the round in `account`. Reports get answers only from here."""
    played_round, records = account.round, []
    for index, attempt in enumerate(account.attempts):
        answers, misprint_by_worksheet = [], {}
        for worksheet_id in sorted(
            attempt.answers, key=lambda worksheet_id: (get_team_id(worksheet_id), -worksheet_id)
        ):
            diagnosis = diagnose_worksheet(run, account, attempt, worksheet_id)
            score = (
                account.standings.get(get_team_id(worksheet_id))
                if account.find_scored_attempt(worksheet_id) == index
                else None
            )
            wrong_cells, slip_names = (
                list_wrong_cells(attempt, worksheet_id),
                () if diagnosis is None else diagnosis.slips,
            )
            answers.append(
                AnswerRecord(
                    worksheet_id,
                    attempt.answers[worksheet_id],
                    wrong_cells,
                    slip_names,
                    score.gained if score else None,
                )
            )
            if (misprint := played_round.get_misprinted_card(worksheet_id)) and misprint != account.card:
                misprint_by_worksheet[worksheet_id] = misprint
        is_last = index == len(account.attempts) - 1
        ruling = account.ruling if is_last else None
        status: RoundStatus = (
            "settled" if ruling else "unruled" if is_last and not played_round.is_reopened else "sent-back"
        )
        exact_answer = attempt.exact if account.is_checked else None
        record = RoundRecord(
            played_round.draw_index + 1,
            account.card,
            misprint_by_worksheet,
            played_round.line,
            attempt.outcome,
            exact_answer,
            tuple(answers),
            ruling,
            status,
        )
        records.append(record)
    return records


class RunRecord(Struct, frozen=True):
    """A run and its ledger. `team_ids` has every team that was ever in the run.

    `points_by_team` has each team's points at the start and after each round, in the order of the ranking.
    """

    run_id: RunId
    run: Run
    team_ids: tuple[TeamId, ...]
    rounds: tuple[RoundRecord, ...]
    points_by_team: dict[TeamId, list[int]]

    @property
    def config(self) -> RunConfig:
        return self.run.config

    @property
    def finished_stage(self) -> FinishedStage | None:
        return self.run.stage if isinstance(self.run.stage, FinishedStage) else None

    @property
    def line(self) -> Line:
        """The run's latest line, which is the machine's if the machine finished the run."""
        return (self.finished_stage or self.run).line

    @property
    def correct_count(self) -> int:
        """The number of cards that `line` classifies correctly."""
        return (self.finished_stage or self.run).correct_count

    @property
    def previous_lines(self) -> list[Line]:
        """The distinct earlier lines, oldest first."""
        lines = [self.config.start, *(settled_round.ruling.line for settled_round in self.run.settled_rounds)]
        return [line for line in dict.fromkeys(lines) if line != self.line]

    @property
    def correct_counts(self) -> list[int]:
        """The number of correctly classified cards at the start, and after each round."""
        return [
            self.run.start_correct_count,
            *(settled_round.ruling.right for settled_round in self.run.settled_rounds),
        ]

    @property
    def answers(self) -> list[AnswerRecord]:
        """The answers of all the rounds that were not undone."""
        return [answer for record in self.rounds if record.status != "undone" for answer in record.answers]
