"""Renderers for the measured objects, each team's measurements and each seat's showroom piece."""

from hashlib import sha256

from msgspec.structs import astuple

from human_perceptron.features.measuring.handlers import (
    FURNITURE_PIECE_IDS,
    METRES_PER_UNIT,
    list_differing_fields,
)
from human_perceptron.features.measuring.state import MeasuredObject, MeasurementState
from human_perceptron.features.room.state import Roster
from human_perceptron.maths.decimals import format_decimal, round_half_up
from human_perceptron.showroom import build_drawing
from human_perceptron.views import converters
from human_perceptron.views.audiences import ROOM, Sections, get_seat_audience, get_team_audience
from perceptron_protocol import views as v
from perceptron_protocol.ids import SeatId, TeamId
from perceptron_protocol.types import MeasurementSettings

_MAX_LISTED_DISPUTES = 12


def _get_public_name(measured_object: MeasuredObject) -> str:
    """Return no name for a showroom piece, because its name would reveal its label."""
    return measured_object.name if measured_object.piece_id is None else ""


def render_objects(measurement_state: MeasurementState) -> Sections:
    object_views = tuple(
        v.ListedObject(
            object_id,
            _get_public_name(measured_object),
            measured_object.piece_id,
            tuple(sorted({*measured_object.measurements, *measured_object.cards})),
            measured_object.status,
        )
        for object_id, measured_object in measurement_state.objects.items()
        if measured_object.status != "dropped"
    )
    unindexed_count = sum(
        len(measured_object.measurements) for measured_object in measurement_state.objects.values()
    )
    objects_view = v.SurveyView(
        MeasurementSettings(*astuple(measurement_state.settings)),
        len(FURNITURE_PIECE_IDS),
        object_views,
        unindexed_count,
    )
    yield ROOM, objects_view

    def build_dispute_view(object_id: int) -> v.Dispute:
        measured_object = measurement_state.objects[object_id]
        cards = tuple(
            v.TeamCard(team_id, card.label, format_decimal(card.x), format_decimal(card.y))
            for team_id, card in list(measured_object.cards.items())[:_MAX_LISTED_DISPUTES]
        )
        differing_fields = list_differing_fields(
            measured_object.cards.values(), measurement_state.settings.tolerance
        )
        result = None if measured_object.card is None else converters.build_card_view(measured_object.card)
        return v.Dispute(
            object_id,
            _get_public_name(measured_object),
            measured_object.piece_id,
            cards,
            differing_fields,
            result,
        )

    disputed_ids = [
        object_id
        for object_id, measured_object in measurement_state.objects.items()
        if measured_object.status == "disputed"
    ]
    last_settled_id = measurement_state.last_settled_id
    settled_view = (
        build_dispute_view(last_settled_id)
        if last_settled_id is not None and measurement_state.objects[last_settled_id].cards
        else None
    )
    disputes_view = v.DisputesView(
        tuple(map(build_dispute_view, disputed_ids[:_MAX_LISTED_DISPUTES])), settled_view
    )
    yield ROOM, disputes_view


def render_team_measurements(roster: Roster, measurement_state: MeasurementState) -> Sections:
    """Send each team only its own measurements, so that a second team measures independently."""
    views_by_team: dict[TeamId, list[v.Measurement]] = {team_id: [] for team_id in roster.teams}
    for object_id, measured_object in measurement_state.objects.items():
        for team_id, measurement in measured_object.measurements.items():
            metres_per_unit = METRES_PER_UNIT[measurement.unit]
            dimensions = (
                format_decimal(measurement.height),
                format_decimal(measurement.width),
                format_decimal(measurement.depth),
            )
            width, depth = (
                format_decimal(round_half_up(side * metres_per_unit, 3))
                for side in (measurement.width, measurement.depth)
            )
            view = v.Measurement(
                object_id,
                _get_public_name(measured_object),
                measured_object.piece_id,
                measurement.unit,
                dimensions,
                str(metres_per_unit),
                width,
                depth,
            )
            views_by_team.get(team_id, []).append(view)
    for team_id, views in views_by_team.items():
        yield get_team_audience(team_id), v.TrayView(tuple(views))


def render_selected_pieces(selected_pieces: dict[SeatId, int | None], seed: int) -> Sections:
    for seat_id, piece_id in selected_pieces.items():
        # Hashed, so that a drawing reveals nothing about the seed of the draws.
        viewer_seed = sha256(f"{seed}/{seat_id}".encode()).hexdigest()
        easel_view = v.EaselView(piece_id, None if piece_id is None else build_drawing(piece_id, viewer_seed))
        yield get_seat_audience(seat_id), easel_view
