"""Measuring objects, indexing them as cards, and settling disputes between teams."""

import pytest

from human_perceptron.game.context import Actor
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.types import CardInput, MeasurementSettings, Subject
from tests.support.game_driver import HOST, PROJECTOR, GameDriver, build_card_inputs


def create_measuring_game(twice=False, team_count=2, player_count=2):
    game = GameDriver(team_count, player_count)
    game.send(HOST, c.SetMeasuring(MeasurementSettings("both", overall=False, twice=twice, tolerance=10)))
    game.send(HOST, c.Begin("collect"))
    return game


def measure_and_index_stool(game, player_index, x="0.45", label=-1):
    """Have the player at `player_index` measure and index a stool, the same object for all teams."""
    object_reference = {"object_id": 1} if game.workshop.measurement_state.objects else {"name": "stool"}
    game.send(game.players[player_index], c.Measure("cm", "45", "40", "40", **object_reference))
    game.send(game.players[player_index], c.Index(1, label, x, "0.16", confirmed=True))


def list_bag_cards(game):
    return [
        (card.name, card.label, card.x, card.y) for card in game.get_section(PROJECTOR, v.BagView).graph.cards
    ]


def test_card_passes_from_measurer_to_indexer_and_reaches_every_graph():
    game = create_measuring_game(player_count=3)
    measurer, rival, indexer = game.players
    game.send(HOST, c.AssignJobs(1, ("measurer",)))
    game.send(HOST, c.AssignJobs(3, ("indexer",)))
    measure_command = c.Measure("in", "29,5", "48", "24", name="desk")
    index_command = c.Index(1, 1, ".749", "0,744")
    assert game.try_command(indexer, measure_command) == "not-your-job"
    game.send(measurer, measure_command)
    [measurement] = game.get_section(indexer, v.TrayView).measurements
    assert (measurement.sizes[0], measurement.unit_m, measurement.width_m, measurement.depth_m) == (
        "29.5",
        "0.0254",
        "1.219",
        "0.61",
    )
    assert [game.try_command(actor, index_command) for actor in (measurer, rival, indexer, indexer)] == [
        *("not-your-job", "gone", None, "gone")
    ]
    assert list_bag_cards(game) == [("desk", 1, "0.75", "0.74")]
    assert game.get_section(rival, v.BagView) == game.get_section(PROJECTOR, v.BagView)


@pytest.mark.parametrize(
    "sizes", [("cm", "0.45", "40", "40"), ("cm", "45", "4000", "40"), ("in", "75", "20", "20")]
)
def test_implausible_measurement_needs_confirmation(sizes):
    game = create_measuring_game()
    assert game.try_command(game.players[0], c.Measure(*sizes, name="it")) == "implausible"
    assert game.try_command(game.players[0], c.Measure(*sizes, name="it", confirmed=True)) is None


@pytest.mark.parametrize(
    ("x", "y", "expected_code"),
    [("45", "0.16", "implausible"), ("0.45", "1600", "implausible"), ("0.45", "0.8", "unlike-measurement")],
)
def test_doubtful_card_needs_confirmation(x, y, expected_code):
    game = create_measuring_game()
    game.send(game.players[0], c.Measure("cm", "45", "40", "40", name="stool"))
    assert game.try_command(game.players[0], c.Index(1, -1, x, y)) == expected_code
    game.send(game.players[0], c.Index(1, -1, x, y, confirmed=True))
    assert list_bag_cards(game) == [("stool", -1, x, y)]


def test_two_measurements_within_tolerance_are_averaged():
    game = create_measuring_game(twice=True)
    measure_and_index_stool(game, 0, "0.44")
    assert list_bag_cards(game) == []
    measure_and_index_stool(game, 1, "0.48")
    assert list_bag_cards(game) == [("stool", -1, "0.46", "0.16")]


@pytest.mark.parametrize("twice", [True, False])
@pytest.mark.parametrize(
    ("second_card", "differing_fields"), [({"x": "0.5"}, ("x",)), ({"label": 1}, ("label",))]
)
def test_differing_cards_open_dispute_that_must_be_settled_before_training(
    twice, second_card, differing_fields
):
    game = create_measuring_game(twice)
    oracle = game.add_oracle()
    measure_and_index_stool(game, 0)
    measure_and_index_stool(game, 1, **second_card)
    [dispute] = game.get_section(PROJECTOR, v.DisputesView).open
    assert (dispute.differing, list_bag_cards(game)) == (differing_fields, [])
    for command in (c.Begin("train"), c.AddCards(build_card_inputs((1, "1", "1"), (-1, ".1", ".1")))):
        game.send(HOST, command)
    assert game.try_command(HOST, c.StartRun()) == "open-disputes"
    settle_command = c.Settle(1, -1, "0.47", "0.16")
    assert [game.try_command(actor, settle_command) for actor in (game.players[0], oracle, HOST)] == [
        *("not-allowed", None, "out-of-turn")
    ]
    assert game.get_section(PROJECTOR, v.DisputesView).settled.result.x == "0.47"
    game.send(HOST, c.StartRun())
    assert len(game.run.config.cards) == 3


def test_single_measurement_enters_bag_when_measuring_ends():
    game = create_measuring_game(twice=True)
    measure_and_index_stool(game, 0)
    game.send(HOST, c.Begin("train"))
    assert list_bag_cards(game) == [("stool", -1, "0.45", "0.16")]


def test_card_edited_by_host_cannot_be_measured_again():
    game = create_measuring_game()
    measure_and_index_stool(game, 0)
    game.send(HOST, c.EditCard(1, CardInput("mended", 1, "0.7", "0.3")))
    assert (
        game.try_command(game.players[1], c.Measure("cm", "45", "40", "40", object_id=1)) == "already-settled"
    )
    assert list_bag_cards(game) == [("mended", 1, "0.7", "0.3")]


def test_piece_can_be_measured_again_after_its_card_is_removed():
    game = create_measuring_game()
    for object_id in (1, 2):
        game.send(game.players[0], c.Measure("cm", "45", "46", "42", piece=7))
        game.send(game.players[0], c.Index(object_id, -1, "0.45", "0.19"))
        assert len(list_bag_cards(game)) == 1
        game.send(HOST, c.RemoveCards((object_id,)))
    assert game.try_command(HOST, c.FillBag(Subject("cat", "dog", "x", "y"), ())) == "not-furniture"


def test_dropped_object_name_is_removed_from_all_views():
    game = create_measuring_game()
    game.send(game.players[0], c.Measure("cm", "45", "40", "40", name="something rude"))
    game.send(HOST, c.DropObject(1))
    assert not [
        actor
        for actor in (PROJECTOR, *game.players)
        if b"rude" in b"".join(game.render_frames(actor).values())
    ]


def test_showroom_and_real_cards_share_bag_and_drawings_differ_per_player():
    game = create_measuring_game()
    measure_and_index_stool(game, 0)
    for player in game.players:
        game.send(player, c.Pick(7))
    first_drawing, second_drawing = (game.get_section(player, v.EaselView).drawing for player in game.players)
    assert first_drawing != second_drawing
    game.send(game.players[1], c.Measure("cm", "45", "46", "42", piece=7))
    assert b"windsor" not in b"".join(game.render_frames(game.players[1]).values())
    game.send(game.players[1], c.Index(2, -1, "0.45", "0.19"))
    assert [name for name, *_ in list_bag_cards(game)] == ["stool", "windsor chair"]


@pytest.mark.parametrize(
    ("command", "expected_code"),
    [
        (c.Pick(101), "gone"),
        (c.Measure("cm", "45", "40", "40", piece=999), "gone"),
        (c.Measure("cm", "45", "40", "40"), "blank-text"),
        (c.Measure("cm", "0", "40", "40", name="it", confirmed=True), "not-positive"),
        (c.Measure("cm", "tall", "40", "40", name="it"), "not-a-number"),
    ],
)
def test_invalid_measurement_is_refused(command, expected_code):
    game = create_measuring_game()
    assert game.try_command(game.players[0], command) == expected_code


def test_measuring_requires_its_activity_a_seat_and_furniture():
    game = GameDriver()
    assert game.try_command(game.players[0], c.Pick(1)) == "out-of-turn"
    assert game.try_command(Actor("guest", "visitor"), c.Pick(1)) == "not-allowed"
    game.send(HOST, c.DescribeBag(Subject("cat", "dog", "x", "y")))
    assert game.try_command(HOST, c.Begin("collect")) == "not-furniture"


def test_card_waits_while_bag_is_full():
    game = create_measuring_game()
    game.send(HOST, c.AddCards(build_card_inputs(*[(1, "1", "1")] * 200)))
    measure_and_index_stool(game, 0)
    assert [measured_object.status for measured_object in game.get_section(HOST, v.SurveyView).objects] == [
        "waiting"
    ]
    game.send(HOST, c.RemoveCards((1,)))
    assert list_bag_cards(game)[-1][0] == "stool"
