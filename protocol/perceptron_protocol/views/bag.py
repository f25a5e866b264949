"""Sections that describe the bag before a run."""

from typing import Literal

from msgspec import Struct

from perceptron_protocol.types import CardInput, LineText, PredictedLabel, TaggedStruct
from perceptron_protocol.views.common import Card, ExactAnswer, Graph, Thread


class BagView(TaggedStruct, frozen=True, tag="bag"):
    """To the room: the bag's training cards, and the start line and learning `rate` of the next run.

    `thread` is None while a requested plan is missing. While a run is open, only the host gets the cards,
    except during the welcome and measuring, because the run's cards may have been tampered with.
    """

    graph: Graph
    thread: Thread | None
    rate: str


class ListedCard(Struct, frozen=True):
    """A card in the host's editor, both scaled (`card`) and as entered (`reading`).

    `aside` is true if it is held out for prediction, and `in_conflict` if it is in the `conflict` of `setup`.
    """

    id: int
    card: Card
    reading: CardInput
    aside: bool
    in_conflict: bool


class SetupView(TaggedStruct, frozen=True, tag="setup"):
    """To the host: the bag's editable contents.

    `decimals` is the number of decimal places on the cards. `obstacle` is the refusal code that starting a
    run would get. `conflict` has the graph indices of a smallest set of cards that no line separates. `laid`
    is the host's start line, which classifies `right` cards correctly. `corrections` is the number that was
    requested with `plan-for`.
    """

    cards: tuple[ListedCard, ...]
    decimals: int
    obstacle: Literal["empty-bag", "one-label", "needs-budget"] | None
    conflict: tuple[int, ...]
    laid: Thread
    right: int
    corrections: int | None


class DurationEstimate(Struct, frozen=True):
    """The estimated length of a run. `at_least` is true if the simulation stopped at its limit."""

    corrections: int
    minutes: int
    at_least: bool


class DurationForecast(Struct, frozen=True):
    """The 10th, 50th and 90th percentiles of a run's length over random draw orders."""

    p10: DurationEstimate
    median: DurationEstimate
    p90: DurationEstimate


class OutlookView(TaggedStruct, frozen=True, tag="outlook"):
    """To the host: the analysis of the bag, which is computed in the background until `ready` is true.

    `plan` is the length of the planned run, if a plan was requested and found. `forecast` is the length with
    random draws from the host's start line.
    """

    ready: bool
    plan: DurationEstimate | None
    forecast: DurationForecast | None


class AnswerKeyRound(Struct, frozen=True):
    """One round of the answer key.

    `card` is an index in the bag's graph, and `line` is the line before the round.
    """

    card: int
    line: LineText
    exact: ExactAnswer


class KitView(TaggedStruct, frozen=True, tag="kit"):
    """To the host: the answer key for playing the bag on paper.

    `rounds` is empty if the bag cannot be trained on. `planned` is true if the rounds follow the plan, and
    false for a fixed random order. `separated` is true if the final line classifies every card correctly.
    `calls` are its predictions for the held-out cards.
    """

    planned: bool
    rounds: tuple[AnswerKeyRound, ...]
    separated: bool
    calls: tuple[PredictedLabel, ...]


BagSection = BagView | SetupView | OutlookView | KitView
