"""The objects that a line's accuracy is measured on. No exercise changes them."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from human_perceptron.features.bag import held_out_objects
from human_perceptron.features.bag.held_out_objects import MATCH_TEST_SIZE
from human_perceptron.features.bag.records import HeldOutObject
from human_perceptron.features.exercises.records import Exercise
from human_perceptron.features.training.records import RunConfig
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.perceptron import CHAIR, TABLE, Line, is_classified_correctly

_PIECES_PER_LABEL = 10


class EvaluationSet(NamedTuple):
    """`odd_objects` are the pieces that the `odd-test` exercise adds, in order."""

    test_objects: tuple[HeldOutObject, ...]
    odd_objects: tuple[HeldOutObject, ...]

    def select_objects(self, exercises: Iterable[Exercise]) -> tuple[HeldOutObject, ...]:
        added_count = sum(int(exercise.dose) for exercise in exercises if exercise.name == "odd-test")
        return self.test_objects + self.odd_objects[:added_count]


def count_correct_objects(line: Line, objects: Iterable[HeldOutObject]) -> int:
    return sum(is_classified_correctly(line, test_object.card) for test_object in objects)


def build_evaluation_set(workshop: Workshop, clean_config: RunConfig) -> EvaluationSet:
    """Use a match's own test, or else ordinary pieces that are not in the bag.

    A bag that is not furniture is tested on its untampered cards. Cards that were set aside are included.
    """
    aside_objects = held_out_objects.list_set_aside_objects(workshop, clean_config)
    if clean_config.axes.subject is not None:
        return EvaluationSet(
            (*aside_objects, *(HeldOutObject(card, card.label) for card in clean_config.cards)), ()
        )
    matches = (
        candidate
        for candidate in (workshop.match, *workshop.past_matches)
        if candidate and candidate.seed == clean_config.seed
    )
    match = next(matches, None) if clean_config.paired else None
    if match is not None and match.config is not None:
        test_objects = match.config.test[:MATCH_TEST_SIZE]
        use_overall_height = match.use_overall_height
        used_names = set[str]()
    else:
        use_overall_height = held_out_objects.uses_overall_heights(workshop, clean_config)
        used_names = {card.name for card in clean_config.cards}
        used_names |= {test_object.card.name for test_object in aside_objects}
        # Seeded by the workshop, so that all its runs have nearly the same test.
        rng = Random(f"{workshop.seed}/test")
        piece_id_groups = (
            held_out_objects.shuffle_piece_ids("ordinary", rng, used_names, label)[:_PIECES_PER_LABEL]
            for label in (TABLE, CHAIR)
        )
        test_objects = (
            *(
                held_out_objects.build_held_out_piece(
                    piece_id, use_overall_height, clean_config.axes.decimals
                )
                for piece_ids in piece_id_groups
                for piece_id in piece_ids
            ),
            *aside_objects,
        )
    # A bag that holds every ordinary piece leaves none to test on.
    test_objects = test_objects or tuple(HeldOutObject(card, card.label) for card in clean_config.cards)
    test_names = {test_object.card.name for test_object in test_objects}
    odd_ids = held_out_objects.shuffle_piece_ids(
        "odd",
        Random(f"{clean_config.seed}/odd"),
        used_names | test_names,
    )
    return EvaluationSet(
        test_objects,
        tuple(
            held_out_objects.build_held_out_piece(piece_id, use_overall_height, clean_config.axes.decimals)
            for piece_id in odd_ids
        ),
    )
