"""The handler for a vote, and the rules for finding and counting the open ballot."""

from human_perceptron.features.exercises.state import ExerciseSetup
from human_perceptron.features.inquiry.state import Inquiry
from human_perceptron.features.room.state import Roster
from human_perceptron.features.voting.records import Ballot
from human_perceptron.features.voting.state import Vote
from human_perceptron.game import events as e
from human_perceptron.game.context import CommandContext, RefusalError
from human_perceptron.game.stored import Activity
from perceptron_protocol import commands as c
from perceptron_protocol.ids import SeatId


def find_open_ballot(
    exercise_setup: ExerciseSetup, inquiries: tuple[Inquiry, ...], activity: Activity
) -> Ballot | None:
    if activity == "inquiry":
        return inquiries[-1].open_ballot
    return exercise_setup.ballot if activity in ("welcome", "train") else None


def count_votes(ballot: Ballot, votes: dict[SeatId, Vote], roster: Roster) -> tuple[int, ...]:
    """Return the number of votes for each option, from the seats that are still in `roster`."""
    option_indices = [
        vote.option_index
        for seat_id, vote in votes.items()
        if vote.ballot_id == ballot.id and seat_id in roster.seats
    ]
    return tuple(map(option_indices.count, range(len(ballot.options))))


def require_open_ballot(context: CommandContext, ballot_id: int) -> Ballot:
    workshop = context.workshop
    context.require_activity(workshop.activity)
    ballot = find_open_ballot(workshop.exercise_setup, workshop.inquiries, workshop.activity)
    if ballot is None or ballot.id != ballot_id:
        raise RefusalError("out-of-turn")
    return ballot


def handle_vote(context: CommandContext, command: c.Vote) -> list[e.Event]:
    if command.choice >= len(require_open_ballot(context, command.ballot).options):
        raise RefusalError("gone")
    assert context.seat_id is not None
    return [e.VoteCast(context.seat_id, command.ballot, command.choice)]
