"""What exercises do within a round."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from random import Random

from msgspec.structs import replace

from human_perceptron.features.exercises.effects.definitions import EXERCISE_DEFINITIONS
from human_perceptron.features.exercises.records import Exercise
from human_perceptron.features.training.records import RunConfig
from human_perceptron.features.training.state import Run
from human_perceptron.game.stored import ExerciseName
from human_perceptron.maths.perceptron import Card, Line, is_classified_correctly
from perceptron_protocol.ids import WorksheetId

_MISPRINT_OFFSETS = (Decimal("0.1"), Decimal("-0.1"))


def find_run_exercise(run: Run, name: ExerciseName) -> Exercise | None:
    return None if run.injection is None else run.injection.find_exercise(name)


def has_blind_oracle(run: Run) -> bool:
    return find_run_exercise(run, "blind-oracle") is not None


def select_due_misprint(exercises: Iterable[Exercise], round_counts: Counter[Exercise]) -> Exercise | None:
    """Return the misprint whose dose exceeds its entry of `round_counts`. A common one has priority."""
    remaining_by_name = {
        exercise.name: exercise for exercise in exercises if round_counts[exercise] < exercise.dose
    }
    return remaining_by_name.get("common-misprint") or remaining_by_name.get("misprint")


def _count_rounds_reached(run: Run) -> Counter[Exercise]:
    return Counter(exercise for round_state in run.rounds for exercise in round_state.exercises)


def find_due_misprint(run: Run) -> Exercise | None:
    """Return the misprint for the run's next correction."""
    if run.injection is None:
        return None
    return select_due_misprint(run.injection.exercises, _count_rounds_reached(run))


def list_effective_exercises(run: Run) -> tuple[Exercise, ...]:
    """Return the exercises that changed the run's bag or test, or reached a worksheet.

    A dose in rounds is reduced to the rounds that it reached. Several doses of one exercise are merged.
    """
    if run.injection is None:
        return ()
    effective_by_name = {
        candidate.name: candidate
        for candidate in run.injection.exercises
        if EXERCISE_DEFINITIONS[candidate.name].scope != "round"
    }
    for exercise, round_count in _count_rounds_reached(run).items():
        dose = min(exercise.dose, Decimal(round_count))
        has_several_doses = len(EXERCISE_DEFINITIONS[exercise.name].doses) > 1
        if (earlier_exercise := effective_by_name.get(exercise.name)) and has_several_doses:
            dose += earlier_exercise.dose
        effective_by_name[exercise.name] = replace(exercise, dose=dose)
    return tuple(effective_by_name.values())


def misprint_card(config: RunConfig, draw_index: int, line: Line, card: Card) -> Card:
    """Return `card` with one digit changed.

    If possible the result is still misclassified, so that only the arithmetic differs.
    """
    options = [
        replace(card, **{axis: getattr(card, axis) + offset}) for axis in "xy" for offset in _MISPRINT_OFFSETS
    ]
    Random(f"{config.seed}/misprint/{draw_index}").shuffle(options)
    return min(
        options, key=lambda option: (is_classified_correctly(line, option), min(option.x, option.y) <= 0)
    )


def assign_misprinted_cards(
    run: Run, card_index: int, worksheet_ids: list[WorksheetId]
) -> dict[WorksheetId, Card] | None:
    """Return the misprinted card by worksheet id, or None.

    A round that needs no correction has no misprint.
    """
    true_card = run.config.cards[card_index]
    due_misprint = None if is_classified_correctly(run.line, true_card) else find_due_misprint(run)
    if due_misprint is None:
        return None
    misprinted_card = misprint_card(run.config, len(run.settled_rounds), run.line, true_card)
    return {
        worksheet_id: misprinted_card
        for worksheet_id in worksheet_ids
        if due_misprint.team in (None, worksheet_id)
    } or None


def list_misprinted_worksheets(run: Run) -> set[WorksheetId]:
    """Return the ids of the worksheets that a single-team misprint targets, or used to target."""
    exercises = (*run.injection.exercises, *run.injection.disarmed) if run.injection else ()
    return {
        exercise.team for exercise in exercises if exercise.name == "misprint" and exercise.team is not None
    }
