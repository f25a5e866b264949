"""Reducers for the market's events."""

from msgspec.structs import replace

from human_perceptron.features.piecework.state import (
    CompletedOffer,
    Market,
    Offer,
    TaskAssignment,
    WorkerStatistics,
)
from human_perceptron.game import events as e
from human_perceptron.game.reducers import ReducerTable, omit_keys
from human_perceptron.game.workshop import Workshop

REDUCERS = ReducerTable()


def _get_market(workshop: Workshop) -> Market:
    assert workshop.market is not None
    return workshop.market


def _update_market(workshop: Workshop, **changes: object) -> Workshop:
    return replace(workshop, market=replace(_get_market(workshop), **changes))


def shift_timers(workshop: Workshop, pause_ms: int) -> Workshop:
    market = workshop.market
    if market is None or market.duration_ms is not None:
        return workshop
    return _update_market(
        workshop,
        opened_at=market.opened_at + pause_ms,
        offer=market.offer and replace(market.offer, started_at=market.offer.started_at + pause_ms),
        assignments={
            seat_id: replace(assignment, started_at=assignment.started_at + pause_ms)
            for seat_id, assignment in market.assignments.items()
        },
    )


@REDUCERS.register_reducer
def apply_market_opened(event: e.MarketOpened, workshop: Workshop, now_ms: int) -> Workshop:
    market = Market(event.sums, event.times, event.wage, opened_at=now_ms)
    if (previous_market := workshop.market) is not None:
        earlier_markets = (*previous_market.earlier_markets, replace(previous_market, earlier_markets=()))
        market = replace(
            market,
            last_offer_id=previous_market.last_offer_id,
            last_task_id=previous_market.last_task_id,
            earlier_markets=earlier_markets,
        )
    return replace(workshop, market=market)


@REDUCERS.register_reducer
def apply_offer_made(event: e.OfferMade, workshop: Workshop, now_ms: int) -> Workshop:
    return _update_market(workshop, offer=Offer(event.offer, now_ms, event.tasks), last_offer_id=event.offer)


@REDUCERS.register_reducer
def apply_offer_ended(event: e.OfferEnded, workshop: Workshop, now_ms: int) -> Workshop:
    market = _get_market(workshop)
    offer = market.offer
    assert offer is not None
    start_offset_ms, duration_ms = offer.started_at - market.opened_at, now_ms - offer.started_at
    completed_offer = CompletedOffer(
        market.wage, start_offset_ms, duration_ms, offer.task_count, offer.taken_count, event.demand
    )
    return _update_market(
        workshop, offer=None, wage=event.wage, completed_offers=(*market.completed_offers, completed_offer)
    )


@REDUCERS.register_reducer
def apply_task_taken(event: e.TaskTaken, workshop: Workshop, now_ms: int) -> Workshop:
    market = _get_market(workshop)
    offer = market.offer
    assert offer is not None
    taken_count = offer.taken_count + 1
    return _update_market(
        workshop,
        offer=replace(
            offer,
            taken_count=taken_count,
            sold_out_ms=now_ms - offer.started_at if taken_count == offer.task_count else None,
        ),
        assignments={
            **market.assignments,
            event.seat: TaskAssignment(event.task, event.sum, market.wage, now_ms),
        },
        returned_indices=market.returned_indices[1:],
        issued_count=market.issued_count + (not market.returned_indices),
        last_task_id=event.task,
    )


@REDUCERS.register_reducer
def apply_task_ended(event: e.TaskEnded, workshop: Workshop, now_ms: int) -> Workshop:
    market = _get_market(workshop)
    assignment = market.assignments[event.seat]
    previous_statistics = market.workers.get(event.seat, WorkerStatistics())
    worker = WorkerStatistics(
        earnings=previous_statistics.earnings + event.pay,
        working_ms=previous_statistics.working_ms + now_ms - assignment.started_at,
        correct_count=previous_statistics.correct_count + (event.outcome == "right"),
        wrong_count=previous_statistics.wrong_count + (event.outcome == "wrong"),
        abandoned_count=previous_statistics.abandoned_count + (event.outcome == "abandoned"),
        last_result=(assignment, event.outcome),
    )
    returned_indices = (
        market.returned_indices
        if event.outcome == "right"
        else (*market.returned_indices, assignment.task_index)
    )
    return _update_market(
        workshop,
        assignments=omit_keys(market.assignments, [event.seat]),
        workers={**market.workers, event.seat: worker},
        returned_indices=returned_indices,
    )


@REDUCERS.register_reducer
def apply_market_closed(event: e.MarketClosed, workshop: Workshop, now_ms: int) -> Workshop:
    return _update_market(
        workshop, duration_ms=now_ms - _get_market(workshop).opened_at, offer=None, assignments={}
    )
