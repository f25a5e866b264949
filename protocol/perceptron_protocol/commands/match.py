"""Commands for the match, in which each team trains on its own bag and all lines face one hidden test set."""

from perceptron_protocol.types import Id, TaggedStruct


class Choose(TaggedStruct, frozen=True, tag="choose"):
    """Player: add a card to the team's bag for the match, or remove it if `chosen` is false.

    The card is either a showroom `piece`, or an object that the team has indexed (`object_id`).
    """

    chosen: bool
    piece: Id | None = None
    object_id: Id | None = None


class StartMatch(TaggedStruct, frozen=True, tag="start-match"):
    """Host: start a run for each team. A bag that cannot be trained on is filled up with ordinary pieces."""


class JudgeMatch(TaggedStruct, frozen=True, tag="judge-match"):
    """Host: stop the runs that are still in progress, and start the test phase."""


class ShowTests(TaggedStruct, frozen=True, tag="show-tests"):
    """Host: reveal hidden test cards until `count` of them are visible."""

    count: Id


MatchCommand = Choose | StartMatch | JudgeMatch | ShowTests
