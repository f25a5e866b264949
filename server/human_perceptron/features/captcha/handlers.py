"""Handlers that score the three trials. Nothing else depends on passing them."""

from math import ceil

from human_perceptron.features.captcha.records import CaptchaAttempt, CaptchaTrial
from human_perceptron.features.captcha.state import CaptchaState
from human_perceptron.features.room.state import Roster
from human_perceptron.game import events as e
from human_perceptron.game.context import CommandContext
from perceptron_protocol import commands as c

HOLD_TARGET_MS = 2000
# The largest error that passes: in per mille of the mean gap, per mille of the pad's width, and ms.
MAX_ERRORS: dict[CaptchaTrial, int] = {"rhythm": 20, "line": 6, "hold": 20}


def _list_attempt_events(context: CommandContext, trial: CaptchaTrial, error: int) -> list[e.Event]:
    """Record only `error`, because raw input timings could identify a person."""
    context.require_activity("captcha")
    assert context.seat_id is not None
    previous_attempt = context.workshop.captcha.attempts.get(context.seat_id, {}).get(trial)
    if previous_attempt is not None and previous_attempt.passed:
        return []
    return [e.TrialAttempted(context.seat_id, trial, CaptchaAttempt(error, error <= MAX_ERRORS[trial]))]


def handle_try_rhythm(context: CommandContext, command: c.TryRhythm) -> list[e.Event]:
    count, total = len(command.gaps), sum(command.gaps)
    error = ceil(max(abs(gap * count - total) for gap in command.gaps) * 1000 / total)
    return _list_attempt_events(context, "rhythm", error)


def handle_try_line(context: CommandContext, command: c.TryLine) -> list[e.Event]:
    return _list_attempt_events(context, "line", max(map(abs, command.offsets)))


def handle_try_hold(context: CommandContext, command: c.TryHold) -> list[e.Event]:
    return _list_attempt_events(context, "hold", abs(command.milliseconds - HOLD_TARGET_MS))


def count_results(captcha: CaptchaState, roster: Roster) -> tuple[int, int]:
    """Return how many seats passed all three trials, and how many attempted all three."""
    complete_attempts = [
        seat_attempts
        for seat_id, seat_attempts in captcha.attempts.items()
        if seat_id in roster.seats and len(seat_attempts) == len(MAX_ERRORS)
    ]
    passed_count = sum(
        all(attempt.passed for attempt in seat_attempts.values()) for seat_attempts in complete_attempts
    )
    return passed_count, len(complete_attempts)
