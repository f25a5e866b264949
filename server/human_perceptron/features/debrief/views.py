"""Renderers for the debrief. It mentions an exercise only after an inquiry has disclosed it."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, product
from math import dist
from random import Random

from msgspec.structs import replace

from human_perceptron.features.bag import held_out_objects
from human_perceptron.features.bag.records import HeldOutObject
from human_perceptron.features.bag.state import Bag
from human_perceptron.features.exercises.effects.evaluation_set import build_evaluation_set
from human_perceptron.features.exercises.effects.round_effects import list_effective_exercises
from human_perceptron.features.inquiry.state import Inquiry
from human_perceptron.features.inquiry.views import list_run_results
from human_perceptron.features.match.state import Match
from human_perceptron.features.measuring.state import MeasurementState
from human_perceptron.features.piecework.state import Market
from human_perceptron.features.piecework.statistics import compute_market_statistics
from human_perceptron.features.prediction.state import Prediction
from human_perceptron.features.room.state import Roster
from human_perceptron.features.training.comparison import group_equal_answers
from human_perceptron.features.training.diagnosis_views import diagnose_worksheet, rank_slips
from human_perceptron.features.training.round_account import (
    ErrorCounts,
    RoundAccount,
    count_errors,
    is_wrong,
    iterate_public_accounts,
)
from human_perceptron.features.training.state import FinishedStage, Run
from human_perceptron.game.stored import Activity
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.perceptron import CHAIR, TABLE, Line, classify_card
from human_perceptron.showroom import PIECES
from human_perceptron.views import converters
from human_perceptron.views.audiences import ROOM, Sections
from perceptron_protocol import views as v
from perceptron_protocol.ids import RunId

_MAX_MISCLASSIFIED_OBJECTS = 4
# Diagnosis is slow, and this many wrong answers are enough to find the most common slip.
_MAX_DIAGNOSED_ANSWERS = 60


def _summarize_features(run: Run, line: Line, measurement_state: MeasurementState) -> v.FeatureSummary:
    """Show what two features keep of the objects: the bag, and its closest pair of opposite labels."""
    cards = run.clean_config.cards
    points = [(float(card.x), float(card.y)) for card in cards]
    indices_by_label = (
        [index for index, card in enumerate(cards) if card.label == label] for label in (TABLE, CHAIR)
    )
    table_index, chair_index = min(
        product(*indices_by_label), key=lambda pair: dist(points[pair[0]], points[pair[1]])
    )
    objects = measurement_state.objects.values()
    return v.FeatureSummary(
        graph=converters.build_graph_view(run.clean_config.axes, cards),
        thread=converters.build_thread_view(line),
        nearest=(table_index, chair_index),
        readings=sum(len(measured_object.cards) for measured_object in objects),
        disputes=sum(
            measured_object.status == "settled" and len(measured_object.cards) > 1
            for measured_object in objects
        ),
    )


def _summarize_generalization(workshop: Workshop, run: Run, line: Line) -> v.GeneralizationSummary:
    """Score `line` on the objects that the room predicted or, if there are none, on the evaluation set."""
    prediction = workshop.prediction
    has_predictions = prediction is not None and bool(prediction.results)
    if prediction is not None and has_predictions:
        objects, line = prediction.objects[: len(prediction.results)], prediction.line
    else:
        # The room may still return to a match whose test is hidden.
        finished_matches = tuple(match for match in workshop.matches if match.is_over)
        test_objects, odd_objects = build_evaluation_set(
            replace(workshop, match=None, past_matches=finished_matches), run.clean_config
        )
        swan_ids = (
            held_out_objects.shuffle_piece_ids("swan", Random(run.clean_config.seed), ())[:2]
            if odd_objects
            else []
        )
        objects = (
            *test_objects,
            *odd_objects,
            *(
                held_out_objects.build_held_out_piece(
                    piece_id, held_out_objects.uses_overall_heights(workshop, run.clean_config)
                )
                for piece_id in swan_ids
            ),
        )

    def get_kind(test_object: HeldOutObject) -> str:
        return "ordinary" if test_object.piece is None else PIECES[test_object.piece].kind

    def count_correct_of_kind(piece_kind: str) -> tuple[int, int]:
        matching_objects = [test_object for test_object in objects if get_kind(test_object) == piece_kind]
        correct_count = sum(
            classify_card(line, test_object.card) == test_object.label for test_object in matching_objects
        )
        return correct_count, len(matching_objects)

    missed_objects = [
        test_object
        for test_object in reversed(objects)
        if not test_object.label or classify_card(line, test_object.card) != test_object.label
    ]
    missed_views = (
        v.MisclassifiedObject(
            converters.build_card_view(test_object.card),
            test_object.piece,
            test_object.label,
            classify_card(line, test_object.card),
        )
        for test_object in missed_objects
    )
    return v.GeneralizationSummary(
        count_correct_of_kind("ordinary"),
        count_correct_of_kind("odd"),
        count_correct_of_kind("swan")[1],
        tuple(islice(missed_views, _MAX_MISCLASSIFIED_OBJECTS)),
        has_predictions,
    )


def _iterate_experiments(inquiry: Inquiry, workshop: Workshop) -> Iterator[v.InquirySummary]:
    """Yield one summary for each distinct set of exercises, from the first run that had it."""
    seen_names = set()
    for result in list_run_results(inquiry, workshop.all_runs, workshop.roster):
        names = tuple(exercise.exercise for exercise in result.exercises)
        if result.contrast is None or names in seen_names:
            continue
        seen_names.add(names)
        clean_percent, tampered_percent = (
            round(100 * evaluation.right / evaluation.count)
            for evaluation in (result.contrast.clean, result.contrast.tampered)
        )
        correct_votes = sum(count for name, count in result.suspicions if name in (names or ("nothing",)))
        yield v.InquirySummary(
            names,
            clean_percent,
            tampered_percent,
            correct_votes,
            sum(count for _, count in result.suspicions),
        )


def _count_slips(accounts: list[tuple[Run, RoundAccount]]) -> tuple[Counter[v.SlipName], bool]:
    """Return how often each slip was made, and whether some wrong answers were left undiagnosed."""
    wrong_groups = [
        (run, account, attempt, worksheet_ids)
        for run, account in accounts
        for attempt in account.attempts
        for worksheet_ids in group_equal_answers(attempt)
        if is_wrong(attempt, worksheet_ids[0])
    ]
    slip_counts = Counter[v.SlipName]()
    groups_by_size = sorted(wrong_groups, key=lambda group: -len(group[3]))
    for run, account, attempt, worksheet_ids in groups_by_size[:_MAX_DIAGNOSED_ANSWERS]:
        for worksheet_id in worksheet_ids:
            if diagnosis_view := diagnose_worksheet(run, account, attempt, worksheet_id):
                slip_counts.update(diagnosis_view.slips)
    return slip_counts, len(wrong_groups) > _MAX_DIAGNOSED_ANSWERS


def _summarize_errors(
    workshop: Workshop, accounts: list[tuple[Run, RoundAccount]], counts: ErrorCounts
) -> v.ErrorSummary:
    slip_counts, is_sampled = _count_slips(accounts)
    ranked_slips = rank_slips(slip_counts)
    return v.ErrorSummary(
        wrong=counts.wrong,
        diverged=counts.diverged,
        agreed_wrong=counts.agreed_wrong,
        passed=counts.passed,
        commonest=next(iter(ranked_slips), None),
        experiments=tuple(
            experiment
            for inquiry in list_closed_inquiries(workshop)
            for experiment in _iterate_experiments(inquiry, workshop)
        ),
        tied_slips=tuple(name for name, count in ranked_slips[1:] if count == ranked_slips[0][1]),
        sampled=is_sampled,
    )


def list_closed_inquiries(workshop: Workshop) -> list[Inquiry]:
    """Return the inquiries whose ballots are closed, in the order in which they were opened."""
    return sorted(
        (inquiry for inquiry in workshop.inquiries if inquiry.open_ballot is None),
        key=lambda inquiry: inquiry.id,
    )


def build_debrief(workshop: Workshop) -> v.Debrief | None:
    """Summarize `workshop`, using the latest run that no inquiry has disclosed as tampered with."""
    runs = workshop.all_runs
    tampered_ids = {run_id for run_id in workshop.disclosed_run_ids if list_effective_exercises(runs[run_id])}
    untampered_workshop = replace(
        workshop,
        runs={},
        closed_runs={run_id: run for run_id, run in runs.items() if run_id not in tampered_ids},
        match=None,
        past_matches=(),
    )
    trained_run = workshop.find_trained_run()
    if trained_run is None:
        return None
    _, run, final_stage = (
        trained_run
        if trained_run[0] not in tampered_ids
        else untampered_workshop.find_trained_run() or trained_run
    )
    assert isinstance(final_stage, FinishedStage)
    accounts = list(iterate_public_accounts(workshop))
    counts = count_errors(account for _, account in accounts)
    markets = (*workshop.market.earlier_markets, workshop.market) if workshop.market else ()
    work_totals = v.WorkTotals(
        runs=len(runs),
        rounds=sum(len(other_run.settled_rounds) for other_run in runs.values()),
        corrections=sum(other_run.correction_count for other_run in runs.values()),
        answers=counts.answers,
        markets=tuple(compute_market_statistics(market) for market in markets if market.completed_offers),
    )
    return v.Debrief(
        _summarize_features(run, final_stage.line, workshop.measurement_state),
        work_totals,
        _summarize_generalization(workshop, run, final_stage.line),
        _summarize_errors(workshop, accounts, counts),
    )


def render_debrief(
    activity: Activity,
    seed: int,
    bag: Bag,
    measurement_state: MeasurementState,
    runs: dict[RunId, Run],
    closed_runs: dict[RunId, Run],
    prediction: Prediction | None,
    match: Match | None,
    past_matches: tuple[Match, ...],
    inquiries: tuple[Inquiry, ...],
    market: Market | None,
    roster: Roster,
) -> Sections:
    if activity != "debrief":
        yield ROOM, v.DebriefView(None)
        return
    partial_workshop = Workshop(
        seed=seed,
        bag=bag,
        measurement_state=measurement_state,
        runs=runs,
        closed_runs=closed_runs,
        prediction=prediction,
        match=match,
        past_matches=past_matches,
        inquiries=inquiries,
        market=market,
        roster=roster,
    )
    yield ROOM, v.DebriefView(build_debrief(partial_workshop))


def render_debrief_page(debrief_page: int) -> Sections:
    yield ROOM, v.ThemeView(debrief_page)
