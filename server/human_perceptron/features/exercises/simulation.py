"""Simulate a run without people. Without slips, it ends on the line that an exact room would reach."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from human_perceptron.features.exercises.effects.bag_effects import build_tampered_config
from human_perceptron.features.exercises.effects.round_effects import misprint_card, select_due_misprint
from human_perceptron.features.exercises.records import Exercise, Percentiles, RunOutcome
from human_perceptron.features.training import draw_order
from human_perceptron.features.training.records import RunConfig
from human_perceptron.maths.perceptron import CHAIR, TABLE, compute_next_line, count_correct_cards
from human_perceptron.maths.slips import sample_wrong_answer

# The limit on rounds for a run that has no other.
_MAX_ROUNDS = 1000
_RANDOM_ORDER_COUNT = 40
MAX_MACHINE_CORRECTIONS = 500


class SimulationOptions(NamedTuple):
    """The limits of a simulated run, and how its teams behave.

    `correction_limit` and `max_rounds` end the work by hand, and `max_machine_corrections` limits the
    computer's work after it. A run that `is_untampered` has no round limit derived from `correction_limit`.
    """

    correction_limit: int | None
    max_rounds: int | None = None
    max_machine_corrections: int | None = None
    team_count: int = 2
    slip_rate: float = 0
    is_untampered: bool = False


def simulate_run(
    clean_config: RunConfig, exercises: Sequence[Exercise], options: SimulationOptions
) -> RunOutcome:
    """Play a run with `exercises`. The first team is their target, and the second is the one that copies."""
    config = build_tampered_config(clean_config, exercises)
    doses = {exercise.name: int(exercise.dose) for exercise in exercises}
    is_unchecked = config.paired or "blind-oracle" in doses
    correction_limit = config.budget if config.paired else options.correction_limit
    round_limit = (
        draw_order.get_round_limit(config, None if options.is_untampered else options.correction_limit)
        or _MAX_ROUNDS
    )
    line, rate = config.start, config.rate
    best = line, count_correct_cards(line, config.cards)
    misprint_counts = Counter[Exercise]()
    draw_index = correction_count = diverged_count = agreed_wrong_count = passed_count = 0
    while (
        best[1] < len(config.cards)
        and correction_count != correction_limit
        and draw_index not in (round_limit, options.max_rounds)
    ):
        card = config.cards[draw_order.get_card_index(config, draw_index, config.plan)]
        ruled_line = exact_line = compute_next_line(line, card, rate)
        answers = [exact_line] * options.team_count
        if exact_line != line and (due_misprint := select_due_misprint(exercises, misprint_counts)):
            affected_count = 1 if due_misprint.name == "misprint" else options.team_count
            misprinted_line = compute_next_line(line, misprint_card(config, draw_index, line, card), rate)
            answers[:affected_count] = [misprinted_line] * affected_count
            misprint_counts[due_misprint] += 1
            # The oracle has the same misprint as the teams.
            ruled_line = answers[0] if due_misprint.name == "common-misprint" else exact_line
        is_sabotaged = exact_line != line and correction_count < doses.get("saboteur", 0)
        if options.slip_rate or is_sabotaged:
            for team_index in range(options.team_count):
                rng = Random(f"{config.seed}/{draw_index}/{team_index}")
                if rng.random() < options.slip_rate or (is_sabotaged and not team_index):
                    answers[team_index] = sample_wrong_answer(line, card, rate, None, rng)
        if "copycat" in doses:
            answers[1] = answers[0]
        (most_common_line, vote_count), *other_answers = Counter(answers).most_common()
        diverged_count += bool(other_answers)
        agreed_wrong_count += not other_answers and most_common_line != exact_line
        # If the exact answer ties for most common, checking the calculations finds it.
        if is_unchecked and answers.count(ruled_line) < vote_count:
            ruled_line = most_common_line
        passed_count += ruled_line != exact_line
        draw_index += 1
        if ruled_line != line:
            line, correction_count = ruled_line, correction_count + 1
            best = max(best, (line, count_correct_cards(line, config.cards)), key=lambda pair: pair[1])
    if not config.paired:
        is_finished = best[1] == len(config.cards) or options.max_machine_corrections == 0
        line = (
            best[0]
            if is_finished
            else draw_order.finish_by_machine(config, line, best, options.max_machine_corrections)[0]
        )
    return RunOutcome(line, draw_index, diverged_count, agreed_wrong_count, passed_count)


def compute_percentiles(values: Sequence[int]) -> Percentiles:
    """Return the 10th, 50th and 90th percentile of `values`."""
    sorted_values = sorted(values)
    return (
        sorted_values[len(sorted_values) // 10],
        sorted_values[len(sorted_values) // 2],
        sorted_values[-1 - len(sorted_values) // 10],
    )


def list_random_order_configs(clean_config: RunConfig) -> list[RunConfig]:
    """Return copies of `clean_config` that have other seeds and no plan."""
    rng = Random(clean_config.seed)
    return [replace(clean_config, seed=rng.getrandbits(63), plan=None) for _ in range(_RANDOM_ORDER_COUNT)]


def list_label_variants(exercise: Exercise) -> list[Exercise]:
    """Return `exercise` with each label that the vote on its contested card could give, if it has one."""
    card = exercise.card
    if card is None:
        return [exercise]
    return [
        replace(exercise, card=replace(card, label=TABLE)),
        replace(exercise, card=replace(card, label=CHAIR)),
    ]
