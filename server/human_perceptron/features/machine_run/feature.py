"""Registers the machine run feature with the engine."""

from human_perceptron.features.machine_run import handlers, jobs, reducers, views
from human_perceptron.features.training.run_handlers import require_trained_run
from human_perceptron.game.context import HOST
from human_perceptron.game.feature import Feature, Priority
from perceptron_protocol import commands as c

FEATURE = Feature(
    command_handlers={
        c.Scrub: (HOST, handlers.handle_scrub),
    },
    reducers=reducers.REDUCERS,
    entry_hooks={"conclude": require_trained_run},
    shift_timers=reducers.shift_timers,
    job_finders={Priority.HIGH: jobs.iterate_pending_jobs},
    job_kinds={jobs.TraceMachineRunJob: "machine-show"},
    renderers=(views.render_playback, views.render_machine_run),
)
