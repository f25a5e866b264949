"""Renderers for the open ballot, and for each seat's own vote."""

from human_perceptron.features.exercises.effects.definitions import SUSPICIONS
from human_perceptron.features.exercises.state import ExerciseSetup
from human_perceptron.features.inquiry.state import Inquiry
from human_perceptron.features.room.player_names import get_display_name
from human_perceptron.features.room.state import Roster
from human_perceptron.features.voting.handlers import find_open_ballot
from human_perceptron.features.voting.records import Ballot
from human_perceptron.features.voting.state import Vote
from human_perceptron.game.stored import Activity
from human_perceptron.views import converters
from human_perceptron.views.audiences import ROOM, Sections, get_seat_audience
from perceptron_protocol import views as v
from perceptron_protocol.ids import SeatId


def get_seat_name(roster: Roster, seat_id: SeatId) -> str:
    """Return an empty name for a seat that was removed, since its name is erased."""
    return get_display_name(seat_id, roster.seats[seat_id]) if seat_id in roster.seats else ""


def _format_options(ballot: Ballot, roster: Roster) -> tuple[str, ...]:
    if ballot.question == "saboteur":
        return tuple(get_seat_name(roster, SeatId(option)) for option in ballot.options)
    return tuple(
        str(option) if ballot.question == "label" else SUSPICIONS[option] for option in ballot.options
    )


def render_ballot(
    exercise_setup: ExerciseSetup,
    inquiries: tuple[Inquiry, ...],
    activity: Activity,
    votes: dict[SeatId, Vote],
    roster: Roster,
    present_seats: frozenset[SeatId],
) -> Sections:
    current_ballot = find_open_ballot(exercise_setup, inquiries, activity)
    view = None
    if current_ballot is not None:
        voter_ids = {
            seat_id
            for seat_id, vote in votes.items()
            if vote.ballot_id == current_ballot.id and seat_id in roster.seats
        }
        waiting_count = sum(
            seat.token_hash is not None and other_id in present_seats and other_id not in voter_ids
            for other_id, seat in roster.seats.items()
        )
        piece_ids = (
            int(exercise.dose)
            for exercise in exercise_setup.armed_exercises
            if exercise.name == "contested" and current_ballot.question == "label"
        )
        view = v.Ballot(
            current_ballot.id,
            current_ballot.question,
            _format_options(current_ballot, roster),
            next(piece_ids, None),
            converters.build_tally_view(len(voter_ids), waiting_count),
        )
    yield ROOM, v.BallotView(view)


def render_own_votes(votes: dict[SeatId, Vote]) -> Sections:
    for seat_id, vote in votes.items():
        yield get_seat_audience(seat_id), v.VoteView(vote.ballot_id, vote.option_index)
