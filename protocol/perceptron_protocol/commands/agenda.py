"""Commands that move the room between activities."""

from perceptron_protocol.types import Activity, Id, TaggedStruct


class Begin(TaggedStruct, frozen=True, tag="begin"):
    """Host: start `activity` at the lesson step with index `step`, or else at its nearest step."""

    activity: Activity
    step: Id | None = None


class Rematch(TaggedStruct, frozen=True, tag="rematch"):
    """Host: play the finished training or match again, with the same seats."""


AgendaCommand = Begin | Rematch
