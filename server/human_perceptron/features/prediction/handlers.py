"""Handlers for guessing, one held-out object at a time, how the trained line classifies it."""

from collections.abc import Iterable
from random import Random

from human_perceptron.features.bag import held_out_objects
from human_perceptron.features.bag.records import HeldOutObject
from human_perceptron.features.exercises.effects.round_effects import find_run_exercise
from human_perceptron.features.prediction.records import Guess, PredictionResult
from human_perceptron.features.prediction.state import Prediction
from human_perceptron.features.room.state import Roster
from human_perceptron.features.training.state import Run
from human_perceptron.game import events as e
from human_perceptron.game.context import CommandContext, RefusalError
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.perceptron import CHAIR, TABLE, classify_card
from perceptron_protocol import commands as c
from perceptron_protocol.ids import SeatId

_ORDINARY_COUNT, _ODD_COUNT, _SWAN_COUNT = 4, 3, 2


def enter_activity(workshop: Workshop) -> list[e.Event]:
    """Select the objects to predict.

    They are the cards that were set aside and, for furniture, showroom pieces, with black swans last.
    """
    trained_run, previous_prediction = workshop.find_trained_run(), workshop.prediction
    if trained_run is None:
        raise RefusalError("not-trained")
    run_id, run, final_stage = trained_run
    objects = held_out_objects.list_set_aside_objects(workshop, run.clean_config)
    if run.config.axes.subject is None:
        objects += _select_showroom_objects(workshop, run, objects)
    if not objects:
        raise RefusalError("nothing-to-predict")
    if (
        previous_prediction is not None
        and previous_prediction.run_id == run_id
        and previous_prediction.line == final_stage.line
        and previous_prediction.objects == objects
    ):
        return []
    first_object_id = (
        previous_prediction.first_object_id + len(previous_prediction.objects) if previous_prediction else 1
    )
    return [e.PredictionOpened(run_id, final_stage.line, first_object_id, objects)]


def _select_showroom_objects(
    workshop: Workshop, run: Run, aside_objects: tuple[HeldOutObject, ...]
) -> tuple[HeldOutObject, ...]:
    """Return ordinary, odd and black swan pieces that were not in the bag.

    The `odd-test` exercise replaces ordinary pieces by odd ones.
    """
    config, odd_test = run.clean_config, find_run_exercise(run, "odd-test")
    used_names = {
        card.name
        for card in (*config.cards, *run.config.cards, *(aside_object.card for aside_object in aside_objects))
    }
    rng = Random(config.seed)
    swapped_count = 0 if odd_test is None else min(_ORDINARY_COUNT, int(odd_test.dose))
    count_per_label = max(0, _ORDINARY_COUNT - swapped_count - len(aside_objects) + 1) // 2
    ordinary_ids: list[int] = []
    for label in (TABLE, CHAIR):
        shuffled_ids = held_out_objects.shuffle_piece_ids("ordinary", rng, used_names, label)
        ordinary_ids += shuffled_ids[:count_per_label]
    rng.shuffle(ordinary_ids)
    odd_ids = held_out_objects.shuffle_piece_ids("odd", rng, used_names)
    swan_ids = held_out_objects.shuffle_piece_ids("swan", rng, used_names)
    use_overall_height = held_out_objects.uses_overall_heights(workshop, config)
    piece_ids = (*ordinary_ids, *odd_ids[: _ODD_COUNT + swapped_count], *swan_ids[:_SWAN_COUNT])
    return tuple(
        held_out_objects.build_held_out_piece(piece_id, use_overall_height, config.axes.decimals)
        for piece_id in piece_ids
    )


def collect_guesses(
    roster: Roster, guesses: dict[SeatId, Guess], present_seats: frozenset[SeatId], object_id: int | None
) -> tuple[list[Guess], int]:
    """Return the guesses for `object_id`, and the number of present seats that have made none."""
    guess_by_seat = {
        seat_id: guess
        for seat_id, guess in guesses.items()
        if guess.object_id == object_id and seat_id in roster.seats
    }
    waiting_count = sum(seat_id in present_seats and seat_id not in guess_by_seat for seat_id in roster.seats)
    return list(guess_by_seat.values()), waiting_count


def _count_labels(values: Iterable[int]) -> tuple[int, int, int]:
    values = list(values)
    return values.count(TABLE), values.count(CHAIR), values.count(0)


def _build_reveal_event(prediction: Prediction, guesses: list[Guess]) -> e.ObjectRevealed:
    predicted_label = classify_card(prediction.line, prediction.objects[prediction.current_index].card)
    return e.ObjectRevealed(
        PredictionResult(
            predicted_label,
            _count_labels(guess.label for guess in guesses),
            _count_labels(guess.call for guess in guesses),
        )
    )


def _require_open_object(context: CommandContext, object_id: int) -> Prediction:
    context.require_activity("predict")
    prediction = context.workshop.prediction
    if prediction is None or prediction.open_object_id != object_id:
        raise RefusalError("out-of-turn")
    return prediction


def handle_guess(context: CommandContext, command: c.Guess) -> list[e.Event]:
    _require_open_object(context, command.object_id)
    assert context.seat_id is not None
    return [e.GuessSubmitted(context.seat_id, Guess(command.object_id, command.label, command.call))]


def handle_reveal_object(context: CommandContext, command: c.RevealObject) -> list[e.Event]:
    prediction = _require_open_object(context, command.object_id)
    submitted_guesses, _ = collect_guesses(
        context.workshop.roster, context.workshop.guesses, context.present_seats, command.object_id
    )
    return [_build_reveal_event(prediction, submitted_guesses)]


def handle_next_object(context: CommandContext, command: c.NextObject) -> list[e.Event]:
    context.require_activity("predict")
    prediction = context.workshop.prediction
    if (
        prediction is None
        or command.object_id != prediction.first_object_id + prediction.current_index
        or len(prediction.results) == prediction.current_index
    ):
        raise RefusalError("out-of-turn")
    return [e.NextObjectShown()]


def list_reveal_events(workshop: Workshop, present_seats: frozenset[SeatId], now_ms: int) -> list[e.Event]:
    """Reveal the current object once every present seat has guessed."""
    prediction = workshop.prediction
    if workshop.activity != "predict" or prediction is None or prediction.open_object_id is None:
        return []
    submitted_guesses, waiting_count = collect_guesses(
        workshop.roster, workshop.guesses, present_seats, prediction.open_object_id
    )
    return (
        [_build_reveal_event(prediction, submitted_guesses)]
        if submitted_guesses and not waiting_count
        else []
    )
