"""Renderers for runs and worksheets."""

from human_perceptron.features.exercises.effects.round_effects import (
    has_blind_oracle,
    list_misprinted_worksheets,
)
from human_perceptron.features.inquiry.state import Inquiry, get_disclosed_run_ids
from human_perceptron.features.room.records import Settings
from human_perceptron.features.room.state import Roster
from human_perceptron.features.training import draw_order
from human_perceptron.features.training.comparison import (
    COMPARED_CELLS,
    PIN_CELLS,
    get_compared_values,
    group_equal_answers,
)
from human_perceptron.features.training.diagnosis_views import diagnose_answer, diagnose_worksheet
from human_perceptron.features.training.records import Answer, Comparison, Outcome
from human_perceptron.features.training.round_account import (
    RoundAccount,
    build_account,
    build_pending_account,
    is_wrong,
    list_wrong_cells,
)
from human_perceptron.features.training.round_steps import find_run_deadline, list_awaited_worksheets
from human_perceptron.features.training.state import (
    BetweenRoundsStage,
    FinishedStage,
    MachineStage,
    RevealedStage,
    Round,
    Run,
    WorkingStage,
    Worksheet,
)
from human_perceptron.maths.decimals import format_decimal
from human_perceptron.maths.perceptron import Card, count_correct_cards
from human_perceptron.maths.viewport import compute_viewport, is_close_call
from human_perceptron.views import converters
from human_perceptron.views.audiences import (
    HOST,
    ORACLE,
    WATCHERS,
    Audience,
    Sections,
    get_misprint_audience,
    get_run_audience,
    get_worksheet_audience,
)
from perceptron_protocol import views as v
from perceptron_protocol.ids import NO_TEAM, RunId, SeatId, WorksheetId

# These limits keep a section's size independent of the numbers of teams and rounds.
_MAX_ANSWER_GROUPS = 12
_MAX_LISTED_TEAMS = 12
_MAX_PREVIOUS_LINES = 6
_MAX_LEDGER_ROUNDS = 12


def render_worksheets(worksheets: dict[WorksheetId, Worksheet]) -> Sections:
    """Render each worksheet. No other renderer may read this slice: it holds the teams' unsealed work."""
    for worksheet_id, worksheet in worksheets.items():
        worksheet_view = v.SheetView(
            worksheet.round_id, worksheet.cells, worksheet.is_sealed, tuple(worksheet.cursors.items())
        )
        yield get_worksheet_audience(worksheet_id), worksheet_view


def render_tasks(roster: Roster, runs: dict[RunId, Run], inquiries: tuple[Inquiry, ...]) -> Sections:
    """Send each worksheet its card, and the feedback on its last answer."""
    for run_id, run in runs.items():
        round_state = _get_displayed_round(run)
        last_account = None if run.config.paired else _build_last_account(run_id, run, inquiries)
        for worksheet_id in roster.list_run_worksheets(run_id):
            card = (
                converters.build_card_view(
                    round_state.get_misprinted_card(worksheet_id) or run.config.cards[round_state.card_index]
                )
                if round_state
                else None
            )
            feedback = _build_feedback_view(run, last_account, worksheet_id) if last_account else None
            has_missed_round = (
                last_account is not None
                and feedback is None
                and worksheet_id in last_account.round.member_counts
            )
            yield get_worksheet_audience(worksheet_id), v.TaskView(card, feedback, has_missed_round)


def _list_run_audiences(run_id: RunId, run: Run) -> list[tuple[Audience, WorksheetId | None]]:
    """Return each audience of the run, with its worksheet id if that has a misprint of its own."""
    misprint_audiences = (
        (get_misprint_audience(run_id, worksheet_id), worksheet_id)
        for worksheet_id in list_misprinted_worksheets(run)
    )
    return [(get_run_audience(run_id), None), *misprint_audiences]


def _get_displayed_cards(run: Run, worksheet_id: WorksheetId | None) -> tuple[Card, ...]:
    """Return the run's cards, with the drawn one as `worksheet_id` or the projector shows it."""
    cards, round_state = run.config.cards, _get_displayed_round(run)
    if round_state is None or (misprint := round_state.get_misprinted_card(worksheet_id)) is None:
        return cards
    return *cards[: round_state.card_index], misprint, *cards[round_state.card_index + 1 :]


def render_progress(
    roster: Roster,
    runs: dict[RunId, Run],
    answers: dict[WorksheetId, Answer],
    present_seats: frozenset[SeatId],
) -> Sections:
    for run_id, run in runs.items():
        sealed_ids: tuple[WorksheetId, ...] = ()
        awaited_ids: tuple[WorksheetId, ...] = ()
        if isinstance(run.stage, WorkingStage):
            sealed_ids = tuple(
                worksheet_id for worksheet_id in roster.list_run_worksheets(run_id) if worksheet_id in answers
            )
            awaited_ids = tuple(list_awaited_worksheets(roster, answers, present_seats, run_id, run.stage))
        for audience, _ in _list_run_audiences(run_id, run):
            tally_view = v.TallyView(run_id, converters.build_tally_view(len(sealed_ids), len(awaited_ids)))
            yield audience, tally_view
        yield WATCHERS, v.ProgressView(run_id, sealed_ids, awaited_ids)


def render_boards(runs: dict[RunId, Run]) -> Sections:
    for run_id, run in runs.items():
        config = run.config
        for audience, worksheet_id in _list_run_audiences(run_id, run):
            cards = _get_displayed_cards(run, worksheet_id)
            graph = converters.build_graph_view(
                config.axes, cards, hidden_cards=() if cards is config.cards else config.cards
            )
            board_view = v.BoardView(run_id, config.paired, graph, format_decimal(config.rate), config.budget)
            yield audience, board_view


def render_rounds(
    runs: dict[RunId, Run], settings: Settings, is_oracle_present: bool, inquiries: tuple[Inquiry, ...]
) -> Sections:
    for run_id, run in runs.items():
        stage, round_state = run.stage, _get_displayed_round(run)
        line, correct_count = (
            (stage.line, stage.correct_count)
            if isinstance(stage, FinishedStage)
            else (run.line, run.correct_count)
        )
        last_account = _build_last_account(run_id, run, inquiries)
        for audience, worksheet_id in _list_run_audiences(run_id, run):
            cards = _get_displayed_cards(run, worksheet_id)
            view = v.RoundView(
                run=run_id,
                round=run.round_id,
                number=len(run.settled_rounds) + isinstance(stage, WorkingStage | RevealedStage),
                card=None if round_state is None else round_state.card_index,
                thread=converters.build_thread_view(line),
                traces=_list_previous_lines(run),
                corrections=run.correction_count,
                right=correct_count if cards is run.config.cards else count_correct_cards(line, cards),
                planned=run.config.plan is not None,
                stage=_build_stage_view(
                    run, cards, last_account, find_run_deadline(run, settings, is_oracle_present)
                ),
                last=_build_settled_round_view(run, last_account, worksheet_id) if last_account else None,
                sent_back=isinstance(stage, WorkingStage | RevealedStage) and stage.round.was_sent_back,
            )
            yield audience, view


def render_cases(runs: dict[RunId, Run]) -> Sections:
    """Send the host and the oracle what a ruling needs: the exact answer, and each group's slips."""
    for run_id, run in runs.items():
        stage = run.stage
        if isinstance(stage, RevealedStage) and stage.comparison.answers and not run.config.paired:
            account = build_pending_account(run, stage.round)
            comparison = account.attempts[-1]
            exact_answer = converters.build_exact_answer_view(run.line, account.card, comparison.exact.line)
            representative_ids = [
                worksheet_ids[0] for worksheet_ids in group_equal_answers(comparison)[:_MAX_ANSWER_GROUPS]
            ]
            slips = tuple(
                tuple(cell for cell in comparison.slips[worksheet_id] if cell in COMPARED_CELLS)
                for worksheet_id in representative_ids
            )
            diagnoses = tuple(
                diagnose_answer(run, account, comparison.answers[worksheet_id])
                for worksheet_id in representative_ids
            )
            case = v.CaseView(
                run_id, run.round_id, False, exact_answer, slips, diagnoses, _list_pin_slips(comparison)
            )
        else:
            case = v.CaseView(run_id, run.round_id, False, None, (), (), ())
        yield HOST, case
        is_hidden_from_oracle = case.exact is not None and has_blind_oracle(run)
        yield (
            ORACLE,
            v.CaseView(run_id, run.round_id, True, None, (), (), ()) if is_hidden_from_oracle else case,
        )


def render_ledgers(runs: dict[RunId, Run]) -> Sections:
    """Send the host the true account of the latest rounds, and the status of each run's plan."""
    for run_id, run in runs.items():
        latest_rounds = reversed(run.settled_rounds[-_MAX_LEDGER_ROUNDS:])
        accounts = (
            build_account(run, settled_round.round, settled_round.ruling, is_disclosed=True)
            for settled_round in latest_rounds
        )
        ledger_view = v.LedgerView(
            run_id, tuple(_build_settled_round_view(run, account) for account in accounts)
        )
        yield HOST, ledger_view
        planned_corrections = None if run.config.plan is None else run.config.plan.corrections
        plan_view = v.CourseView(
            run_id,
            draw_order.get_plan_status(run),
            planned_corrections,
            draw_order.count_corrections_needed(run),
        )
        yield HOST, plan_view


def _build_last_account(run_id: RunId, run: Run, inquiries: tuple[Inquiry, ...]) -> RoundAccount | None:
    """Return the account of the last settled round, as the room may know it."""
    if not run.settled_rounds:
        return None
    settled_round = run.settled_rounds[-1]
    return build_account(
        run,
        settled_round.round,
        settled_round.ruling,
        is_disclosed=run_id in get_disclosed_run_ids(inquiries),
    )


def _get_displayed_round(run: Run) -> Round | None:
    if isinstance(run.stage, WorkingStage | RevealedStage):
        return run.stage.round
    return (
        run.settled_rounds[-1].round
        if run.settled_rounds and isinstance(run.stage, BetweenRoundsStage)
        else None
    )


def _build_stage_view(
    run: Run, cards: tuple[Card, ...], last_account: RoundAccount | None, ends_at: int | None
) -> v.Working | v.Revealed | v.Moved | v.WithMachine | v.Finished:
    match run.stage:
        case WorkingStage(round=round_state):
            return v.Working(
                ends_at,
                is_close_call(run.line, cards[round_state.card_index], compute_viewport(run.config.cards)),
            )
        case RevealedStage(round=round_state, is_held=is_held):
            comparison = build_pending_account(run, round_state).attempts[-1]
            return v.Revealed(
                _build_comparison_view(comparison, run.config.paired or has_blind_oracle(run)),
                is_held,
                ends_at,
            )
        case BetweenRoundsStage():
            assert last_account is not None
            comparison = last_account.attempts[-1]
            pin_slips = () if run.config.paired else _list_pin_slips(comparison)
            return v.Moved(_build_comparison_view(comparison, run.config.paired), pin_slips, ends_at)
        case MachineStage():
            return v.WithMachine()
        case FinishedStage(ending=ending, machine_totals=None):
            comparison_view = (
                _build_comparison_view(last_account.attempts[-1], run.config.paired) if last_account else None
            )
            return v.Finished(ending, comparison_view, None)
        case FinishedStage(ending=ending, machine_totals=machine_totals):
            assert machine_totals is not None
            return v.Finished(
                ending,
                None,
                v.TrainingTotals(machine_totals.draws, machine_totals.corrections, machine_totals.separated),
            )


def _list_previous_lines(run: Run) -> tuple[tuple[str, str, str], ...]:
    """Return the run's previous lines, latest first."""
    previous_lines = []
    for settled_round in reversed(run.settled_rounds):
        if settled_round.ruling.line != settled_round.line:
            previous_lines.append(settled_round.line.format_coefficients())
        if len(previous_lines) in (_MAX_PREVIOUS_LINES, run.correction_count):
            break
    return tuple(previous_lines)


def _get_public_outcome(comparison: Comparison, is_unchecked: bool) -> Outcome:
    """Report "agreed-wrong" as "agreed" if `is_unchecked`: the room may not learn which answers are exact."""
    return "agreed" if is_unchecked and comparison.outcome == "agreed-wrong" else comparison.outcome


def _build_comparison_view(comparison: Comparison, is_unchecked: bool) -> v.Comparison:
    groups = group_equal_answers(comparison)
    answers = [comparison.answers[worksheet_ids[0]] for worksheet_ids in groups]
    columns = zip(COMPARED_CELLS, *map(get_compared_values, answers), strict=True)
    return v.Comparison(
        outcome=_get_public_outcome(comparison, is_unchecked),
        groups=tuple(
            v.AnswerGroup(
                answer.verdict,
                answer.line.format_coefficients(),
                tuple(worksheet_ids[:_MAX_LISTED_TEAMS]),
                len(worksheet_ids),
            )
            for answer, worksheet_ids in zip(answers[:_MAX_ANSWER_GROUPS], groups, strict=False)
        ),
        differing=tuple(cell for cell, *values in columns if len(set(values)) > 1),
        others=sum(map(len, groups[_MAX_ANSWER_GROUPS:])),
    )


def _list_pin_slips(comparison: Comparison) -> tuple[WorksheetId, ...]:
    """Return the ids of the worksheets that have the exact line and a wrong pin."""
    worksheet_ids = (
        worksheet_id
        for worksheet_id in comparison.answers
        if not is_wrong(comparison, worksheet_id)
        and any(cell in PIN_CELLS for cell in list_wrong_cells(comparison, worksheet_id))
    )
    return tuple(worksheet_ids)[:_MAX_LISTED_TEAMS]


def _build_settled_round_view(
    run: Run, account: RoundAccount, worksheet_id: WorksheetId | None = None
) -> v.SettledRound:
    """Describe a settled round.

    For a `worksheet_id` with a misprint of its own, show the card that it had.
    """
    round_state, comparison = account.round, account.attempts[-1]
    card = round_state.misprinted_cards.get(worksheet_id or NO_TEAM, account.card)
    assert account.ruling is not None
    exact_view = (
        None
        if run.config.paired
        else converters.build_exact_answer_view(round_state.line, card, comparison.exact.line)
    )
    return v.SettledRound(
        round=run.settled_rounds[round_state.draw_index].id,
        number=round_state.draw_index + 1,
        card=converters.build_card_view(card),
        line=round_state.line.format_coefficients(),
        result=account.ruling.line.format_coefficients(),
        exact=exact_view,
        outcome=_get_public_outcome(comparison, run.config.paired),
        by=account.ruling.by,
        sent_back=round_state.was_sent_back,
    )


def _build_feedback_view(run: Run, account: RoundAccount, worksheet_id: WorksheetId) -> v.Feedback | None:
    attempts = [attempt for attempt in account.attempts if worksheet_id in attempt.answers]
    if not attempts:
        return None
    scored_attempt, *retries = attempts
    answer = scored_attempt.answers[worksheet_id]
    first_pin, second_pin = (None if pin is None else format_decimal(pin) for pin in answer.pins)
    diagnosis_view = diagnose_worksheet(run, account, scored_attempt, worksheet_id)
    is_retry_exact = not is_wrong(retries[-1], worksheet_id) if retries else None
    return v.Feedback(
        answer.verdict,
        answer.line.format_coefficients(),
        (first_pin, second_pin),
        scored_attempt.slips[worksheet_id],
        diagnosis_view,
        is_retry_exact,
    )
