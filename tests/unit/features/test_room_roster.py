"""Teams, seats, player names and the oracle's appointment."""

from typing import get_args

import pytest

from human_perceptron.game.context import Actor
from human_perceptron.game.engine import _COMMAND_HANDLERS
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.game_driver import HOST, PROJECTOR, GameDriver


def get_team_sizes(game):
    return {team.team: len(team.members) for team in game.get_section(HOST, v.RosterView).teams}


def test_every_command_has_game_or_runtime_handler():
    handled_by_runtime = {c.CreateWorkshop, c.DeleteWorkshop, c.ListWorkshops, c.RetryJobs}
    assert set(get_args(c.Command)) == _COMMAND_HANDLERS.keys() | handled_by_runtime


def test_players_are_balanced_across_human_teams_only():
    game = GameDriver(team_count=3, player_count=0)
    game.send(HOST, c.AddTeam(slip_rate=0.5))
    for _ in range(7):
        game.add_player()
    assert get_team_sizes(game) == {1: 3, 2: 2, 3: 2, 4: 1}
    assert game.try_command(HOST, c.MovePlayer(2, 4)) == "bot-team"


def test_token_gets_at_most_one_seat():
    game = GameDriver()
    game.send(game.players[0], c.Join("again"))
    assert get_team_sizes(game) == {1: 1, 2: 1}


def test_generated_names_are_unique():
    teams = GameDriver(player_count=100).get_section(HOST, v.RosterView).teams
    assert len({member.name for team in teams for member in team.members}) == 100


@pytest.mark.parametrize(
    ("typed_name", "expected_name"),
    [
        ("  Zoe\u0308 \n B ", "Zoë B"),
        ("小明", "小明"),
        ("👩\u200d🔬", "👩\u200d🔬"),
        ("\u202eabc", "abc"),
        ("<b>=1+1", "<b>=1+1"),
    ],
)
def test_name_is_normalized_to_one_visible_line(typed_name, expected_name):
    game = GameDriver()
    assert game.get_section(game.add_player(typed_name), v.SeatView).name == expected_name


@pytest.mark.parametrize(
    ("typed_name", "expected_code"),
    [
        (" ", "blank-text"),
        ("\u3164\u2800", "blank-text"),
        ("\u200d\u200b", "blank-text"),
        ("x" * 41, "text-too-long"),
    ],
)
def test_blank_or_overlong_name_is_refused(typed_name, expected_code):
    assert GameDriver().try_command(Actor("guest", "new"), c.Join(typed_name)) == expected_code


def test_removing_team_reassigns_its_players_and_keeps_at_least_two_teams():
    game = GameDriver(team_count=3, player_count=6)
    game.send(HOST, c.RemoveTeam(2))
    assert get_team_sizes(game) == {1: 3, 3: 3}
    assert game.try_command(HOST, c.RemoveTeam(1)) == "too-few-teams"


def test_last_human_team_cannot_be_removed():
    game = GameDriver(player_count=0)
    for _ in range(2):
        game.send(HOST, c.AddTeam(slip_rate=0))
    game.send(HOST, c.RemoveTeam(1))
    assert game.try_command(HOST, c.RemoveTeam(2)) == "too-few-teams"


def test_former_oracle_rejoins_team_when_replaced():
    game = GameDriver()
    first_oracle = game.add_oracle()
    second_oracle = game.add_oracle()
    assert (game.get_team_id(first_oracle), game.get_team_id(second_oracle)) == (1, None)
    game.send(HOST, c.AppointOracle(None))
    assert game.workshop.roster.oracle_seat_id is None
    assert game.get_team_id(second_oracle) == 2


def test_only_host_can_manage_seats():
    game = GameDriver()
    for actor in (game.players[0], game.add_oracle(), PROJECTOR, Actor("guest", "visitor")):
        for command in (c.MovePlayer(1, 2), c.AppointOracle(1), c.HandOver(2, 1), c.RemovePlayer(2)):
            assert game.try_command(actor, command) == "not-allowed"


def test_removed_token_cannot_rejoin():
    game = GameDriver()
    game.send(HOST, c.RemovePlayer(1))
    assert game.try_command(game.players[0], c.Join()) == "removed"


def test_team_added_during_run_joins_that_run():
    game = GameDriver().start_training()
    game.send(HOST, c.AddTeam())
    latecomer = game.add_player()
    game.submit_answer(latecomer)
    assert game.get_section(HOST, v.ProgressView).sealed == (3,)
