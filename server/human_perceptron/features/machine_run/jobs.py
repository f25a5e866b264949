"""The background job that trains a line and records each step, for playback."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec import Struct

from human_perceptron.features.bag.builtin_bags import BUILTIN_BAGS, INTRODUCTION_PLAN
from human_perceptron.features.bag.records import Axes
from human_perceptron.features.bag.state import FURNITURE_AXES
from human_perceptron.features.machine_run.records import MachineRun
from human_perceptron.game import events as e
from human_perceptron.game.jobs import BackgroundJob
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.perceptron import PUBLISHED_RATE, Card, Line
from human_perceptron.maths.trace import trace_training
from perceptron_protocol.ids import RunId


class TraceMachineRunJob(Struct, frozen=True):
    """Train from `start_line`, drawing the card indices `first_draws` and then at random."""

    run_id: RunId | None
    axes: Axes
    cards: tuple[Card, ...]
    start_line: Line
    rate: Decimal
    first_draws: tuple[int, ...]
    seed: int

    def __call__(self) -> e.Event:
        training_trace = trace_training(self.cards, self.start_line, self.rate, self.first_draws, self.seed)
        return e.MachineRunTraced(
            MachineRun(self.axes, self.cards, self.start_line, self.rate, training_trace, self.run_id)
        )


def iterate_pending_jobs(workshop: Workshop) -> Iterator[BackgroundJob]:
    if workshop.machine_run is None and workshop.activity == "introduce":
        (_, cards), (start_line, order) = BUILTIN_BAGS["classroom"], INTRODUCTION_PLAN
        yield TraceMachineRunJob(None, FURNITURE_AXES, cards, start_line, PUBLISHED_RATE, order, seed=0)
    if (
        workshop.machine_run is None
        and workshop.activity == "conclude"
        and (trained_run := workshop.find_trained_run())
    ):
        # The computer repeats the room's draws, so that both do the same work.
        run_id, run, _ = trained_run
        config = run.config
        card_indices = tuple(settled_round.round.card_index for settled_round in run.settled_rounds)
        yield TraceMachineRunJob(
            run_id, config.axes, config.cards, config.start, config.rate, card_indices, config.seed
        )
