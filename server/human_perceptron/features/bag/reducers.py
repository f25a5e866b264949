"""Reducers for the bag's events."""

from msgspec.structs import replace

from human_perceptron.game import events as e
from human_perceptron.game.reducers import ReducerTable, update_exercise_setup
from human_perceptron.game.workshop import Workshop

REDUCERS = ReducerTable()


def _update_bag(workshop: Workshop, **changes: object) -> Workshop:
    """Apply `changes`, and discard the bag's analysis and the exercise preview, which are then stale."""
    return replace(update_exercise_setup(workshop), bag=replace(workshop.bag, **changes), bag_analysis=None)


@REDUCERS.register_reducer
def apply_bag_edited(event: e.BagEdited, workshop: Workshop, now_ms: int) -> Workshop:
    bag = workshop.bag
    entries = {entry_id: entry for entry_id, entry in {**bag.entries, **event.entries}.items() if entry}
    return _update_bag(
        workshop, axes=event.axes, entries=entries, last_entry_id=max([bag.last_entry_id, *event.entries])
    )


@REDUCERS.register_reducer
def apply_start_line_set(event: e.StartLineSet, workshop: Workshop, now_ms: int) -> Workshop:
    return _update_bag(workshop, start_line=event.line, rate=event.rate)


@REDUCERS.register_reducer
def apply_plan_requested(event: e.PlanRequested, workshop: Workshop, now_ms: int) -> Workshop:
    return _update_bag(workshop, planned_corrections=event.corrections)


@REDUCERS.register_reducer
def apply_bag_analyzed(event: e.BagAnalyzed, workshop: Workshop, now_ms: int) -> Workshop:
    return replace(workshop, bag_analysis=event.outlook)
