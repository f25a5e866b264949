"""Renderers for predictions and guesses."""

from collections import Counter

from human_perceptron.features.prediction.handlers import collect_guesses
from human_perceptron.features.prediction.records import Guess
from human_perceptron.features.prediction.state import Prediction
from human_perceptron.features.room.state import Roster
from human_perceptron.maths.decimals import format_decimal
from human_perceptron.maths.perceptron import compute_score
from human_perceptron.views import converters
from human_perceptron.views.audiences import ROOM, Sections, get_seat_audience
from perceptron_protocol import views as v
from perceptron_protocol.ids import SeatId

_CONFUSION_LABELS = (1, -1, 0)
_MAX_LISTED_RESULTS = 24


def render_prediction(prediction: Prediction | None) -> Sections:
    yield ROOM, v.PredictionView(None if prediction is None else _build_prediction_view(prediction))


def _build_prediction_view(prediction: Prediction) -> v.Prediction:
    objects, config = prediction.objects, prediction.config

    def build_object_view(index: int) -> v.HeldOutObject:
        card, piece_id = objects[index].card, objects[index].piece
        name = card.name if index < len(prediction.results) else ""
        return v.HeldOutObject(
            prediction.first_object_id + index,
            name,
            card.stock,
            piece_id,
            format_decimal(card.x),
            format_decimal(card.y),
        )

    result_views = tuple(
        v.PredictionResult(
            build_object_view(index),
            objects[index].label,
            result.call,
            format_decimal(compute_score(prediction.line, objects[index].card)),
            result.label_votes,
            result.call_votes,
        )
        for index, result in list(enumerate(prediction.results))[-_MAX_LISTED_RESULTS:]
    )
    confusion_counts = Counter[tuple[int, int]](
        (held_out_object.label, result.call)
        for held_out_object, result in zip(objects, prediction.results, strict=False)
    )
    shown_cards = [held_out_object.card for held_out_object in objects[: prediction.current_index + 1]]
    current_view = (
        build_object_view(prediction.current_index) if prediction.current_index < len(objects) else None
    )
    return v.Prediction(
        graph=converters.build_graph_view(config.axes, config.cards, hidden_cards=shown_cards),
        thread=converters.build_thread_view(prediction.line),
        team=prediction.team_id,
        number=min(prediction.current_index + 1, len(objects)),
        count=len(objects),
        current=current_view,
        findings=result_views,
        confusion=tuple(
            tuple(confusion_counts[label, predicted_label] for predicted_label in _CONFUSION_LABELS)
            for label in _CONFUSION_LABELS
        ),
    )


def render_own_guesses(guesses: dict[SeatId, Guess]) -> Sections:
    for seat_id, guess in guesses.items():
        yield get_seat_audience(seat_id), v.GuessView(guess.object_id, guess.label, guess.call)


def render_guess_count(
    prediction: Prediction | None,
    roster: Roster,
    guesses: dict[SeatId, Guess],
    present_seats: frozenset[SeatId],
) -> Sections:
    if prediction is not None:
        submitted_guesses, waiting_count = collect_guesses(
            roster, guesses, present_seats, prediction.first_object_id + prediction.current_index
        )
        yield ROOM, v.GuessesView(converters.build_tally_view(len(submitted_guesses), waiting_count))
