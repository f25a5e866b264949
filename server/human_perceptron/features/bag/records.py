"""The stored types of the bag, and of the objects that a line is tested on."""

from human_perceptron.game.stored import PredictedLabel, StoredStruct
from human_perceptron.maths.perceptron import Card, Line
from human_perceptron.maths.scaling import NO_OFFSETS, Offsets


class Subject(StoredStruct, frozen=True):
    """The names of the two classes and the two features of a bag that is not furniture."""

    positive: str
    negative: str
    x: str
    y: str


class Axes(StoredStruct, frozen=True):
    """How readings become card values: (reading − offset) / 10 ** power, rounded to `decimals`.

    Without a `subject`, the cards are furniture.
    """

    subject: Subject | None
    powers: tuple[int, int]
    decimals: int
    offsets: Offsets = NO_OFFSETS


class BagEntry(StoredStruct, frozen=True):
    """A card, and the `reading` that it was scaled from, so that a change of axes never rounds twice.

    An entry that is set `aside` is held out of training, for testing.
    """

    card: Card
    reading: Card
    aside: bool = False


class Plan(StoredStruct, frozen=True):
    """A draw `order` that separates a bag from the line `start`, in `corrections` corrections.

    `order` holds card indices.
    """

    start: Line
    order: tuple[int, ...]
    corrections: int


class BagAnalysis(StoredStruct, frozen=True):
    """`forecast` is the corrections that random draws need at the 10th, 50th and 90th percentile.

    Its last item is the limit at which counting stopped.
    """

    plan: Plan | None
    forecast: tuple[int, int, int, int] | None


class HeldOutObject(StoredStruct, frozen=True):
    """An object to test a line on. `piece` is its showroom id, if it has one.

    A black swan has `label` 0, and its card's label is then meaningless.
    """

    card: Card
    label: PredictedLabel
    piece: int | None = None
