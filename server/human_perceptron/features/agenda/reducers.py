"""The reducer for a change of activity, which also keeps the lesson's clock."""

from msgspec.structs import replace

from human_perceptron.features.machine_run.state import Playback
from human_perceptron.game import events as e
from human_perceptron.game.reducers import ReducerTable, update_exercise_setup
from human_perceptron.game.workshop import Workshop

REDUCERS = ReducerTable()


def _compute_lesson_start(event: e.ActivityStarted, workshop: Workshop, now_ms: int) -> int | None:
    """Return the time at which the lesson's clock reads zero, or None if it is not running.

    The opening welcome resets the clock. If the room has trained and then returns to a later step, as after
    showing the join code again, the steps before that one count as done on time.
    """
    steps = () if workshop.lesson is None else workshop.lesson.steps
    earlier_minutes = sum(step.minutes for step in steps[: event.step] if step.activity != "welcome")
    if event.activity == "welcome":
        is_break = earlier_minutes > 0 and steps[event.step].activity == "welcome"
        return workshop.lesson_started_at if is_break else None
    if workshop.lesson_started_at is not None:
        return workshop.lesson_started_at
    return now_ms - 60_000 * earlier_minutes if workshop.all_runs else now_ms


@REDUCERS.register_reducer
def apply_activity_started(event: e.ActivityStarted, workshop: Workshop, now_ms: int) -> Workshop:
    return replace(
        update_exercise_setup(workshop),
        activity=event.activity,
        step_index=event.step,
        lesson_started_at=_compute_lesson_start(event, workshop, now_ms),
        debrief_page=workshop.debrief_page if event.step == workshop.step_index else 0,
        machine_run=None,
        playback=Playback(),
        is_rematch_pending=False,
    )


def shift_timers(workshop: Workshop, pause_ms: int) -> Workshop:
    if workshop.lesson_started_at is None:
        return workshop
    return replace(workshop, lesson_started_at=workshop.lesson_started_at + pause_ms)
