"""Sections for ballots."""

from typing import Literal

from msgspec import Struct

from perceptron_protocol.types import TaggedStruct
from perceptron_protocol.views.common import Tally


class Ballot(Struct, frozen=True):
    """An open ballot, with the `tally` of its voters.

    For the `question` "label", the `options` are "1" and "-1", for the showroom `piece`. For "exercise" they
    are exercise names and "nothing". For "saboteur" they are players' names.
    """

    id: int
    question: Literal["label", "exercise", "saboteur"]
    options: tuple[str, ...]
    piece: int | None
    tally: Tally


class BallotView(TaggedStruct, frozen=True, tag="ballot"):
    """To the room: the open ballot, or None if there is none."""

    ballot: Ballot | None


class VoteView(TaggedStruct, frozen=True, tag="vote"):
    """To one seat: its latest vote, as a `ballot` id and the index of the chosen option (`choice`)."""

    ballot: int
    choice: int


VotingSection = BallotView | VoteView
