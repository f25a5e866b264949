"""The stored types of the bill."""

from human_perceptron.game.stored import StoredStruct
from perceptron_protocol.ids import RunId


class OperationCounts(StoredStruct, frozen=True):
    judgements: int
    multiplications: int
    additions: int
    divisions: int


class Bill(StoredStruct, frozen=True):
    """The cost of the finished runs, in `answers`, `operations` and the working time of `people`.

    `runs` has the id and last round id of each run that it covers. `nanoseconds` is the computer's time.
    """

    runs: tuple[tuple[RunId, int], ...]
    answers: int
    operations: OperationCounts
    people: int
    person_milliseconds: int
    nanoseconds: int
