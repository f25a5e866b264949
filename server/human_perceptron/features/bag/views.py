"""Renderers for the bag, its analysis and the printable kit."""

from msgspec.structs import replace

from human_perceptron.features.bag import random_draws
from human_perceptron.features.bag.handlers import find_training_obstacle
from human_perceptron.features.bag.records import BagAnalysis
from human_perceptron.features.bag.state import Bag
from human_perceptron.game.stored import Activity
from human_perceptron.maths.decimals import format_decimal
from human_perceptron.maths.perceptron import classify_card, compute_next_line, count_correct_cards
from human_perceptron.maths.separability import find_smallest_conflict
from human_perceptron.views import converters
from human_perceptron.views.audiences import GUESTS, HOST, Sections
from perceptron_protocol import views as v
from perceptron_protocol.types import CardInput

_MINUTES_PER_CORRECTION = 2
_UNPLANNED_KEY_ROUNDS = 40


def render_bag(bag: Bag, bag_analysis: BagAnalysis | None, activity: Activity, has_runs: bool) -> Sections:
    """Render the bag's cards and start line.

    While a run is open only the host gets the cards, because the run's may have been tampered with.
    """
    plan = None if bag_analysis is None else bag_analysis.plan
    start_line = bag.start_line if bag.planned_corrections is None else None if plan is None else plan.start
    thread = None if start_line is None else converters.build_thread_view(start_line)
    view = v.BagView(converters.build_graph_view(bag.axes, bag.cards), thread, format_decimal(bag.rate))
    yield HOST, view
    is_withheld = has_runs and activity not in ("welcome", "collect")
    yield GUESTS, replace(view, graph=converters.build_graph_view(bag.axes, ())) if is_withheld else view


def render_setup(bag: Bag) -> Sections:
    cards = bag.cards
    conflict_indices = find_smallest_conflict(cards)
    training_entry_ids = [entry_id for entry_id, entry in bag.entries.items() if not entry.aside]
    conflict_entry_ids = {training_entry_ids[index] for index in conflict_indices}
    card_views = tuple(
        v.ListedCard(
            id=entry_id,
            card=converters.build_card_view(entry.card),
            reading=CardInput(
                reading.name, reading.label, format_decimal(reading.x), format_decimal(reading.y)
            ),
            aside=entry.aside,
            in_conflict=entry_id in conflict_entry_ids,
        )
        for entry_id, entry in bag.entries.items()
        for reading in [entry.reading]
    )
    start_thread = converters.build_thread_view(bag.start_line)
    correct_count = count_correct_cards(bag.start_line, cards)
    setup_view = v.SetupView(
        card_views,
        bag.axes.decimals,
        find_training_obstacle(cards),
        conflict_indices,
        start_thread,
        correct_count,
        bag.planned_corrections,
    )
    yield HOST, setup_view


def _estimate_duration(correction_count: int, limit: int | None = None) -> v.DurationEstimate:
    return v.DurationEstimate(
        correction_count, correction_count * _MINUTES_PER_CORRECTION, correction_count == limit
    )


def render_bag_analysis(bag_analysis: BagAnalysis | None) -> Sections:
    plan = forecast = None
    if bag_analysis is not None and bag_analysis.plan is not None:
        plan = _estimate_duration(bag_analysis.plan.corrections)
    if bag_analysis is not None and bag_analysis.forecast is not None:
        *percentiles, limit = bag_analysis.forecast
        forecast = v.DurationForecast(*(_estimate_duration(count, limit) for count in percentiles))
    yield HOST, v.OutlookView(bag_analysis is not None, plan, forecast)


def render_kit(bag: Bag, bag_analysis: BagAnalysis | None) -> Sections:
    """Render the answer key for playing on paper. Without a plan, it follows a fixed random order."""
    cards, rounds = bag.cards, []
    plan = None if bag_analysis is None else bag_analysis.plan
    line = bag.start_line if plan is None else plan.start
    if bag_analysis is not None and len({card.label for card in cards}) == 2:
        random_indices = (
            random_draws.draw_random_index(0, draw_index, len(cards))
            for draw_index in range(_UNPLANNED_KEY_ROUNDS)
        )
        for card_index in random_indices if plan is None else plan.order:
            if count_correct_cards(line, cards) == len(cards):
                break
            previous_line, line = line, compute_next_line(line, cards[card_index], bag.rate)
            rounds.append(
                v.AnswerKeyRound(
                    card_index,
                    previous_line.format_coefficients(),
                    converters.build_exact_answer_view(previous_line, cards[card_index], line),
                )
            )
    aside_predictions = tuple(
        classify_card(line, entry.card) for entry in bag.entries.values() if entry.aside
    )
    is_separated = bool(rounds) and count_correct_cards(line, cards) == len(cards)
    yield HOST, v.KitView(plan is not None, tuple(rounds), is_separated, aside_predictions)
