"""The background job that compares a finished run with simulated runs, to isolate an exercise's effect."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from human_perceptron.features.exercises.effects.bag_effects import get_correction_limit
from human_perceptron.features.exercises.effects.definitions import list_doses
from human_perceptron.features.exercises.effects.evaluation_set import (
    EvaluationSet,
    build_evaluation_set,
    count_correct_objects,
)
from human_perceptron.features.exercises.records import Exercise, Injection, RunOutcome
from human_perceptron.features.exercises.simulation import (
    MAX_MACHINE_CORRECTIONS,
    SimulationOptions,
    list_label_variants,
    list_random_order_configs,
    simulate_run,
)
from human_perceptron.features.inquiry.records import DoseOutcome, RunAnalysis
from human_perceptron.features.inquiry.state import Inquiry
from human_perceptron.features.training import draw_order
from human_perceptron.features.training.round_account import count_errors, list_accounts
from human_perceptron.features.training.state import FinishedStage
from human_perceptron.game import events as e
from human_perceptron.game.jobs import BackgroundJob
from human_perceptron.game.workshop import Workshop
from perceptron_protocol.ids import RunId


class AnalyzeRunJob(Struct, frozen=True):
    """Simulate a finished run without its exercises, and at their other doses.

    `options` reproduce the room's run: if that was stopped early, the simulated runs are too.
    """

    inquiry_id: int
    run_id: RunId
    injection: Injection
    actual_outcome: RunOutcome
    options: SimulationOptions
    evaluation_set: EvaluationSet

    def _simulate_doses(self, armed_exercise: Exercise) -> list[DoseOutcome]:
        clean_config, exercises = self.injection.clean, self.injection.exercises
        doses = list_doses(armed_exercise.name, len(clean_config.cards), armed_exercise.dose)
        if armed_exercise.name == "odd-test":
            doses = [
                dose
                for dose in doses
                if dose <= len(self.evaluation_set.odd_objects) or dose == armed_exercise.dose
            ]
        variants = (
            list_label_variants(armed_exercise)
            if armed_exercise.card
            else [replace(armed_exercise, dose=dose) for dose in doses]
        )

        def simulate_variant(variant: Exercise) -> RunOutcome:
            if variant == armed_exercise or variant.name == "odd-test":
                return self.actual_outcome
            return simulate_run(
                clean_config,
                [variant if exercise is armed_exercise else exercise for exercise in exercises],
                self.options,
            )

        return [DoseOutcome(variant, simulate_variant(variant)) for variant in variants]

    def __call__(self) -> e.Event:
        clean_config, (test_objects, odd_objects) = self.injection.clean, self.evaluation_set
        max_machine_corrections = (
            self.options.max_machine_corrections
            if self.options.max_machine_corrections == 0
            else MAX_MACHINE_CORRECTIONS
        )
        sampling_options = self.options._replace(max_machine_corrections=max_machine_corrections)
        baseline_counts = tuple(
            count_correct_objects(simulate_run(config, (), sampling_options).line, test_objects)
            for config in list_random_order_configs(clean_config)
        )
        dose_outcomes = tuple(
            dose_outcome
            for exercise in self.injection.exercises
            for dose_outcome in self._simulate_doses(exercise)
        )
        clean_line = simulate_run(clean_config, (), self.options).line
        analysis = RunAnalysis(
            test_objects, odd_objects, clean_line, self.actual_outcome, baseline_counts, dose_outcomes
        )
        return e.RunAnalyzed(self.run_id, analysis, self.inquiry_id)


def _build_analysis_job(workshop: Workshop, inquiry: Inquiry, run_id: RunId) -> AnalyzeRunJob | None:
    """Return None if an undo has changed the run since `inquiry` opened."""
    run = workshop.all_runs[run_id]
    if not isinstance(run.stage, FinishedStage) or run.stage.line != inquiry.lines[run_id]:
        return None
    correction_limit = run.injection.stop if run.injection else get_correction_limit(run.config, ())
    injection = Injection(inquiry.exercises[run_id], run.clean_config, correction_limit)
    error_counts = count_errors(list_accounts(run, is_disclosed=True))
    actual_outcome = RunOutcome(
        run.stage.line,
        len(run.settled_rounds),
        error_counts.diverged,
        error_counts.agreed_wrong,
        error_counts.passed,
    )
    is_manual_work_interrupted = run.stage.ending in ("stopped", "machine")
    was_stopped_early = is_manual_work_interrupted and not draw_order.has_reached_exercise_limit(run)
    options = SimulationOptions(
        correction_limit,
        max_rounds=len(run.settled_rounds) if was_stopped_early else None,
        max_machine_corrections=0 if run.stage.ending in ("stopped", "budget") else None,
        team_count=2 if run.config.paired else max(2, min(3, len(run.team_ids))),
        is_untampered=not run.is_tampered,
    )
    return AnalyzeRunJob(
        inquiry.id,
        run_id,
        injection,
        actual_outcome,
        options,
        build_evaluation_set(workshop, run.clean_config),
    )


def iterate_pending_jobs(workshop: Workshop) -> Iterator[BackgroundJob]:
    """Yield one analysis at a time, the displayed run's first.

    The debrief and the report need all of them.
    """
    jobs = (
        _build_analysis_job(workshop, inquiry, run_id)
        for inquiry in reversed(workshop.inquiries)
        for run_id in (inquiry.shown_run_id, *inquiry.lines)
        if run_id not in inquiry.analyses
    )
    return islice(filter(None, jobs), 1)
