"""Commands for piecework: a market in which players do arithmetic tasks for a changing wage."""

from typing import Annotated

from msgspec import Meta

from perceptron_protocol.types import DecimalText, Id, TaggedStruct


class OpenMarket(TaggedStruct, frozen=True, tag="open-market"):
    """Host: open a market.

    `seconds` is the duration of an offer; the other time limits are derived from it.
    """

    seconds: Annotated[float, Meta(ge=0.1, le=60)] = 6


class CloseMarket(TaggedStruct, frozen=True, tag="close-market"):
    """Host: close the open market."""


class TakeTask(TaggedStruct, frozen=True, tag="take-task"):
    """Seated: accept a task from the current offer.

    `offer` is that offer's id, so that nobody accepts a wage that they did not see.
    """

    offer: Id


class HandIn(TaggedStruct, frozen=True, tag="hand-in"):
    """Seated: submit `text` as the answer to the sender's task, whose id is `task`."""

    task: Id
    text: DecimalText


class GiveBack(TaggedStruct, frozen=True, tag="give-back"):
    """Seated: abandon the sender's task, whose id is `task`, without pay."""

    task: Id


PieceworkCommand = OpenMarket | CloseMarket | TakeTask | HandIn | GiveBack
