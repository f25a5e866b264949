"""The reducer for a vote."""

from msgspec.structs import replace

from human_perceptron.features.voting.state import Vote
from human_perceptron.game import events as e
from human_perceptron.game.reducers import ReducerTable
from human_perceptron.game.workshop import Workshop

REDUCERS = ReducerTable()


@REDUCERS.register_reducer
def apply_vote_cast(event: e.VoteCast, workshop: Workshop, now_ms: int) -> Workshop:
    return replace(workshop, votes={**workshop.votes, event.seat: Vote(event.ballot, event.choice)})
