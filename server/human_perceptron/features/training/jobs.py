"""The background jobs of a run."""

from collections.abc import Iterator

from msgspec import Struct

from human_perceptron.features.bag.records import Plan
from human_perceptron.features.training import draw_order
from human_perceptron.features.training.records import RunConfig
from human_perceptron.features.training.run_handlers import select_result_line
from human_perceptron.features.training.state import BetweenRoundsStage, MachineStage
from human_perceptron.game import events as e
from human_perceptron.game.jobs import BackgroundJob
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.perceptron import Line
from human_perceptron.maths.replanner import find_shortest_sequence
from perceptron_protocol.ids import RunId


class ReplanJob(Struct, frozen=True):
    """Search for the shortest way to separate the bag from `line`.

    `round_id` makes the job unequal to one for an earlier round with the same line.
    """

    run_id: RunId
    round_id: int
    config: RunConfig
    line: Line

    def __call__(self) -> e.Event:
        result = find_shortest_sequence(self.config.cards, self.line, self.config.rate, self.config.seed)
        return e.RunReplanned(
            self.run_id, None if result is None else Plan(self.line, result.order, result.correction_count)
        )


class FinishRunJob(Struct, frozen=True):
    """Train on from `line` with random draws. `best` is the best line so far, with its correct count."""

    run_id: RunId
    config: RunConfig
    line: Line
    best: tuple[Line, int]

    def __call__(self) -> e.Event:
        return e.RunEnded(
            self.run_id, "machine", *draw_order.finish_by_machine(self.config, self.line, self.best)
        )


def iterate_pending_jobs(workshop: Workshop) -> Iterator[BackgroundJob]:
    for run_id, run in workshop.runs.items():
        if isinstance(run.stage, MachineStage):
            yield FinishRunJob(run_id, run.config, run.line, select_result_line(run))
        elif isinstance(run.stage, BetweenRoundsStage) and draw_order.get_plan_status(run) == "searching":
            yield ReplanJob(run_id, run.round_id, run.config, run.line)
