"""The captcha slice."""

from msgspec import Struct

from human_perceptron.features.captcha.records import CaptchaAttempt, CaptchaTrial
from perceptron_protocol.ids import SeatId


class CaptchaState(Struct, frozen=True):
    """By seat and trial: the latest attempt, and the smallest error of any attempt."""

    attempts: dict[SeatId, dict[CaptchaTrial, CaptchaAttempt]] = {}
    smallest_errors: dict[SeatId, dict[CaptchaTrial, int]] = {}
