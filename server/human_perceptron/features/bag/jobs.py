"""The background job that plans and forecasts the next run."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec import Struct

from human_perceptron.features.bag.random_draws import derive_run_seed
from human_perceptron.features.bag.records import BagAnalysis, Plan
from human_perceptron.game import events as e
from human_perceptron.game.jobs import BackgroundJob
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.forecast import forecast_corrections
from human_perceptron.maths.perceptron import Card, Line
from human_perceptron.maths.planner import find_plan


class AnalyzeBagJob(Struct, frozen=True):
    """Forecast random draws from `start_line`, and find a plan if `planned_corrections` is set."""

    cards: tuple[Card, ...]
    start_line: Line
    rate: Decimal
    planned_corrections: int | None
    seed: int

    def __call__(self) -> e.Event:
        if len({card.label for card in self.cards}) < 2:
            return e.BagAnalyzed(BagAnalysis(None, None))
        stored_plan = None
        if self.planned_corrections is not None and (
            result := find_plan(self.cards, self.rate, self.planned_corrections, self.seed)
        ):
            stored_plan = Plan(result.start, result.order, self.planned_corrections)
        percentiles = forecast_corrections(self.cards, self.start_line, self.rate, seed=0)
        return e.BagAnalyzed(BagAnalysis(stored_plan, None if percentiles is None else (*percentiles,)))


def iterate_pending_jobs(workshop: Workshop) -> Iterator[BackgroundJob]:
    bag = workshop.bag
    if workshop.bag_analysis is None and bag.entries and workshop.activity != "collect":
        seed = derive_run_seed(workshop.seed, -len(workshop.closed_runs))
        yield AnalyzeBagJob(bag.cards, bag.start_line, bag.rate, bag.planned_corrections, seed)
