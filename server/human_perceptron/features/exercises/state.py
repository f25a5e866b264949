"""The exercise setup slice."""

from msgspec import Struct

from human_perceptron.features.exercises.records import Exercise, Preview, PreviewRequest
from human_perceptron.features.voting.records import Ballot


class ExerciseSetup(Struct, frozen=True):
    """The exercises for the next run. `ballot` is on the contested object's label, until a run starts."""

    armed_exercises: tuple[Exercise, ...] = ()
    preview_request: PreviewRequest | None = None
    preview: Preview | None = None
    ballot: Ballot | None = None
    last_ballot_id: int = 0
