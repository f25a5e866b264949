"""The section that compares the room's work with the machine's."""

from msgspec import Struct

from perceptron_protocol.types import TaggedStruct


class BillItems(Struct, frozen=True):
    """The work in the finished runs, without that of bots.

    `answers` counts sealed answers, `judgements` the decisions on a card's zone, and the next three fields
    arithmetic operations. `person_seconds` is the time spent by all `people` together, and `microseconds` is
    the machine's time for the same work.
    """

    answers: int
    judgements: int
    multiplications: int
    additions: int
    divisions: int
    people: int
    person_seconds: float
    microseconds: float


class BillView(TaggedStruct, frozen=True, tag="bill"):
    """To the room: the bill. `items` is None while an outdated bill has not been recomputed."""

    items: BillItems | None


BillSection = BillView
