"""Registers the exercises feature with the engine."""

from human_perceptron.features.exercises import (
    handlers,
    jobs,
    reducers,
    views,
)
from human_perceptron.game.context import HOST
from human_perceptron.game.feature import Feature, Priority
from perceptron_protocol import commands as c

FEATURE = Feature(
    command_handlers={
        c.Consider: (HOST, handlers.handle_consider),
        c.Arm: (HOST, handlers.handle_arm),
        c.Disarm: (HOST, handlers.handle_disarm),
    },
    reducers=reducers.REDUCERS,
    job_finders={Priority.LOW: jobs.iterate_pending_jobs},
    job_kinds={jobs.PreviewExerciseJob: "preview"},
    renderers=(views.render_exercise_setup, views.render_saboteur_instructions, views.render_copycat_answers),
)
