"""The player bot's strategy for the piecework market."""

from decimal import Decimal
from random import Random

from human_perceptron.bots.client import Client
from human_perceptron.bots.config import BotConfig
from human_perceptron.maths.decimals import EXACT, format_decimal
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.ids import SeatId


def compute_task_result(task: v.PaidTask) -> Decimal:
    return (EXACT.add if task.sign == "+" else EXACT.multiply)(Decimal(task.left), Decimal(task.right))


def choose_market_command(client: Client, config: BotConfig, seat_id: SeatId) -> c.Command | None:
    """Return a command that hands in the bot's task or takes the open offer, or None.

    Each bot declines offers below its own minimum wage, so a room of bots moves the wage both down and up.
    """
    market, worker_view = client.find_section(v.MarketView), client.find_section(v.PurseView)
    if market is None or worker_view is None:
        return None
    if (task := worker_view.task) is not None:
        has_slip = Random(f"{config.seed}/task/{task.task}").random() < config.slip_rate
        return c.HandIn(task.task, format_decimal(compute_task_result(task) * (10 if has_slip else 1)))
    min_wage = Random(f"{config.seed}/wage/{seat_id}").randint(55, 85)
    if market.offer is not None and market.offer.open and market.wages[-1] >= min_wage:
        return c.TakeTask(market.offer.offer)
    return None
