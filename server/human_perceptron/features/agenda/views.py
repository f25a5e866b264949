"""The renderer for the host's agenda."""

from human_perceptron.features.agenda.records import Lesson
from human_perceptron.game.stored import Activity
from human_perceptron.views.audiences import HOST, Sections
from perceptron_protocol import views as v


def render_agenda(
    lesson: Lesson | None, activity: Activity, step_index: int, lesson_started_at: int | None
) -> Sections:
    """Render the agenda. The lesson's clock starts when the room first leaves the welcome activity."""
    steps = () if lesson is None else lesson.steps
    current_index = step_index if steps and steps[step_index].activity == activity else None
    ends_at = None
    if lesson_started_at is not None and current_index is not None:
        elapsed_steps = steps[: current_index + 1]
        ends_at = lesson_started_at + 60_000 * sum(
            lesson_step.minutes for lesson_step in elapsed_steps if lesson_step.activity != "welcome"
        )
    step_views = tuple(
        v.LessonStep(lesson_step.activity, lesson_step.minutes, lesson_step.notes, lesson_step.exercises)
        for lesson_step in steps
    )
    yield HOST, v.AgendaView("" if lesson is None else lesson.title, step_views, current_index, ends_at)
