"""Registers the training feature with the engine."""

from human_perceptron.features.training import (
    jobs,
    practice,
    reducers,
    round_handlers,
    round_steps,
    run_handlers,
    teamwork_views,
    views,
)
from human_perceptron.game.context import HOST, PLAYER, SEATED
from human_perceptron.game.feature import Feature, Priority
from perceptron_protocol import commands as c

FEATURE = Feature(
    command_handlers={
        c.Practise: (SEATED, practice.handle_practise),
        c.StartRun: (HOST, run_handlers.handle_start_run),
        c.EndRun: (HOST, run_handlers.handle_end_run),
        c.CallMachine: (HOST, run_handlers.handle_call_machine),
        c.CloseRun: (HOST, run_handlers.handle_close_run),
        c.Write: (PLAYER, round_handlers.handle_write),
        c.Point: (PLAYER, round_handlers.handle_point),
        c.Seal: (PLAYER, round_handlers.handle_seal),
        c.Unseal: (PLAYER, round_handlers.handle_unseal),
        c.Reveal: (HOST, round_handlers.handle_reveal),
        c.Rule: (SEATED | HOST, round_handlers.handle_rule),
        c.Redo: (SEATED | HOST, round_handlers.handle_redo),
        c.Skip: (HOST, round_handlers.handle_skip),
        c.Draw: (HOST, round_handlers.handle_draw),
        c.Undo: (HOST, round_handlers.handle_undo),
    },
    reducers=reducers.REDUCERS,
    automatic_steps={
        Priority.HIGH: round_steps.list_round_events,
        Priority.NORMAL: run_handlers.list_rematch_events,
    },
    find_deadline=round_steps.find_deadline,
    shift_timers=reducers.shift_timers,
    job_finders={Priority.HIGH: jobs.iterate_pending_jobs},
    job_kinds={jobs.ReplanJob: "replan", jobs.FinishRunJob: "machine-finish"},
    renderers=(
        views.render_tasks,
        views.render_progress,
        views.render_boards,
        views.render_rounds,
        views.render_cases,
        views.render_ledgers,
        teamwork_views.render_part_assignments,
        teamwork_views.render_last_write_times,
        practice.render_practice,
    ),
    incremental_renderers=(views.render_worksheets,),
)
