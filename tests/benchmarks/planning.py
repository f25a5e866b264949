"""Benchmark of the planner on random bags from card files: `python -m tests.benchmarks.planning FILE...`.

Half of the bags are balanced, and the others have any mix of the two labels. Times are CPU times.
"""

import argparse
import statistics
import time
from pathlib import Path
from random import Random

from human_perceptron.maths.forecast import forecast_corrections
from human_perceptron.maths.perceptron import (
    CHAIR,
    PUBLISHED_RATE,
    PUBLISHED_START,
    TABLE,
    compute_next_line,
    compute_pins,
    count_correct_cards,
)
from human_perceptron.maths.planner import find_plan
from human_perceptron.maths.scaling import compute_powers, scale_reading
from human_perceptron.maths.separability import is_separable
from human_perceptron.maths.viewport import compute_viewport, is_close_call
from human_perceptron.spreadsheets import parse_cards, read_table


def sample_separable_bags(file, bag_count, card_count, rng):
    """Yield up to `bag_count` separable bags of `card_count` cards from `file`."""
    bag = parse_cards(read_table(file.read_bytes()))
    powers = (0, 0) if bag.is_furniture else compute_powers(bag.cards)
    tables, chairs = (
        [scale_reading(card, powers, 2) for card in bag.cards if card.label == label]
        for label in (TABLE, CHAIR)
    )
    yielded_count = 0
    for _ in range(100 * bag_count):
        table_count = rng.randrange(1, card_count) if yielded_count % 2 else card_count // 2
        cards = rng.sample(tables, min(table_count, len(tables)))
        cards += rng.sample(chairs, min(card_count - table_count, len(chairs)))
        if is_separable(cards):
            yield cards
            yielded_count += 1
            if yielded_count == bag_count:
                return


def time_call(function, *arguments):
    """Return the result of `function(*arguments)`, and its CPU time in milliseconds."""
    start_time = time.process_time()
    return function(*arguments), 1000 * (time.process_time() - start_time)


def measure_planner(bags, corrections, rng):
    """Plan each of `bags`, and return a one-line summary of the speed and quality of the plans."""
    plan_times_ms, forecast_times_ms = [], []
    pin_visibilities, close_call_flags, misclassified_counts = [], [], []
    for cards in bags:
        seed = rng.randrange(2**32)
        forecast_times_ms.append(
            time_call(forecast_corrections, cards, PUBLISHED_START, PUBLISHED_RATE, seed)[1]
        )
        planned_run, elapsed_ms = time_call(find_plan, cards, PUBLISHED_RATE, corrections, seed)
        plan_times_ms.append(elapsed_ms)
        if planned_run is None:
            continue
        viewport, lines = compute_viewport(cards), [planned_run.start]
        for index in planned_run.order:
            close_call_flags.append(is_close_call(lines[-1], cards[index], viewport))
            if (line := compute_next_line(lines[-1], cards[index], PUBLISHED_RATE)) != lines[-1]:
                lines.append(line)
        pin_visibilities += [
            bool(line.b) and viewport.bottom <= pin <= viewport.top
            for line in lines
            for pin in compute_pins(line)
        ]
        misclassified_counts.append(len(cards) - count_correct_cards(planned_run.start, cards))
    planned_count, bag_count = len(misclassified_counts), len(plan_times_ms)
    if not planned_count:
        return f"planned 0 of {bag_count}"
    return (
        f"planned {planned_count} of {bag_count} ({planned_count / bag_count:.1%}), "
        f"median {statistics.median(plan_times_ms):.0f} ms, worst {max(plan_times_ms):.0f} ms; "
        f"visible pins {statistics.mean(pin_visibilities):.0%}, "
        f"close calls {statistics.mean(close_call_flags):.0%}, "
        f"{statistics.mean(misclassified_counts):.1f} cards wrong at the start; "
        f"forecast median {statistics.median(forecast_times_ms):.0f} ms, "
        f"worst {max(forecast_times_ms):.0f} ms"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", metavar="FILE", nargs="+", type=Path)
    parser.add_argument("--bags", type=int, default=200, help="separable bags from each file")
    parser.add_argument("--cards", type=int, default=10)
    parser.add_argument("--corrections", type=int, default=6)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for file in arguments.files:
        bags = sample_separable_bags(file, arguments.bags, arguments.cards, Random(arguments.seed))
        print(
            f"{file.name}: {measure_planner(bags, arguments.corrections, Random(arguments.seed))}", flush=True
        )


if __name__ == "__main__":
    main()
