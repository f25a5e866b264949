"""The number of corrections that a lesson asks for at each step of its agenda."""

from human_perceptron.features.agenda.records import Lesson

DEFAULT_CORRECTIONS = 6


def find_corrections_step(lesson: Lesson, step_index: int) -> int | None:
    """Return the index of the step whose `corrections` apply at `step_index`, or None for the lesson's own.

    The first training step also covers the steps before it, where the host can prepare and start its run.
    That holds only if it was applied when the workshop opened, which a lesson without `corrections` was not.
    """
    training_indices = [index for index, step in enumerate(lesson.steps) if step.activity == "train"]
    reached_indices = [index for index in training_indices if index <= step_index]
    reached_indices = reached_indices or (training_indices[:1] if lesson.corrections else [])
    return max((index for index in reached_indices if lesson.steps[index].corrections), default=None)


def get_planned_corrections(lesson: Lesson, step_index: int) -> int | None:
    """Return how many corrections a run at `step_index` is planned for, or None for random draws."""
    if (governing_index := find_corrections_step(lesson, step_index)) is not None:
        return lesson.steps[governing_index].corrections
    return (lesson.corrections or DEFAULT_CORRECTIONS) if lesson.planned else None
