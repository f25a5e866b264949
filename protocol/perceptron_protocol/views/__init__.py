"""The sections that the server sends to clients, with one module for each feature.

A section replaces the previous one of the same type and, if it has a `run`, of the same run. Long lists are
sent in pages: see `PageView`.

Each section's docstring begins with its audience. "The room" is every client except visitors, who have no
seat yet. "Watchers" are the projector, the oracle and the host. "A run" is its teams and the watchers.

Timestamps are in ms on the workshop's clock, which stops while the server is down.
"""

from perceptron_protocol.views.admin import *
from perceptron_protocol.views.agenda import *
from perceptron_protocol.views.bag import *
from perceptron_protocol.views.bill import *
from perceptron_protocol.views.captcha import *
from perceptron_protocol.views.common import *
from perceptron_protocol.views.debrief import *
from perceptron_protocol.views.exercises import *
from perceptron_protocol.views.inquiry import *
from perceptron_protocol.views.jobs import *
from perceptron_protocol.views.light_trace import *
from perceptron_protocol.views.machine_run import *
from perceptron_protocol.views.match import *
from perceptron_protocol.views.measuring import *
from perceptron_protocol.views.pages import *
from perceptron_protocol.views.piecework import *
from perceptron_protocol.views.prediction import *
from perceptron_protocol.views.room import *
from perceptron_protocol.views.scoreboard import *
from perceptron_protocol.views.training import *
from perceptron_protocol.views.voting import *

Section = (
    AdminSection
    | AgendaSection
    | BagSection
    | BillSection
    | CaptchaSection
    | DebriefSection
    | ExercisesSection
    | InquirySection
    | FailedJobsView
    | LightTraceSection
    | MachineRunSection
    | MatchSection
    | MeasuringSection
    | PageView
    | PieceworkSection
    | PredictionSection
    | RoomSection
    | ScoreboardSection
    | TrainingSection
    | VotingSection
)
