"""The main loop of a player bot, which chooses a strategy by the current activity."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from human_perceptron.bots.client import Client, RefusedError
from human_perceptron.bots.config import BotConfig
from human_perceptron.bots.strategies import labour, match, measuring, prediction, training, voting
from perceptron_protocol import views as v
from perceptron_protocol.commands import Command

# These refusals mean that the workshop's state changed while the bot was waiting to act.
_STALE_REFUSALS = ("out-of-turn", "paused", "sealed", "gone")
_TEMPORARY_REFUSALS = ("storage-failed", "too-many-cards")
_RETRY_DELAY_SECONDS = 1


async def _send_after_delay(client: Client, command: Command, config: BotConfig) -> None:
    await asyncio.sleep(config.thinking_seconds)
    await client.send_command(command)


def _choose_action(client: Client, config: BotConfig) -> Callable[[], Awaitable[None]] | None:
    """Return a coroutine function for the bot's next action, or None if it has nothing to do."""
    room = client.get_section(v.RoomView)
    if room.paused_at is not None:
        return None
    if vote := voting.choose_vote(client, config):
        return partial(_send_after_delay, client, vote, config)
    if room.activity == "collect" and (measurement := measuring.find_unindexed_measurement(client, config)):
        return partial(measuring.submit_index_card, client, measurement, config)
    if room.activity == "collect" and (piece := measuring.choose_piece(client, config)):
        return partial(measuring.measure_piece, client, piece, config)
    if room.activity == "match" and (command := match.choose_command(client, config)):
        return partial(_send_after_delay, client, command, config)
    if room.activity in ("train", "match") and (round_view := training.find_open_round(client)):
        return partial(training.answer_round, client, round_view, config)
    if room.activity == "predict" and (guess := prediction.choose_guess(client)):
        return partial(_send_after_delay, client, guess, config)
    return labour.choose_action(client, config)


async def run_player_bot(client: Client, config: BotConfig) -> None:
    """Play as the seated `client` until cancelled."""
    while True:
        action = await client.wait_until(lambda: _choose_action(client, config))
        try:
            await action()
        except RefusedError as error:
            if error.refusal.code not in _STALE_REFUSALS + _TEMPORARY_REFUSALS:
                raise
            await asyncio.sleep(0 if error.refusal.code in _STALE_REFUSALS else _RETRY_DELAY_SECONDS)
