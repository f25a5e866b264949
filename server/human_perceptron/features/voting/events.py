"""The event that records a vote."""

from human_perceptron.game.stored import StoredStruct
from perceptron_protocol.ids import SeatId


class VoteCast(StoredStruct, frozen=True, tag="voted"):
    """`choice` indexes the ballot's options."""

    seat: SeatId
    ballot: int
    choice: int


VotingEvent = VoteCast
