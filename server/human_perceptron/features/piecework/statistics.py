"""Summary statistics of a market."""

from itertools import groupby

from human_perceptron.features.piecework.state import Market
from perceptron_protocol import views as v

_HOUR_MS = 3_600_000


def compute_market_statistics(market: Market) -> v.MarketStatistics:
    wages, workers = market.wages, market.workers.values()
    total_pay = sum(worker.earnings for worker in workers)
    working_ms = sum(worker.working_ms for worker in workers)
    attended_ms = len(workers) * (market.duration_ms or 0)
    offers_by_demand = groupby(market.completed_offers, key=lambda offer: offer.demand)
    unsold_durations_ms = (
        sum(offer.duration_ms for offer in offers)
        for demand, offers in offers_by_demand
        if demand == "unsold"
    )
    return v.MarketStatistics(
        first=wages[0],
        last=wages[-1],
        lowest=min(wages),
        highest=max(wages),
        paid=total_pay,
        right=sum(worker.correct_count for worker in workers),
        wrong=sum(worker.wrong_count for worker in workers),
        abandoned=sum(worker.abandoned_count for worker in workers),
        workers=len(workers),
        hourly=round(total_pay * _HOUR_MS / working_ms) if working_ms else None,
        hourly_waiting=round(total_pay * _HOUR_MS / attended_ms) if attended_ms else None,
        held_back=max(
            unsold_durations_ms,
            default=0,
        ),
    )
