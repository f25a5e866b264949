"""Sections for the debrief: four pages that summarize what the room did."""

from msgspec import Struct

from perceptron_protocol.types import ExerciseName, PredictedLabel, TaggedStruct
from perceptron_protocol.views.common import Card, Graph, Thread
from perceptron_protocol.views.piecework import MarketStatistics
from perceptron_protocol.views.training import SlipName


class FeatureSummary(Struct, frozen=True):
    """The debrief page on reducing objects to two features.

    `nearest` has the graph indices of the two closest cards with different labels. `readings` counts the
    cards that teams indexed, and `disputes` the disagreements that were settled.
    """

    graph: Graph
    thread: Thread
    nearest: tuple[int, int]
    readings: int
    disputes: int


class WorkTotals(Struct, frozen=True):
    """The debrief page on labour: totals over all runs, and the statistics of each piecework market."""

    runs: int
    rounds: int
    corrections: int
    answers: int
    markets: tuple[MarketStatistics, ...]


class MisclassifiedObject(Struct, frozen=True):
    """An object whose predicted label (`call`) is wrong.

    A black swan is of neither class, and has `label` 0.
    """

    card: Card
    piece: int | None
    label: PredictedLabel
    call: PredictedLabel


class GeneralizationSummary(Struct, frozen=True):
    """The debrief page on objects that were not in the bag.

    `ordinary` and `odd` are (correct count, total count) for typical and atypical objects. `swans` counts the
    black swans, and `strangers` are a few misclassified objects. `predicted` is true if the objects come from
    the prediction activity; otherwise the room has not seen them.
    """

    ordinary: tuple[int, int]
    odd: tuple[int, int]
    swans: int
    strangers: tuple[MisclassifiedObject, ...]
    predicted: bool


class InquirySummary(Struct, frozen=True):
    """The result of an inquiry into one combination of `exercises`.

    `clean` and `tampered` are the accuracies without and with them, in per cent. `found` of the `votes` were
    correct.
    """

    exercises: tuple[ExerciseName, ...]
    clean: int
    tampered: int
    found: int
    votes: int


class ErrorSummary(Struct, frozen=True):
    """The debrief page on errors.

    `wrong` counts wrong answers. `diverged`, `agreed_wrong` and `passed` count the rounds in which answers
    differed, all had the same error, and an error entered the line. `commonest` is the most frequent slip and
    its count, and `tied_slips` are equally frequent. If `sampled` is true, only the most frequent wrong
    answers were diagnosed.
    """

    wrong: int
    diverged: int
    agreed_wrong: int
    passed: int
    commonest: tuple[SlipName, int] | None
    experiments: tuple[InquirySummary, ...]
    tied_slips: tuple[SlipName, ...]
    sampled: bool


class Debrief(Struct, frozen=True):
    """The data for the debrief's four pages, in page order."""

    reduction: FeatureSummary
    toil: WorkTotals
    unforeseen: GeneralizationSummary
    errors: ErrorSummary


class DebriefView(TaggedStruct, frozen=True, tag="debrief"):
    """To the room: the debrief. It is None during other activities, and if no run has finished."""

    debrief: Debrief | None


class ThemeView(TaggedStruct, frozen=True, tag="theme"):
    """To the room: the index of the current debrief page."""

    theme: int


DebriefSection = DebriefView | ThemeView
