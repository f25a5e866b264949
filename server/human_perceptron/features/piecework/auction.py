"""The auction of AAI Chess: tasks that are taken quickly lower the wage, and unsold tasks raise it."""

from math import ceil

from human_perceptron.features.piecework.records import Demand, MarketTimes
from human_perceptron.features.piecework.state import Market, Offer
from human_perceptron.game import events as e
from human_perceptron.game.workshop import Workshop
from perceptron_protocol.ids import SeatId

# In tenths of a play cent.
INITIAL_WAGE, MIN_WAGE, MAX_WAGE = 100, 1, 1000
_WAGE_DECREASE_PERCENT, _WAGE_INCREASE_PERCENT = 10, 15
# A larger room gets more tasks in each offer, not more offers, so each phone receives no more messages.
_WORKERS_PER_TASK = 8
MAX_OFFERS = 200


def find_open_market(workshop: Workshop) -> Market | None:
    market = workshop.market
    return market if market is not None and market.duration_ms is None else None


def _get_offer_deadline(offer: Offer, times: MarketTimes) -> int:
    """Return the time at which `offer` ends.

    An offer that sells out at once still lasts `times.quick`, so that players have time to read the next.
    """
    duration_ms = times.offer if offer.sold_out_ms is None else max(times.quick, offer.sold_out_ms)
    return offer.started_at + duration_ms


def _classify_demand(offer: Offer, times: MarketTimes) -> Demand:
    if offer.sold_out_ms is not None and offer.sold_out_ms <= times.quick:
        return "quick"
    return "unsold" if 2 * offer.taken_count < offer.task_count else "slow"


def _compute_next_wage(wage: int, demand: Demand) -> int:
    if demand == "quick":
        return max(MIN_WAGE, wage - ceil(wage * _WAGE_DECREASE_PERCENT / 100))
    return min(MAX_WAGE, wage + ceil(wage * _WAGE_INCREASE_PERCENT / 100)) if demand == "unsold" else wage


def find_deadline(workshop: Workshop, present_seats: frozenset[SeatId]) -> int | None:
    if (market := find_open_market(workshop)) is None:
        return None
    deadlines = [assignment.started_at + market.times.task for assignment in market.assignments.values()]
    return min(
        [*deadlines, _get_offer_deadline(market.offer, market.times)] if market.offer else deadlines,
        default=None,
    )


def list_market_events(workshop: Workshop, present_seats: frozenset[SeatId], now_ms: int) -> list[e.Event]:
    """Close the market, expire tasks, make an offer or end one, whichever is due first."""
    if (market := find_open_market(workshop)) is None:
        return []
    if workshop.activity != "piecework" or len(market.completed_offers) >= MAX_OFFERS:
        return [e.MarketClosed()]
    seats = workshop.roster.seats
    if expired_seat_ids := [
        seat_id
        for seat_id, assignment in market.assignments.items()
        if seat_id not in seats or now_ms >= assignment.started_at + market.times.task
    ]:
        return [e.TaskEnded(seat_id, "abandoned", 0) for seat_id in expired_seat_ids]
    if market.offer is None:
        # Busy or absent players are not refusing the wage, so an offer waits until somebody is idle.
        idle_count = sum(
            seat_id in seats and seats[seat_id].token_hash is not None
            for seat_id in present_seats - market.assignments.keys()
        )
        return (
            [e.OfferMade(market.last_offer_id + 1, ceil(idle_count / _WORKERS_PER_TASK))]
            if idle_count
            else []
        )
    if now_ms >= _get_offer_deadline(market.offer, market.times):
        demand = _classify_demand(market.offer, market.times)
        return [e.OfferEnded(demand, _compute_next_wage(market.wage, demand))]
    return []
