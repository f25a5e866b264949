"""The stored types of runs and rounds."""

from decimal import Decimal
from typing import Literal

from human_perceptron.features.bag.records import Axes, Plan
from human_perceptron.game.stored import StoredStruct
from human_perceptron.maths.perceptron import Card, Line
from perceptron_protocol.ids import TeamId, WorksheetId

Cell = Literal["verdict", "score", "d", "a", "b", "c", "pin0", "pin1"]
Verdict = Literal["own", "wrong"]
Outcome = Literal["agreed", "diverged", "agreed-wrong", "uncompared", "unanswered"]
RulingSource = Literal["agreement", "oracle", "automatic", "host", "team", "skipped"]
RunEnding = Literal["separated", "budget", "stopped", "machine"]


class RunConfig(StoredStruct, frozen=True):
    """Everything that is fixed when a run starts. `budget` is the maximum number of corrections.

    A `paired` run belongs to one team in a match, whose two halves compare their answers.
    """

    axes: Axes
    cards: tuple[Card, ...]
    start: Line
    rate: Decimal
    seed: int
    budget: int | None = None
    plan: Plan | None = None
    paired: bool = False


class Answer(StoredStruct, frozen=True):
    """A sealed worksheet. With the verdict "own" (the card is in its own zone), `line` is unchanged."""

    verdict: Verdict
    line: Line
    d: Decimal | None = None
    pins: tuple[Decimal | None, Decimal | None] = (None, None)


class TeamScore(StoredStruct, frozen=True):
    """A team's cumulative score after a round. `gained` is None if it missed that round."""

    points: int
    gained: int | None
    streak: int
    milliseconds: int


class Comparison(StoredStruct, frozen=True):
    """The result of a reveal. `answers` and `slips` (the incorrect cells) are by worksheet id.

    `standings` are by team id, and are empty in a paired run.
    """

    outcome: Outcome
    exact: Answer
    answers: dict[WorksheetId, Answer]
    slips: dict[WorksheetId, tuple[Cell, ...]]
    standings: dict[TeamId, TeamScore] = {}


class Ruling(StoredStruct, frozen=True):
    """The `line` that a round ended on, who decided it, and how many cards it classifies correctly (`right`).

    A `blind` ruling was made without the exact answer. `public_standings` are the scores that the room is
    shown until the inquiry, if an exercise makes them differ from the comparison's.
    """

    line: Line
    by: RulingSource
    right: int
    blind: bool = False
    public_standings: dict[TeamId, TeamScore] | None = None


class TrainingTotals(StoredStruct, frozen=True):
    """The work that the computer did to finish a run."""

    draws: int
    corrections: int
    separated: bool


class CorrectionTask(StoredStruct, frozen=True):
    """The inputs of one correction, for the activities that reuse a run's arithmetic."""

    line: Line
    card: Card
    rate: Decimal
