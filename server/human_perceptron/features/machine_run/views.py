"""Renderers for the computer's run and its playback."""

from human_perceptron.features.inquiry.state import Inquiry, get_disclosed_run_ids
from human_perceptron.features.machine_run.records import MachineRun
from human_perceptron.features.machine_run.state import Playback
from human_perceptron.features.training.round_account import list_accounts
from human_perceptron.features.training.state import Run
from human_perceptron.maths.decimals import format_decimal
from human_perceptron.maths.perceptron import classify_card, compute_score
from human_perceptron.views import converters
from human_perceptron.views.audiences import ROOM, Sections
from perceptron_protocol import views as v
from perceptron_protocol.ids import RunId


def render_playback(playback: Playback) -> Sections:
    yield ROOM, v.PlaybackView(playback.step_index, playback.started_at)


def _summarize_human_work(run: Run, *, is_disclosed: bool) -> v.HumanWork:
    accounts = list_accounts(run, is_disclosed=is_disclosed)
    is_exact = all(
        account.ruling.line == account.attempts[-1].exact.line for account in accounts if account.ruling
    )
    team_id = run.team_ids[0] if run.config.paired else None
    return v.HumanWork(
        len(run.settled_rounds),
        run.correction_count,
        (run.last_ruled_at - run.started_at) // 1000,
        is_exact,
        team_id,
    )


def render_machine_run(
    machine_run: MachineRun | None,
    runs: dict[RunId, Run],
    closed_runs: dict[RunId, Run],
    inquiries: tuple[Inquiry, ...],
) -> Sections:
    if machine_run is None:
        yield ROOM, v.MachineView(None)
        return
    run = None if machine_run.run is None else (closed_runs | runs)[machine_run.run]
    training_trace = machine_run.trace
    steps = tuple(
        v.MachineStep(
            draw=step.draw,
            card=step.card,
            line=step.before.format_coefficients(),
            score=format_decimal(compute_score(step.before, machine_run.cards[step.card])),
            call=classify_card(step.before, machine_run.cards[step.card]),
            thread=converters.build_thread_view(step.after),
            corrections=step.corrections,
            right=step.right,
        )
        for step in training_trace.steps
    )
    human_work = (
        None
        if run is None
        else _summarize_human_work(run, is_disclosed=machine_run.run in get_disclosed_run_ids(inquiries))
    )
    view = v.MachineRun(
        graph=converters.build_graph_view(machine_run.axes, machine_run.cards),
        rate=format_decimal(machine_run.rate),
        start=converters.build_thread_view(machine_run.start),
        steps=steps,
        totals=v.TrainingTotals(training_trace.draws, training_trace.corrections, training_trace.separated),
        microseconds=training_trace.nanoseconds / 1000,
        human=human_work,
    )
    yield ROOM, v.MachineView(view)
