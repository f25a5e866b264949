"""Score each team's line on the hidden test, and attribute the cards that it lost."""

from functools import partial

from human_perceptron.features.exercises.effects.definitions import EXERCISE_DEFINITIONS
from human_perceptron.features.exercises.effects.round_effects import list_effective_exercises
from human_perceptron.features.match.records import MatchConfig, MatchResult
from human_perceptron.features.match.setup import compute_exact_line
from human_perceptron.features.match.state import Match
from human_perceptron.features.training.draw_order import MAX_MATCH_ROUNDS
from human_perceptron.features.training.run_handlers import find_ending, select_result_line
from human_perceptron.features.training.state import FinishedStage, Run
from human_perceptron.game import events as e
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.perceptron import Card, classify_card, count_correct_cards
from perceptron_protocol.ids import RunId, SeatId, TeamId

_POINTS_PER_CARD = 10


def _compute_final_points(run: Run, test_cards: list[Card], round_count: int) -> int:
    """Return the points after the inquiry, which refund what an exercise cost.

    The slips that an exercise caused cannot be told from the others, so all are refunded.
    """
    correct_count = count_correct_cards(run.line, test_cards)
    if not (exercises := list_effective_exercises(run)):
        return _POINTS_PER_CARD * correct_count
    clean_correct_count, tampered_correct_count = (
        count_correct_cards(
            compute_exact_line(config.cards, config.start, config.seed, config.budget or 0, round_count),
            test_cards,
        )
        for config in (run.clean_config, run.config)
    )
    if any(EXERCISE_DEFINITIONS[exercise.name].scope == "round" for exercise in exercises):
        correct_count = max(correct_count, tampered_correct_count)
    refunded_count = max(0, clean_correct_count - tampered_correct_count)
    return _POINTS_PER_CARD * min(len(test_cards), correct_count + refunded_count)


def list_judging_events(
    workshop: Workshop, run_ids: dict[TeamId, RunId], match_config: MatchConfig
) -> list[e.Event]:
    """Return the events that end every unfinished run of `run_ids`, and record each team's result."""
    test_cards = [test_object.card for test_object in match_config.test]
    events: list[e.Event] = []
    results = {}
    for team_id, run_id in run_ids.items():
        run = workshop.runs[run_id]
        if not isinstance(run.stage, FinishedStage):
            events.append(e.RunEnded(run_id, find_ending(run) or "stopped", *select_result_line(run)))
        if team_id in workshop.roster.teams:
            # A common misprint counts as part of a team's data, not as a slip.
            misprints = {
                round_state.draw_index: round_state.common_misprint
                for round_state in run.rounds
                if round_state.common_misprint
            }
            compute_reference_line = partial(
                compute_exact_line,
                run.config.cards,
                run.config.start,
                run.config.seed,
                run.config.budget or 0,
                misprints=misprints,
            )
            # Rounds that the team had no time for are attributed to neither its data nor its slips.
            round_count = MAX_MATCH_ROUNDS if find_ending(run) else len(run.settled_rounds)
            points = _compute_final_points(run, test_cards, round_count)
            public_points = _POINTS_PER_CARD * count_correct_cards(run.line, test_cards)
            results[team_id] = MatchResult(
                line=run.line,
                calls=tuple(classify_card(run.line, card) for card in test_cards),
                exact_right=count_correct_cards(compute_reference_line(), test_cards),
                exact_right_in_time=count_correct_cards(compute_reference_line(round_count), test_cards),
                points=points,
                public_points=None if public_points == points else public_points,
            )
    return [*events, e.MatchJudged(results)]


def list_match_end_events(workshop: Workshop, present_seats: frozenset[SeatId], now_ms: int) -> list[e.Event]:
    """Judge the match once the run of every remaining team has finished."""
    match = workshop.match
    if workshop.activity != "match" or match is None or match.results is not None:
        return []
    if match.run_ids is None or match.config is None:
        return []
    run_ids = (run_id for team_id, run_id in match.run_ids.items() if team_id in workshop.roster.teams)
    is_finished = all(isinstance(workshop.runs[run_id].stage, FinishedStage) for run_id in run_ids)
    return list_judging_events(workshop, match.run_ids, match.config) if is_finished else []


def split_lost_cards(match: Match, team_id: TeamId) -> tuple[int, int, int]:
    """Return the test cards that `team_id` lost to its data, to an early stop, and to its slips."""
    assert match.results is not None
    result = match.results[team_id]
    return (
        len(result.calls) - result.exact_right,
        result.exact_right - result.exact_right_in_time,
        result.exact_right_in_time - match.count_correct_predictions(team_id),
    )
