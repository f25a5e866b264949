"""Handlers and rules that start a run, end it, or hand it to the computer."""

from collections.abc import Iterable

from human_perceptron.features.bag import random_draws
from human_perceptron.features.bag.handlers import find_training_obstacle
from human_perceptron.features.exercises.effects import target_assignment
from human_perceptron.features.exercises.effects.bag_effects import (
    build_tampered_config,
    get_correction_limit,
)
from human_perceptron.features.exercises.effects.round_effects import (
    assign_misprinted_cards,
    find_due_misprint,
)
from human_perceptron.features.exercises.records import Injection
from human_perceptron.features.training import draw_order
from human_perceptron.features.training.draw_order import MAX_MATCH_ROUNDS
from human_perceptron.features.training.records import RunConfig, RunEnding
from human_perceptron.features.training.reducers import REDUCERS
from human_perceptron.features.training.state import FinishedStage, MachineStage, Run
from human_perceptron.game import events as e
from human_perceptron.game.context import CommandContext, RefusalError, require_entry
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.perceptron import Line, count_correct_cards
from perceptron_protocol import commands as c
from perceptron_protocol.ids import RunId, SeatId, TeamId


def select_result_line(run: Run) -> tuple[Line, int]:
    """Return the earliest line with the most cards correct, and that count.

    In a match, return the current line instead, so that a slip has its cost.
    """
    if run.config.paired:
        return run.line, run.correct_count
    candidates = [
        (run.config.start, run.start_correct_count),
        *((settled_round.ruling.line, settled_round.ruling.right) for settled_round in run.settled_rounds),
    ]
    return max(candidates, key=lambda pair: pair[1])


def find_ending(run: Run) -> RunEnding | None:
    """Return the reason why `run` must end now, or None."""
    if run.correct_count == len(run.config.cards):
        return "separated"
    if run.config.paired and len(run.settled_rounds) >= MAX_MATCH_ROUNDS:
        return "budget"
    return "budget" if run.config.budget is not None and run.correction_count >= run.config.budget else None


def is_manual_work_done(run: Run) -> bool:
    """Return whether the teams have no more rounds to play in `run`."""
    return find_ending(run) is not None or draw_order.has_reached_exercise_limit(run)


def build_draw_or_end_event(workshop: Workshop, run_id: RunId) -> e.Event:
    run = workshop.runs[run_id]
    ending = find_ending(run)
    if ending != "separated" and draw_order.has_reached_exercise_limit(run):
        return e.MachineCalled(run_id)
    if ending:
        return e.RunEnded(run_id, ending, *select_result_line(run))
    card_index = draw_order.get_next_card_index(run)
    misprinted_cards = assign_misprinted_cards(run, card_index, workshop.roster.list_run_worksheets(run_id))
    return e.CardDrawn(
        run_id,
        run.round_id + 1,
        card_index,
        misprinted_cards,
        find_due_misprint(run) if misprinted_cards else None,
    )


def list_run_start_events(
    workshop: Workshop, groups: Iterable[tuple[list[TeamId], RunConfig]], present_seats: frozenset[SeatId]
) -> list[e.Event]:
    """Return the events that start a run for each of `groups`, with the exercises that are armed for it.

    The first draw is included, because a pause stops `advance_workshop`, and a run must always have a round
    to show.
    """
    events: list[e.Event] = []
    for team_ids, clean_config in groups:
        run_id = workshop.next_run_id
        exercises = target_assignment.assign_run_exercises(
            workshop, workshop.exercise_setup.armed_exercises, team_ids, clean_config, present_seats
        )
        config = build_tampered_config(clean_config, exercises)
        injection = (
            Injection(exercises, clean_config, get_correction_limit(clean_config, exercises))
            if exercises
            else None
        )
        correct_count = count_correct_cards(config.start, config.cards)
        events.append(e.RunStarted(run_id, tuple(team_ids), config, correct_count, injection))
        events.append(build_draw_or_end_event(REDUCERS.evolve(workshop, events[-1:], 0), run_id))
        workshop = REDUCERS.evolve(workshop, events[-2:], 0)
    return events


def handle_start_run(context: CommandContext, command: c.StartRun) -> list[e.Event]:
    context.require_activity("welcome", "train")
    return _start_runs(context.workshop, command, context.present_seats)


def list_rematch_events(workshop: Workshop, present_seats: frozenset[SeatId], now_ms: int) -> list[e.Event]:
    """Start the pending rematch, once the bag's analysis is ready."""
    if not workshop.is_rematch_pending or (workshop.bag_analysis is None and workshop.bag.entries):
        return []
    # A rematch has just closed the finished runs, and keeps the latest one's budget.
    budget = workshop.closed_runs[max(workshop.closed_runs)].clean_config.budget
    try:
        return _start_runs(workshop, c.StartRun(budget=budget), present_seats)
    except RefusalError:
        return [e.RematchRequested(is_pending=False)]  # The host's setup screen shows the cause.


def build_next_run_config(
    workshop: Workshop, budget: int | None, *, allow_inseparable: bool = False
) -> RunConfig:
    """Return the configuration of a run that would start now, or refuse.

    A bag that no line separates needs a `budget`, or `allow_inseparable`.
    """
    bag = workshop.bag
    cards = bag.cards
    refusal_code = find_training_obstacle(cards)
    if refusal_code and (refusal_code != "needs-budget" or (budget is None and not allow_inseparable)):
        raise RefusalError(refusal_code)
    plan = None
    if bag.planned_corrections is not None and not refusal_code:
        if workshop.bag_analysis is None:
            raise RefusalError("planning")
        if (plan := workshop.bag_analysis.plan) is None:
            raise RefusalError("no-plan")
    start_line = bag.start_line if plan is None else plan.start
    seed = random_draws.derive_run_seed(workshop.seed, workshop.next_run_id)
    return RunConfig(bag.axes, cards, start_line, bag.rate, seed, budget, plan)


def _start_runs(workshop: Workshop, command: c.StartRun, present_seats: frozenset[SeatId]) -> list[e.Event]:
    free_team_ids = workshop.roster.list_run_teams(None)
    team_ids = free_team_ids if command.teams is None else sorted(set(command.teams))
    if not team_ids or not set(team_ids) <= set(free_team_ids):
        raise RefusalError("no-free-team")
    if any(
        measured_object.status == "disputed"
        for measured_object in workshop.measurement_state.objects.values()
    ):
        raise RefusalError("open-disputes")
    config, exercise_setup = build_next_run_config(workshop, command.budget), workshop.exercise_setup
    groups = [
        (group, config)
        for group in target_assignment.group_teams_by_bag(exercise_setup.armed_exercises, team_ids)
    ]
    run_events = list_run_start_events(workshop, groups, present_seats)
    events = [e.ActivityStarted("train", workshop.find_step_index("train")), *run_events]
    if exercise_setup.ballot is not None and config.axes.subject is None:
        armed_exercises = tuple(
            target_assignment.attach_contested_card(workshop, exercise, config)
            for exercise in exercise_setup.armed_exercises
        )
        events.append(e.ExercisesArmed(armed_exercises))
    return events


def handle_end_run(context: CommandContext, command: c.EndRun) -> list[e.Event]:
    run = require_entry(context.workshop.runs, command.run)
    if isinstance(run.stage, FinishedStage):
        return []
    return [e.RunEnded(command.run, find_ending(run) or "stopped", *select_result_line(run))]


def handle_call_machine(context: CommandContext, command: c.CallMachine) -> list[e.Event]:
    context.require_activity("train")
    match require_entry(context.workshop.runs, command.run).stage:
        case MachineStage() | FinishedStage(ending="separated" | "machine"):
            return []
    return [e.MachineCalled(command.run)]


def handle_close_run(context: CommandContext, command: c.CloseRun) -> list[e.Event]:
    if context.workshop.activity == "match":
        raise RefusalError("out-of-turn")
    if not isinstance(require_entry(context.workshop.runs, command.run).stage, FinishedStage):
        raise RefusalError("out-of-turn")
    return [e.RunClosed(command.run)]


def require_trained_run(workshop: Workshop) -> list[e.Event]:
    """The entry hook of an activity that needs a finished run, and has no opening events."""
    if workshop.find_trained_run() is None:
        raise RefusalError("not-trained")
    return []
