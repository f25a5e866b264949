"""The light trace slice."""

from msgspec import Struct

from human_perceptron.features.light_trace.records import LightPoints
from human_perceptron.features.training.records import CorrectionTask
from perceptron_protocol.ids import SeatId


class LightTrace(Struct, frozen=True):
    id: int
    points: LightPoints


class LightTraceState(Struct, frozen=True):
    """`traces` are by seat id, oldest first. The host removed a trace of each of `blocked_seats`."""

    task: CorrectionTask | None = None
    traces: dict[SeatId, LightTrace] = {}
    blocked_seats: frozenset[SeatId] = frozenset()
    last_trace_id: int = 0
