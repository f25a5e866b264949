"""The reducer for an attempt at a trial."""

from msgspec.structs import replace

from human_perceptron.features.captcha.state import CaptchaState
from human_perceptron.game import events as e
from human_perceptron.game.reducers import ReducerTable
from human_perceptron.game.workshop import Workshop

REDUCERS = ReducerTable()


@REDUCERS.register_reducer
def apply_trial_attempted(event: e.TrialAttempted, workshop: Workshop, now_ms: int) -> Workshop:
    attempts = workshop.captcha.attempts
    seat_attempts = {**attempts.get(event.seat, {}), event.trial: event.attempt}
    smallest_errors = workshop.captcha.smallest_errors
    seat_errors = smallest_errors.get(event.seat, {})
    seat_errors = {
        **seat_errors,
        event.trial: min(event.attempt.error, seat_errors.get(event.trial, event.attempt.error)),
    }
    return replace(
        workshop,
        captcha=CaptchaState(
            {**attempts, event.seat: seat_attempts}, {**smallest_errors, event.seat: seat_errors}
        ),
    )
