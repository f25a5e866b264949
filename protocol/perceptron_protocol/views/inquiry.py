"""The section for the inquiry, which discloses exercises and compares a tampered run with a clean one."""

from typing import Literal

from msgspec import Struct

from perceptron_protocol.ids import RunId
from perceptron_protocol.types import ExerciseName, FurnitureFamily, PredictedLabel, TaggedStruct
from perceptron_protocol.views.common import Card, Graph, Thread
from perceptron_protocol.views.exercises import ArmedExercise
from perceptron_protocol.views.training import Outcome

# An option on the ballot that asks which exercise was applied.
Suspicion = Literal["nothing", ExerciseName]


class RunEvaluation(Struct, frozen=True):
    """A bag and the line trained on it, which classifies `right` of the `count` test objects correctly."""

    graph: Graph
    thread: Thread
    right: int
    count: int


class CardChange(Struct, frozen=True):
    """A card that an exercise changed, as its indices in the clean and the tampered graph.

    `clean` is None for an added card, and `tampered` is None for a removed one.
    """

    clean: int | None
    tampered: int | None


class PredictionChange(Struct, frozen=True):
    """A test object for which the `clean` and the `tampered` line predict different labels.

    `clean` is None for a misclassified odd object that an exercise added to the test set.
    """

    card: Card
    piece: int | None
    clean: PredictedLabel | None
    tampered: PredictedLabel


class GroupAccuracy(Struct, frozen=True):
    """The test results for one label or furniture family, as (correct count, total count) for each run."""

    group: Literal[1, -1] | FurnitureFamily
    clean: tuple[int, int]
    tampered: tuple[int, int]


class RoundIncident(Struct, frozen=True):
    """A round with a misprint, a wrong answer from the saboteur's team, an agreed error or an inexact ruling.

    `number` counts the run's rounds from 1. `card` is the true card and `shown` the misprinted one. `passed`
    is true if an error entered the line.
    """

    number: int
    card: Card
    shown: Card | None
    outcome: Outcome
    passed: bool
    sabotaged: bool


class DoseSlider(Struct, frozen=True):
    """The `doses` at which `exercise` was simulated. For "contested" they are labels.

    `armed` is the index of the dose that the room had, and `place` is the index of the displayed dose.
    """

    exercise: ExerciseName
    doses: tuple[str, ...]
    armed: int
    place: int


class ControlGroup(Struct, frozen=True):
    """Teams that trained at the same time with no exercise.

    Their line classifies `right` test objects correctly.
    """

    teams: tuple[int, ...]
    thread: Thread
    right: int


class TamperingComparison(Struct, frozen=True):
    """A tampered run and a clean run with the same start line and seed.

    `own` is true if the armed dose is displayed, so that `tampered` is the room's actual run. `teams` has the
    first few of the run's teams if there are other runs to tell it from. `on_bag` is true if the test set has
    no showroom pieces, and consists of the true cards and the held-out ones.

    `touched` are the changed cards and `flips` the changed predictions. `fair[n]` is the number of clean runs
    with other draws that classified n test objects correctly. `verdict` is "bias" or "better" if the result
    is below or above their spread; within it, "noise" if any prediction changed and otherwise "same".

    `rounds` counts the rounds in which answers diverged, all had the same error, and an error entered the
    line. `sliders` are the exercises that were simulated at several doses.
    """

    run: RunId
    teams: tuple[int, ...]
    clean: RunEvaluation
    tampered: RunEvaluation
    own: bool
    on_bag: bool
    touched: tuple[CardChange, ...]
    flips: tuple[PredictionChange, ...]
    classes: tuple[GroupAccuracy, ...]
    families: tuple[GroupAccuracy, ...]
    fair: tuple[int, ...]
    verdict: Literal["same", "noise", "bias", "better"]
    rounds: tuple[int, int, int]
    incidents: tuple[RoundIncident, ...]
    slider: DoseSlider | None
    sliders: tuple[ExerciseName, ...]
    control: ControlGroup | None


class InquiryResult(Struct, frozen=True):
    """The exercises that were applied, and how the room voted.

    `suspicions` has each option that got votes, with its count. `saboteur` is the saboteur's name, which got
    `found` of the `accusations` votes; `accusations_tied` is true if several suspects share the highest
    count. `runs` has (run id, first team id) for each run that can be shown. `contrast` is None until it has
    been computed.
    """

    exercises: tuple[ArmedExercise, ...]
    suspicions: tuple[tuple[Suspicion, int], ...]
    saboteur: str | None
    found: int
    accusations: int
    runs: tuple[tuple[int, int], ...]
    contrast: TamperingComparison | None
    accusations_tied: bool


class Inquiry(Struct, frozen=True):
    """The state of an inquiry.

    `ballot` is the id of the ballot that asks which exercise was applied, with its `options`. `evidence` is
    set while a ballot is open, once the room's line has been tested. `disclosure` is set after the last
    ballot closes. `refunds` has (team id, change in points) for the teams whose points the disclosure changed
    most.
    """

    ballot: int
    options: tuple[Suspicion, ...]
    evidence: RunEvaluation | None
    disclosure: InquiryResult | None
    refunds: tuple[tuple[int, int], ...]


class InquiryView(TaggedStruct, frozen=True, tag="inquiry"):
    """To the room: the current inquiry, or None during other activities."""

    inquiry: Inquiry | None


InquirySection = InquiryView
