"""Which card a run draws next, and whether the run is following its plan."""

from random import Random
from typing import Literal

from human_perceptron.features.bag.random_draws import draw_random_index, draw_shuffled_index
from human_perceptron.features.bag.records import Plan
from human_perceptron.features.training.records import RunConfig, TrainingTotals
from human_perceptron.features.training.state import Run
from human_perceptron.maths.perceptron import Line
from human_perceptron.maths.trace import MAX_TRACE_DRAWS
from human_perceptron.maths.training import generate_random_order, train_perceptron

PlanStatus = Literal["unplanned", "on-plan", "searching", "replanned", "past-budget", "tampered"]

# Without this limit, a team that makes no corrections would never exhaust its budget.
MAX_MATCH_ROUNDS = 30
# A tampered bag can have one misclassified card among many, which takes many draws to find.
_MAX_ROUNDS_PER_CORRECTION = 3


def _get_current_plan(run: Run) -> tuple[int, Plan | None]:
    """Return the draw index from which the current plan applies, and that plan."""
    plan_start_index = max(run.plans)
    return plan_start_index, run.plans[plan_start_index]


def get_card_index(config: RunConfig, draw_index: int, plan: Plan | None, plan_start_index: int = 0) -> int:
    """Return the card at `draw_index`: from `plan` while it lasts, and then at random."""
    if plan is not None and draw_index - plan_start_index < len(plan.order):
        return plan.order[draw_index - plan_start_index]
    select_index = draw_shuffled_index if config.paired else draw_random_index
    return select_index(config.seed, draw_index, len(config.cards))


def get_next_card_index(run: Run) -> int:
    plan_start_index, plan = _get_current_plan(run)
    return get_card_index(run.config, len(run.settled_rounds), plan, plan_start_index)


def get_round_limit(config: RunConfig, correction_limit: int | None) -> int | None:
    return (
        MAX_MATCH_ROUNDS
        if config.paired
        else correction_limit and _MAX_ROUNDS_PER_CORRECTION * correction_limit
    )


def has_reached_exercise_limit(run: Run) -> bool:
    """Return whether a tampered run has used its corrections or rounds, so that the computer finishes it."""
    correction_limit = (
        run.injection.stop if run.injection and run.is_tampered and not run.config.paired else None
    )
    return correction_limit is not None and (
        run.correction_count >= correction_limit
        or len(run.settled_rounds) >= _MAX_ROUNDS_PER_CORRECTION * correction_limit
    )


def finish_by_machine(
    config: RunConfig, line: Line, best: tuple[Line, int], max_corrections: int | None = None
) -> tuple[Line, int, TrainingTotals]:
    """Train on from `line` with random draws. Return the best line seen, its correct count, and the totals.

    `best` is the best line so far, with its correct count.
    """
    order = generate_random_order(len(config.cards), Random(config.seed))
    result = train_perceptron(
        config.cards, line, config.rate, order, max_draws=MAX_TRACE_DRAWS, max_corrections=max_corrections
    )
    best = (result.best_line, result.best_correct_count) if result.best_correct_count > best[1] else best
    return *best, TrainingTotals(result.draw_count, result.correction_count, result.is_separated)


def count_corrections_needed(run: Run) -> int | None:
    """Return the run's total corrections at the end of its current plan, or None if it has no plan."""
    plan_start_index, plan = _get_current_plan(run)
    if plan is None:
        return None
    earlier_count = run.settled_rounds[plan_start_index - 1].correction_count if plan_start_index else 0
    return plan.corrections + earlier_count


def get_plan_status(run: Run) -> PlanStatus:
    """Return the run's status. An inexact ruling or a skipped correction starts a search for a new plan.

    A tampered run is never replanned, because a new plan would compensate for the exercise.
    """
    if run.is_tampered:
        return "tampered"
    if run.config.plan is None:
        return "unplanned"
    plan_start_index, _ = _get_current_plan(run)
    if (
        plan_start_index < len(run.settled_rounds)
        and run.line != run.settled_rounds[-1].comparison.exact.line
    ):
        return "searching"
    if not plan_start_index:
        return "on-plan"
    needed_count = count_corrections_needed(run)
    return (
        "past-budget" if needed_count is None or needed_count > run.config.plan.corrections else "replanned"
    )


def is_draw_blocked(run: Run) -> bool:
    """Return whether the next draw waits for a new plan, or for the host to accept one that is too long."""
    plan_status = get_plan_status(run)
    return plan_status == "searching" or (
        plan_status == "past-budget" and len(run.settled_rounds) in run.plans
    )
