"""Handlers that preview, arm and disarm an exercise."""

from decimal import Decimal

from msgspec.structs import replace

from human_perceptron.features.exercises.effects import target_assignment
from human_perceptron.features.exercises.effects.bag_effects import get_correction_limit
from human_perceptron.features.exercises.effects.definitions import (
    CARD_COUNT_EXERCISES,
    EXERCISE_DEFINITIONS,
    list_available_exercises,
)
from human_perceptron.features.exercises.records import Exercise, Injection, PreviewRequest
from human_perceptron.features.room import roster
from human_perceptron.features.training import draw_order
from human_perceptron.features.voting.records import Ballot
from human_perceptron.game import events as e
from human_perceptron.game import validation
from human_perceptron.game.context import CommandContext, RefusalError, require_entry
from human_perceptron.game.stored import ExerciseName
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths import tampering
from human_perceptron.maths.perceptron import CHAIR, TABLE
from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol.ids import SeatId, TeamId

_COPYCAT_SLIP_RATE = 0.15


def _get_card_limit(workshop: Workshop) -> int:
    """Return the maximum number of cards in the next run. An empty bag may still be filled to the limit."""
    if workshop.activity == "match":
        return limits.MAX_MATCH_CARDS
    return len(workshop.bag.cards) or limits.MAX_CARDS


def _parse_dose(workshop: Workshop, name: ExerciseName, text: str) -> Decimal:
    dose = validation.parse_number(text, max_magnitude=10**6, max_decimal_places=4)
    if name == "contested":
        if dose not in EXERCISE_DEFINITIONS[name].doses:
            raise RefusalError("gone")
        return dose
    if dose <= 0:
        raise RefusalError("not-positive", text)
    if name != "skewed-sample" and name != "bad-ruler" and dose % 1:
        raise RefusalError("too-many-decimals", 0)
    if EXERCISE_DEFINITIONS[name].scope == "round":
        max_dose = limits.MAX_PLANNED_CORRECTIONS if len(EXERCISE_DEFINITIONS[name].doses) > 1 else 1
    else:
        max_dose = next(
            (
                tampering.get_max_dose(tampering_name, _get_card_limit(workshop))
                for tampering_name in tampering.TAMPERINGS
                if tampering_name == name
            ),
            int(max(EXERCISE_DEFINITIONS[name].doses)),
        )
    if dose > max_dose:
        is_card_count = name in CARD_COUNT_EXERCISES
        raise RefusalError("more-than-the-bag" if is_card_count else "number-too-large", max_dose)
    return dose


def _require_target_team(
    context: CommandContext, name: ExerciseName, team_id: TeamId | None
) -> TeamId | None:
    """Return `team_id`. Refuse if the exercise `name` is not available, or cannot target that team."""
    workshop = context.workshop
    is_match = workshop.activity == "match"
    if name not in list_available_exercises(is_match or workshop.bag.axes.subject is None, is_match):
        raise RefusalError("not-offered")
    if team_id is None:
        return None
    if EXERCISE_DEFINITIONS[name].target == "room":
        raise RefusalError("whole-room")
    is_bot_team = require_entry(workshop.roster.teams, team_id).slip_rate is not None
    if is_bot_team and name in ("saboteur", "copycat"):
        raise RefusalError("bot-team")
    if not workshop.roster.list_members(team_id):
        raise RefusalError("empty-team", team_id)
    return team_id


def handle_consider(context: CommandContext, command: c.Consider) -> list[e.Event]:
    name, request = command.exercise, None
    if name is not None:
        dose = None if command.dose is None else _parse_dose(context.workshop, name, command.dose)
        request = PreviewRequest(name, _require_target_team(context, name, command.team), dose)
    return [] if request == context.workshop.exercise_setup.preview_request else [e.PreviewRequested(request)]


def _build_disarm_event(workshop: Workshop, name: ExerciseName) -> e.ExercisesArmed:
    exercise_setup = workshop.exercise_setup
    return e.ExercisesArmed(
        tuple(exercise for exercise in exercise_setup.armed_exercises if exercise.name != name),
        None if name == "contested" else exercise_setup.ballot,
    )


def handle_disarm(context: CommandContext, command: c.Disarm) -> list[e.Event]:
    return [
        _build_disarm_event(context.workshop, command.exercise),
        *_withdraw_from_runs(context.workshop, command.exercise),
    ]


def _withdraw_from_runs(workshop: Workshop, name: ExerciseName) -> list[e.Event]:
    """End the exercise in every open run, since an undo can resume a finished one.

    Bag and test changes stay.
    """
    events: list[e.Event] = []
    for run_id, run in workshop.runs.items():
        injection = run.injection
        if (
            injection
            and EXERCISE_DEFINITIONS[name].scope == "round"
            and (exercise := injection.find_exercise(name))
        ):
            remaining_exercises = tuple(
                other_exercise for other_exercise in injection.exercises if other_exercise != exercise
            )
            new_injection = replace(
                injection, exercises=remaining_exercises, disarmed=(*injection.disarmed, exercise)
            )
            events.append(e.InjectionChanged(run_id, new_injection))
    return events


def handle_arm(context: CommandContext, command: c.Arm) -> list[e.Event]:
    workshop, name = context.workshop, command.exercise
    exercise = Exercise(
        name, _parse_dose(workshop, name, command.dose), _require_target_team(context, name, command.team)
    )
    disarm_event = _build_disarm_event(workshop, name)
    ballot = disarm_event.ballot
    if name == "contested":
        if workshop.active_run_ids:
            raise RefusalError("run-in-progress")
        ballot = Ballot(workshop.exercise_setup.last_ballot_id + 1, "label", (TABLE, CHAIR))
    events: list[e.Event] = [
        e.ExercisesArmed((*disarm_event.exercises, exercise), ballot),
        e.PreviewRequested(None),
    ]
    if name == "copycat" and all(team.slip_rate is None for team in workshop.roster.teams.values()):
        events += roster.handle_add_team(context, c.AddTeam(_COPYCAT_SLIP_RATE))
    if EXERCISE_DEFINITIONS[name].scope == "round":
        events += _withdraw_from_runs(workshop, name)
        events += _list_injection_events(context.preview_events(events), exercise, context.present_seats)
    return events


def _list_injection_events(
    workshop: Workshop, exercise: Exercise, present_seats: frozenset[SeatId]
) -> list[e.Event]:
    """Return the events that add `exercise` to each active run that it applies to."""
    events: list[e.Event] = []
    for run_id in workshop.active_run_ids:
        # An undo can reopen a run that had an inquiry, and an exercise in that run would be public.
        if any(run_id <= max(inquiry.lines) for inquiry in workshop.inquiries):
            continue
        run = workshop.runs[run_id]
        timestamped_exercise = replace(exercise, armed_in=run.round_id)
        assigned_exercises = target_assignment.assign_run_exercises(
            workshop,
            [timestamped_exercise],
            workshop.roster.list_run_teams(run_id),
            run.clean_config,
            present_seats,
        )
        correction_limit = draw_order.count_corrections_needed(run) or get_correction_limit(
            run.clean_config, ()
        )
        injection = run.injection or Injection((), run.clean_config, correction_limit)
        if assigned_exercises:
            new_injection = replace(injection, exercises=injection.exercises + assigned_exercises)
            events.append(e.InjectionChanged(run_id, new_injection))
    return events
