"""A match's start line, hidden test and team bags, and the result of playing a bag without slips."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from random import Random
from statistics import mean

from human_perceptron.features.bag.held_out_objects import build_held_out_piece, list_piece_ids
from human_perceptron.features.bag.random_draws import draw_shuffled_index
from human_perceptron.features.bag.state import FURNITURE_AXES
from human_perceptron.features.match.records import MatchConfig
from human_perceptron.features.match.state import Match
from human_perceptron.features.training.draw_order import MAX_MATCH_ROUNDS
from human_perceptron.features.training.records import RunConfig
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.perceptron import (
    CHAIR,
    PUBLISHED_RATE,
    PUBLISHED_START,
    TABLE,
    Card,
    Line,
    compute_next_line,
    count_correct_cards,
    is_classified_correctly,
)
from human_perceptron.maths.planner import find_plan
from perceptron_protocol.ids import TeamId

_TEST_CARDS_PER_LABEL = {"ordinary": 9, "odd": 1}
_BALANCED_CARDS_PER_LABEL = 4
_REFERENCE_BAG_COUNT = 24
# A start line with a higher accuracy would leave nothing to learn.
_MAX_START_ACCURACY = 0.65
_MIN_CARDS = 4


def sample_balanced_bag(rng: Random, use_overall_height: bool) -> list[Card]:
    """Return a shuffled bag of ordinary pieces, with as many tables as chairs."""
    piece_id_groups = (
        rng.sample(list_piece_ids("ordinary", label), _BALANCED_CARDS_PER_LABEL) for label in (TABLE, CHAIR)
    )
    cards = [
        build_held_out_piece(piece_id, use_overall_height).card
        for piece_ids in piece_id_groups
        for piece_id in piece_ids
    ]
    rng.shuffle(cards)
    return cards


def compute_exact_line(
    cards: Sequence[Card],
    start_line: Line,
    seed: int,
    budget: int,
    max_rounds: int = MAX_MATCH_ROUNDS,
    misprints: Mapping[int, Card] | None = None,
) -> Line:
    """Return the line that a team without slips would have after at most `max_rounds`.

    `misprints` has the card that replaces the drawn one, by draw index.
    """
    line, correction_count = start_line, 0
    for draw_index in range(max_rounds):
        if correction_count == budget or all(is_classified_correctly(line, card) for card in cards):
            break
        card = (misprints or {}).get(draw_index) or cards[draw_shuffled_index(seed, draw_index, len(cards))]
        previous_line, line = line, compute_next_line(line, card, PUBLISHED_RATE)
        correction_count += line != previous_line
    return line


def generate_match_config(seed: int, budget: int, use_overall_height: bool) -> MatchConfig:
    """Sample the hidden test, and choose the start line.

    Of the start lines planned on reference bags, choose the one from which they learn best.
    """
    rng = Random(seed)
    # Each test object is slightly larger or smaller than its piece, so that no bag can contain it.
    test = [
        build_held_out_piece(
            piece_id, use_overall_height, scale=1 + Decimal(rng.choice((-1, 1)) * rng.randint(2, 6)) / 100
        )
        for kind, count in _TEST_CARDS_PER_LABEL.items()
        for label in (TABLE, CHAIR)
        for piece_id in rng.sample(list_piece_ids(kind, label), count)
    ]
    rng.shuffle(test)
    bags = [sample_balanced_bag(rng, use_overall_height) for _ in range(_REFERENCE_BAG_COUNT)]
    all_cards = [
        build_held_out_piece(piece_id, use_overall_height).card
        for label in (TABLE, CHAIR)
        for piece_id in list_piece_ids("ordinary", label)
    ]

    def score_start_line(start_line: Line) -> tuple[bool, float]:
        mean_correct_count = mean(
            count_correct_cards(compute_exact_line(bag, start_line, seed, budget), all_cards) for bag in bags
        )
        is_improvable = count_correct_cards(start_line, all_cards) <= _MAX_START_ACCURACY * len(all_cards)
        return is_improvable, mean_correct_count

    plans = (find_plan(bag, PUBLISHED_RATE, budget, seed) for bag in bags)
    return MatchConfig(
        max((result.start for result in plans if result), key=score_start_line, default=PUBLISHED_START),
        tuple(test),
    )


def _complete_team_bag(match: Match, team_id: TeamId) -> tuple[Card, ...]:
    """Replace an empty bag by a balanced one. Add to any other only the cards that training requires."""
    cards = list(match.bags.get(team_id, {}).values())
    spare_cards = [
        card
        for card in sample_balanced_bag(Random(f"{match.seed}/{team_id}"), match.use_overall_height)
        if card not in cards
    ]
    if not cards:
        return tuple(spare_cards)
    if len({card.label for card in cards}) == 1:
        cards.append(next(card for card in spare_cards if card.label != cards[0].label))
    cards += [card for card in spare_cards if card not in cards][: max(0, _MIN_CARDS - len(cards))]
    return tuple(cards)


def build_team_config(match: Match, match_config: MatchConfig, team_id: TeamId) -> RunConfig:
    cards = _complete_team_bag(match, team_id)
    return RunConfig(
        FURNITURE_AXES, cards, match_config.start, PUBLISHED_RATE, match.seed, match.budget, paired=True
    )


def preview_team_config(workshop: Workshop, team_id: TeamId) -> RunConfig | None:
    """Return the configuration of the team's run on the bag that it has chosen so far, or None."""
    match = workshop.match
    return None if match is None or match.config is None else build_team_config(match, match.config, team_id)
