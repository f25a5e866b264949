"""The single record of what happened in a round. Scores, screens, the bill and exports all read it.

An account is either true or public. A public account hides an undisclosed exercise and is self-consistent:
answers are compared with the card that the room saw, or with the line that a blind oracle accepted.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from human_perceptron.features.exercises.effects.round_effects import has_blind_oracle
from human_perceptron.features.training.comparison import (
    COMPARED_CELLS,
    PIN_CELLS,
    compare_answers,
    compare_with_reference,
)
from human_perceptron.features.training.records import Answer, Cell, Comparison, Outcome, Ruling, TeamScore
from human_perceptron.features.training.state import Round, Run
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.perceptron import Card
from perceptron_protocol.ids import RunId, TeamId, WorksheetId


class RoundAccount(Struct, frozen=True):
    """A round's `card`, and each reveal in `attempts`. An unsettled round has no `ruling`.

    `is_checked` is false if the room may not learn which answers are exact. `is_explainable` is false if the
    exact answer does not follow from `card`, so that no slip can be named.
    """

    round: Round
    card: Card
    attempts: tuple[Comparison, ...]
    ruling: Ruling | None = None
    standings: dict[TeamId, TeamScore] = field(default_factory=dict)
    is_checked: bool = True
    is_explainable: bool = True

    @property
    def has_inexact_ruling(self) -> bool:
        ruling = self.ruling
        if ruling is None or ruling.by == "skipped" or not self.is_checked:
            return False
        return ruling.line != self.attempts[-1].exact.line

    def find_scored_attempt(self, worksheet_id: WorksheetId) -> int | None:
        """Return the index of the first attempt with an answer from `worksheet_id`.

        Only that one earns points.
        """
        return next(
            (index for index, attempt in enumerate(self.attempts) if worksheet_id in attempt.answers), None
        )

    def hide_marks(self) -> "RoundAccount":
        """Return the account without anything that tells whether an answer was exact."""
        attempts = tuple(
            replace(
                attempt,
                outcome="agreed" if attempt.outcome == "agreed-wrong" else attempt.outcome,
                slips=dict.fromkeys(attempt.slips, ()),
            )
            for attempt in self.attempts
        )
        return replace(self, attempts=attempts, is_checked=False, is_explainable=False)


def build_pending_account(run: Run, round_state: Round) -> RoundAccount:
    """Return the account of `round_state` before its ruling.

    Answers are compared against the card that the room and the oracle see.
    """
    card = round_state.common_misprint
    if card is None:
        return RoundAccount(round_state, run.config.cards[round_state.card_index], round_state.attempts)
    attempts = tuple(
        compare_answers(attempt.answers, round_state.line, card, run.config.rate)
        for attempt in round_state.attempts
    )
    return RoundAccount(round_state, card, attempts)


def build_account(run: Run, round_state: Round, ruling: Ruling | None, *, is_disclosed: bool) -> RoundAccount:
    """Return the true account of `round_state` if `is_disclosed`, and otherwise the public one."""
    standings = {} if ruling is None else round_state.attempts[-1].standings
    if is_disclosed:
        return RoundAccount(
            round_state, run.config.cards[round_state.card_index], round_state.attempts, ruling, standings
        )
    public_account = build_pending_account(run, round_state)
    if ruling is None:
        return public_account.hide_marks() if has_blind_oracle(run) else public_account
    public_account = replace(public_account, ruling=ruling, standings=ruling.public_standings or standings)
    if not ruling.blind or ruling.line == public_account.attempts[-1].exact.line:
        return public_account
    accepted_answer = Answer("own" if ruling.line == round_state.line else "wrong", ruling.line)
    attempts = tuple(
        compare_with_reference(attempt.answers, accepted_answer, public_account.card)
        for attempt in round_state.attempts
    )
    return replace(public_account, attempts=attempts, is_explainable=False)


def list_accounts(run: Run, *, is_disclosed: bool) -> list[RoundAccount]:
    """Return the accounts of the settled rounds, and of an unsettled one if it was drawn."""
    rounds: list[tuple[Round, Ruling | None]] = [
        (settled_round.round, settled_round.ruling) for settled_round in run.settled_rounds
    ]
    if (unsettled_round := run.unsettled_round) is not None:
        rounds.append((unsettled_round, None))
    return [
        build_account(run, round_state, ruling, is_disclosed=is_disclosed) for round_state, ruling in rounds
    ]


def list_unchecked_runs(workshop: Workshop) -> set[RunId]:
    """Return the ids of the runs of matches whose test is not over. Their slips must stay hidden."""
    return {
        run_id for match in workshop.matches if not match.is_over for run_id in (match.run_ids or {}).values()
    }


def iterate_public_accounts(workshop: Workshop) -> Iterator[tuple[Run, RoundAccount]]:
    """Yield every round of every run, with only what the room may know now."""
    disclosed_ids, unchecked_ids = workshop.disclosed_run_ids, list_unchecked_runs(workshop)
    for run_id, run in sorted(workshop.all_runs.items()):
        for account in list_accounts(run, is_disclosed=run_id in disclosed_ids):
            yield run, account.hide_marks() if run_id in unchecked_ids else account


def is_wrong(comparison: Comparison, worksheet_id: WorksheetId) -> bool:
    """Return whether the worksheet's verdict or line is not exact. D and the pins do not count."""
    return any(cell in COMPARED_CELLS for cell in comparison.slips[worksheet_id])


def list_wrong_cells(comparison: Comparison, worksheet_id: WorksheetId) -> tuple[Cell, ...]:
    """Return the worksheet's cells with a wrong value. A blank pin earns nothing, but is not wrong."""
    blank_cells = [
        cell
        for cell, pin in zip(PIN_CELLS, comparison.answers[worksheet_id].pins, strict=True)
        if pin is None
    ]
    return tuple(cell for cell in comparison.slips[worksheet_id] if cell not in blank_cells)


class ErrorCounts(NamedTuple):
    """`answers` and `wrong` count the answers of all attempts. The other fields count rounds.

    `passed` counts the rounds whose ruling accepted an inexact line.
    """

    answers: int
    wrong: int
    diverged: int
    agreed_wrong: int
    passed: int


def count_errors(accounts: Iterable[RoundAccount]) -> ErrorCounts:
    accounts = list(accounts)
    attempts = [attempt for account in accounts for attempt in account.attempts]

    def count_rounds(outcome: Outcome) -> int:
        return sum(any(attempt.outcome == outcome for attempt in account.attempts) for account in accounts)

    return ErrorCounts(
        answers=sum(len(attempt.answers) for attempt in attempts),
        wrong=sum(
            is_wrong(attempt, worksheet_id) for attempt in attempts for worksheet_id in attempt.answers
        ),
        diverged=count_rounds("diverged"),
        agreed_wrong=count_rounds("agreed-wrong"),
        passed=sum(account.has_inexact_ruling for account in accounts),
    )
