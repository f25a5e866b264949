"""Events about runs and their rounds.

A field called `team` holds a worksheet id, which is negative for the second half of a paired team.
"""

from msgspec import field

from human_perceptron.features.bag.records import Plan
from human_perceptron.features.exercises.records import Exercise, Injection
from human_perceptron.features.training.records import (
    Answer,
    Cell,
    Comparison,
    Ruling,
    RunConfig,
    RunEnding,
    TrainingTotals,
)
from human_perceptron.game.stored import StoredStruct
from human_perceptron.maths.perceptron import Card, Line
from perceptron_protocol.ids import RunId, SeatId, TeamId, WorksheetId


class RunStarted(StoredStruct, frozen=True, tag="run-started"):
    """A run starts with the configuration `terms`.

    `right` is the number of cards that the start line classifies correctly.
    """

    run: RunId
    teams: tuple[TeamId, ...]
    terms: RunConfig
    right: int
    injection: Injection | None = None


class CardDrawn(StoredStruct, frozen=True, tag="drawn"):
    """`card` indexes the run's cards. `shown` has the misprinted card of each worksheet that got one.

    `misprint` is the exercise that caused it. Format 1 does not record that, and has no misprint on the
    projector.
    """

    run: RunId
    round: int
    card: int
    shown: dict[WorksheetId, Card] | None = None
    misprint: Exercise | None = None


class CellWritten(StoredStruct, frozen=True, tag="written"):
    team: WorksheetId
    seat: SeatId
    cell: Cell
    text: str


class CellFocused(StoredStruct, frozen=True, tag="pointed"):
    team: WorksheetId
    seat: SeatId
    cell: Cell


class QuorumReached(StoredStruct, frozen=True, tag="quorum-reached"):
    run: RunId


class QuorumLost(StoredStruct, frozen=True, tag="quorum-lost"):
    run: RunId


class WorksheetSealed(StoredStruct, frozen=True, tag="sealed"):
    team: WorksheetId
    answer: Answer


class WorksheetUnsealed(StoredStruct, frozen=True, tag="unsealed"):
    team: WorksheetId


class RoundRevealed(StoredStruct, frozen=True, tag="revealed"):
    run: RunId
    comparison: Comparison


class RoundSentBack(StoredStruct, frozen=True, tag="sent-back"):
    """The round is worked again, with the same card and line, under the new id `round`."""

    run: RunId
    round: int


class RoundRuled(StoredStruct, frozen=True, tag="ruled"):
    run: RunId
    ruling: Ruling


class RoundUndone(StoredStruct, frozen=True, tag="undone"):
    """The last settled round reopens at its reveal, under the new id `round`."""

    run: RunId
    round: int


class RunReplanned(StoredStruct, frozen=True, tag="replanned"):
    """`plan` is the shortest way to separate the bag from the run's current line, if one was found."""

    run: RunId
    plan: Plan | None


class MachineCalled(StoredStruct, frozen=True, tag="machine-called"):
    run: RunId


class RunEnded(StoredStruct, frozen=True, tag="run-ended"):
    """`line` is the run's result: the best line seen or, in a match, the last.

    `right` is the number of cards that it classifies correctly. `machine` is set if the computer finished the
    run.
    """

    run: RunId
    ending: RunEnding
    line: Line
    right: int
    machine: TrainingTotals | None = None


class RunClosed(StoredStruct, frozen=True, tag="run-closed"):
    run: RunId


class RematchRequested(StoredStruct, frozen=True, tag="rematch-asked"):
    """While `is_pending`, a new run starts as soon as its plan is ready."""

    is_pending: bool = field(name="wanted")


TrainingEvent = (
    RunStarted
    | CardDrawn
    | CellWritten
    | CellFocused
    | QuorumReached
    | QuorumLost
    | WorksheetSealed
    | WorksheetUnsealed
    | RoundRevealed
    | RoundSentBack
    | RoundRuled
    | RoundUndone
    | RunReplanned
    | MachineCalled
    | RunEnded
    | RunClosed
    | RematchRequested
)
