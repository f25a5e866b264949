"""The table that dispatches events to reducers, and the state updates that several features share."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from human_perceptron.game import events as e
from human_perceptron.game.workshop import Workshop
from perceptron_protocol.ids import RunId

K = TypeVar("K")
V = TypeVar("V")
Reducer = Callable[[Any, Workshop, int], Workshop]
ReducerT = TypeVar("ReducerT", bound=Reducer)


class ReducerTable(dict[type, Reducer]):
    """Reducers by event class.

    A reducer only records its event, and applies no rule: a later fix to a rule must not change a stored
    workshop.
    """

    def register_reducer(self, reducer: ReducerT) -> ReducerT:
        """Decorate `reducer`, to add it under the class that annotates its `event` parameter."""
        self[reducer.__annotations__["event"]] = reducer
        return reducer

    def evolve(self, workshop: Workshop, events: Iterable[e.Event], now_ms: int) -> Workshop:
        """Return `workshop` after `events`. During a pause, reducers are given the time at which it began."""
        for event in events:
            paused_at = workshop.paused_at
            time_ms = now_ms if paused_at is None or type(event) is e.Resumed else paused_at
            workshop = self[type(event)](event, workshop, time_ms)
        return workshop


def omit_keys(entries: Mapping[K, V], keys: Iterable[K]) -> dict[K, V]:
    """Return a copy of `entries` without `keys`."""
    remaining_entries = dict(entries)
    for key in keys:
        remaining_entries.pop(key, None)
    return remaining_entries


def update_roster(workshop: Workshop, **changes: object) -> Workshop:
    return replace(workshop, roster=replace(workshop.roster, **changes))


def update_run(workshop: Workshop, run_id: RunId, **changes: object) -> Workshop:
    return replace(workshop, runs={**workshop.runs, run_id: replace(workshop.runs[run_id], **changes)})


def update_exercise_setup(workshop: Workshop, **changes: object) -> Workshop:
    """Apply `changes` to the exercise setup, and discard its preview, which any change makes stale."""
    if not changes and workshop.exercise_setup.preview is None:
        return workshop
    return replace(workshop, exercise_setup=replace(workshop.exercise_setup, preview=None, **changes))
