"""The event that records an attempt at a trial."""

from human_perceptron.features.captcha.records import CaptchaAttempt, CaptchaTrial
from human_perceptron.game.stored import StoredStruct
from perceptron_protocol.ids import SeatId


class TrialAttempted(StoredStruct, frozen=True, tag="trial-tried"):
    seat: SeatId
    trial: CaptchaTrial
    attempt: CaptchaAttempt


CaptchaEvent = TrialAttempted
