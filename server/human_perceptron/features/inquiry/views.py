"""The renderer for the inquiry."""

from collections.abc import Sequence

from msgspec.structs import replace

from human_perceptron.features.exercises.effects.definitions import SUSPICIONS
from human_perceptron.features.exercises.effects.evaluation_set import EvaluationSet
from human_perceptron.features.exercises.views import build_exercise_view
from human_perceptron.features.inquiry.run_comparison import build_evaluation_view, build_run_comparison
from human_perceptron.features.inquiry.state import Inquiry, get_disclosed_run_ids
from human_perceptron.features.match.state import Match
from human_perceptron.features.room.records import Settings
from human_perceptron.features.room.state import Roster
from human_perceptron.features.scoreboard.ranking import score_match, score_runs, sum_games
from human_perceptron.features.training.state import Run
from human_perceptron.features.voting.views import get_seat_name
from human_perceptron.game.stored import Activity
from human_perceptron.views.audiences import ROOM, Sections
from perceptron_protocol import views as v
from perceptron_protocol.ids import RunId

_MAX_LISTED_REFUNDS = 6


def build_inquiry_result(inquiry: Inquiry, runs: dict[RunId, Run], roster: Roster) -> v.InquiryResult:
    """Describe the exercises and the votes of `inquiry`, whose ballots must be closed."""
    exercise_by_name = {
        exercise.name: exercise for run_id in inquiry.lines for exercise in inquiry.exercises[run_id]
    }
    exercise_votes = zip(inquiry.ballots[0].options, inquiry.vote_counts[0], strict=True)
    votes_by_seat = (
        dict(zip(inquiry.ballots[1].options, inquiry.vote_counts[1], strict=True))
        if inquiry.ballots[1:]
        else {}
    )
    saboteur_id = exercise_by_name["saboteur"].seat if "saboteur" in exercise_by_name else None
    max_votes = max(votes_by_seat.values(), default=0)
    return v.InquiryResult(
        exercises=tuple(map(build_exercise_view, exercise_by_name.values())),
        suspicions=tuple((SUSPICIONS[option], count) for option, count in exercise_votes if count),
        saboteur=None if saboteur_id is None else get_seat_name(roster, saboteur_id),
        found=votes_by_seat.get(saboteur_id or 0, 0),
        accusations=sum(votes_by_seat.values()),
        runs=tuple((run_id, runs[run_id].team_ids[0]) for run_id in inquiry.lines),
        contrast=build_run_comparison(inquiry, runs) if inquiry.shown_run_id in inquiry.analyses else None,
        accusations_tied=max_votes > 0 and list(votes_by_seat.values()).count(max_votes) > 1,
    )


def list_run_results(inquiry: Inquiry, runs: dict[RunId, Run], roster: Roster) -> list[v.InquiryResult]:
    """Return a result for each analyzed run, with only its own exercises, at the dose that the room had."""
    return [
        build_inquiry_result(
            replace(
                inquiry, lines={run_id: line}, shown_run_id=run_id, shown_exercise=None, shown_dose_index=None
            ),
            runs,
            roster,
        )
        for run_id, line in inquiry.lines.items()
        if run_id in inquiry.analyses
    ]


def _list_refunds(
    inquiries: tuple[Inquiry, ...], runs: dict[RunId, Run], matches: Sequence[Match | None], roster: Roster
) -> tuple[tuple[int, int], ...]:
    """Return the largest changes to teams' points from the runs that the current inquiry disclosed."""
    earlier_inquiries = tuple(inquiry for inquiry in inquiries if inquiry.id < inquiries[-1].id)
    public_scores, final_scores = (
        sum_games(
            [
                *(score_runs({run_id: run}, disclosed_ids) for run_id, run in runs.items()),
                *(score_match(match, disclosed_ids) for match in matches),
            ]
        )
        for disclosed_ids in map(
            get_disclosed_run_ids, (earlier_inquiries, (*earlier_inquiries, inquiries[-1]))
        )
    )
    changes = [
        (team_id, final_scores[team_id].points - public_scores[team_id].points)
        for team_id in sorted(final_scores)
        if team_id in roster.teams
    ]
    sorted_changes = sorted((pair for pair in changes if pair[1]), key=lambda pair: -abs(pair[1]))
    return tuple(sorted_changes[:_MAX_LISTED_REFUNDS])


def render_inquiry(
    inquiries: tuple[Inquiry, ...],
    activity: Activity,
    closed_runs: dict[RunId, Run],
    runs: dict[RunId, Run],
    match: Match | None,
    past_matches: tuple[Match, ...],
    settings: Settings,
    roster: Roster,
) -> Sections:
    if activity != "inquiry":
        yield ROOM, v.InquiryView(None)
        return
    inquiry, all_runs = inquiries[-1], closed_runs | runs
    run, analysis, evidence = all_runs[inquiry.shown_run_id], inquiry.analyses.get(inquiry.shown_run_id), None
    if inquiry.open_ballot is not None and analysis is not None:
        objects = EvaluationSet(analysis.test, analysis.odd).select_objects(
            inquiry.exercises[inquiry.shown_run_id]
        )
        evidence = build_evaluation_view(run.config, inquiry.lines[inquiry.shown_run_id], objects)
    options = tuple(SUSPICIONS[option] for option in inquiry.ballots[0].options)
    result = build_inquiry_result(inquiry, all_runs, roster) if inquiry.open_ballot is None else None
    refunds = (
        _list_refunds(inquiries, all_runs, (match, *past_matches), roster)
        if result and settings.scores
        else ()
    )
    yield ROOM, v.InquiryView(v.Inquiry(inquiry.id, options, evidence, result, refunds))
