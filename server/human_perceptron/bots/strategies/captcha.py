"""The player bot's strategy for the captcha."""

from random import Random

from human_perceptron.bots.client import Client
from human_perceptron.bots.config import BotConfig
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.ids import SeatId


def choose_trial_command(client: Client, config: BotConfig, seat_id: SeatId) -> c.Command | None:
    """Return the command for the next trial that the bot has not attempted, or None.

    The input is exact, except that a slip adds as much jitter as a human has.
    """
    attempts = client.find_section(v.AttemptsView)
    completed_trials = {} if attempts is None else attempts.trials
    rng = Random(f"{config.seed}/trial/{seat_id}/{len(completed_trials)}")
    max_jitter = 60 if rng.random() < config.slip_rate else 0

    def add_jitter(value: int) -> int:
        return value + rng.randint(-max_jitter, max_jitter)

    if "rhythm" not in completed_trials:
        return c.TryRhythm(tuple(add_jitter(400) for _ in range(7)))
    if "line" not in completed_trials:
        return c.TryLine(tuple(add_jitter(0) for _ in range(20)))
    return (
        None if "hold" in completed_trials else c.TryHold(add_jitter(client.get_section(v.CaptchaView).hold))
    )
