"""The background job that counts the finished runs' operations, and times the computer doing the same."""

from collections.abc import Iterator, Mapping
from time import perf_counter_ns

from msgspec import Struct

from human_perceptron.features.bill.records import Bill, OperationCounts
from human_perceptron.features.training.records import CorrectionTask
from human_perceptron.features.training.round_account import list_accounts
from human_perceptron.features.training.state import FinishedStage, Run
from human_perceptron.game import events as e
from human_perceptron.game.jobs import BackgroundJob
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.perceptron import apply_correction, is_classified_correctly
from perceptron_protocol.ids import RunId, TeamId, get_team_id

_TIMING_REPEATS = 5


class BilledAnswer(Struct, frozen=True):
    """One sealed answer: a verdict, then possibly a correction and each of its two pins."""

    task: CorrectionTask
    is_corrected: bool
    has_pins: tuple[bool, bool]


class ComputeBillJob(Struct, frozen=True):
    run_versions: tuple[tuple[RunId, int], ...]
    answers: tuple[BilledAnswer, ...]
    person_count: int
    person_milliseconds: int

    def __call__(self) -> e.Event:
        correction_count = sum(answer.is_corrected for answer in self.answers)
        # Counted as on the worksheet: old + input × rate × D three times, −c ÷ b and −(a + c) ÷ b.
        operations = OperationCounts(
            judgements=len(self.answers),
            multiplications=6 * correction_count,
            additions=3 * correction_count + sum(answer.has_pins[1] for answer in self.answers),
            divisions=sum(sum(answer.has_pins) for answer in self.answers),
        )
        # The minimum of several timings, because the first is cold and any may be interrupted.
        nanoseconds = min(self._measure_nanoseconds() for _ in range(_TIMING_REPEATS)) if self.answers else 0
        bill = Bill(
            self.run_versions,
            len(self.answers),
            operations,
            self.person_count,
            self.person_milliseconds,
            nanoseconds,
        )
        return e.BillComputed(bill)

    def _measure_nanoseconds(self) -> int:
        """Time the arithmetic of every answer.

        Equal answers are repeated, so that the work matches the teams'.
        """
        results: list[object] = []
        started_ns = perf_counter_ns()
        for answer in self.answers:
            line, card = answer.task.line, answer.task.card
            results.append(is_classified_correctly(line, card))
            if answer.is_corrected:
                a, b, c = apply_correction(line, card, answer.task.rate)
                other_weight, divisor = (a, b) if b else (b, a)
                if divisor and answer.has_pins[0]:
                    results.append(-c / divisor)
                if divisor and answer.has_pins[1]:
                    results.append(-(other_weight + c) / divisor)
        return perf_counter_ns() - started_ns


def list_billable_runs(runs: Mapping[RunId, Run]) -> tuple[tuple[RunId, int], ...]:
    """Return the id of each finished run with its last round id, which an undo changes."""
    return tuple(
        sorted((run_id, run.round_id) for run_id, run in runs.items() if isinstance(run.stage, FinishedStage))
    )


def is_bill_stale(workshop: Workshop) -> bool:
    """Return whether there is a run to bill, and the bill is missing or covers other rounds."""
    run_versions = list_billable_runs(workshop.all_runs)
    return bool(run_versions) and (workshop.bill is None or workshop.bill.runs != run_versions)


def _build_bill_job(workshop: Workshop) -> ComputeBillJob:
    """Charge each team its members' time for the share of a run's rounds that it answered.

    Bots are excluded.
    """
    runs = workshop.all_runs
    run_versions = list_billable_runs(runs)
    billed_answers: list[BilledAnswer] = []
    team_sizes: dict[TeamId, int] = {}
    person_milliseconds = 0
    for run in (runs[run_id] for run_id, _ in run_versions):
        person_rounds = 0
        for account in list_accounts(run, is_disclosed=True):
            round_state = account.round
            task = CorrectionTask(round_state.line, account.card, run.config.rate)
            answers = [
                (get_team_id(worksheet_id), answer)
                for attempt in account.attempts
                for worksheet_id, answer in attempt.answers.items()
                if get_team_id(worksheet_id) not in round_state.bot_team_ids
            ]
            billed_answers += (
                BilledAnswer(
                    task, answer.verdict == "wrong", (answer.pins[0] is not None, answer.pins[1] is not None)
                )
                for _, answer in answers
            )
            for team_id in dict(answers):
                # A team that was empty at the draw had at least the player who sealed.
                team_size = round_state.member_counts.get(team_id, 1)
                team_sizes[team_id] = max(team_size, team_sizes.get(team_id, 0))
                # The run's measured time ends at its last ruling.
                person_rounds += team_size if account.ruling else 0
        person_milliseconds += (
            (run.last_ruled_at - run.started_at) * person_rounds // (len(run.settled_rounds) or 1)
        )
    return ComputeBillJob(run_versions, tuple(billed_answers), sum(team_sizes.values()), person_milliseconds)


def iterate_pending_jobs(workshop: Workshop) -> Iterator[BackgroundJob]:
    if workshop.activity in ("bill", "debrief") and is_bill_stale(workshop):
        yield _build_bill_job(workshop)
