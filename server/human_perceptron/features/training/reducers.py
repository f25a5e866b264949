"""Reducers for the events of runs and rounds."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from operator import attrgetter

from msgspec.structs import replace

from human_perceptron.features.exercises.effects.round_effects import find_run_exercise
from human_perceptron.features.exercises.records import Exercise
from human_perceptron.features.training.records import Cell
from human_perceptron.features.training.state import (
    BetweenRoundsStage,
    FinishedStage,
    MachineStage,
    RevealedStage,
    Round,
    Run,
    SavedWorksheets,
    SettledRound,
    WorkingStage,
    Worksheet,
)
from human_perceptron.game import events as e
from human_perceptron.game.reducers import (
    ReducerTable,
    omit_keys,
    update_exercise_setup,
    update_roster,
    update_run,
)
from human_perceptron.game.workshop import Workshop
from perceptron_protocol.ids import RunId, TeamId, WorksheetId, get_team_id

REDUCERS = ReducerTable()

# A team's last write time is updated at most this often, so that a keystroke sends the host nothing.
_WRITE_TIME_RESOLUTION_MS = 20_000

Cells = dict[Cell, str]


def _assign_teams_to_run(workshop: Workshop, team_ids: Iterable[TeamId], run_id: RunId | None) -> Workshop:
    teams, is_paired = workshop.roster.teams, run_id is not None and workshop.runs[run_id].config.paired
    assigned_teams = {
        team_id: replace(teams[team_id], run_id=run_id, is_paired=is_paired) for team_id in team_ids
    }
    return update_roster(workshop, teams=teams | assigned_teams)


def _reset_worksheets(
    workshop: Workshop, run_id: RunId, round_id: int, cells: Mapping[WorksheetId, Cells]
) -> Workshop:
    """Give each worksheet of `run_id` the new `round_id`, and unseal it.

    It gets its entry of `cells`, or else is blank.
    """
    worksheet_ids = workshop.roster.list_run_worksheets(run_id)
    worksheets = {
        worksheet_id: Worksheet(round_id, cells.get(worksheet_id, {})) for worksheet_id in worksheet_ids
    }
    return replace(
        workshop,
        worksheets=workshop.worksheets | worksheets,
        answers=omit_keys(workshop.answers, worksheet_ids),
    )


def _get_cells(workshop: Workshop, run_id: RunId) -> dict[WorksheetId, Cells]:
    return {
        worksheet_id: workshop.worksheets[worksheet_id].cells
        for worksheet_id in workshop.roster.list_run_worksheets(run_id)
    }


def _save_worksheets(workshop: Workshop, run_id: RunId) -> Workshop:
    """Save the cells of the run's unsettled round, if it has one."""
    if (round_state := workshop.runs[run_id].unsettled_round) is None:
        return workshop
    saved_worksheets = SavedWorksheets(round_state, _get_cells(workshop, run_id))
    return replace(
        workshop,
        saved_worksheets={**workshop.saved_worksheets, (run_id, round_state.draw_index): saved_worksheets},
    )


def _get_saved_cells(workshop: Workshop, run_id: RunId, round_state: Round) -> dict[WorksheetId, Cells]:
    """Return the cells that were saved for a round with the same index, line and card as `round_state`."""
    saved_worksheets = workshop.saved_worksheets.get((run_id, round_state.draw_index))
    get_inputs = attrgetter("line", "card_index", "misprinted_cards")
    return (
        saved_worksheets.cells
        if saved_worksheets is not None and get_inputs(saved_worksheets.round) == get_inputs(round_state)
        else {}
    )


def _admit_waiting_seats(workshop: Workshop, run_id: RunId) -> Workshop:
    roster = workshop.roster
    admitted_seats = {
        seat_id: replace(seat, is_waiting=False)
        for seat_id, seat in roster.seats.items()
        if seat.is_waiting and seat.team_id is not None and roster.teams[seat.team_id].run_id == run_id
    }
    return update_roster(workshop, seats=roster.seats | admitted_seats) if admitted_seats else workshop


def _add_exercises(round_state: Round, exercises: Iterable[Exercise]) -> Round:
    return replace(round_state, exercises=tuple(dict.fromkeys((*round_state.exercises, *exercises))))


def mark_actor_exercises(workshop: Workshop, run_id: RunId) -> Workshop:
    """Record in the open round each exercise whose saboteur or copying bot can still write on a worksheet."""
    run, roster = workshop.runs[run_id], workshop.roster
    if run.injection is None or not isinstance(run.stage, WorkingStage):
        return workshop
    unsealed_ids = set(roster.list_run_worksheets(run_id)) - workshop.answers.keys()
    seat_ids = {
        seat_id
        for worksheet_id in unsealed_ids
        for seat_id in roster.admitted_seats_by_worksheet.get(worksheet_id, ())
    }
    round_state = _add_exercises(
        run.stage.round, (exercise for exercise in run.injection.exercises if exercise.seat in seat_ids)
    )
    return update_run(workshop, run_id, stage=replace(run.stage, round=round_state))


def _build_round(event: e.CardDrawn, workshop: Workshop) -> Round:
    run, misprinted_cards, misprint_exercise = workshop.runs[event.run], event.shown or {}, event.misprint
    common_misprint = (
        next(iter(misprinted_cards.values()))
        if misprint_exercise and misprint_exercise.name == "common-misprint"
        else None
    )
    if misprinted_cards and misprint_exercise is None:
        misprint_exercise = (
            find_run_exercise(run, "misprint") if len(misprinted_cards) == 1 else None
        ) or find_run_exercise(run, "common-misprint")
    round_state = Round(
        event.round,
        len(run.settled_rounds),
        run.line,
        event.card,
        _count_team_members(workshop),
        misprinted_cards,
        common_misprint,
        misprint_exercise,
    )
    return _mark_misprint(round_state, round_state.member_counts)


def _mark_misprint(round_state: Round, team_ids: Container[TeamId]) -> Round:
    """Record that the round's misprint reached a worksheet, if it is on a worksheet of `team_ids`."""
    is_reached = any(get_team_id(worksheet_id) in team_ids for worksheet_id in round_state.misprinted_cards)
    return (
        _add_exercises(round_state, [round_state.misprint_exercise])
        if round_state.misprint_exercise and is_reached
        else round_state
    )


def _stop_run(workshop: Workshop, run_id: RunId, stage: MachineStage | FinishedStage) -> Workshop:
    interrupted_round = workshop.runs[run_id].unsettled_round
    return _admit_waiting_seats(
        update_run(workshop, run_id, stage=stage, interrupted_round=interrupted_round), run_id
    )


def _record_write_time(workshop: Workshop, team_ids: Iterable[TeamId], now_ms: int) -> Workshop:
    return replace(workshop, last_write_times=workshop.last_write_times | dict.fromkeys(team_ids, now_ms))


def _count_team_members(workshop: Workshop) -> dict[TeamId, int]:
    return Counter(seat.team_id for seat in workshop.roster.seats.values() if seat.team_id is not None)


@REDUCERS.register_reducer
def apply_run_started(event: e.RunStarted, workshop: Workshop, now_ms: int) -> Workshop:
    run = Run(
        event.terms,
        event.right,
        BetweenRoundsStage(now_ms),
        now_ms,
        now_ms,
        {0: event.terms.plan},
        event.teams,
        event.injection,
        step_index=workshop.step_index,
    )
    workshop = (
        update_exercise_setup(workshop, preview_request=None)
        if workshop.exercise_setup.preview_request
        else workshop
    )
    return _assign_teams_to_run(
        replace(workshop, runs={**workshop.runs, event.run: run}), event.teams, event.run
    )


@REDUCERS.register_reducer
def apply_card_drawn(event: e.CardDrawn, workshop: Workshop, now_ms: int) -> Workshop:
    round_state = _build_round(event, workshop)
    workshop = _record_write_time(workshop, workshop.roster.list_run_teams(event.run), now_ms)
    workshop = update_run(workshop, event.run, stage=WorkingStage(round_state, now_ms), round_id=event.round)
    workshop = _reset_worksheets(
        workshop, event.run, event.round, _get_saved_cells(workshop, event.run, round_state)
    )
    return mark_actor_exercises(workshop, event.run)


@REDUCERS.register_reducer
def apply_cell_written(event: e.CellWritten, workshop: Workshop, now_ms: int) -> Workshop:
    worksheet = workshop.worksheets[event.team]
    worksheet = Worksheet(
        worksheet.round_id,
        {**worksheet.cells, event.cell: event.text},
        {**worksheet.cursors, event.seat: event.cell},
    )
    if now_ms - workshop.last_write_times.get(get_team_id(event.team), 0) > _WRITE_TIME_RESOLUTION_MS:
        workshop = _record_write_time(workshop, [get_team_id(event.team)], now_ms)
    return replace(workshop, worksheets={**workshop.worksheets, event.team: worksheet})


@REDUCERS.register_reducer
def apply_worksheet_sealed(event: e.WorksheetSealed, workshop: Workshop, now_ms: int) -> Workshop:
    run_id = workshop.roster.teams[get_team_id(event.team)].run_id
    assert run_id is not None
    stage = workshop.runs[run_id].stage
    assert isinstance(stage, WorkingStage)
    worksheet = replace(
        workshop.worksheets[event.team],
        is_sealed=True,
        elapsed_ms=stage.prior_elapsed_ms + now_ms - stage.started_at,
    )
    worksheets = {**workshop.worksheets, event.team: worksheet}
    return replace(workshop, worksheets=worksheets, answers={**workshop.answers, event.team: event.answer})


@REDUCERS.register_reducer
def apply_worksheet_unsealed(event: e.WorksheetUnsealed, workshop: Workshop, now_ms: int) -> Workshop:
    worksheets = {
        **workshop.worksheets,
        event.team: replace(workshop.worksheets[event.team], is_sealed=False),
    }
    workshop = replace(workshop, worksheets=worksheets, answers=omit_keys(workshop.answers, [event.team]))
    run_id = workshop.roster.teams[get_team_id(event.team)].run_id
    return workshop if run_id is None else mark_actor_exercises(workshop, run_id)


@REDUCERS.register_reducer
def apply_round_revealed(event: e.RoundRevealed, workshop: Workshop, now_ms: int) -> Workshop:
    stage = workshop.runs[event.run].stage
    assert isinstance(stage, WorkingStage)
    bot_team_ids = frozenset(
        team_id for team_id, team in workshop.roster.teams.items() if team.slip_rate is not None
    )
    round_state = replace(
        stage.round,
        attempts=(*stage.round.attempts, event.comparison),
        bot_team_ids=stage.round.bot_team_ids | bot_team_ids,
        is_reopened=False,
    )
    round_state = _mark_misprint(round_state, set(map(get_team_id, event.comparison.answers)))
    return _admit_waiting_seats(
        update_run(workshop, event.run, stage=RevealedStage(round_state, now_ms)), event.run
    )


@REDUCERS.register_reducer
def apply_round_sent_back(event: e.RoundSentBack, workshop: Workshop, now_ms: int) -> Workshop:
    stage = workshop.runs[event.run].stage
    assert isinstance(stage, RevealedStage)
    working_stage = WorkingStage(
        replace(stage.round, member_counts=_count_team_members(workshop), is_reopened=True), now_ms
    )
    workshop = update_run(workshop, event.run, stage=working_stage, round_id=event.round)
    workshop = _record_write_time(workshop, workshop.roster.list_run_teams(event.run), now_ms)
    workshop = _reset_worksheets(workshop, event.run, event.round, _get_cells(workshop, event.run))
    return mark_actor_exercises(workshop, event.run)


@REDUCERS.register_reducer
def apply_round_ruled(event: e.RoundRuled, workshop: Workshop, now_ms: int) -> Workshop:
    run = workshop.runs[event.run]
    assert isinstance(run.stage, RevealedStage)
    round_state = run.stage.round
    if event.ruling.blind and (blind_oracle_exercise := find_run_exercise(run, "blind-oracle")):
        round_state = _add_exercises(round_state, [blind_oracle_exercise])
    settled_round = SettledRound(
        run.round_id, round_state, event.ruling, run.correction_count + (event.ruling.line != run.line)
    )
    workshop = _save_worksheets(workshop, event.run)
    return update_run(
        workshop,
        event.run,
        stage=BetweenRoundsStage(now_ms),
        last_ruled_at=now_ms,
        settled_rounds=(*run.settled_rounds, settled_round),
    )


@REDUCERS.register_reducer
def apply_round_undone(event: e.RoundUndone, workshop: Workshop, now_ms: int) -> Workshop:
    run = workshop.runs[event.run]
    *earlier_rounds, last_round = run.settled_rounds
    # The time since the run finished does not count as working time.
    idle_ms = now_ms - run.last_ruled_at if isinstance(run.stage, FinishedStage) else 0
    workshop = update_run(
        _admit_waiting_seats(_save_worksheets(workshop, event.run), event.run),
        event.run,
        stage=RevealedStage(last_round.round, now_ms, is_held=True),
        settled_rounds=tuple(earlier_rounds),
        plans=omit_keys(run.plans, [len(run.settled_rounds)]),
        round_id=event.round,
        interrupted_round=None,
        started_at=run.started_at + idle_ms,
        last_ruled_at=run.last_ruled_at + idle_ms,
    )
    return _reset_worksheets(
        workshop, event.run, event.round, _get_saved_cells(workshop, event.run, last_round.round)
    )


@REDUCERS.register_reducer
def apply_run_replanned(event: e.RunReplanned, workshop: Workshop, now_ms: int) -> Workshop:
    run = workshop.runs[event.run]
    return update_run(workshop, event.run, plans={**run.plans, len(run.settled_rounds): event.plan})


@REDUCERS.register_reducer
def apply_machine_called(event: e.MachineCalled, workshop: Workshop, now_ms: int) -> Workshop:
    return _stop_run(workshop, event.run, MachineStage(now_ms))


@REDUCERS.register_reducer
def apply_run_ended(event: e.RunEnded, workshop: Workshop, now_ms: int) -> Workshop:
    return _stop_run(workshop, event.run, FinishedStage(event.ending, event.line, event.right, event.machine))


@REDUCERS.register_reducer
def apply_run_closed(event: e.RunClosed, workshop: Workshop, now_ms: int) -> Workshop:
    saved_worksheets = {
        key: worksheets for key, worksheets in workshop.saved_worksheets.items() if key[0] != event.run
    }
    workshop = _reset_worksheets(replace(workshop, saved_worksheets=saved_worksheets), event.run, 0, {})
    workshop = _assign_teams_to_run(workshop, workshop.roster.list_run_teams(event.run), None)
    closed_runs = {**workshop.closed_runs, event.run: workshop.runs[event.run]}
    return replace(
        update_exercise_setup(workshop),
        runs=omit_keys(workshop.runs, [event.run]),
        closed_runs=closed_runs,
        bag_analysis=None,
    )


@REDUCERS.register_reducer
def apply_cell_focused(event: e.CellFocused, workshop: Workshop, now_ms: int) -> Workshop:
    worksheet = workshop.worksheets[event.team]
    worksheet = replace(worksheet, cursors={**worksheet.cursors, event.seat: event.cell})
    return replace(workshop, worksheets={**workshop.worksheets, event.team: worksheet})


@REDUCERS.register_reducer
def apply_quorum_reached(event: e.QuorumReached, workshop: Workshop, now_ms: int) -> Workshop:
    stage = workshop.runs[event.run].stage
    assert isinstance(stage, WorkingStage)
    return update_run(workshop, event.run, stage=replace(stage, quorum_elapsed_ms=now_ms - stage.started_at))


@REDUCERS.register_reducer
def apply_quorum_lost(event: e.QuorumLost, workshop: Workshop, now_ms: int) -> Workshop:
    stage = workshop.runs[event.run].stage
    assert isinstance(stage, WorkingStage)
    return update_run(workshop, event.run, stage=replace(stage, quorum_elapsed_ms=None))


@REDUCERS.register_reducer
def apply_rematch_requested(event: e.RematchRequested, workshop: Workshop, now_ms: int) -> Workshop:
    return replace(workshop, is_rematch_pending=event.is_pending)


def shift_timers(workshop: Workshop, pause_ms: int) -> Workshop:
    """Move the timestamps of the unfinished runs, and of each team's last write, later by `pause_ms`."""
    for run_id, run in workshop.runs.items():
        if not isinstance(run.stage, FinishedStage):
            stage = replace(run.stage, started_at=run.stage.started_at + pause_ms)
            workshop = update_run(
                workshop,
                run_id,
                stage=stage,
                started_at=run.started_at + pause_ms,
                last_ruled_at=run.last_ruled_at + pause_ms,
            )
    last_write_times = {team_id: time_ms + pause_ms for team_id, time_ms in workshop.last_write_times.items()}
    return replace(workshop, last_write_times=last_write_times)
