"""Renderers for the market. What each player's action changes goes only to that seat and the watchers."""

from human_perceptron.features.piecework.state import Market, WorkerStatistics
from human_perceptron.features.piecework.statistics import compute_market_statistics
from human_perceptron.features.room.state import Roster
from human_perceptron.maths.decimals import format_decimal
from human_perceptron.views.audiences import ROOM, WATCHERS, Sections, get_seat_audience
from perceptron_protocol import views as v
from perceptron_protocol.ids import SeatId

_MAX_RECENT_WAGES = 24
_EMPTY_STATISTICS = WorkerStatistics()


def render_market(market: Market | None) -> Sections:
    if market is None:
        return
    offer, is_closed, wages = market.offer, market.duration_ms is not None, market.wages
    offer_view = None if offer is None else v.WageOffer(offer.id, offer.started_at, offer.sold_out_ms is None)
    market_view = v.MarketView(
        offer_lasts=market.times.offer,
        quick_within=market.times.quick,
        offer=offer_view,
        wages=wages if is_closed else wages[-_MAX_RECENT_WAGES:],
        figures=compute_market_statistics(market) if is_closed else None,
    )
    yield ROOM, market_view
    totals_view = v.TradeView(
        wages=wages,
        before=market.earlier_markets[-1].wages if market.earlier_markets else (),
        left=0 if offer is None else offer.task_count - offer.taken_count,
        working=len(market.assignments),
        done=sum(worker.correct_count for worker in market.workers.values()),
        paid=sum(worker.earnings for worker in market.workers.values()),
    )
    yield WATCHERS, totals_view


def _build_worker_view(market: Market, seat_id: SeatId) -> v.PurseView:
    worker, task_view, result_view = market.workers.get(seat_id, _EMPTY_STATISTICS), None, None
    if (assignment := market.assignments.get(seat_id)) is not None:
        arithmetic_task = market.tasks[assignment.task_index]
        deadline = assignment.started_at + market.times.task
        task_view = v.PaidTask(
            assignment.task_id,
            format_decimal(arithmetic_task.left),
            arithmetic_task.sign,
            format_decimal(arithmetic_task.right),
            assignment.wage,
            assignment.started_at,
            deadline,
        )
    if worker.last_result is not None:
        assignment, outcome = worker.last_result
        result_view = v.TaskResult(
            outcome,
            assignment.wage,
            format_decimal(market.tasks[assignment.task_index].answer) if outcome == "wrong" else None,
        )
    return v.PurseView(worker.earnings, worker.correct_count, task_view, result_view)


def render_workers(market: Market | None, roster: Roster) -> Sections:
    if market is not None:
        for seat_id in roster.seats:
            yield get_seat_audience(seat_id), _build_worker_view(market, seat_id)
