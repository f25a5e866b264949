"""Events about the task market."""

from human_perceptron.features.piecework.records import ArithmeticTask, Demand, MarketTimes, TaskOutcome
from human_perceptron.game.stored import StoredStruct
from perceptron_protocol.ids import SeatId


class MarketOpened(StoredStruct, frozen=True, tag="market-opened"):
    """`sums` are the tasks to sell, and `wage` is the first offer's, in tenths of a play cent."""

    sums: tuple[ArithmeticTask, ...]
    times: MarketTimes
    wage: int


class OfferMade(StoredStruct, frozen=True, tag="offer-made"):
    """`offer` is the offer's id, and `tasks` is the number of tasks in it."""

    offer: int
    tasks: int


class OfferEnded(StoredStruct, frozen=True, tag="offer-ended"):
    """`wage` is the next offer's."""

    demand: Demand
    wage: int


class TaskTaken(StoredStruct, frozen=True, tag="task-taken"):
    """`sum` indexes the market's tasks. It is the oldest task that was returned, if there is one."""

    seat: SeatId
    task: int
    sum: int


class TaskEnded(StoredStruct, frozen=True, tag="task-ended"):
    """The seat's task is over. `pay` is in tenths of a play cent."""

    seat: SeatId
    outcome: TaskOutcome
    pay: int


class MarketClosed(StoredStruct, frozen=True, tag="market-closed"):
    pass


PieceworkEvent = MarketOpened | OfferMade | OfferEnded | TaskTaken | TaskEnded | MarketClosed
