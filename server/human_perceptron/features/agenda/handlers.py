"""Handlers that change the room's activity, or repeat a run or a match."""

from human_perceptron.features.exercises.records import PreviewRequest
from human_perceptron.features.inquiry.handlers import is_revisited, list_step_recall_events
from human_perceptron.features.match.handlers import list_match_opening_events
from human_perceptron.features.training.lesson_corrections import (
    find_corrections_step,
    get_planned_corrections,
)
from human_perceptron.game import events as e
from human_perceptron.game.context import CommandContext, RefusalError
from human_perceptron.game.workshop import Workshop
from perceptron_protocol import commands as c


def handle_begin(context: CommandContext, command: c.Begin) -> list[e.Event]:
    """Move to `command.activity`, apply its lesson step, and run its entry hook."""
    workshop = context.workshop
    steps = () if workshop.lesson is None else workshop.lesson.steps
    step_index = workshop.find_step_index(command.activity) if command.step is None else command.step
    step = (
        steps[step_index]
        if step_index < len(steps) and steps[step_index].activity == command.activity
        else None
    )
    if command.step is not None and step is None:
        raise RefusalError("gone")
    if (command.activity, step_index) == (workshop.activity, workshop.step_index):
        return []
    is_match_unjudged = (
        workshop.match is not None and workshop.match.run_ids is not None and workshop.match.results is None
    )
    if is_match_unjudged or workshop.active_run_ids:
        raise RefusalError("run-in-progress")
    # Runs are closed to free their teams: before and after a match, and for a later training step.
    is_later_training = step_index > workshop.step_index and command.activity == "train"
    closed_run_ids = (
        workshop.runs if is_later_training or "match" in (command.activity, workshop.activity) else ()
    )
    events: list[e.Event] = [
        *map(e.RunClosed, closed_run_ids),
        e.ActivityStarted(command.activity, step_index),
    ]
    if step is not None:
        events += _prepare_step(workshop, step_index, has_runs=bool(workshop.runs) and not closed_run_ids)
    next_workshop = context.preview_events(events)
    if command.step is not None and command.activity == "inquiry" and is_revisited(next_workshop):
        return events + list_step_recall_events(next_workshop)
    entry_hook = context.entry_hooks.get(command.activity)
    return events + (entry_hook(next_workshop) if entry_hook else [])


def _prepare_step(workshop: Workshop, step_index: int, *, has_runs: bool) -> list[e.Event]:
    """Apply the keys of the lesson's step at `step_index`.

    Its exercise is only previewed: the host arms it.
    """
    lesson = workshop.lesson
    assert lesson is not None
    events: list[e.Event] = []
    old_governing_index, new_governing_index = (
        find_corrections_step(lesson, index) for index in (workshop.step_index, step_index)
    )
    # A host who replaced the lesson's planned draws by random ones keeps them.
    is_overridden = (
        workshop.bag.planned_corrections is None
        and get_planned_corrections(lesson, workshop.step_index) is not None
    )
    has_corrections = new_governing_index is not None or lesson.corrections is not None
    if old_governing_index != new_governing_index and has_corrections and not is_overridden:
        events.append(e.PlanRequested(get_planned_corrections(lesson, step_index)))
    step = lesson.steps[step_index]
    was_played = has_runs or any(run.step_index == step_index for run in workshop.closed_runs.values())
    if step.exercises and not was_played:
        armed_names = {exercise.name for exercise in workshop.exercise_setup.armed_exercises}
        if name := next((name for name in step.exercises if name not in armed_names), None):
            events.append(e.PreviewRequested(PreviewRequest(name, None, None)))
    return events


def handle_rematch(context: CommandContext, command: c.Rematch) -> list[e.Event]:
    context.require_activity("train", "match")
    workshop = context.workshop
    is_match = workshop.activity == "match"
    is_over = workshop.match is not None and workshop.match.is_over if is_match else bool(workshop.runs)
    if not is_over or workshop.active_run_ids:
        raise RefusalError("out-of-turn")
    opening_events = (
        list_match_opening_events(workshop) if is_match else [e.RematchRequested(is_pending=True)]
    )
    return [*map(e.RunClosed, workshop.runs), *opening_events]
