"""The market slice. Money is in tenths of a play cent, and times are in milliseconds."""

from msgspec import Struct

from human_perceptron.features.piecework.records import ArithmeticTask, Demand, MarketTimes, TaskOutcome
from perceptron_protocol.ids import SeatId


class Offer(Struct, frozen=True):
    """Tasks that are available at the market's wage.

    `sold_out_ms` is how long it took until all were taken.
    """

    id: int
    started_at: int
    task_count: int
    taken_count: int = 0
    sold_out_ms: int | None = None


class CompletedOffer(Struct, frozen=True):
    """An offer that has ended. `start_offset_ms` counts from the market's opening, excluding pauses."""

    wage: int
    start_offset_ms: int
    duration_ms: int
    task_count: int
    taken_count: int
    demand: Demand


class TaskAssignment(Struct, frozen=True):
    """A task that a seat is working on. `task_index` indexes the market's tasks."""

    task_id: int
    task_index: int
    wage: int
    started_at: int


class WorkerStatistics(Struct, frozen=True):
    earnings: int = 0
    working_ms: int = 0
    correct_count: int = 0
    wrong_count: int = 0
    abandoned_count: int = 0
    last_result: tuple[TaskAssignment, TaskOutcome] | None = None


class Market(Struct, frozen=True):
    """The market is closed once it has a `duration_ms`. `assignments` and `workers` are by seat id.

    `returned_indices` are the tasks that came back unsolved, and `issued_count` counts the others that were
    handed out. Ids continue from those of `earlier_markets`, so that a delayed command cannot apply to this
    one.
    """

    tasks: tuple[ArithmeticTask, ...]
    times: MarketTimes
    wage: int
    opened_at: int
    duration_ms: int | None = None
    offer: Offer | None = None
    completed_offers: tuple[CompletedOffer, ...] = ()
    assignments: dict[SeatId, TaskAssignment] = {}
    workers: dict[SeatId, WorkerStatistics] = {}
    returned_indices: tuple[int, ...] = ()
    issued_count: int = 0
    last_offer_id: int = 0
    last_task_id: int = 0
    earlier_markets: tuple["Market", ...] = ()

    @property
    def wages(self) -> tuple[int, ...]:
        """The wage of each completed offer, followed by the current wage."""
        return *(offer.wage for offer in self.completed_offers), self.wage
