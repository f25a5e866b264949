"""The stored types of exercises and their previews."""

from decimal import Decimal

from human_perceptron.features.training.records import RunConfig
from human_perceptron.game.stored import ExerciseName, StoredStruct
from human_perceptron.maths.perceptron import Card, Line
from perceptron_protocol.ids import SeatId, TeamId

Percentiles = tuple[int, int, int]


class Exercise(StoredStruct, frozen=True):
    """An error to inject, with its `dose`.

    Within a run it has its target `team`, the `seat` that acts, or the `card` that was voted on, as needed.
    `armed_in` is the round id at which it entered an active run. It distinguishes two equal doses.
    """

    name: ExerciseName
    dose: Decimal
    team: TeamId | None = None
    seat: SeatId | None = None
    card: Card | None = None
    armed_in: int = 0


class Injection(StoredStruct, frozen=True):
    """A run's current `exercises`, those that were `disarmed`, and its `clean` configuration without them.

    After `stop` corrections the computer finishes the run.
    """

    exercises: tuple[Exercise, ...]
    clean: RunConfig
    stop: int | None
    disarmed: tuple[Exercise, ...] = ()

    def find_exercise(self, name: ExerciseName) -> Exercise | None:
        return next((exercise for exercise in self.exercises if exercise.name == name), None)


class PreviewRequest(StoredStruct, frozen=True):
    """The exercise that the host wants previewed. A `dose` is added to the default doses."""

    name: ExerciseName
    team: TeamId | None
    dose: Decimal | None


class DoseEstimate(StoredStruct, frozen=True):
    """The simulated effect of one `dose`. `accuracy`, `visible` and `expected` are in per cent.

    `accuracy` is over random draw orders, and `visible` is the share of them in which the effect shows.
    `expected`, `rounds`, `separable` and `shows` describe the room's own draw order.
    """

    dose: Decimal
    accuracy: Percentiles
    visible: int
    expected: int
    rounds: int
    separable: bool
    shows: bool


class Preview(StoredStruct, frozen=True):
    """A simulation of `orders` draw orders, each tested on `tested` objects.

    `prospects` has an estimate for each dose, and `suggested` is the recommended dose. `fair` and `expected`
    are the accuracy without the exercise: over those orders, and for the room's own.
    """

    orders: int
    tested: int
    fair: Percentiles
    expected: int
    prospects: tuple[DoseEstimate, ...]
    suggested: Decimal | None


class RunOutcome(StoredStruct, frozen=True):
    """A run's resulting `line`, its `rounds` by hand, and how many of those had each kind of error.

    `passed` counts the rounds whose ruling accepted an inexact line.
    """

    line: Line
    rounds: int
    diverged: int
    agreed_wrong: int
    passed: int
