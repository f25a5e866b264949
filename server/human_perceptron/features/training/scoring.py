"""Points in the factory game.

Final points are computed at the reveal, against exact arithmetic, and refund what an exercise cost. Public
points are computed at the ruling from the marks that the room sees, and are shown until the inquiry.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from human_perceptron.features.room.state import Roster
from human_perceptron.features.training.comparison import COEFFICIENT_CELLS, PIN_CELLS, compare_answers
from human_perceptron.features.training.records import Answer, Cell, Comparison, TeamScore
from human_perceptron.features.training.round_account import RoundAccount, is_wrong
from human_perceptron.features.training.state import Round, Run, SettledRound
from human_perceptron.maths.perceptron import compute_pins
from perceptron_protocol.ids import TeamId, WorksheetId, get_team_id

_VERDICT_POINTS, _COEFFICIENT_POINTS, _PIN_POINTS = 10, 10, 5
# The bonus for each consecutive exact round before this one. It is capped, so that one slip does not decide a
# game.
_STREAK_POINTS, _MAX_STREAK = 5, 4
_INITIAL_SCORE = TeamScore(points=0, gained=None, streak=0, milliseconds=0)


def _compute_points(exact_answer: Answer, slips: tuple[Cell, ...]) -> int:
    if "verdict" in slips:
        return 0
    if exact_answer.verdict == "own":
        return _VERDICT_POINTS
    correct_pin_count = sum(cell not in slips for cell in PIN_CELLS[: len(compute_pins(exact_answer.line))])
    return (
        _VERDICT_POINTS
        + _COEFFICIENT_POINTS * sum(cell not in slips for cell in COEFFICIENT_CELLS)
        + _PIN_POINTS * correct_pin_count
    )


def get_standings(run: Run, *, is_disclosed: bool) -> dict[TeamId, TeamScore]:
    """Return the standings after the last settled round, so that an undo takes its points back."""
    return (
        get_round_standings(run.settled_rounds[-1], is_disclosed=is_disclosed) if run.settled_rounds else {}
    )


def get_round_standings(settled_round: SettledRound, *, is_disclosed: bool) -> dict[TeamId, TeamScore]:
    public_standings = settled_round.ruling.public_standings
    return (
        settled_round.comparison.standings if is_disclosed or public_standings is None else public_standings
    )


def _add_round(
    previous_scores: Mapping[TeamId, TeamScore], attempt: Comparison, elapsed_ms_by_team: Mapping[TeamId, int]
) -> dict[TeamId, TeamScore]:
    """Return the new standing of each team that answered in `attempt`."""
    new_scores = {}
    for worksheet_id, slips in attempt.slips.items():
        team_id = get_team_id(worksheet_id)
        previous_score = previous_scores.get(team_id, _INITIAL_SCORE)
        is_exact = not is_wrong(attempt, worksheet_id)
        streak_bonus = is_exact * _STREAK_POINTS * min(previous_score.streak, _MAX_STREAK)
        gained_points = _compute_points(attempt.exact, slips) + streak_bonus
        new_scores[team_id] = TeamScore(
            previous_score.points + gained_points,
            gained_points,
            is_exact * (previous_score.streak + 1),
            previous_score.milliseconds + elapsed_ms_by_team[team_id],
        )
    return new_scores


def _mark_missed(previous_scores: Mapping[TeamId, TeamScore]) -> dict[TeamId, TeamScore]:
    """Return the scores of teams that missed a round: they gain nothing, and keep their streaks."""
    return {
        team_id: replace(previous_score, gained=None) for team_id, previous_score in previous_scores.items()
    }


def compute_standings(
    run: Run, round_state: Round, attempt: Comparison, elapsed_ms_by_team: Mapping[TeamId, int]
) -> dict[TeamId, TeamScore]:
    """Return the final standings once `attempt` is revealed. `elapsed_ms_by_team` is the time to seal.

    A later attempt comes after everybody's answers were shown, so only a team's first answer is scored.
    """
    previous_scores = get_standings(run, is_disclosed=True)
    earlier_attempt_scores = round_state.attempts[-1].standings if round_state.attempts else {}
    already_scored = {
        team_id: standing
        for team_id, standing in earlier_attempt_scores.items()
        if standing.gained is not None
    }
    return (
        _mark_missed(previous_scores)
        | _add_round(previous_scores, attempt, elapsed_ms_by_team)
        | already_scored
    )


def compute_public_standings(run: Run, public_account: RoundAccount) -> dict[TeamId, TeamScore]:
    """Return the standings that follow from `public_account`, with no refund for any exercise."""
    previous_scores = get_standings(run, is_disclosed=False)
    elapsed_ms_by_team = {
        team_id: standing.milliseconds - previous_scores.get(team_id, _INITIAL_SCORE).milliseconds
        for team_id, standing in public_account.standings.items()
    }
    new_scores = _mark_missed(previous_scores)
    for attempt in reversed(public_account.attempts):
        new_scores |= _add_round(previous_scores, attempt, elapsed_ms_by_team)
    return new_scores


def _find_excused_teams(run: Run, roster: Roster, round_state: Round) -> set[TeamId | None]:
    """Return the ids of the teams that have a saboteur or a copying bot."""
    exercises = (*round_state.exercises, *(run.injection.exercises if run.injection else ()))
    current_team_ids = {
        roster.seats[exercise.seat].team_id for exercise in exercises if exercise.seat in roster.seats
    }
    # What a saboteur wrote stays on the worksheet when they are moved or removed.
    return current_team_ids | {exercise.team for exercise in exercises if exercise.name == "saboteur"}


def find_penalized_slips(
    run: Run, roster: Roster, round_state: Round, comparison: Comparison
) -> dict[WorksheetId, tuple[Cell, ...]]:
    """Return the slips that cost points after the inquiry, by team id.

    A saboteur's team pays for none, because any of them may be the saboteur's. A team with a misprint pays
    only for the cells that are also wrong for the card that it saw.
    """
    excused_team_ids = _find_excused_teams(run, roster, round_state)
    slips = {
        team_id: () if team_id in excused_team_ids else cells for team_id, cells in comparison.slips.items()
    }
    for team_id, cells in slips.items():
        if misprint := round_state.get_misprinted_card(team_id):
            misprint_comparison = compare_answers(
                {team_id: comparison.answers[team_id]}, run.line, misprint, run.config.rate
            )
            slips[team_id] = tuple(cell for cell in cells if cell in misprint_comparison.slips[team_id])
    return slips
