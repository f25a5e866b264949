"""Dispatch to the strategies of the hidden labour activities: captcha, piecework and light trace."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from random import Random

from human_perceptron.bots.client import Client, RefusedError
from human_perceptron.bots.config import BotConfig
from human_perceptron.bots.strategies import captcha, light_trace, piecework
from perceptron_protocol import commands as c
from perceptron_protocol import views as v


def choose_action(client: Client, config: BotConfig) -> Callable[[], Awaitable[None]] | None:
    """Return a coroutine function for the bot's next action in a labour activity, or None."""
    seat_view, team_view = client.find_section(v.SeatView), client.find_section(v.TeamView)
    # A bot team added by the host skips these activities, whose statistics describe the human players.
    if seat_view is None or (team_view is not None and team_view.team.bot):
        return None
    match client.get_section(v.RoomView).activity:
        case "captcha":
            command = captcha.choose_trial_command(client, config, seat_view.seat)
        case "piecework":
            command = piecework.choose_market_command(client, config, seat_view.seat)
        case "chronocyclegraph" if client.get_section(v.OwnLightView).status == "private":
            command = c.ShowLight(
                light_trace.generate_points(Random(f"{config.seed}/light/{seat_view.seat}"))
            )
        case _:
            command = None
    return None if command is None else partial(_send_after_delay, client, command, config)


async def _send_after_delay(client: Client, command: c.Command, config: BotConfig) -> None:
    """Send `command` after the thinking time. Ignore the refusal if another player took the offer first."""
    delay_seconds = config.thinking_seconds
    if isinstance(command, c.TakeTask):
        # `quick_within` is in milliseconds. The bot takes the offer within half of that time.
        delay_seconds = min(delay_seconds, client.get_section(v.MarketView).quick_within / 2000)
    await asyncio.sleep(delay_seconds)
    try:
        await client.send_command(command)
    except RefusedError as error:
        if error.refusal.code != "taken":
            raise
