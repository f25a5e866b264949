"""Decide which armed exercises a run gets, and assign their target teams and acting seats."""

from collections.abc import Collection, Iterable
from decimal import Decimal
from random import Random

from msgspec.structs import replace

from human_perceptron.features.bag import held_out_objects
from human_perceptron.features.exercises.effects.definitions import (
    CARD_COUNT_EXERCISES,
    EXERCISE_DEFINITIONS,
    list_available_exercises,
)
from human_perceptron.features.exercises.effects.evaluation_set import build_evaluation_set
from human_perceptron.features.exercises.records import Exercise
from human_perceptron.features.training.records import RunConfig
from human_perceptron.features.voting.handlers import count_votes
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.perceptron import CHAIR, TABLE
from perceptron_protocol.ids import NO_TEAM, SeatId, TeamId


def _create_rng(workshop: Workshop, exercise: Exercise) -> Random:
    """Seed it identically for all the runs that start together, so that they choose the same team."""
    return Random(f"{workshop.seed}/{exercise.name}/{len(workshop.closed_runs)}")


def _choose_random_team(
    workshop: Workshop, exercise: Exercise, present_seats: frozenset[SeatId]
) -> TeamId | None:
    """Choose a team of people with members present. A saboteur needs a team-mate, to avoid being obvious."""
    roster, required_count = workshop.roster, 2 if exercise.name == "saboteur" else 1
    team_ids = [team_id for team_id, team in roster.teams.items() if team.slip_rate is None]
    _create_rng(workshop, exercise).shuffle(team_ids)
    present_team_ids = [seat.team_id for seat_id, seat in roster.seats.items() if seat_id in present_seats]
    return max(
        team_ids, key=lambda team_id: min(present_team_ids.count(team_id), required_count), default=None
    )


def attach_contested_card(workshop: Workshop, exercise: Exercise, clean_config: RunConfig) -> Exercise:
    """Give a `contested` exercise its card, labelled by the votes so far.

    The showroom's label breaks a tie.
    """
    if exercise.name != "contested" or exercise.card is not None:
        return exercise
    card = held_out_objects.build_held_out_piece(
        int(exercise.dose),
        held_out_objects.uses_overall_heights(workshop, clean_config),
        clean_config.axes.decimals,
    ).card
    ballot = workshop.exercise_setup.ballot
    table_votes, chair_votes = (
        (0, 0) if ballot is None else count_votes(ballot, workshop.votes, workshop.roster)
    )
    label = card.label if table_votes == chair_votes else TABLE if table_votes > chair_votes else CHAIR
    return replace(exercise, card=replace(card, label=label))


def adapt_to_bag(workshop: Workshop, exercise: Exercise, clean_config: RunConfig) -> Exercise:
    """Return `exercise` with its dose capped for this bag, or with its contested card.

    Odd pieces that are in the bag cannot also be in the test.
    """
    if exercise.name == "odd-test":
        odd_objects = build_evaluation_set(workshop, clean_config).odd_objects
        return replace(exercise, dose=min(exercise.dose, Decimal(len(odd_objects))))
    if exercise.name in CARD_COUNT_EXERCISES:
        return replace(exercise, dose=min(exercise.dose, Decimal(len(clean_config.cards))))
    return attach_contested_card(workshop, exercise, clean_config)


def _assign_targets(
    workshop: Workshop, exercise: Exercise, team_ids: Collection[TeamId], present_seats: frozenset[SeatId]
) -> Exercise | None:
    """Return `exercise` with its team and seat assigned, or None if it does not apply to `team_ids`."""
    roster = workshop.roster
    if exercise.team is None and EXERCISE_DEFINITIONS[exercise.name].target == "team":
        exercise = replace(exercise, team=_choose_random_team(workshop, exercise, present_seats))
    if exercise.team is not None and exercise.team not in team_ids:
        return None
    if exercise.name == "saboteur":
        seat_ids = roster.list_members(exercise.team or NO_TEAM)
        _create_rng(workshop, exercise).shuffle(seat_ids)
        seat_ids.sort(
            key=lambda seat_id: (seat_id not in present_seats, "calculator" not in roster.seats[seat_id].jobs)
        )
    elif exercise.name == "copycat":
        other_team_ids = set(team_ids) - {exercise.team}
        seat_ids = [
            seat_id
            for seat_id, seat in roster.seats.items()
            if seat.token_hash is None and seat.team_id in other_team_ids
        ]
    else:
        return exercise
    return replace(exercise, seat=seat_ids[0]) if seat_ids else None


def assign_run_exercises(
    workshop: Workshop,
    armed_exercises: Iterable[Exercise],
    team_ids: Collection[TeamId],
    clean_config: RunConfig,
    present_seats: frozenset[SeatId],
) -> tuple[Exercise, ...]:
    """Return those of `armed_exercises` that apply to a run of `team_ids`, with their targets assigned."""
    available_names = list_available_exercises(clean_config.axes.subject is None, clean_config.paired)
    assigned_exercises = (
        _assign_targets(workshop, exercise, team_ids, present_seats)
        for exercise in armed_exercises
        if exercise.name in available_names
    )
    return tuple(
        adapt_to_bag(workshop, exercise, clean_config) for exercise in assigned_exercises if exercise
    )


def group_teams_by_bag(armed_exercises: Iterable[Exercise], team_ids: list[TeamId]) -> list[list[TeamId]]:
    """Group `team_ids` into runs.

    Compared teams share a bag, so one whose bag is tampered with trains alone.
    """
    isolated_ids = {
        exercise.team for exercise in armed_exercises if EXERCISE_DEFINITIONS[exercise.name].scope == "bag"
    }
    isolated_groups = [[team_id] for team_id in team_ids if team_id in isolated_ids]
    shared_group = [team_id for team_id in team_ids if team_id not in isolated_ids]
    return sorted(filter(None, [*isolated_groups, shared_group]))
