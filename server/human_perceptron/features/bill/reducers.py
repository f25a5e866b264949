"""The reducer for a bill."""

from msgspec.structs import replace

from human_perceptron.game import events as e
from human_perceptron.game.reducers import ReducerTable
from human_perceptron.game.workshop import Workshop

REDUCERS = ReducerTable()


@REDUCERS.register_reducer
def apply_bill_computed(event: e.BillComputed, workshop: Workshop, now_ms: int) -> Workshop:
    return replace(workshop, bill=event.bill)
