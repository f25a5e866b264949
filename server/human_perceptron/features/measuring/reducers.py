"""Reducers for the measuring events."""

from msgspec.structs import replace

from human_perceptron.features.measuring.state import MeasuredObject
from human_perceptron.game import events as e
from human_perceptron.game.reducers import ReducerTable, omit_keys
from human_perceptron.game.workshop import Workshop

REDUCERS = ReducerTable()


def _replace_object(workshop: Workshop, object_id: int, measured_object: MeasuredObject) -> Workshop:
    objects = {**workshop.measurement_state.objects, object_id: measured_object}
    return replace(workshop, measurement_state=replace(workshop.measurement_state, objects=objects))


@REDUCERS.register_reducer
def apply_measurement_settings_changed(
    event: e.MeasurementSettingsChanged, workshop: Workshop, now_ms: int
) -> Workshop:
    return replace(workshop, measurement_state=replace(workshop.measurement_state, settings=event.measuring))


@REDUCERS.register_reducer
def apply_piece_selected(event: e.PieceSelected, workshop: Workshop, now_ms: int) -> Workshop:
    return replace(workshop, selected_pieces={**workshop.selected_pieces, event.seat: event.piece})


@REDUCERS.register_reducer
def apply_object_measured(event: e.ObjectMeasured, workshop: Workshop, now_ms: int) -> Workshop:
    objects = workshop.measurement_state.objects
    measured_object = objects.get(event.object_id) or MeasuredObject(event.name, event.piece)
    measurements = {**measured_object.measurements, event.team: event.measurement}
    return _replace_object(workshop, event.object_id, replace(measured_object, measurements=measurements))


@REDUCERS.register_reducer
def apply_measurement_discarded(event: e.MeasurementDiscarded, workshop: Workshop, now_ms: int) -> Workshop:
    measured_object = workshop.measurement_state.objects[event.object_id]
    measurements = omit_keys(measured_object.measurements, [event.team])
    return _replace_object(workshop, event.object_id, replace(measured_object, measurements=measurements))


@REDUCERS.register_reducer
def apply_object_indexed(event: e.ObjectIndexed, workshop: Workshop, now_ms: int) -> Workshop:
    measured_object = workshop.measurement_state.objects[event.object_id]
    indexed_object = replace(
        measured_object,
        measurements=omit_keys(measured_object.measurements, [event.team]),
        cards={**measured_object.cards, event.team: event.card},
        status="waiting",
    )
    return _replace_object(workshop, event.object_id, indexed_object)


@REDUCERS.register_reducer
def apply_object_reviewed(event: e.ObjectReviewed, workshop: Workshop, now_ms: int) -> Workshop:
    measured_object = workshop.measurement_state.objects[event.object_id]
    if measured_object.status == "disputed" and event.status == "settled":
        workshop = replace(
            workshop, measurement_state=replace(workshop.measurement_state, last_settled_id=event.object_id)
        )
    if event.status == "settled":
        measured_object = replace(measured_object, measurements={})
    if event.status == "dropped":
        measured_object = MeasuredObject(measured_object.name, measured_object.piece_id)
    reviewed_object = replace(
        measured_object,
        status=event.status,
        entry_id=event.entry,
        card=event.card,
        is_set_aside=event.aside,
    )
    return _replace_object(workshop, event.object_id, reviewed_object)
