"""Sections for exercises before an inquiry discloses them. Each goes to the host or to a single seat."""

from typing import Literal

from msgspec import Struct

from perceptron_protocol.ids import RunId, SeatId, TeamId
from perceptron_protocol.types import ExerciseName, LineText, TaggedStruct, Verdict
from perceptron_protocol.views.common import Card


class ArmedExercise(Struct, frozen=True):
    """An exercise and its parameters.

    `team` is the target, or None for the whole room. `seat` is that of the saboteur or the copycat bot. For
    "contested", `dose` is a showroom piece's number and `card` is its card.
    """

    exercise: ExerciseName
    dose: str
    team: TeamId | None
    seat: SeatId | None
    card: Card | None


class Percentiles(Struct, frozen=True):
    """The 10th, 50th and 90th percentiles of an accuracy, in per cent."""

    p10: int
    median: int
    p90: int


class DoseEstimate(Struct, frozen=True):
    """The simulated effect of one `dose`.

    `accuracy` is over many random draw orders, and `visible` is the percentage of them in which the effect is
    noticeable. `expected` is the accuracy in per cent with the next run's own draws, and `rounds` is the
    number of rounds that the room would play. `separable` is true if some line separates the tampered bag.
    `shows` is true if the effect is expected to be noticeable in the next run.
    """

    dose: str
    accuracy: Percentiles
    visible: int
    expected: int
    rounds: int
    separable: bool
    shows: bool


class ExercisePreview(Struct, frozen=True):
    """The simulated effect of an exercise at several doses (`prospects`).

    `shows_in` is the metric that it affects. `orders` is the number of simulated draw orders, and `tested`
    the number of test objects. `fair` and `expected` are the accuracies without the exercise, in per cent:
    over those orders, and with the next run's own draws. `suggested` is the recommended dose, or None if no
    dose has a noticeable effect.
    """

    shows_in: Literal["accuracy", "diverged", "agreed-wrong", "passed"]
    orders: int
    tested: int
    fair: Percentiles
    expected: int
    prospects: tuple[DoseEstimate, ...]
    suggested: str | None


class TamperedRun(Struct, frozen=True):
    """The exercises that were applied to an open `run`.

    `stop` is the number of corrections after which the machine takes over, if any. `conflict` is a smallest
    set of the run's cards that no line separates.
    """

    run: RunId
    exercises: tuple[ArmedExercise, ...]
    stop: int | None
    conflict: tuple[Card, ...]


class LabView(TaggedStruct, frozen=True, tag="lab"):
    """To the host: the exercises that are available (`offered`) and `armed`, and the tampered `runs`.

    `considered` is the exercise being previewed for `team`, and `target` says whether it applies to a team,
    the room or either. `preview` is None until it has been computed. `no_bag` is true if it cannot be
    computed because no run could start with the current bag.
    """

    offered: tuple[ExerciseName, ...]
    armed: tuple[ArmedExercise, ...]
    considered: ExerciseName | None
    target: Literal["team", "either", "room"]
    team: TeamId | None
    preview: ExercisePreview | None
    no_bag: bool
    runs: tuple[TamperedRun, ...]


class BriefView(TaggedStruct, frozen=True, tag="brief"):
    """To the saboteur's seat: the number of `rounds` to spoil.

    It is 0 once the run is over or the exercise is disarmed.
    """

    rounds: int


class CribView(TaggedStruct, frozen=True, tag="crib"):
    """To the copycat bot's seat: the `verdict` and `line` to copy in the round with id `round`.

    Both are None if there is no answer to copy. `wait` is then true if the copied team is still expected to
    answer.
    """

    round: int
    wait: bool
    verdict: Verdict | None
    line: LineText | None


ExercisesSection = LabView | BriefView | CribView
