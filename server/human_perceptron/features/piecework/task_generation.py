"""Split corrections into single operations, using the room's own cards and lines where possible."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from human_perceptron.features.bag.builtin_bags import BUILTIN_BAGS
from human_perceptron.features.piecework.records import ArithmeticTask
from human_perceptron.features.training.records import CorrectionTask
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.decimals import EXACT, format_decimal
from human_perceptron.maths.perceptron import PUBLISHED_RATE, is_classified_correctly

_MAX_TASKS = 60
_MAX_CORRECTIONS = 200
# Longer numbers are too hard for timed mental arithmetic.
_MAX_NUMBER_LENGTH = 7


def _iterate_corrections(workshop: Workshop) -> Iterator[CorrectionTask]:
    """Yield the room's corrections, latest run first, and then each of its cards against its start line."""
    runs = [run for _, run in sorted(workshop.all_runs.items(), reverse=True)]
    for run in runs:
        for settled_round in run.settled_rounds:
            card = run.config.cards[settled_round.round.card_index]
            if not is_classified_correctly(settled_round.line, card):
                yield CorrectionTask(settled_round.line, card, run.config.rate)
    bag = workshop.bag
    bags = [(run.config.start, run.config.cards, run.config.rate) for run in runs]
    for line, cards, rate in (*bags, (bag.start_line, bag.cards, bag.rate)):
        for card in sorted(cards, key=lambda card: is_classified_correctly(line, card)):
            yield CorrectionTask(line, card, rate)


def _iterate_tasks(correction: CorrectionTask) -> Iterator[ArithmeticTask]:
    card, rate = correction.card, EXACT.multiply(correction.rate, correction.card.label)
    for weight, value in zip(correction.line, (card.x, card.y), strict=False):
        step = EXACT.multiply(value, rate)
        yield ArithmeticTask(value, "×", rate, step)
        yield ArithmeticTask(weight, "+", step, EXACT.add(weight, step))
    yield ArithmeticTask(correction.line.c, "+", rate, EXACT.add(correction.line.c, rate))


def _has_short_numbers(correction: CorrectionTask) -> bool:
    numbers = (n for task in _iterate_tasks(correction) for n in (task.left, task.right, task.answer))
    return all(len(format_decimal(number.copy_abs())) <= _MAX_NUMBER_LENGTH for number in numbers)


def list_correction_tasks(workshop: Workshop) -> list[CorrectionTask]:
    """Return at least one correction. If the room has no suitable card, use the built-in classroom bag."""
    room_corrections = list(
        filter(_has_short_numbers, islice(_iterate_corrections(workshop), _MAX_CORRECTIONS))
    )
    line, cards = BUILTIN_BAGS["classroom"]
    builtin_cards = sorted(cards, key=lambda card: is_classified_correctly(line, card))
    return room_corrections or [CorrectionTask(line, card, PUBLISHED_RATE) for card in builtin_cards]


def generate_arithmetic_tasks(workshop: Workshop) -> tuple[ArithmeticTask, ...]:
    distinct_tasks = dict.fromkeys(
        task for correction in list_correction_tasks(workshop) for task in _iterate_tasks(correction)
    )
    tasks = list(distinct_tasks)[:_MAX_TASKS]
    # Not the workshop's seed: the order of the tasks must reveal nothing about the order of the draws.
    Random(0 if workshop.market is None else workshop.market.last_offer_id).shuffle(tasks)
    return tuple(tasks)
