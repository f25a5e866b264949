"""The reducer for the debrief's page."""

from msgspec.structs import replace

from human_perceptron.game import events as e
from human_perceptron.game.reducers import ReducerTable
from human_perceptron.game.workshop import Workshop

REDUCERS = ReducerTable()


@REDUCERS.register_reducer
def apply_debrief_page_shown(event: e.DebriefPageShown, workshop: Workshop, now_ms: int) -> Workshop:
    return replace(workshop, debrief_page=event.theme)
