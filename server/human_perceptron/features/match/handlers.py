"""Handlers that open a match, fill the teams' bags, start it, judge it and show its test."""

from msgspec.structs import replace

from human_perceptron.features.bag import random_draws
from human_perceptron.features.bag.held_out_objects import build_held_out_piece
from human_perceptron.features.bag.state import FURNITURE_AXES
from human_perceptron.features.exercises.effects.evaluation_set import build_evaluation_set
from human_perceptron.features.match.judging import list_judging_events
from human_perceptron.features.match.setup import build_team_config
from human_perceptron.features.match.state import Match
from human_perceptron.features.measuring.handlers import FURNITURE_PIECE_IDS
from human_perceptron.features.training.lesson_corrections import DEFAULT_CORRECTIONS, get_planned_corrections
from human_perceptron.features.training.run_handlers import list_run_start_events
from human_perceptron.game import events as e
from human_perceptron.game.context import CommandContext, RefusalError, require_entry
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.scaling import scale_reading
from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol.ids import RunId, TeamId, get_team_id


def _list_teams(workshop: Workshop) -> list[TeamId]:
    """Return the ids of the teams that have members. Refuse if there are too many for a match."""
    team_ids = sorted(set(map(get_team_id, workshop.roster.seats_by_worksheet)))
    if len(team_ids) > limits.MAX_MATCH_TEAMS:
        raise RefusalError("too-many-match-teams", limits.MAX_MATCH_TEAMS)
    return team_ids


def enter_activity(workshop: Workshop) -> list[e.Event]:
    """Open a match, or restore the one that belongs to the lesson's current step."""
    steps = () if workshop.lesson is None else workshop.lesson.steps
    is_match_step = bool(steps) and steps[workshop.step_index].activity == "match"
    match = workshop.match
    if match is not None and (not is_match_step or match.step_index == workshop.step_index):
        return []
    past_indices = [
        index
        for index, past_match in enumerate(workshop.past_matches)
        if past_match.step_index == workshop.step_index
    ]
    return [e.MatchRecalled(past_indices[-1])] if past_indices else list_match_opening_events(workshop)


def _get_budget(workshop: Workshop) -> int:
    """Return the lesson's `training.corrections`, unless the host has planned for another number."""
    lesson, planned_corrections = workshop.lesson, workshop.bag.planned_corrections
    if (
        lesson is not None
        and lesson.corrections
        and planned_corrections in (None, get_planned_corrections(lesson, workshop.step_index))
    ):
        return lesson.corrections
    return planned_corrections or DEFAULT_CORRECTIONS


def list_match_opening_events(workshop: Workshop) -> list[e.Event]:
    _list_teams(workshop)
    seed = random_draws.derive_run_seed(workshop.seed + 1, len(workshop.matches))
    return [e.MatchOpened(seed, _get_budget(workshop), workshop.measurement_state.settings.overall)]


def _require_match(context: CommandContext, *, is_started: bool, is_judged: bool = False) -> Match:
    """Return the current match.

    Refuse unless it is in the phase that `is_started` and `is_judged` describe.
    """
    context.require_activity("match")
    match = context.workshop.match
    if match is None or (match.run_ids is not None, match.results is not None) != (is_started, is_judged):
        raise RefusalError("out-of-turn")
    return match


def handle_choose(context: CommandContext, command: c.Choose) -> list[e.Event]:
    match = _require_match(context, is_started=False)
    assert context.seat_id is not None
    team_id = context.workshop.roster.seats[context.seat_id].team_id
    assert team_id is not None
    item_id = command.piece or -(command.object_id or 0)
    if not command.chosen:
        return [e.MatchCardChosen(team_id, item_id, None)]
    if item_id in FURNITURE_PIECE_IDS:
        card = build_held_out_piece(item_id, match.use_overall_height).card
    else:
        measured_object = require_entry(context.workshop.measurement_state.objects, -item_id)
        card = scale_reading(require_entry(measured_object.cards, team_id), (0, 0), FURNITURE_AXES.decimals)
    if len({*match.bags.get(team_id, {}), item_id}) > limits.MAX_MATCH_CARDS:
        raise RefusalError("too-many-cards", limits.MAX_MATCH_CARDS)
    return [e.MatchCardChosen(team_id, item_id, card)]


def handle_start_match(context: CommandContext, command: c.StartMatch) -> list[e.Event]:
    match, workshop = _require_match(context, is_started=False), context.workshop
    team_ids = _list_teams(workshop)
    if match.config is None:
        raise RefusalError("planning")
    if not team_ids:
        raise RefusalError("no-free-team")
    # Present seats are assigned first, so that both halves have a player if possible.
    seat_orders = (
        sorted(
            workshop.roster.list_members(team_id), key=lambda seat_id: seat_id not in context.present_seats
        )
        for team_id in team_ids
    )
    second_half_ids = tuple(seat_id for seat_ids in seat_orders for seat_id in seat_ids[1::2])
    events: list[e.Event] = [
        e.MatchStarted(
            {team_id: RunId(workshop.next_run_id + offset) for offset, team_id in enumerate(team_ids)},
            second_half_ids,
        )
    ]
    groups = [([team_id], build_team_config(match, match.config, team_id)) for team_id in team_ids]
    test_objects = build_evaluation_set(workshop, groups[0][1]).select_objects(
        workshop.exercise_setup.armed_exercises
    )
    if test_objects != match.config.test:
        events.append(e.MatchPrepared(replace(match.config, test=test_objects)))
    return events + list_run_start_events(workshop, groups, context.present_seats)


def handle_judge_match(context: CommandContext, command: c.JudgeMatch) -> list[e.Event]:
    match = _require_match(context, is_started=True)
    assert match.run_ids is not None
    assert match.config is not None
    return list_judging_events(context.workshop, match.run_ids, match.config)


def handle_show_tests(context: CommandContext, command: c.ShowTests) -> list[e.Event]:
    match = _require_match(context, is_started=True, is_judged=True)
    assert match.config is not None
    count = min(command.count, len(match.config.test))
    return [e.TestsShown(count)] if count > match.shown_count else []
