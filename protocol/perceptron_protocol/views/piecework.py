"""Sections for the piecework market. All amounts of money are in tenths of a play cent."""

from typing import Literal

from msgspec import Struct

from perceptron_protocol.types import TaggedStruct


class WageOffer(Struct, frozen=True):
    """An offer of tasks at one wage.

    `offer` is its id, `since` its start time, and `open` is true while tasks remain.
    """

    offer: int
    since: int
    open: bool


class MarketStatistics(Struct, frozen=True):
    """The statistics of a market. Money is in tenths of a play cent.

    `first`, `last`, `lowest` and `highest` are wages per task, and `paid` is the total paid. `right`, `wrong`
    and `abandoned` count tasks. `hourly` is a worker's pay per hour spent on tasks, and `hourly_waiting` per
    hour that the market was open. `held_back` is the longest run of unsold offers, in ms.
    """

    first: int
    last: int
    lowest: int
    highest: int
    paid: int
    right: int
    wrong: int
    abandoned: int
    workers: int
    hourly: int | None
    hourly_waiting: int | None
    held_back: int


class MarketView(TaggedStruct, frozen=True, tag="market"):
    """To the room: the market's current offer and wage history, in tenths of a play cent.

    `offer_lasts` is the duration of an offer in ms, and an offer that sells out within `quick_within` ms
    lowers the wage. `wages` ends with the current wage. It has only the latest wages until the market closes,
    when `figures` is set too.
    """

    offer_lasts: int
    quick_within: int
    offer: WageOffer | None
    wages: tuple[int, ...]
    figures: MarketStatistics | None


class TradeView(TaggedStruct, frozen=True, tag="trade"):
    """To watchers: the market's live totals. Money is in tenths of a play cent.

    `wages` is the full wage history, and `before` is that of the previous market. `left` counts the tasks
    that remain in the offer, `working` those in progress, and `done` those answered correctly. `paid` is the
    total paid.
    """

    wages: tuple[int, ...]
    before: tuple[int, ...]
    left: int
    working: int
    done: int
    paid: int


class PaidTask(Struct, frozen=True):
    """A task in progress: calculate `left` `sign` `right` for `wage`.

    `task` is its id. `since` and `until` are the timestamps of its start and its deadline.
    """

    task: int
    left: str
    sign: Literal["+", "×"]
    right: str
    wage: int
    since: int
    until: int


class TaskResult(Struct, frozen=True):
    """The result of a task, whose `wage` is paid only if it was right.

    `answer` is the correct result, and is set only if `outcome` is "wrong".
    """

    outcome: Literal["right", "wrong", "abandoned"]
    wage: int
    answer: str | None


class PurseView(TaggedStruct, frozen=True, tag="purse"):
    """To one seat: its earnings, its current `task`, and the result of its `last` one.

    `earned` is in tenths of a play cent. `done` counts its correct answers.
    """

    earned: int
    done: int
    task: PaidTask | None
    last: TaskResult | None


PieceworkSection = MarketView | TradeView | PurseView
