"""Build the view that compares a tampered run with its clean equivalent."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from typing import Literal, get_args

from msgspec.structs import replace

from human_perceptron.features.bag.records import HeldOutObject
from human_perceptron.features.exercises.effects.bag_effects import build_tampered_config, list_tampered_cards
from human_perceptron.features.exercises.effects.evaluation_set import EvaluationSet, count_correct_objects
from human_perceptron.features.exercises.records import Exercise, RunOutcome
from human_perceptron.features.exercises.simulation import compute_percentiles
from human_perceptron.features.inquiry.records import RunAnalysis
from human_perceptron.features.inquiry.state import Inquiry
from human_perceptron.features.training.records import RunConfig
from human_perceptron.features.training.round_account import is_wrong, list_accounts
from human_perceptron.features.training.state import FinishedStage, Run
from human_perceptron.game.stored import ExerciseName
from human_perceptron.maths.decimals import format_decimal
from human_perceptron.maths.perceptron import CHAIR, TABLE, Card, Line, classify_card
from human_perceptron.maths.viewport import compute_viewport
from human_perceptron.showroom.families import FAMILY_BY_PIECE_ID
from human_perceptron.views import converters
from perceptron_protocol import views as v
from perceptron_protocol.ids import RunId, get_team_id
from perceptron_protocol.types import FurnitureFamily

_MAX_LISTED_INCIDENTS = 8
_MAX_LISTED_TEAMS = 6
# Cards beyond this multiple of the largest clean x stay outside the viewport: a height typed in centimetres
# would squeeze every other card into a corner.
_OUTLIER_FACTOR = 10


def build_evaluation_view(
    config: RunConfig, line: Line, objects: Sequence[HeldOutObject], viewport_cards: Sequence[Card] = ()
) -> v.RunEvaluation:
    """Show `line` on its bag, with its score on `objects`. `viewport_cards` override the graph's bounds."""
    graph = converters.build_graph_view(config.axes, config.cards)
    if viewport_cards:
        graph = replace(graph, frame=(*compute_viewport(viewport_cards),))
    return v.RunEvaluation(
        graph, converters.build_thread_view(line), count_correct_objects(line, objects), len(objects)
    )


def _iterate_card_changes(clean_config: RunConfig, exercises: Sequence[Exercise]) -> Iterator[v.CardChange]:
    """Yield the clean and the tampered index of each card that was changed, removed or added."""
    new_indices = count()
    for clean_index, card in enumerate(list_tampered_cards(clean_config, exercises)):
        new_index = None if card is None else next(new_indices)
        is_added = clean_index == len(clean_config.cards)
        is_changed = card is not None if is_added else card != clean_config.cards[clean_index]
        if is_changed:
            yield v.CardChange(None if is_added else clean_index, new_index)


def _iterate_incidents(run: Run) -> Iterator[v.RoundIncident]:
    """Yield the rounds that had a misprint, a sabotaged answer, or an error that went undetected."""
    for account in list_accounts(run, is_disclosed=True):
        round_state = account.round
        misprinted_card = (
            next(iter(round_state.misprinted_cards.values()), None) if round_state.exercises else None
        )
        sabotaged_teams = {exercise.team for exercise in round_state.exercises if exercise.name == "saboteur"}
        is_sabotaged = any(
            get_team_id(worksheet_id) in sabotaged_teams and is_wrong(attempt, worksheet_id)
            for attempt in account.attempts
            for worksheet_id in attempt.answers
        )
        outcomes = [attempt.outcome for attempt in account.attempts if attempt.answers] or ["unanswered"]
        if misprinted_card or is_sabotaged or "agreed-wrong" in outcomes or account.has_inexact_ruling:
            outcome = next(
                (candidate for candidate in outcomes if candidate in ("diverged", "agreed-wrong")),
                outcomes[0],
            )
            card, has_inexact_ruling = converters.build_card_view(account.card), account.has_inexact_ruling
            misprint_view = converters.build_card_view(misprinted_card) if misprinted_card else None
            yield v.RoundIncident(
                round_state.draw_index + 1, card, misprint_view, outcome, has_inexact_ruling, is_sabotaged
            )


def _list_slider_exercises(analysis: RunAnalysis) -> tuple[ExerciseName, ...]:
    dose_counts = Counter(dose_outcome.exercise.name for dose_outcome in analysis.variations)
    return tuple(name for name in dose_counts if dose_counts[name] > 1)


def _apply_slider(
    inquiry: Inquiry, armed_exercises: tuple[Exercise, ...], analysis: RunAnalysis
) -> tuple[v.DoseSlider | None, tuple[Exercise, ...], RunOutcome]:
    """Return the dose slider, and the exercises and the outcome at its selected dose."""
    name = inquiry.shown_exercise or next(iter(_list_slider_exercises(analysis)), None)
    if name is None:
        return None, armed_exercises, analysis.own
    dose_outcomes = [
        dose_outcome for dose_outcome in analysis.variations if dose_outcome.exercise.name == name
    ]
    actual_index = next(
        dose_index
        for dose_index, dose_outcome in enumerate(dose_outcomes)
        if dose_outcome.exercise in armed_exercises
    )
    dose_index = actual_index if inquiry.shown_dose_index is None else inquiry.shown_dose_index
    doses = (
        str(variant.card.label) if variant.card else format_decimal(variant.dose)
        for dose_outcome in dose_outcomes
        for variant in [dose_outcome.exercise]
    )
    exercises = tuple(
        dose_outcomes[dose_index].exercise if exercise.name == name else exercise
        for exercise in armed_exercises
    )
    return (
        v.DoseSlider(name, tuple(doses), actual_index, dose_index),
        exercises,
        dose_outcomes[dose_index].played,
    )


def _classify_difference(
    clean: v.RunEvaluation, tampered: v.RunEvaluation, baseline_counts: Sequence[int], flip_count: int
) -> Literal["same", "noise", "bias", "better"]:
    """Compare `tampered` with the clean runs' range.

    A difference of one object from that range is still noise.
    """
    low_count, _, high_count = compute_percentiles(baseline_counts)
    scaled_count = tampered.right * clean.count / tampered.count
    if scaled_count < min(low_count, clean.right) - 1:
        return "bias"
    if scaled_count > max(high_count, clean.right) + 1:
        return "better"
    return "noise" if flip_count else "same"


def build_run_comparison(inquiry: Inquiry, runs: dict[RunId, Run]) -> v.TamperingComparison:
    run, analysis = runs[inquiry.shown_run_id], inquiry.analyses[inquiry.shown_run_id]
    armed_exercises = inquiry.exercises[inquiry.shown_run_id]
    slider, exercises, outcome = _apply_slider(inquiry, armed_exercises, analysis)
    config = build_tampered_config(run.clean_config, exercises)
    objects = EvaluationSet(analysis.test, analysis.odd).select_objects(exercises)
    # Both graphs share one viewport, so that their lines can be compared by eye.
    viewport_cards = [*run.clean_config.cards, *(test_object.card for test_object in objects)]
    max_x = _OUTLIER_FACTOR * max(abs(card.x) for card in viewport_cards)
    viewport_cards += [card for card in config.cards if abs(card.x) <= max_x]
    clean_view = build_evaluation_view(run.clean_config, analysis.clean, analysis.test, viewport_cards)
    tampered_view = build_evaluation_view(config, outcome.line, objects, viewport_cards)

    def build_flip_view(index: int, test_object: HeldOutObject) -> v.PredictionChange | None:
        clean_label = classify_card(analysis.clean, test_object.card)
        tampered_label = classify_card(outcome.line, test_object.card)
        is_added = index >= len(analysis.test)
        if tampered_label == (test_object.label if is_added else clean_label):
            return None
        return v.PredictionChange(
            converters.build_card_view(test_object.card),
            test_object.piece,
            None if is_added else clean_label,
            tampered_label,
        )

    def build_breakdown(
        group: Literal[1, -1] | FurnitureFamily, is_member: Callable[[HeldOutObject], bool]
    ) -> v.GroupAccuracy:
        clean_objects = list(filter(is_member, analysis.test))
        tampered_objects = list(filter(is_member, objects))
        return v.GroupAccuracy(
            group,
            (count_correct_objects(analysis.clean, clean_objects), len(clean_objects)),
            (count_correct_objects(outcome.line, tampered_objects), len(tampered_objects)),
        )

    def build_class_breakdown(label: Literal[1, -1]) -> v.GroupAccuracy:
        return build_breakdown(label, lambda test_object: test_object.label == label)

    def build_family_breakdown(family: FurnitureFamily) -> v.GroupAccuracy:
        return build_breakdown(
            family, lambda test_object: FAMILY_BY_PIECE_ID.get(test_object.piece or 0) == family
        )

    flips = tuple(filter(None, map(build_flip_view, count(), objects)))
    control = None
    control_run = None if inquiry.control_run_id is None else runs[inquiry.control_run_id]
    if control_run is not None and isinstance(stage := control_run.stage, FinishedStage):
        control = v.ControlGroup(
            control_run.team_ids[:_MAX_LISTED_TEAMS],
            converters.build_thread_view(stage.line),
            count_correct_objects(stage.line, analysis.test),
        )
    is_actual_dose = slider is None or slider.place == slider.armed
    family_breakdowns = tuple(
        family_breakdown
        for family_breakdown in map(build_family_breakdown, get_args(FurnitureFamily))
        if family_breakdown.tampered[1]
    )
    return v.TamperingComparison(
        run=inquiry.shown_run_id,
        teams=run.team_ids[:_MAX_LISTED_TEAMS] if len(inquiry.lines) > 1 or control else (),
        clean=clean_view,
        tampered=tampered_view,
        own=is_actual_dose,
        on_bag=not any(test_object.piece for test_object in analysis.test),
        touched=tuple(_iterate_card_changes(run.clean_config, exercises)),
        flips=flips,
        classes=(build_class_breakdown(TABLE), build_class_breakdown(CHAIR)),
        families=family_breakdowns,
        fair=tuple(map(analysis.fair.count, range(len(analysis.test) + 1))),
        verdict=_classify_difference(clean_view, tampered_view, analysis.fair, len(flips)),
        rounds=(outcome.diverged, outcome.agreed_wrong, outcome.passed),
        incidents=tuple(_iterate_incidents(run))[:_MAX_LISTED_INCIDENTS] if is_actual_dose else (),
        slider=slider,
        sliders=_list_slider_exercises(analysis),
        control=control,
    )
