"""The match slice."""

from msgspec import Struct

from human_perceptron.features.match.records import MatchConfig, MatchResult
from human_perceptron.maths.perceptron import Card
from perceptron_protocol.ids import RunId, TeamId


class Match(Struct, frozen=True):
    """A match has `run_ids` once it has started, and `results` once it is judged.

    These and `bags` are by team id. `step_index` is the lesson's step at which it opened. `shown_count` test
    cards are public.
    """

    seed: int
    budget: int
    use_overall_height: bool
    step_index: int = 0
    config: MatchConfig | None = None
    bags: dict[TeamId, dict[int, Card]] = {}
    run_ids: dict[TeamId, RunId] | None = None
    results: dict[TeamId, MatchResult] | None = None
    shown_count: int = 0

    def count_correct_predictions(self, team_id: TeamId) -> int:
        """Return how many test cards the team's line classified correctly. The match must be judged."""
        assert self.results is not None
        assert self.config is not None
        predictions = self.results[team_id].calls
        return sum(
            prediction == test_object.label
            for test_object, prediction in zip(self.config.test, predictions, strict=True)
        )

    @property
    def is_over(self) -> bool:
        return (
            self.results is not None and self.config is not None and self.shown_count == len(self.config.test)
        )
