"""Renderers for undisclosed exercises. Each section goes only to the host, or to the seat that acts."""

from collections.abc import Iterator

from human_perceptron.features.bag.records import BagAnalysis
from human_perceptron.features.bag.state import Bag
from human_perceptron.features.exercises.effects.bag_effects import affects_bag
from human_perceptron.features.exercises.effects.definitions import (
    EXERCISE_DEFINITIONS,
    list_available_exercises,
)
from human_perceptron.features.exercises.effects.round_effects import (
    find_run_exercise,
    list_effective_exercises,
)
from human_perceptron.features.exercises.records import Exercise, Injection, Preview
from human_perceptron.features.exercises.state import ExerciseSetup
from human_perceptron.features.room.state import Roster
from human_perceptron.features.training.records import Answer
from human_perceptron.features.training.round_steps import list_awaited_worksheets
from human_perceptron.features.training.state import FinishedStage, Run, WorkingStage
from human_perceptron.game.stored import Activity, ExerciseName
from human_perceptron.maths.decimals import format_decimal
from human_perceptron.maths.separability import find_smallest_conflict
from human_perceptron.views import converters
from human_perceptron.views.audiences import HOST, Sections, get_seat_audience
from perceptron_protocol import views as v
from perceptron_protocol.ids import NO_TEAM, RunId, SeatId, WorksheetId


def build_exercise_view(exercise: Exercise) -> v.ArmedExercise:
    card = None if exercise.card is None else converters.build_card_view(exercise.card)
    return v.ArmedExercise(exercise.name, format_decimal(exercise.dose), exercise.team, exercise.seat, card)


def _build_preview_view(name: ExerciseName, preview: Preview) -> v.ExercisePreview:
    estimate_views = tuple(
        v.DoseEstimate(
            format_decimal(estimate.dose),
            v.Percentiles(*estimate.accuracy),
            estimate.visible,
            estimate.expected,
            estimate.rounds,
            estimate.separable,
            estimate.shows,
        )
        for estimate in preview.prospects
    )
    suggested_dose = None if preview.suggested is None else format_decimal(preview.suggested)
    baseline_accuracy = v.Percentiles(*preview.fair)
    return v.ExercisePreview(
        EXERCISE_DEFINITIONS[name].metric,
        preview.orders,
        preview.tested,
        baseline_accuracy,
        preview.expected,
        estimate_views,
        suggested_dose,
    )


def _build_injection_view(run_id: RunId, run: Run, injection: Injection) -> v.TamperedRun:
    cards = run.config.cards
    conflict_indices = find_smallest_conflict(cards) if affects_bag(injection.exercises) else ()
    effective_by_name, current_by_name = (
        {exercise.name: exercise for exercise in exercises}
        for exercises in (list_effective_exercises(run), injection.exercises)
    )
    return v.TamperedRun(
        run_id,
        tuple(map(build_exercise_view, (effective_by_name | current_by_name).values())),
        injection.stop,
        tuple(converters.build_card_view(cards[index]) for index in conflict_indices),
    )


def render_exercise_setup(
    exercise_setup: ExerciseSetup,
    bag: Bag,
    bag_analysis: BagAnalysis | None,
    activity: Activity,
    runs: dict[RunId, Run],
) -> Sections:
    request, is_match = exercise_setup.preview_request, activity == "match"
    available_names = list_available_exercises(is_match or bag.axes.subject is None, is_match)
    request = request if request is not None and request.name in available_names else None
    is_bag_unusable = (
        request is not None
        and not is_match
        and exercise_setup.preview is None
        and _is_bag_untrainable(bag, bag_analysis)
    )
    preview_view = (
        None
        if request is None or exercise_setup.preview is None
        else _build_preview_view(request.name, exercise_setup.preview)
    )
    view = v.LabView(
        offered=available_names,
        armed=tuple(map(build_exercise_view, exercise_setup.armed_exercises)),
        considered=None if request is None else request.name,
        target="room" if request is None else EXERCISE_DEFINITIONS[request.name].target,
        team=None if request is None else request.team,
        preview=preview_view,
        no_bag=is_bag_unusable,
        runs=tuple(
            _build_injection_view(run_id, run, run.injection)
            for run_id, run in runs.items()
            if run.injection and run.is_tampered
        ),
    )
    yield HOST, view


def _is_bag_untrainable(bag: Bag, bag_analysis: BagAnalysis | None) -> bool:
    has_no_plan = (
        bag.planned_corrections is not None
        and bag_analysis is not None
        and not bag_analysis.plan
        and bag_analysis.forecast
    )
    return bool(has_no_plan) or len({card.label for card in bag.cards}) < 2


def _iterate_actor_exercises(
    name: ExerciseName, *run_groups: dict[RunId, Run]
) -> Iterator[tuple[SeatId, Exercise, RunId, Run]]:
    """Yield the seat id, exercise, run id and run of each seat's latest exercise called `name`.

    Closed runs and disarmed exercises are included, because a seat keeps a section until it is replaced.
    """
    latest_by_seat = {
        exercise.seat: (exercise, run_id, run)
        for runs in run_groups
        for run_id, run in runs.items()
        if run.injection is not None
        for exercise in (*run.injection.disarmed, *run.injection.exercises)
        if exercise.name == name and exercise.seat is not None
    }
    return ((seat_id, *details) for seat_id, details in latest_by_seat.items())


def render_saboteur_instructions(closed_runs: dict[RunId, Run], runs: dict[RunId, Run]) -> Sections:
    for seat_id, exercise, _, run in _iterate_actor_exercises("saboteur", closed_runs, runs):
        is_finished = isinstance(run.stage, FinishedStage)
        is_active = find_run_exercise(run, "saboteur") == exercise and not is_finished
        yield get_seat_audience(seat_id), v.BriefView(int(exercise.dose) if is_active else 0)


def render_copycat_answers(
    closed_runs: dict[RunId, Run],
    runs: dict[RunId, Run],
    answers: dict[WorksheetId, Answer],
    roster: Roster,
    present_seats: frozenset[SeatId],
) -> Sections:
    """Send each copying bot its target team's sealed answer, or whether to wait for one."""
    for seat_id, exercise, run_id, run in _iterate_actor_exercises("copycat", closed_runs, runs):
        if not isinstance(run.stage, WorkingStage) or find_run_exercise(run, "copycat") != exercise:
            yield get_seat_audience(seat_id), v.CribView(run.round_id, False, None, None)
        elif answer := answers.get(exercise.team or NO_TEAM):
            answer_view = v.CribView(run.round_id, False, answer.verdict, answer.line.format_coefficients())
            yield get_seat_audience(seat_id), answer_view
        else:
            should_wait = exercise.team in list_awaited_worksheets(
                roster, answers, present_seats, run_id, run.stage
            )
            yield get_seat_audience(seat_id), v.CribView(run.round_id, should_wait, None, None)
