"""The background job that generates a match's start line and test."""

from collections.abc import Iterator

from msgspec import Struct

from human_perceptron.features.match.setup import generate_match_config
from human_perceptron.game import events as e
from human_perceptron.game.jobs import BackgroundJob
from human_perceptron.game.workshop import Workshop


class PrepareMatchJob(Struct, frozen=True):
    seed: int
    budget: int
    use_overall_height: bool

    def __call__(self) -> e.Event:
        return e.MatchPrepared(generate_match_config(self.seed, self.budget, self.use_overall_height))


def iterate_pending_jobs(workshop: Workshop) -> Iterator[BackgroundJob]:
    if (match := workshop.match) is not None and match.config is None:
        yield PrepareMatchJob(match.seed, match.budget, match.use_overall_height)
