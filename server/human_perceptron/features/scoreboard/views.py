"""The renderer for the scoreboard, and for each team's own score."""

from human_perceptron.features.agenda.records import Lesson
from human_perceptron.features.inquiry.state import Inquiry
from human_perceptron.features.match.state import Match
from human_perceptron.features.room.records import Settings
from human_perceptron.features.room.state import Roster
from human_perceptron.features.scoreboard.ranking import (
    RankedTeam,
    get_solo_name,
    list_games,
    rank_teams,
    score_match,
    score_runs,
    sum_games,
)
from human_perceptron.features.training.records import TeamScore
from human_perceptron.features.training.state import Run
from human_perceptron.game.stored import Activity
from human_perceptron.game.workshop import Workshop
from human_perceptron.views.audiences import ROOM, Sections, get_team_audience
from perceptron_protocol import views as v
from perceptron_protocol.ids import RunId

_MAX_LISTED_TEAMS = 12


def render_scores(
    runs: dict[RunId, Run],
    closed_runs: dict[RunId, Run],
    match: Match | None,
    past_matches: tuple[Match, ...],
    inquiries: tuple[Inquiry, ...],
    activity: Activity,
    roster: Roster,
    settings: Settings,
    lesson: Lesson | None,
) -> Sections:
    partial_workshop = Workshop(
        runs=runs,
        closed_runs=closed_runs,
        match=match,
        past_matches=past_matches,
        inquiries=inquiries,
        roster=roster,
        lesson=lesson,
    )
    games = list_games(partial_workshop) if settings.scores else []
    disclosed_ids = partial_workshop.disclosed_run_ids
    current_scores = (
        score_match(match, disclosed_ids) if activity == "match" else score_runs(runs, disclosed_ids)
    )
    totals = sum_games(games)

    def build_score_view(ranked: RankedTeam) -> v.TeamScore:
        team_id, score = ranked.team, current_scores.get(ranked.team) or TeamScore(0, None, 0, 0)
        name, is_bot = get_solo_name(partial_workshop, team_id), roster.teams[team_id].slip_rate is not None
        return v.TeamScore(
            team_id,
            name,
            ranked.rank,
            score.points,
            score.gained,
            score.streak,
            totals[team_id].points,
            is_bot,
        )

    standings = {
        ranked.team: build_score_view(ranked)
        for ranked in rank_teams(current_scores if games else {}, roster)
    }
    overall_ranking = rank_teams(totals, roster)[:_MAX_LISTED_TEAMS] if len(games) > 1 else []
    leaders = tuple(standings.values())[:_MAX_LISTED_TEAMS]
    scoreboard_view = v.ScoreboardView(
        leaders, tuple(map(build_score_view, overall_ranking)), len(games), settings.scores
    )
    yield ROOM, scoreboard_view
    for team_id in roster.teams:
        yield get_team_audience(team_id), v.ScoreView(standings.get(team_id))
