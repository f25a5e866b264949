"""The renderer for light traces."""

from human_perceptron.features.light_trace.handlers import get_visible_traces
from human_perceptron.features.light_trace.state import LightTraceState
from human_perceptron.features.room.player_names import get_display_name
from human_perceptron.features.room.state import Roster
from human_perceptron.game.stored import Activity
from human_perceptron.maths.decimals import format_decimal
from human_perceptron.maths.perceptron import apply_correction
from human_perceptron.views import converters
from human_perceptron.views.audiences import HOST, ROOM, WATCHERS, Sections, get_seat_audience
from perceptron_protocol import views as v
from perceptron_protocol.commands import MAX_LIGHT_POINTS
from perceptron_protocol.ids import SeatId

_MAX_SHOWN_TRACES = 12


def _build_status_view(light_traces: LightTraceState, seat_id: SeatId) -> v.OwnLightView:
    if seat_id in light_traces.blocked_seats:
        return v.OwnLightView("taken-down")
    return v.OwnLightView("shown" if seat_id in light_traces.traces else "private")


def render_light_traces(light_traces: LightTraceState, roster: Roster, activity: Activity) -> Sections:
    if (task := light_traces.task) is None:
        return
    answer = apply_correction(task.line, task.card, task.rate)
    light_task_view = v.LightTaskView(
        task.line.format_coefficients(),
        converters.build_card_view(task.card),
        format_decimal(task.rate),
        answer.format_coefficients(),
        MAX_LIGHT_POINTS,
    )
    yield ROOM, light_task_view
    for seat_id in roster.seats:
        yield get_seat_audience(seat_id), _build_status_view(light_traces, seat_id)
    visible_traces = get_visible_traces(light_traces, roster) if activity == "chronocyclegraph" else {}
    latest_traces = list(visible_traces.items())[-_MAX_SHOWN_TRACES:]
    trace_views = tuple(v.LightTrace(trace.id, trace.points) for _, trace in latest_traces)
    yield WATCHERS, v.PlatesView(trace_views, len(visible_traces))
    author_names = tuple(get_display_name(seat_id, roster.seats[seat_id]) for seat_id, _ in latest_traces)
    yield HOST, v.PlateOwnersView(author_names)
