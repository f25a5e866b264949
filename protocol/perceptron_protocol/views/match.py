"""Sections for the match, in which each team trains on its own bag and all lines face one hidden test set."""

from typing import Literal

from msgspec import Struct

from perceptron_protocol.ids import TeamId
from perceptron_protocol.types import PredictedLabel, TaggedStruct
from perceptron_protocol.views.common import Card, Graph, Thread


class ChosenCard(Struct, frozen=True):
    """A card for a team's bag, from either a showroom `piece` or an indexed object (`object_id`)."""

    piece: int | None
    object_id: int | None
    card: Card


class OwnBagView(TaggedStruct, frozen=True, tag="own-bag"):
    """To one team: its bag for the match (`chosen`), and indexed objects that it can add (`measured`)."""

    graph: Graph
    chosen: tuple[ChosenCard, ...]
    measured: tuple[ChosenCard, ...]


class TeamTestResult(Struct, frozen=True):
    """A team's results on the test cards that have been revealed.

    `call` is its line's prediction for the latest card. `right` counts the correctly classified tables and
    chairs.

    Once all cards are revealed, the errors are split by cause: `data_cost` is the number that an exact run on
    the team's bag would make, `time_cost` is due to stopping early, and `slip_cost` is the remainder.
    """

    team: TeamId
    thread: Thread
    call: PredictedLabel | None
    right: tuple[int, int]
    data_cost: int | None
    time_cost: int | None
    slip_cost: int | None


class MatchTestResults(Struct, frozen=True):
    """The test phase of a match.

    `graph` has the revealed test cards, out of `count`. `piece` is the showroom piece of the latest one.
    """

    graph: Graph
    count: int
    piece: int | None
    entrants: tuple[TeamTestResult, ...]


class Match(Struct, frozen=True):
    """The state of a match.

    `ready` is true once the background job that prepares it has finished. `budget` is the maximum number of
    corrections in each run, and `most_cards` the maximum size of a bag. `bags` has (team id, card count) for
    each team that has started a bag. `trial` is None before the test phase.
    """

    phase: Literal["choosing", "training", "testing", "over"]
    ready: bool
    budget: int
    most_cards: int
    bags: tuple[tuple[int, int], ...]
    trial: MatchTestResults | None


class MatchView(TaggedStruct, frozen=True, tag="match"):
    """To the room: the current match, or None if there is none."""

    match: Match | None


MatchSection = OwnBagView | MatchView
