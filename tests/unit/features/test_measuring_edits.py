"""Correcting a measurement or a card loses no team's work, and every typed size gets the same check."""

from decimal import Decimal

import pytest

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.types import CardInput
from tests.support.game_driver import HOST, GameDriver, build_card_inputs


def measure_chair(game, player, height="45"):
    object_reference = {"object_id": 1} if game.workshop.measurement_state.objects else {"name": "chair"}
    game.send(player, c.Measure("cm", height, "40", "40", **object_reference))


def index_chair(game, player, height="45"):
    measure_chair(game, player, height)
    game.send(player, c.Index(1, -1, f"0.{height}", "0.16"))


@pytest.fixture
def game():
    game = GameDriver()
    game.send(HOST, c.Begin("collect"))
    return game


def test_team_can_replace_or_discard_its_measurement(game):
    first_player, second_player = game.players
    for player, height in ((first_player, "18"), (first_player, "45"), (second_player, "46")):
        measure_chair(game, player, height)
    assert [
        measurement.sizes[0] for measurement in game.get_section(first_player, v.TrayView).measurements
    ] == ["45"]
    assert game.get_section(HOST, v.SurveyView).unindexed == 2
    game.send(first_player, c.DiscardMeasurement(1))
    assert game.try_command(first_player, c.DiscardMeasurement(1)) == "gone"
    assert [measured_object.teams for measured_object in game.get_section(HOST, v.SurveyView).objects] == [
        (2,)
    ]
    game.send(second_player, c.DiscardMeasurement(1))
    assert game.get_section(HOST, v.SurveyView).objects == ()


def test_renaming_card_keeps_new_name_and_other_team_measurement(game):
    first_player, second_player = game.players
    index_chair(game, first_player)
    measure_chair(game, second_player, "47")
    game.send(HOST, c.EditCard(1, CardInput("blue chair", -1, "0.45", "0.16")))
    game.send(second_player, c.Index(1, -1, "0.47", "0.16"))
    assert [(card.name, card.x) for card in game.workshop.bag.cards] == [("blue chair", Decimal("0.46"))]


def test_card_stays_set_aside_after_dispute(game):
    index_chair(game, game.players[0])
    game.send(HOST, c.SetAside(1, aside=True))
    index_chair(game, game.players[1], "80")
    game.send(HOST, c.Settle(1, -1, "0.45", "0.16"))
    assert [card.aside for card in game.get_section(HOST, v.SetupView).cards] == [True]


def test_implausible_size_needs_confirmation_in_every_host_command(game):
    index_chair(game, game.players[0])
    index_chair(game, game.players[1], "80")
    game.send(HOST, c.AddCards(build_card_inputs((1, "0.7", "1"))))
    tall_card = CardInput("tall", 1, "90", "1")
    [listed_card] = game.get_section(HOST, v.SetupView).cards
    for build_command in (
        lambda confirmed: c.Settle(1, -1, "46", "0.16", confirmed),
        lambda confirmed: c.AddCards((tall_card,), confirmed=confirmed),
        lambda confirmed: c.EditCard(listed_card.id, tall_card, confirmed),
    ):
        assert [game.try_command(HOST, build_command(is_confirmed)) for is_confirmed in (False, True)] == [
            "implausible",
            None,
        ]
