"""Handlers that open an inquiry into the latest runs, close its ballots, and select the dose to show."""

from random import Random

from human_perceptron.features.exercises.effects.definitions import SUSPICIONS, list_available_exercises
from human_perceptron.features.exercises.effects.round_effects import list_effective_exercises
from human_perceptron.features.training.round_account import list_unchecked_runs
from human_perceptron.features.training.state import FinishedStage, Run
from human_perceptron.features.voting.handlers import count_votes, require_open_ballot
from human_perceptron.features.voting.records import Ballot
from human_perceptron.game import events as e
from human_perceptron.game.context import CommandContext, RefusalError
from human_perceptron.game.workshop import Workshop
from perceptron_protocol import commands as c
from perceptron_protocol.ids import RunId, SeatId

_MAX_SUSPECTS = 12


def _find_latest_runs(workshop: Workshop) -> dict[RunId, Run]:
    """Return the latest finished run and those that were trained alongside it, by id."""
    trained_run = workshop.find_trained_run()
    if trained_run is None:
        raise RefusalError("not-trained")
    run_id, latest_run, _ = trained_run
    if run_id in list_unchecked_runs(workshop):
        raise RefusalError("run-in-progress")  # An inquiry would reveal the match's hidden test.
    open_run_ids = workshop.runs if run_id in workshop.runs else ()
    return {
        other_id: run
        for other_id, run in sorted(workshop.all_runs.items())
        if other_id in open_run_ids or run.config.seed == latest_run.config.seed
    }


def _select_suspects(workshop: Workshop, saboteur_ids: list[SeatId]) -> tuple[SeatId, ...]:
    """Return the seat ids to vote on: the saboteurs, and random others up to `_MAX_SUSPECTS`."""
    other_ids = [
        seat_id
        for seat_id, seat in workshop.roster.seats.items()
        if seat.token_hash and seat.team_id and seat_id not in saboteur_ids
    ]
    Random(f"{workshop.seed}/suspects").shuffle(other_ids)
    return tuple(sorted([*saboteur_ids, *other_ids][:_MAX_SUSPECTS]))


def _list_recall_events(workshop: Workshop, index: int) -> list[e.Event]:
    return [] if index == len(workshop.inquiries) - 1 else [e.InquiryRecalled(index)]


def is_revisited(workshop: Workshop) -> bool:
    """Return whether the room has gone back to a step that had an inquiry, from the runs of a later step."""
    has_later_run = any(run.step_index > workshop.step_index for run in workshop.all_runs.values())
    return has_later_run and any(inquiry.step_index == workshop.step_index for inquiry in workshop.inquiries)


def list_step_recall_events(workshop: Workshop) -> list[e.Event]:
    """Return the events that restore the latest inquiry that was opened at the current step."""
    id_by_index = {
        index: inquiry.id
        for index, inquiry in enumerate(workshop.inquiries)
        if inquiry.step_index == workshop.step_index
    }
    return _list_recall_events(workshop, max(id_by_index, key=id_by_index.__getitem__))


def enter_activity(workshop: Workshop) -> list[e.Event]:
    """Open an inquiry into the latest runs, or restore an earlier inquiry into the same rounds.

    The runs may have had no exercise, which is one of the ballot's options.
    """
    runs = _find_latest_runs(workshop)
    exercises = {run_id: list_effective_exercises(run) for run_id, run in runs.items()}
    examined_ids = [run_id for run_id in runs if exercises[run_id]] or [max(runs)]
    lines = {
        run_id: stage.line
        for run_id in examined_ids
        if isinstance(stage := runs[run_id].stage, FinishedStage)
    }
    for index, earlier_inquiry in enumerate(workshop.inquiries):
        if earlier_inquiry.lines == lines and earlier_inquiry.round_ids == {
            run_id: runs[run_id].round_id for run_id in lines
        }:
            return _list_recall_events(workshop, index)
    config, first_ballot_id = runs[min(lines)].config, workshop.exercise_setup.last_ballot_id + 1
    option_names = ("nothing", *list_available_exercises(config.axes.subject is None, config.paired))
    ballots = [Ballot(first_ballot_id, "exercise", tuple(map(SUSPICIONS.index, option_names)))]
    seat_ids = (
        exercise.seat for run_id in lines for exercise in exercises[run_id] if exercise.name == "saboteur"
    )
    if saboteur_ids := [seat_id for seat_id in seat_ids if seat_id in workshop.roster.seats]:
        ballots.append(Ballot(first_ballot_id + 1, "saboteur", _select_suspects(workshop, saboteur_ids)))
    control_run_id = next((run_id for run_id in runs if run_id not in lines), None)
    examined_exercises = {run_id: exercises[run_id] for run_id in lines}
    return [e.InquiryOpened(lines, control_run_id, tuple(ballots), examined_exercises)]


def handle_close_ballot(context: CommandContext, command: c.CloseBallot) -> list[e.Event]:
    context.require_activity("inquiry")
    workshop = context.workshop
    ballot = require_open_ballot(context, command.ballot)
    return [e.BallotClosed(count_votes(ballot, workshop.votes, workshop.roster))]


def handle_show_dose(context: CommandContext, command: c.ShowDose) -> list[e.Event]:
    context.require_activity("inquiry")
    inquiry = context.workshop.inquiries[-1]
    if inquiry.open_ballot is not None:
        raise RefusalError("out-of-turn")
    analysis = inquiry.analyses.get(command.run)
    dose_count = (
        sum(dose_outcome.exercise.name == command.exercise for dose_outcome in analysis.variations)
        if analysis
        else 0
    )
    if command.run not in inquiry.lines or (command.exercise and (command.place or 0) >= dose_count):
        raise RefusalError("gone")
    return [e.DoseShown(command.run, command.exercise, command.place if command.exercise else None)]
