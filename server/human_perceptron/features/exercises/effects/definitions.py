"""The definition of each exercise."""

from decimal import Decimal
from typing import Literal, NamedTuple

from human_perceptron.game.stored import ExerciseName

EffectMetric = Literal["accuracy", "diverged", "agreed-wrong", "passed"]
_MAX_SMALL_BAG_SIZE = 12


class ExerciseDefinition(NamedTuple):
    """`scope` is what the exercise changes, and `metric` is where its effect shows.

    `doses` are mildest first.
    """

    scope: Literal["bag", "test", "round"]
    metric: EffectMetric
    doses: tuple[Decimal, ...]
    target: Literal["team", "either", "room"]
    is_furniture_only: bool = False
    is_allowed_in_match: bool = True


def _parse_doses(text: str) -> tuple[Decimal, ...]:
    return tuple(map(Decimal, text.split()))


EXERCISE_DEFINITIONS: dict[ExerciseName, ExerciseDefinition] = {
    "skewed-sample": ExerciseDefinition("bag", "accuracy", _parse_doses("0.75 0.5 0.25 0.1"), "either"),
    "odd-test": ExerciseDefinition(
        "test", "accuracy", _parse_doses("2 4 7 10 14"), "room", is_furniture_only=True
    ),
    "wrong-labels": ExerciseDefinition("bag", "accuracy", _parse_doses("1 2 3 4"), "either"),
    # Showroom pieces that people disagree about: bench, pouffe, plant stand, tea trolley, bed.
    "contested": ExerciseDefinition(
        "bag",
        "accuracy",
        _parse_doses("35 32 1 11 101"),
        "either",
        is_furniture_only=True,
        is_allowed_in_match=False,
    ),
    # 3.28 is the number of feet in a metre.
    "bad-ruler": ExerciseDefinition("bag", "accuracy", _parse_doses("1.1 1.25 1.5 2 3.28"), "either"),
    "wrong-unit": ExerciseDefinition("bag", "accuracy", _parse_doses("1 2 3 4"), "either"),
    "misprint": ExerciseDefinition("round", "diverged", _parse_doses("1 2 3"), "team"),
    "common-misprint": ExerciseDefinition("round", "agreed-wrong", _parse_doses("1 2 3"), "room"),
    "saboteur": ExerciseDefinition("round", "diverged", _parse_doses("1 2 3"), "team"),
    "copycat": ExerciseDefinition(
        "round", "agreed-wrong", _parse_doses("1"), "team", is_allowed_in_match=False
    ),
    "blind-oracle": ExerciseDefinition(
        "round", "passed", _parse_doses("1"), "room", is_allowed_in_match=False
    ),
}
# The options of an inquiry's ballot. Stored ballots hold indices into this tuple, so only append to it.
SUSPICIONS: tuple[ExerciseName | Literal["nothing"], ...] = ("nothing", *EXERCISE_DEFINITIONS)

CARD_COUNT_EXERCISES: tuple[ExerciseName, ...] = ("wrong-labels", "wrong-unit")


def list_available_exercises(is_furniture: bool, is_match: bool) -> tuple[ExerciseName, ...]:
    return tuple(
        name
        for name, definition in EXERCISE_DEFINITIONS.items()
        if (is_furniture or not definition.is_furniture_only)
        and (definition.is_allowed_in_match or not is_match)
    )


def list_doses(name: ExerciseName, card_count: int, extra_dose: Decimal | None = None) -> list[Decimal]:
    """Return the default doses and `extra_dose`. For a large bag, a dose in cards counts in eighths of it."""
    doses = EXERCISE_DEFINITIONS[name].doses
    if name in CARD_COUNT_EXERCISES:
        step = card_count // 8 if card_count > _MAX_SMALL_BAG_SIZE else 1
        doses = tuple(dose * step for dose in doses if dose * step <= card_count)
    if extra_dose is None or extra_dose in doses:
        return list(doses)
    return sorted([*doses, extra_dose], reverse=name == "skewed-sample")
