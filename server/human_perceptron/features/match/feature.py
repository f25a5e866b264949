"""Registers the match feature with the engine."""

from human_perceptron.features.match import (
    handlers,
    jobs,
    judging,
    reducers,
    views,
)
from human_perceptron.game.context import HOST, PLAYER
from human_perceptron.game.feature import Feature, Priority
from perceptron_protocol import commands as c

FEATURE = Feature(
    command_handlers={
        c.Choose: (PLAYER, handlers.handle_choose),
        c.StartMatch: (HOST, handlers.handle_start_match),
        c.JudgeMatch: (HOST, handlers.handle_judge_match),
        c.ShowTests: (HOST, handlers.handle_show_tests),
    },
    reducers=reducers.REDUCERS,
    entry_hooks={"match": handlers.enter_activity},
    automatic_steps={Priority.NORMAL: judging.list_match_end_events},
    job_finders={Priority.NORMAL: jobs.iterate_pending_jobs},
    job_kinds={jobs.PrepareMatchJob: "match"},
    renderers=(views.render_team_bags, views.render_match),
)
