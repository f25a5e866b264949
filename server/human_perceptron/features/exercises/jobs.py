"""The background job that estimates an exercise's effect at several doses, before a run."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from msgspec import Struct

from human_perceptron.features.exercises.effects import target_assignment
from human_perceptron.features.exercises.effects.bag_effects import (
    build_tampered_config,
    get_correction_limit,
)
from human_perceptron.features.exercises.effects.definitions import (
    EXERCISE_DEFINITIONS,
    list_available_exercises,
    list_doses,
)
from human_perceptron.features.exercises.effects.evaluation_set import (
    EvaluationSet,
    build_evaluation_set,
    count_correct_objects,
)
from human_perceptron.features.exercises.records import DoseEstimate, Exercise, Preview, RunOutcome
from human_perceptron.features.exercises.simulation import (
    MAX_MACHINE_CORRECTIONS,
    SimulationOptions,
    compute_percentiles,
    list_label_variants,
    list_random_order_configs,
    simulate_run,
)
from human_perceptron.features.match import setup
from human_perceptron.features.training import run_handlers
from human_perceptron.features.training.records import RunConfig
from human_perceptron.game import events as e
from human_perceptron.game.context import RefusalError
from human_perceptron.game.jobs import BackgroundJob
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.separability import is_separable
from perceptron_protocol.ids import TeamId, get_team_id, make_team_id

# Rounds simulated for each random order before the machine takes over: more than a room plays.
_MAX_PREVIEW_ROUNDS = 60
# In percentage points: three objects in twenty. Untampered runs seldom differ by so much.
_MIN_VISIBLE_ACCURACY_LOSS = 15
# The share of draw orders in which the effect is visible.
_RELIABLE_PERCENT, _MIN_USEFUL_PERCENT = 70, 25
_TYPICAL_SLIP_RATE = 0.15
# More teams make a simulation slower, and add no information.
_MAX_SIMULATED_TEAMS = 6


class PreviewExerciseJob(Struct, frozen=True):
    """`candidates` are one exercise at several doses. Each is simulated on top of `other_exercises`."""

    clean_config: RunConfig
    other_exercises: tuple[Exercise, ...]
    candidates: tuple[Exercise, ...]
    evaluation_set: EvaluationSet
    team_count: int

    def _compute_accuracy(self, outcome: RunOutcome, exercises: Sequence[Exercise]) -> int:
        objects = self.evaluation_set.select_objects(exercises)
        return round(100 * count_correct_objects(outcome.line, objects) / len(objects))

    def _is_effect_visible(
        self, baseline: RunOutcome, outcome: RunOutcome, exercises: Sequence[Exercise]
    ) -> bool:
        match EXERCISE_DEFINITIONS[self.candidates[0].name].metric:
            case "accuracy":
                baseline_accuracy = self._compute_accuracy(baseline, self.other_exercises)
                loss = baseline_accuracy - self._compute_accuracy(outcome, exercises)
                return loss >= _MIN_VISIBLE_ACCURACY_LOSS
            case "diverged":
                return outcome.diverged > baseline.diverged
            case "agreed-wrong":
                return outcome.agreed_wrong > baseline.agreed_wrong
            case "passed":
                return outcome.passed > baseline.passed

    def __call__(self) -> e.Event:
        # These two exercises only let the teams' own slips through, so they have no effect without slips.
        needs_slips = self.candidates[0].name in ("copycat", "blind-oracle")
        correction_limit = get_correction_limit(
            self.clean_config, (*self.other_exercises, self.candidates[0])
        )
        exact_options = SimulationOptions(correction_limit, team_count=self.team_count)
        sampling_options = exact_options._replace(
            max_rounds=_MAX_PREVIEW_ROUNDS,
            max_machine_corrections=MAX_MACHINE_CORRECTIONS,
            slip_rate=_TYPICAL_SLIP_RATE * needs_slips,
        )
        configs = list_random_order_configs(self.clean_config)
        baselines = [simulate_run(config, self.other_exercises, sampling_options) for config in configs]
        expected_outcome = simulate_run(self.clean_config, self.other_exercises, exact_options)

        def estimate_dose(candidate: Exercise) -> DoseEstimate:
            variants = [
                (*self.other_exercises, labelled_candidate)
                for labelled_candidate in list_label_variants(candidate)
            ]
            cases = [(variants[index % len(variants)], config) for index, config in enumerate(configs)]
            runs = [(simulate_run(config, variant, sampling_options), variant) for variant, config in cases]
            visible_count = sum(
                self._is_effect_visible(baseline, *run) for baseline, run in zip(baselines, runs, strict=True)
            )
            visible_percent = round(100 * visible_count / len(runs))
            own_order_run = min(
                ((simulate_run(self.clean_config, variant, exact_options), variant) for variant in variants),
                key=lambda run: self._compute_accuracy(*run),
            )
            is_visible = (
                visible_percent >= _MIN_USEFUL_PERCENT
                if needs_slips
                else self._is_effect_visible(expected_outcome, *own_order_run)
            )
            return DoseEstimate(
                dose=candidate.dose,
                accuracy=compute_percentiles([self._compute_accuracy(*run) for run in runs]),
                visible=visible_percent,
                expected=self._compute_accuracy(*own_order_run),
                rounds=own_order_run[0].rounds,
                separable=is_separable(build_tampered_config(self.clean_config, own_order_run[1]).cards),
                shows=is_visible,
            )

        estimates = tuple(map(estimate_dose, self.candidates))
        baseline_accuracies = [self._compute_accuracy(outcome, self.other_exercises) for outcome in baselines]
        return e.PreviewComputed(
            Preview(
                orders=len(configs),
                tested=len(self.evaluation_set.test_objects),
                fair=compute_percentiles(baseline_accuracies),
                expected=self._compute_accuracy(expected_outcome, self.other_exercises),
                prospects=estimates,
                suggested=_suggest_dose(estimates),
            )
        )


def _suggest_dose(estimates: Sequence[DoseEstimate]) -> Decimal | None:
    """Return the mildest dose whose effect is reliably visible, and that leaves the room rounds to play."""
    best_estimate = max(
        (estimate for estimate in estimates if estimate.shows),
        key=lambda estimate: (estimate.rounds > 0, min(estimate.visible, _RELIABLE_PERCENT)),
        default=None,
    )
    return None if best_estimate is None else best_estimate.dose


def _find_next_run_config(workshop: Workshop, team_id: TeamId | None) -> RunConfig | None:
    if workshop.activity == "match":
        return setup.preview_team_config(
            workshop,
            team_id or min(map(get_team_id, workshop.roster.seats_by_worksheet), default=make_team_id(1)),
        )
    try:
        return run_handlers.build_next_run_config(workshop, budget=None, allow_inseparable=True)
    except RefusalError:
        return None


def _build_preview_job(workshop: Workshop) -> PreviewExerciseJob | None:
    exercise_setup = workshop.exercise_setup
    request = exercise_setup.preview_request
    if (
        request is None
        or exercise_setup.preview is not None
        or (clean_config := _find_next_run_config(workshop, request.team)) is None
    ):
        return None
    available_names = list_available_exercises(clean_config.axes.subject is None, clean_config.paired)
    if request.name not in available_names:
        return None
    other_exercises = (
        target_assignment.attach_contested_card(workshop, exercise, clean_config)
        for exercise in exercise_setup.armed_exercises
        if exercise.name != request.name and exercise.name in available_names
        if EXERCISE_DEFINITIONS[exercise.name].scope != "bag" or exercise.team in (None, request.team)
    )
    doses = list_doses(request.name, len(clean_config.cards), request.dose)
    candidates = dict.fromkeys(
        target_assignment.adapt_to_bag(workshop, Exercise(request.name, dose), clean_config) for dose in doses
    )
    seats_by_worksheet = workshop.roster.seats_by_worksheet
    will_add_bot = request.name == "copycat" and all(
        seat.token_hash for seat in workshop.roster.seats.values()
    )
    team_count = (
        2
        if clean_config.paired
        else max(2, min(_MAX_SIMULATED_TEAMS, len(seats_by_worksheet) + will_add_bot))
    )
    return PreviewExerciseJob(
        clean_config,
        tuple(other_exercises),
        tuple(candidates),
        build_evaluation_set(workshop, clean_config),
        team_count,
    )


def iterate_pending_jobs(workshop: Workshop) -> Iterator[BackgroundJob]:
    if (job := _build_preview_job(workshop)) is not None:
        yield job
