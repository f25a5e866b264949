"""Reducers for the prediction events."""

from msgspec.structs import replace

from human_perceptron.features.prediction.state import Prediction
from human_perceptron.game import events as e
from human_perceptron.game.reducers import ReducerTable
from human_perceptron.game.workshop import Workshop

REDUCERS = ReducerTable()


@REDUCERS.register_reducer
def apply_prediction_opened(event: e.PredictionOpened, workshop: Workshop, now_ms: int) -> Workshop:
    run = workshop.all_runs[event.run]
    team_id = run.team_ids[0] if run.config.paired else None
    prediction = Prediction(event.run, team_id, run.config, event.line, event.first, event.objects)
    return replace(workshop, prediction=prediction)


@REDUCERS.register_reducer
def apply_guess_submitted(event: e.GuessSubmitted, workshop: Workshop, now_ms: int) -> Workshop:
    return replace(workshop, guesses={**workshop.guesses, event.seat: event.guess})


@REDUCERS.register_reducer
def apply_object_revealed(event: e.ObjectRevealed, workshop: Workshop, now_ms: int) -> Workshop:
    prediction = workshop.prediction
    assert prediction is not None
    return replace(workshop, prediction=replace(prediction, results=(*prediction.results, event.finding)))


@REDUCERS.register_reducer
def apply_next_object_shown(event: e.NextObjectShown, workshop: Workshop, now_ms: int) -> Workshop:
    prediction = workshop.prediction
    assert prediction is not None
    return replace(workshop, prediction=replace(prediction, current_index=prediction.current_index + 1))
