"""The prediction slice."""

from msgspec import Struct

from human_perceptron.features.bag.records import HeldOutObject
from human_perceptron.features.prediction.records import PredictionResult
from human_perceptron.features.training.records import RunConfig
from human_perceptron.maths.perceptron import Line
from perceptron_protocol.ids import RunId, TeamId


class Prediction(Struct, frozen=True):
    """The held-out `objects` that players guess on, and the `line` that classifies them.

    The object at `current_index` is revealed once it has a result. Object ids count up from
    `first_object_id`. `team_id` is set if `line` comes from a match.
    """

    run_id: RunId
    team_id: TeamId | None
    config: RunConfig
    line: Line
    first_object_id: int
    objects: tuple[HeldOutObject, ...]
    results: tuple[PredictionResult, ...] = ()
    current_index: int = 0

    @property
    def open_object_id(self) -> int | None:
        """The id of the object that can be guessed now."""
        return (
            self.first_object_id + self.current_index
            if len(self.results) == self.current_index < len(self.objects)
            else None
        )
