"""The renderer for the captcha."""

from human_perceptron.features.captcha.handlers import HOLD_TARGET_MS, MAX_ERRORS, count_results
from human_perceptron.features.captcha.state import CaptchaState
from human_perceptron.features.room.state import Roster
from human_perceptron.views import converters
from human_perceptron.views.audiences import ROOM, WATCHERS, Sections, get_seat_audience
from perceptron_protocol import views as v


def render_captcha(captcha: CaptchaState, roster: Roster) -> Sections:
    passed_count, finished_count = count_results(captcha, roster)
    max_errors = {str(trial): limit for trial, limit in MAX_ERRORS.items()}
    tally = converters.build_tally_view(passed_count, finished_count - passed_count)
    yield ROOM, v.CaptchaView(max_errors, HOLD_TARGET_MS, tally)
    attempts_by_seat = {
        seat_id: seat_attempts
        for seat_id, seat_attempts in captcha.attempts.items()
        if seat_id in roster.seats
    }
    trial_counts = []
    for trial in MAX_ERRORS:
        trial_attempts = [
            seat_attempts[trial] for seat_attempts in attempts_by_seat.values() if trial in seat_attempts
        ]
        smallest_error = min(
            (
                captcha.smallest_errors[seat_id][trial]
                for seat_id, seat_attempts in attempts_by_seat.items()
                if trial in seat_attempts
            ),
            default=None,
        )
        trial_counts.append(
            v.TrialCount(
                trial, len(trial_attempts), sum(attempt.passed for attempt in trial_attempts), smallest_error
            )
        )
    yield WATCHERS, v.TrialCountsView(tuple(trial_counts), finished_count, passed_count)
    for seat_id, seat_attempts in attempts_by_seat.items():
        attempt_views: dict[str, v.TrialAttempt] = {
            trial: v.TrialAttempt(attempt.error, attempt.passed) for trial, attempt in seat_attempts.items()
        }
        yield get_seat_audience(seat_id), v.AttemptsView(attempt_views)
