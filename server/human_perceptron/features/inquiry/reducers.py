"""Reducers for the inquiry events."""

from msgspec.structs import replace

from human_perceptron.features.inquiry.state import Inquiry
from human_perceptron.game import events as e
from human_perceptron.game.reducers import ReducerTable, update_exercise_setup
from human_perceptron.game.workshop import Workshop

REDUCERS = ReducerTable()


def _update_current_inquiry(workshop: Workshop, **changes: object) -> Workshop:
    *earlier_inquiries, current_inquiry = workshop.inquiries
    return replace(workshop, inquiries=(*earlier_inquiries, replace(current_inquiry, **changes)))


@REDUCERS.register_reducer
def apply_inquiry_opened(event: e.InquiryOpened, workshop: Workshop, now_ms: int) -> Workshop:
    runs = {run_id: workshop.all_runs[run_id] for run_id in event.lines}
    exercises = {run_id: run.injection.exercises if run.injection else () for run_id, run in runs.items()}
    step_index = (
        workshop.step_index if all(run.step_index <= workshop.step_index for run in runs.values()) else None
    )
    round_ids = {run_id: run.round_id for run_id, run in runs.items()}
    inquiry = Inquiry(
        event.lines,
        event.control,
        event.ballots,
        min(runs),
        exercises | event.exercises,
        step_index,
        round_ids,
    )
    workshop = update_exercise_setup(
        workshop, armed_exercises=(), ballot=None, preview_request=None, last_ballot_id=event.ballots[-1].id
    )
    return replace(workshop, inquiries=(*workshop.inquiries, inquiry))


@REDUCERS.register_reducer
def apply_run_analyzed(event: e.RunAnalyzed, workshop: Workshop, now_ms: int) -> Workshop:
    inquiry_id = event.inquiry_id or workshop.inquiries[-1].id
    inquiries = tuple(
        replace(inquiry, analyses={**inquiry.analyses, event.run: event.findings})
        if inquiry.id == inquiry_id
        else inquiry
        for inquiry in workshop.inquiries
    )
    return replace(workshop, inquiries=inquiries)


@REDUCERS.register_reducer
def apply_inquiry_recalled(event: e.InquiryRecalled, workshop: Workshop, now_ms: int) -> Workshop:
    other_inquiries = list(workshop.inquiries)
    recalled_inquiry = other_inquiries.pop(event.index)
    return replace(workshop, inquiries=(*other_inquiries, recalled_inquiry))


@REDUCERS.register_reducer
def apply_ballot_closed(event: e.BallotClosed, workshop: Workshop, now_ms: int) -> Workshop:
    return _update_current_inquiry(workshop, vote_counts=(*workshop.inquiries[-1].vote_counts, event.counts))


@REDUCERS.register_reducer
def apply_dose_shown(event: e.DoseShown, workshop: Workshop, now_ms: int) -> Workshop:
    return _update_current_inquiry(
        workshop, shown_run_id=event.run, shown_exercise=event.exercise, shown_dose_index=event.dose_index
    )
