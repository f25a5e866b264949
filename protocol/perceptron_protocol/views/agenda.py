"""The section that describes the lesson."""

from msgspec import Struct

from perceptron_protocol.types import Activity, ExerciseName, TaggedStruct


class LessonStep(Struct, frozen=True):
    """A lesson step: its planned length in `minutes`, the host's `notes`, and suggested `exercises`."""

    activity: Activity
    minutes: int
    notes: str
    exercises: tuple[ExerciseName, ...]


class AgendaView(TaggedStruct, frozen=True, tag="agenda"):
    """To the host: the lesson's title and steps, which are empty if there is no lesson.

    `place` is the index of the current step, or None if the current activity is not that step's. `ends_at` is
    the timestamp at which that step is scheduled to end, once the lesson has started.
    """

    title: str
    steps: tuple[LessonStep, ...]
    place: int | None
    ends_at: int | None


AgendaSection = AgendaView
