"""The stored types of the task market."""

from decimal import Decimal
from typing import Literal

from human_perceptron.game.stored import StoredStruct

Demand = Literal["quick", "slow", "unsold"]
TaskOutcome = Literal["right", "wrong", "abandoned"]


class ArithmeticTask(StoredStruct, frozen=True):
    """`left` `sign` `right` = `answer`."""

    left: Decimal
    sign: Literal["+", "×"]
    right: Decimal
    answer: Decimal


class MarketTimes(StoredStruct, frozen=True):
    """In milliseconds: an `offer`'s duration, the limit for `quick` demand, and the timeout of a `task`."""

    offer: int
    quick: int
    task: int
