"""Reducers for the light trace events."""

from msgspec.structs import replace

from human_perceptron.features.light_trace.state import LightTrace
from human_perceptron.game import events as e
from human_perceptron.game.reducers import ReducerTable, omit_keys
from human_perceptron.game.workshop import Workshop

REDUCERS = ReducerTable()


def _update_light_traces(workshop: Workshop, **changes: object) -> Workshop:
    return replace(workshop, light_traces=replace(workshop.light_traces, **changes))


@REDUCERS.register_reducer
def apply_light_task_set(event: e.LightTaskSet, workshop: Workshop, now_ms: int) -> Workshop:
    return _update_light_traces(workshop, task=event.task, blocked_seats=frozenset())


@REDUCERS.register_reducer
def apply_light_shown(event: e.LightShown, workshop: Workshop, now_ms: int) -> Workshop:
    other_traces = omit_keys(workshop.light_traces.traces, [event.seat])
    traces = {**other_traces, event.seat: LightTrace(event.plate, event.points)}
    return _update_light_traces(workshop, traces=traces, last_trace_id=event.plate)


@REDUCERS.register_reducer
def apply_light_removed(event: e.LightRemoved, workshop: Workshop, now_ms: int) -> Workshop:
    light_traces = workshop.light_traces
    blocked_seats = light_traces.blocked_seats | {event.seat} if event.by_host else light_traces.blocked_seats
    return _update_light_traces(
        workshop, traces=omit_keys(light_traces.traces, [event.seat]), blocked_seats=blocked_seats
    )
