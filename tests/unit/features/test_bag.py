"""The bag: built-in bags, adding and scaling cards, the start line, and obstacles to training."""

from decimal import Decimal
from functools import cache

import pytest

from human_perceptron.features.bag.builtin_bags import BUILTIN_BAGS
from human_perceptron.features.training.state import FinishedStage
from human_perceptron.maths.perceptron import PUBLISHED_RATE, apply_correction, is_classified_correctly
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.types import CardInput, Subject
from tests.support.game_driver import HOST, PROJECTOR, GameDriver, build_card_inputs

PENGUINS = Subject("Gentoo", "Adelie", "bill (mm)", "mass (g)")


@pytest.fixture
def game():
    return GameDriver()


def get_card_coordinates(game):
    return [(card.x, card.y) for card in game.get_section(game.players[0], v.BagView).graph.cards]


@pytest.mark.parametrize("name", BUILTIN_BAGS)
def test_builtin_bag_separates_within_eight_corrections_in_every_order(name):
    start_line, cards = BUILTIN_BAGS[name]

    @cache
    def find_correction_counts(line, depth):
        assert depth <= 8
        misclassified_cards = [card for card in cards if not is_classified_correctly(line, card)]
        count_sets = [
            find_correction_counts(apply_correction(line, card, PUBLISHED_RATE), depth + 1)
            for card in misclassified_cards
        ]
        return set().union(*count_sets) or {depth}

    assert find_correction_counts(start_line, 0) <= set(range(3, 8))


def test_cards_are_rounded_once_and_host_sees_original_values(game):
    game.send(HOST, c.AddCards(build_card_inputs((1, "0,745", "0.4449"))))
    assert get_card_coordinates(game) == [("0.75", "0.44")]
    assert game.get_section(HOST, v.SetupView).cards[0].reading.x == "0.745"
    game.send(HOST, c.DescribeBag(None, decimals=1))
    assert get_card_coordinates(game) == [("0.7", "0.4")]


def test_custom_subject_is_rescaled_by_power_of_ten_in_any_input_order(game):
    game.send(HOST, c.DescribeBag(PENGUINS))
    for row in [(-1, "1.9", "3750"), (1, "46.1", "-5000")]:
        game.send(HOST, c.AddCards(build_card_inputs(row)))
    assert get_card_coordinates(game) == [("0.02", "0.38"), ("0.46", "-0.5")]
    graph = game.get_section(game.players[0], v.BagView).graph
    assert (graph.powers, graph.subject) == ((2, 4), PENGUINS)


def test_viewport_contains_cards_origin_and_x_equal_to_1(game):
    game.send(HOST, c.AddCards(build_card_inputs((1, "0.4", "2.5"))))
    left, bottom, right, top = game.get_section(HOST, v.BagView).graph.frame
    assert left < 0 < 1 < right
    assert bottom < 0 < 2.5 < top


def test_swapping_zones_negates_line(game):
    game.send(HOST, c.LayThread(("1", "-1", "0"), "0,5", swap=True))
    bag = game.get_section(HOST, v.BagView)
    assert (bag.thread.line, bag.rate) == (("-1", "1", "0"), "0.5")


@pytest.mark.parametrize(
    ("line", "pins", "is_vertical"),
    [
        (("0.95", "-1.025", "-0.1"), ("-0.098", "0.83"), False),
        (("2", "0", "-1"), ("0.5", "0.5"), True),
        (("0", "0", "1"), (), True),
    ],
)
def test_pins_are_computed_from_line(game, line, pins, is_vertical):
    game.send(HOST, c.LayThread(line, "0.1"))
    assert game.get_section(HOST, v.BagView).thread == v.Thread(line, pins, is_vertical)


def test_run_is_refused_when_bag_is_empty_or_has_one_label(game):
    assert game.try_command(HOST, c.StartRun()) == "empty-bag"
    game.send(HOST, c.AddCards(build_card_inputs((1, "1", "1"), (1, "2", "1"))))
    assert (
        game.try_command(HOST, c.StartRun(budget=5))
        == game.get_section(HOST, v.SetupView).obstacle
        == "one-label"
    )


def test_minimal_conflict_is_shown_only_to_host_and_cleared_by_relabelling(game):
    game.send(
        HOST,
        c.AddCards(build_card_inputs((1, "1", "1"), (-1, ".1", ".9"), (1, ".2", ".2"), (-1, ".5", ".5"))),
    )
    setup = game.get_section(HOST, v.SetupView)
    assert (setup.obstacle, setup.conflict) == ("needs-budget", (0, 2, 3))
    assert game.get_section(game.players[0], v.SetupView) is None
    game.send(HOST, c.EditCard(setup.cards[3].id, CardInput("bench", 1, ".5", ".5")))
    assert game.get_section(HOST, v.SetupView).obstacle is None


def test_run_needs_no_round_when_start_line_separates_bag(game):
    game.send(HOST, c.AddCards(build_card_inputs((1, "1", "0.5"), (-1, "0.5", "1"))))
    game.send(HOST, c.StartRun())
    assert (type(game.run.stage), game.run.settled_rounds) == (FinishedStage, ())


def test_editing_bag_does_not_change_active_run(game):
    game.start_training()
    game.send(HOST, c.RemoveCards(tuple(game.workshop.bag.entries)))
    assert (len(game.run.config.cards), get_card_coordinates(game)) == (8, [])


@pytest.mark.parametrize(
    ("command", "expected_code"),
    [
        (c.AddCards(build_card_inputs((1, "1", "1"), (1, "tall", "1"))), "not-a-number"),
        (c.AddCards(build_card_inputs((1, "1e999999999", "1"))), "not-a-number"),
        (c.AddCards(build_card_inputs((1, "-1", "1"))), "not-positive"),
        (c.AddCards(build_card_inputs((1, "99999", "1"))), "number-too-large"),
        (c.AddCards(build_card_inputs(*[(1, "1", "1")] * 201)), "too-many-cards"),
        (c.AddCards((CardInput(" ", 1, "1", "1"),)), "blank-text"),
        (c.EditCard(9, CardInput("desk", 1, "1", "1")), "gone"),
        (c.DescribeBag(Subject("Cat", "cat", "x", "y")), "same-names"),
        (c.LayThread(("1", "1", "1"), "0"), "not-positive"),
        (c.LayThread(("1", "1", "1"), "0.00001"), "too-many-decimals"),
        (c.LayThread(("1", "NaN", "1"), "0.1"), "not-a-number"),
    ],
)
def test_invalid_bag_input_is_refused(game, command, expected_code):
    assert game.try_command(HOST, command) == expected_code


def test_decimal_places_survive_builtin_bag_and_are_set_by_file_import():
    game = GameDriver()
    for command in (c.DescribeBag(None, 1), c.TakeBag("classroom")):
        game.send(HOST, command)
    assert (game.get_section(HOST, v.SetupView).decimals, game.workshop.bag.cards[0].x) == (1, Decimal("0.4"))
    game.send(HOST, c.FillBag(None, build_card_inputs((1, "0.713", "1")), decimals=3))
    assert game.workshop.bag.cards[0].x == Decimal("0.713")


def test_narrow_range_stays_separable_after_rounding():
    game = GameDriver()
    cards = build_card_inputs((-1, "186", "50"), (-1, "196", "50"), (1, "204", "50"), (1, "210", "50"))
    game.send(HOST, c.FillBag(Subject("long", "short", "length", "mass"), cards))
    graph = game.get_section(PROJECTOR, v.BagView).graph
    assert ([card.x for card in graph.cards], graph.offsets) == (
        ["0.06", "0.16", "0.24", "0.3"],
        ("180", "0"),
    )
    assert game.get_section(HOST, v.SetupView).obstacle is None
