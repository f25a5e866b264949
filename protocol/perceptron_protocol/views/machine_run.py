"""Sections that replay a training run that the machine computed."""

from msgspec import Struct

from perceptron_protocol.ids import TeamId
from perceptron_protocol.types import LineText, PredictedLabel, TaggedStruct
from perceptron_protocol.views.common import Graph, Thread, TrainingTotals


class MachineStep(Struct, frozen=True):
    """One draw of the machine's run. `draw` is its number, and `card` is an index in the graph.

    `line` is the line before the draw, which gives the card's `score` and predicted label (`call`). `thread`,
    `corrections` and `right`, the number of correctly classified cards, are the values after it.
    """

    draw: int
    card: int
    line: LineText
    score: str
    call: PredictedLabel
    thread: Thread
    corrections: int
    right: int


class HumanWork(Struct, frozen=True):
    """The totals of the room's own run, for comparison with the machine's.

    `exact` is true if every ruling was exact; otherwise the machine, which makes no slips, reaches different
    lines. `team` is the run's team in a match.
    """

    rounds: int
    corrections: int
    seconds: int
    exact: bool
    team: TeamId | None


class MachineRun(Struct, frozen=True):
    """A run that the machine computed in `microseconds`.

    For a long run, `steps` is a subset of the draws. `human` is None in the introduction, where the room has
    not played the bag.
    """

    graph: Graph
    rate: str
    start: Thread
    steps: tuple[MachineStep, ...]
    totals: TrainingTotals
    microseconds: float
    human: HumanWork | None


class MachineView(TaggedStruct, frozen=True, tag="machine"):
    """To the room: the machine's run, or None if there is none to show."""

    machine: MachineRun | None


class PlaybackView(TaggedStruct, frozen=True, tag="playback"):
    """To the room: the playback position of the machine's run.

    `step` steps were complete at the timestamp `since`, and playback has continued from there. If `since` is
    None, playback is paused.
    """

    step: int
    since: int | None


MachineRunSection = MachineView | PlaybackView
