"""Reducers for the exercise events."""

from msgspec.structs import replace

from human_perceptron.features.training.reducers import mark_actor_exercises
from human_perceptron.game import events as e
from human_perceptron.game.reducers import ReducerTable, update_exercise_setup, update_roster, update_run
from human_perceptron.game.workshop import Workshop

REDUCERS = ReducerTable()


@REDUCERS.register_reducer
def apply_preview_requested(event: e.PreviewRequested, workshop: Workshop, now_ms: int) -> Workshop:
    return update_exercise_setup(workshop, preview_request=event.considered)


@REDUCERS.register_reducer
def apply_preview_computed(event: e.PreviewComputed, workshop: Workshop, now_ms: int) -> Workshop:
    return replace(workshop, exercise_setup=replace(workshop.exercise_setup, preview=event.preview))


@REDUCERS.register_reducer
def apply_exercises_armed(event: e.ExercisesArmed, workshop: Workshop, now_ms: int) -> Workshop:
    last_ballot_id = workshop.exercise_setup.last_ballot_id if event.ballot is None else event.ballot.id
    return update_exercise_setup(
        workshop, armed_exercises=event.exercises, ballot=event.ballot, last_ballot_id=last_ballot_id
    )


@REDUCERS.register_reducer
def apply_injection_changed(event: e.InjectionChanged, workshop: Workshop, now_ms: int) -> Workshop:
    # Replacing the roster makes the runtime reassign audiences: a team with a misprint has its own.
    workshop = update_roster(update_run(workshop, event.run, injection=event.injection))
    return mark_actor_exercises(workshop, event.run)
