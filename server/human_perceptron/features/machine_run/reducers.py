"""Reducers for the computer's run and its playback."""

from msgspec.structs import replace

from human_perceptron.features.machine_run.state import Playback
from human_perceptron.game import events as e
from human_perceptron.game.reducers import ReducerTable
from human_perceptron.game.workshop import Workshop

REDUCERS = ReducerTable()


@REDUCERS.register_reducer
def apply_machine_run_traced(event: e.MachineRunTraced, workshop: Workshop, now_ms: int) -> Workshop:
    return replace(workshop, machine_run=event.show)


@REDUCERS.register_reducer
def apply_playback_moved(event: e.PlaybackMoved, workshop: Workshop, now_ms: int) -> Workshop:
    return replace(workshop, playback=Playback(event.step, now_ms if event.playing else None))


def shift_timers(workshop: Workshop, pause_ms: int) -> Workshop:
    playback = workshop.playback
    if playback.started_at is None:
        return workshop
    return replace(workshop, playback=Playback(playback.step_index, playback.started_at + pause_ms))
