"""Joining during a round, returning on another device, leaving, and transient seats."""

import pytest

from human_perceptron.features.training.state import WorkingStage
from human_perceptron.game.context import Actor
from human_perceptron.game.engine import decide
from human_perceptron.game.events import SeatHandedOver
from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol import views as v
from tests.support.game_driver import HOST, GameDriver

VISITOR, OTHER_VISITOR = Actor("guest", "new phone"), Actor("guest", "another phone")


def list_names(game):
    return [game.get_section(player, v.SeatView).name for player in game.players]


def test_newcomer_to_occupied_team_cannot_read_or_change_its_answer():
    snapshots = []
    for value in ("0.111", "0.222"):
        game = GameDriver().start_training()
        game.send(game.players[0], c.Say(f"a is {value}"))
        game.submit_answer(game.players[0], a=value)
        newcomer = game.add_player()
        snapshots.append(game.render_frames(newcomer))
    assert snapshots[0] == snapshots[1]
    assert (game.get_team_id(newcomer), game.get_section(newcomer, v.SeatView).waiting) == (1, True)
    refusals = [game.try_round_command(c.Unseal, newcomer), game.try_command(newcomer, c.Say("hello"))]
    assert refusals == ["not-admitted"] * 2
    assert [seat.seat for seat in game.get_section(HOST, v.ArrivalsView).waiting] == [3]


@pytest.mark.parametrize("trigger", ["admission", "reveal", "stop", "move"])
def test_waiting_seat_receives_worksheet_when_wait_ends(trigger):
    game = GameDriver().start_training()
    newcomer = game.add_player()
    assert game.get_section(newcomer, v.SheetView) is None
    command_by_trigger = {
        "admission": c.AdmitPlayer(3),
        "reveal": c.Reveal(1, 1),
        "stop": c.EndRun(1),
        "move": c.MovePlayer(3, 2),
    }
    game.send(HOST, command_by_trigger[trigger])
    assert game.get_section(newcomer, v.SheetView) is not None
    assert game.get_section(HOST, v.ArrivalsView).waiting == ()


def test_reveal_does_not_wait_for_team_whose_only_present_member_is_unadmitted():
    game = GameDriver().start_training()
    game.add_player()
    game.absent_seat_ids = {1}
    game.submit_answer(game.players[1])
    assert not isinstance(game.run.stage, WorkingStage)


def test_missed_round_is_reported_to_idle_team_but_not_to_later_newcomer():
    game = GameDriver(team_count=3).start_training()
    game.submit_answer(game.players[0])
    game.try_round_command(c.Reveal)
    tasks = [game.get_section(player, v.TaskView) for player in (game.players[1], game.add_player())]
    assert [(task.feedback, task.missed) for task in tasks] == [(None, True), (None, False)]


def test_returning_player_gets_claimed_seat_only_after_host_accepts():
    game = GameDriver().start_training()
    game.fill_worksheet(game.players[1])
    game.send(HOST, c.Lock(True))
    game.send(VISITOR, c.ClaimSeat())
    assert [seat.name for seat in game.get_section(VISITOR, v.ClaimableView).seats] == list_names(game)
    assert game.get_section(HOST, v.ArrivalsView).claims == ()
    for visitor in (VISITOR, OTHER_VISITOR):
        game.send(visitor, c.ClaimSeat(2))
    assert set(game.render_frames(VISITOR)) == {"room", "claimable", "claim"}
    claim_id = game.get_section(VISITOR, v.ClaimView).claim
    assert [
        (pending_id, seat.seat) for pending_id, seat in game.get_section(HOST, v.ArrivalsView).claims
    ] == [
        (claim_id, 2),
        (claim_id + 1, 2),
    ]
    game.send(HOST, c.AnswerClaim(claim_id, accepted=True))
    assert (game.get_seat_id(VISITOR), game.get_seat_id(game.players[1])) == (2, None)
    assert game.get_section(VISITOR, v.SheetView).cells["verdict"] == "wrong"
    assert game.get_section(OTHER_VISITOR, v.ClaimView) == v.ClaimView(claim_id + 1, None, declined=True)
    assert game.try_command(HOST, c.AnswerClaim(claim_id + 1, accepted=True)) == "gone"


def test_claim_approval_is_refused_after_claim_is_replaced():
    game = GameDriver()
    for seat in (1, 2):
        game.send(VISITOR, c.ClaimSeat(seat))
    assert game.try_command(HOST, c.AnswerClaim(1, accepted=True)) == "gone"
    game.send(HOST, c.AnswerClaim(2, accepted=False))
    assert (
        game.get_section(VISITOR, v.ClaimView).declined,
        game.get_section(HOST, v.ArrivalsView).claims,
    ) == (True, ())


def test_rejoining_imported_workshop_adds_no_teams():
    game = GameDriver(player_count=3, lesson="lecture")
    game.apply_events([SeatHandedOver(seat, f"person {seat}") for seat in (1, 2, 3)])
    assert sorted(game.get_team_id(game.add_player()) for _ in range(3)) == [1, 2, 3]
    assert len(game.workshop.roster.teams) == 3


def test_player_names_are_made_unique():
    game = GameDriver(player_count=0)
    game.players = [game.add_player(name) for name in ("Sam", "sam", "Rigel", "", "x" * 40, "x" * 40)]
    assert list_names(game) == ["Sam", "sam (2)", "Rigel", "Rigel (2)", "x" * 40, "x" * 36 + " (2)"]
    game.send(game.players[2], c.RenameSelf("Sam"))
    game.send(HOST, c.RenamePlayer(1, "SAM"))
    assert list_names(game)[:3] == ["SAM", "sam (2)", "Sam (3)"]
    game.send(HOST, c.Lock(True))
    assert game.try_command(game.players[0], c.RenameSelf("rude")) == "names-locked"


def test_player_who_leaves_becomes_visitor_and_can_rejoin():
    game = GameDriver()
    game.send(game.players[0], c.Leave())
    assert list(game.render_frames(game.players[0])) == ["room"]
    game.send(game.players[0], c.Join("next user"))
    assert game.get_seat_id(game.players[0]) == 3


def test_transient_seats_add_few_teams_and_are_evicted_for_new_player(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SEATS", 100)
    game = GameDriver(player_count=2, lesson="classroom")
    transient_seats = set()
    for index in range(150):
        game.apply_events(
            decide(
                game.workshop,
                Actor("guest", f"script {index}"),
                c.Join(),
                game.present_seat_ids,
                transient_seats,
            )
        )
        transient_seats = (
            transient_seats | {game.workshop.roster.last_seat_id}
        ) & game.workshop.roster.seats.keys()
    assert (len(game.workshop.roster.seats), len(game.workshop.roster.teams)) == (100, 6)
    game.apply_events(decide(game.workshop, VISITOR, c.Join(), game.present_seat_ids, transient_seats))
    game.apply_events(decide(game.workshop, HOST, c.RemoveAbsent(), game.present_seat_ids, transient_seats))
    roster = game.workshop.roster
    assert list(roster.seats) == [1, 2, game.get_seat_id(VISITOR)]
    assert all(roster.list_members(team) for team in roster.teams)


@pytest.mark.parametrize(("bot_count", "team_count"), [(0, 2), (1, 2), (2, 3)])
def test_removing_all_absent_players_keeps_two_teams_including_one_human_team(bot_count, team_count):
    game = GameDriver(team_count=4, player_count=4)
    for _ in range(bot_count):
        game.send(HOST, c.AddTeam(0.1))
    game.absent_seat_ids = {1, 2, 3, 4}
    game.send(HOST, c.RemoveAbsent())
    assert (len(game.workshop.roster.teams), len(game.workshop.roster.seats)) == (team_count, bot_count)
    game.send(game.players[0], c.Join())
    assert game.get_team_id(game.players[0]) == 1


def test_new_oracle_swaps_team_with_former_oracle():
    game = GameDriver(team_count=3, player_count=3)
    game.send(HOST, c.AppointOracle(1))
    game.send(HOST, c.AppointOracle(3))
    assert [game.get_team_id(player) for player in game.players] == [3, 2, None]


def test_newcomer_waits_for_abandoned_worksheet_but_not_for_imported_seat():
    game = GameDriver().start_training()
    game.submit_answer(game.players[0])
    game.send(game.players[0], c.Leave())
    game.apply_events([SeatHandedOver(2, "person 2")])
    seats = [game.get_section(game.add_player(), v.SeatView) for _ in range(2)]
    assert [(seat.team, seat.waiting) for seat in seats] == [(1, True), (2, False)]
