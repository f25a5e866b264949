"""The automatic steps of a round (draw, reveal and ruling), and their deadlines."""

from collections.abc import Mapping
from contextlib import suppress

from msgspec.structs import replace

from human_perceptron.features.exercises.effects.round_effects import has_blind_oracle
from human_perceptron.features.room.records import Settings
from human_perceptron.features.room.state import Roster
from human_perceptron.features.training import draw_order
from human_perceptron.features.training.comparison import (
    are_all_exact,
    compare_answers,
    group_equal_answers,
    parse_answer,
)
from human_perceptron.features.training.records import Answer, Cell, Comparison, Ruling, RulingSource
from human_perceptron.features.training.round_account import build_account, build_pending_account
from human_perceptron.features.training.run_handlers import build_draw_or_end_event, is_manual_work_done
from human_perceptron.features.training.scoring import (
    compute_public_standings,
    compute_standings,
    find_penalized_slips,
)
from human_perceptron.features.training.state import BetweenRoundsStage, RevealedStage, Run, WorkingStage
from human_perceptron.game import events as e
from human_perceptron.game import validation
from human_perceptron.game.context import RefusalError
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.decimals import parse_decimal
from human_perceptron.maths.perceptron import Line, count_correct_cards
from perceptron_protocol.ids import RunId, SeatId, WorksheetId, get_team_id

# In a match, a team's next card is drawn as soon as the line's animation ends.
_MAX_MATCH_DRAW_DELAY_MS = 2000


def list_awaited_worksheets(
    roster: Roster,
    answers: dict[WorksheetId, Answer],
    present_seats: frozenset[SeatId],
    run_id: RunId,
    stage: WorkingStage,
) -> list[WorksheetId]:
    """Return the ids of the unsealed worksheets that the reveal waits for.

    A team that was empty at the draw is not awaited, unless the round has no other teams.
    """
    attended_ids = {
        worksheet_id
        for worksheet_id, seat_ids in roster.admitted_seats_by_worksheet.items()
        if not present_seats.isdisjoint(seat_ids)
    }
    worksheet_ids = [
        worksheet_id
        for worksheet_id in roster.list_run_worksheets(run_id)
        if worksheet_id in attended_ids or worksheet_id in answers
    ]
    staffed_ids = [
        worksheet_id
        for worksheet_id in worksheet_ids
        if get_team_id(worksheet_id) in stage.round.member_counts
    ]
    return [worksheet_id for worksheet_id in staffed_ids or worksheet_ids if worksheet_id not in answers]


def find_run_deadline(run: Run, settings: Settings, is_oracle_present: bool) -> int | None:
    """Return the time at which `run` advances without a command, or None."""
    match run.stage:
        case WorkingStage(started_at=started_at, quorum_elapsed_ms=quorum_elapsed_ms):
            # After the quorum, the remaining teams get a grace period to finish typing.
            quorum_timeout_ms = (
                None if quorum_elapsed_ms is None else quorum_elapsed_ms + 2 * settings.oracle_delay
            )
            timeouts_ms = (settings.timer, quorum_timeout_ms)
            return min(
                (started_at + timeout_ms for timeout_ms in timeouts_ms if timeout_ms is not None),
                default=None,
            )
        case RevealedStage(started_at=started_at, comparison=comparison, is_held=False) if comparison.answers:
            return None if is_oracle_present or run.config.paired else started_at + settings.oracle_delay
        case BetweenRoundsStage(started_at=started_at) if run.config.paired:
            return started_at + min(_MAX_MATCH_DRAW_DELAY_MS, settings.draw_delay or 0)
        case BetweenRoundsStage(started_at=started_at) if (
            settings.draw_delay is not None and not draw_order.is_draw_blocked(run)
        ):
            return started_at + settings.draw_delay
    return None


def _seal_complete_worksheets(
    workshop: Workshop, run_id: RunId, present_seats: frozenset[SeatId]
) -> list[e.Event]:
    """Seal each unsealed worksheet that has a verdict and, if it needs one, a line.

    An optional cell that is half typed is left out. A worksheet that was restored from an earlier attempt
    counts only if somebody has edited it since, or is present at it.
    """
    run = workshop.runs[run_id]
    events: list[e.Event] = []
    for worksheet_id in workshop.roster.list_run_worksheets(run_id):
        seat_ids = workshop.roster.admitted_seats_by_worksheet.get(worksheet_id, ())
        is_attended = workshop.worksheets[worksheet_id].cursors or not present_seats.isdisjoint(seat_ids)
        if is_attended and worksheet_id not in workshop.answers:
            cells = workshop.worksheets[worksheet_id].cells.items()
            readable_cells = {
                cell: text for cell, text in cells if cell == "verdict" or parse_decimal(text) is not None
            }
            with suppress(RefusalError):
                events.append(e.WorksheetSealed(worksheet_id, parse_worksheet(run, readable_cells)))
    return events


def _list_working_stage_events(
    workshop: Workshop,
    run_id: RunId,
    stage: WorkingStage,
    present_seats: frozenset[SeatId],
    is_deadline_passed: bool,
) -> list[e.Event]:
    roster, quorum = workshop.roster, workshop.settings.quorum
    sealed_count = sum(
        roster.teams[get_team_id(worksheet_id)].run_id == run_id for worksheet_id in workshop.answers
    )
    awaited_count = (
        len(list_awaited_worksheets(roster, workshop.answers, present_seats, run_id, stage))
        if sealed_count
        else 0
    )
    if sealed_count and not awaited_count:
        return [build_reveal_event(workshop, run_id, stage)]
    has_quorum = bool(
        quorum and sealed_count and 100 * sealed_count >= quorum * (sealed_count + awaited_count)
    )
    if has_quorum != (stage.quorum_elapsed_ms is not None):
        return [e.QuorumReached(run_id) if has_quorum else e.QuorumLost(run_id)]
    if is_deadline_passed:
        seal_events = _seal_complete_worksheets(workshop, run_id, present_seats)
        return seal_events or [build_reveal_event(workshop, run_id, stage)]
    return []


def _find_automatic_ruling(
    run: Run, stage: RevealedStage, settings: Settings, is_deadline_passed: bool
) -> tuple[Line, RulingSource] | None:
    """Return the line and source of the ruling that needs no person now, or None."""
    comparison = build_pending_account(run, stage.round).attempts[-1]
    if run.config.paired:
        if comparison.outcome in ("diverged", "unanswered"):
            return None
        return next(iter(comparison.answers.values())).line, "agreement"
    if stage.is_held:
        return None
    if comparison.answers and has_blind_oracle(run) and (line := find_most_common_line(comparison)):
        is_agreed = comparison.outcome != "diverged"
    else:
        line, is_agreed = comparison.exact.line, are_all_exact(comparison) and not has_blind_oracle(run)
    if is_agreed and not settings.confirm_moves:
        return line, "agreement"
    return (line, "automatic") if is_deadline_passed else None


def _list_run_events(
    workshop: Workshop, run_id: RunId, present_seats: frozenset[SeatId], now_ms: int
) -> list[e.Event]:
    run = workshop.runs[run_id]
    deadline = find_run_deadline(run, workshop.settings, workshop.roster.oracle_seat_id in present_seats)
    is_deadline_passed = deadline is not None and now_ms >= deadline
    match run.stage:
        case WorkingStage() as stage:
            return _list_working_stage_events(workshop, run_id, stage, present_seats, is_deadline_passed)
        case RevealedStage() as stage:
            if ruling := _find_automatic_ruling(run, stage, workshop.settings, is_deadline_passed):
                return [build_ruling_event(run_id, run, *ruling)]
        case BetweenRoundsStage() if is_deadline_passed or is_manual_work_done(run):
            return [build_draw_or_end_event(workshop, run_id)]
    return []


def build_reveal_event(workshop: Workshop, run_id: RunId, stage: WorkingStage) -> e.RoundRevealed:
    run, worksheet_ids = workshop.runs[run_id], workshop.roster.list_run_worksheets(run_id)
    answers = {
        worksheet_id: workshop.answers[worksheet_id]
        for worksheet_id in worksheet_ids
        if worksheet_id in workshop.answers
    }
    comparison = compare_answers(answers, run.line, run.config.cards[stage.round.card_index], run.config.rate)
    if not run.config.paired:
        elapsed_ms_by_team = {
            get_team_id(worksheet_id): workshop.worksheets[worksheet_id].elapsed_ms
            for worksheet_id in answers
        }
        penalized_comparison = replace(
            comparison, slips=find_penalized_slips(run, workshop.roster, stage.round, comparison)
        )
        comparison = replace(
            comparison,
            standings=compute_standings(run, stage.round, penalized_comparison, elapsed_ms_by_team),
        )
    return e.RoundRevealed(run_id, comparison)


def build_ruling_event(run_id: RunId, run: Run, line: Line, source: RulingSource) -> e.RoundRuled:
    assert isinstance(run.stage, RevealedStage)
    is_blind_ruling = has_blind_oracle(run) and source not in ("host", "skipped")
    ruling = Ruling(line, source, count_correct_cards(line, run.config.cards), is_blind_ruling)
    if run.injection is not None and not run.config.paired:
        public_standings = compute_public_standings(
            run, build_account(run, run.stage.round, ruling, is_disclosed=False)
        )
        if public_standings != run.stage.comparison.standings:
            ruling = replace(ruling, public_standings=public_standings)
    return e.RoundRuled(run_id, ruling)


def parse_worksheet(run: Run, cells: Mapping[Cell, str]) -> Answer:
    answer = parse_answer(cells, run.line)
    if run.config.paired and answer.verdict == "wrong":
        # In a match the answer may become the run's line, so the same bounds apply.
        validation.parse_line(answer.line.format_coefficients())
    return answer


def find_most_common_line(comparison: Comparison) -> Line | None:
    """Return the line that a blind oracle accepts, or None if it is too large for a worksheet to continue."""
    worksheet_id = group_equal_answers(comparison)[0][0]
    try:
        return validation.parse_line(comparison.answers[worksheet_id].line.format_coefficients())
    except RefusalError:
        return None


def list_round_events(workshop: Workshop, present_seats: frozenset[SeatId], now_ms: int) -> list[e.Event]:
    """Return the due events of the first run that has any."""
    for run_id in workshop.runs:
        if events := _list_run_events(workshop, run_id, present_seats, now_ms):
            return events
    return []


def find_deadline(workshop: Workshop, present_seats: frozenset[SeatId]) -> int | None:
    """Return the earliest time at which a run advances without a command."""
    is_oracle_present = workshop.roster.oracle_seat_id in present_seats
    deadlines = (
        find_run_deadline(run, workshop.settings, is_oracle_present) for run in workshop.runs.values()
    )
    return min((deadline for deadline in deadlines if deadline is not None), default=None)
