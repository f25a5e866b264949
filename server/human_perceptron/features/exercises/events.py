"""Events about previewing and arming exercises."""

from human_perceptron.features.exercises.records import Exercise, Injection, Preview, PreviewRequest
from human_perceptron.features.voting.records import Ballot
from human_perceptron.game.stored import StoredStruct
from perceptron_protocol.ids import RunId


class PreviewRequested(StoredStruct, frozen=True, tag="preview-asked"):
    """`considered` is the exercise to preview. None closes the preview."""

    considered: PreviewRequest | None


class PreviewComputed(StoredStruct, frozen=True, tag="previewed"):
    preview: Preview


class ExercisesArmed(StoredStruct, frozen=True, tag="armed"):
    """Every exercise that is armed now, and the `ballot` on the contested object if that is open."""

    exercises: tuple[Exercise, ...]
    ballot: Ballot | None = None


class InjectionChanged(StoredStruct, frozen=True, tag="injected"):
    """Replaces the injection of a `run` that has already started."""

    run: RunId
    injection: Injection


ExercisesEvent = PreviewRequested | PreviewComputed | ExercisesArmed | InjectionChanged
