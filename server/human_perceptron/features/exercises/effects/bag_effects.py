"""What exercises do to a run's configuration."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from human_perceptron.features.exercises.effects.definitions import EXERCISE_DEFINITIONS
from human_perceptron.features.exercises.records import Exercise
from human_perceptron.features.training.records import RunConfig
from human_perceptron.maths.scaling import scale_reading
from human_perceptron.maths.separability import is_separable
from human_perceptron.maths.tampering import TAMPERINGS, CardSlots, apply_tampering

# A tampered bag may be inseparable, so a run with neither a plan nor a budget gets this limit.
_DEFAULT_CORRECTION_LIMIT = 8


def list_tampered_cards(clean_config: RunConfig, exercises: Iterable[Exercise]) -> CardSlots:
    """Return each clean card as `exercises` leave it, or None if removed, followed by any contested card."""
    exercise_by_name = {exercise.name: exercise for exercise in exercises}
    cards: CardSlots = clean_config.cards
    for name in TAMPERINGS:
        # The contested card is added after sampling and labelling, but is measured like the others.
        if (
            name == "bad-ruler"
            and (contested_exercise := exercise_by_name.get("contested"))
            and contested_exercise.card
        ):
            cards = [*cards, contested_exercise.card]
        if name in exercise_by_name:
            cards = apply_tampering(cards, name, exercise_by_name[name].dose, clean_config.seed)
    return [card and scale_reading(card, (0, 0), clean_config.axes.decimals) for card in cards]


def affects_bag(exercises: Iterable[Exercise]) -> bool:
    return any(EXERCISE_DEFINITIONS[exercise.name].scope == "bag" for exercise in exercises)


def build_tampered_config(clean_config: RunConfig, exercises: Sequence[Exercise]) -> RunConfig:
    """Apply `exercises` to `clean_config`.

    The plan is not recomputed: it skips the cards that were removed, and starts with a contested card.
    """
    if not affects_bag(exercises):
        return clean_config
    card_by_clean_index = {
        clean_index: card
        for clean_index, card in enumerate(list_tampered_cards(clean_config, exercises))
        if card
    }
    plan = clean_config.plan
    if plan is not None:
        new_indices = {clean_index: new_index for new_index, clean_index in enumerate(card_by_clean_index)}
        order = tuple(
            new_indices[clean_index]
            for clean_index in (len(clean_config.cards), *plan.order)
            if clean_index in card_by_clean_index
        )
        plan = replace(plan, order=order)
    return replace(clean_config, cards=tuple(card_by_clean_index.values()), plan=plan)


def get_correction_limit(clean_config: RunConfig, exercises: Iterable[Exercise]) -> int | None:
    """Return the number of corrections after which the computer finishes the run.

    A match has no such limit.
    """
    if clean_config.paired:
        return None
    limits = [
        limit for limit in (clean_config.budget, clean_config.plan and clean_config.plan.corrections) if limit
    ]
    if limits:
        return min(limits)
    # An inseparable bag lacks a budget only in a preview, which would otherwise never converge.
    return (
        _DEFAULT_CORRECTION_LIMIT if affects_bag(exercises) or not is_separable(clean_config.cards) else None
    )
