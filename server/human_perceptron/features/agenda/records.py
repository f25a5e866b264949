"""The stored form of a lesson."""

from human_perceptron.game.stored import Activity, ExerciseName, StoredStruct


class LessonStep(StoredStruct, frozen=True):
    """One step of the agenda. A training step may propose `exercises`, and set its own `corrections`."""

    activity: Activity
    minutes: int
    notes: str
    exercises: tuple[ExerciseName, ...] = ()
    corrections: int | None = None


class Lesson(StoredStruct, frozen=True):
    """With a `team_size`, a team is added whenever a newcomer would make one larger than that.

    `corrections` is the file's `training.corrections`, and `planned` is false if draws are random. A lesson
    stored in format 1 has neither.
    """

    title: str
    steps: tuple[LessonStep, ...]
    team_size: int | None
    corrections: int | None = None
    planned: bool = True
