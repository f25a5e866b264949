"""Structs that the sections of several features contain."""

from msgspec import Struct

from perceptron_protocol.types import Label, LineText, Subject, Verdict


class Card(Struct, frozen=True):
    """A labelled point, in the graph's scaled units.

    If `stock` is true, `name` is built in and can be translated.
    """

    name: str
    stock: bool
    label: Label
    x: str
    y: str


class Graph(Struct, frozen=True):
    """A set of cards and their axes. `subject` is None for furniture.

    `powers` and `offsets` are for x and y: a scaled value is (entered value − offset) / 10 ** power. `frame`
    is the viewport: minimum x, minimum y, maximum x, maximum y.
    """

    subject: Subject | None
    powers: tuple[int, int]
    cards: tuple[Card, ...]
    frame: tuple[float, float, float, float]
    offsets: tuple[str, str]


class Thread(Struct, frozen=True):
    """A line, with the two pins that position it on the graph. `line` is a, b, c of ax + by + c = 0.

    `pins` are y at x = 0 and x = 1 or, if the line is vertical (`upright`), x at y = 0 and y = 1.
    """

    line: LineText
    pins: tuple[str, ...]
    upright: bool


class TrainingTotals(Struct, frozen=True):
    """The totals of a machine's training.

    `separated` is true if it ended with every card classified correctly.
    """

    draws: int
    corrections: int
    separated: bool


class Tally(Struct, frozen=True):
    """The numbers of participants who are `done` and who are still awaited (`waiting`).

    In a large room `per_cent` is true and both are percentages in steps of ten, so that the traffic to each
    client does not grow with the size of the room.
    """

    done: int
    waiting: int
    per_cent: bool


class ExactAnswer(Struct, frozen=True):
    """The correct answer to a round.

    `verdict` says whether the card is in its own zone, `score` is ax + by + c for the card, and `thread` is
    the line after the round.
    """

    verdict: Verdict
    score: str
    thread: Thread
