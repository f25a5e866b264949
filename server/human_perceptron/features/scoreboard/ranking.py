"""The single ranking of teams, for the podium, the phones, the report and the spreadsheets."""

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from human_perceptron.features.match.state import Match
from human_perceptron.features.room.player_names import get_display_name
from human_perceptron.features.room.state import Roster
from human_perceptron.features.training.records import TeamScore
from human_perceptron.features.training.scoring import get_standings
from human_perceptron.features.training.state import Run
from human_perceptron.game.workshop import Workshop
from perceptron_protocol.ids import RunId, TeamId, get_second_worksheet_id

ScoresByTeam = dict[TeamId, TeamScore]


class RankedTeam(NamedTuple):
    team: TeamId
    rank: int
    standing: TeamScore


def rank_teams(scores: Mapping[TeamId, TeamScore], roster: Roster) -> list[RankedTeam]:
    """Order the teams that are still in `roster` by points, then by time taken. Equal teams share a rank."""
    sort_keys = {
        team_id: (-score.points, score.milliseconds)
        for team_id, score in scores.items()
        if team_id in roster.teams
    }
    ranks: dict[tuple[int, int], int] = {}
    ordered_team_ids = sorted(sort_keys, key=lambda team_id: (sort_keys[team_id], team_id))
    return [
        RankedTeam(team_id, ranks.setdefault(sort_keys[team_id], position), scores[team_id])
        for position, team_id in enumerate(ordered_team_ids, 1)
    ]


def score_match(match: Match | None, disclosed_ids: Container[RunId]) -> ScoresByTeam:
    """Return each team's points from `match`, or no points until the whole test is shown.

    A refund is included only once the team's run is in `disclosed_ids`.
    """
    if match is None or not match.is_over or match.run_ids is None or match.results is None:
        return {}
    points_by_team = {
        team_id: result.points
        if match.run_ids[team_id] in disclosed_ids or result.public_points is None
        else result.public_points
        for team_id, result in match.results.items()
    }
    return {team_id: TeamScore(points, points, 0, 0) for team_id, points in points_by_team.items()}


def score_runs(runs: Mapping[RunId, Run], disclosed_ids: Container[RunId]) -> ScoresByTeam:
    """Return the standings of `runs`, which have no team in common."""
    return {
        team_id: standing
        for run_id, run in runs.items()
        for team_id, standing in get_standings(run, is_disclosed=run_id in disclosed_ids).items()
    }


def list_games(workshop: Workshop) -> list[ScoresByTeam]:
    """Return every game that has points. Runs that started together, which share a seed, are one game."""
    runs_by_seed: dict[int, dict[RunId, Run]] = {}
    for run_id, run in workshop.closed_runs.items():
        runs_by_seed.setdefault(run.config.seed, {})[run_id] = run
    disclosed_ids = workshop.disclosed_run_ids
    games = [score_runs(runs, disclosed_ids) for runs in (*runs_by_seed.values(), workshop.runs)]
    games += (score_match(match, disclosed_ids) for match in workshop.matches)
    return list(filter(None, games))


def sum_games(games: Iterable[ScoresByTeam]) -> ScoresByTeam:
    totals: ScoresByTeam = {}
    for game in games:
        for team_id, score in game.items():
            subtotal = totals.get(team_id, TeamScore(0, None, 0, 0))
            totals[team_id] = TeamScore(
                subtotal.points + score.points, None, 0, subtotal.milliseconds + score.milliseconds
            )
    return totals


def get_solo_name(workshop: Workshop, team_id: TeamId) -> str:
    """Return the player's name if the lesson has teams of one and `team_id` has one member, or else ""."""
    roster = workshop.roster
    if (
        workshop.lesson is None
        or workshop.lesson.team_size != 1
        or roster.teams[team_id].slip_rate is not None
    ):
        return ""
    first_half_ids = roster.seats_by_worksheet.get(team_id, [])
    seat_ids = first_half_ids + roster.seats_by_worksheet.get(get_second_worksheet_id(team_id), [])
    return get_display_name(seat_ids[0], roster.seats[seat_ids[0]]) if len(seat_ids) == 1 else ""
