"""The commands that a client can send in a request, with one module for each feature.

Each docstring begins with the roles that may send the command. "Player" is a seat in a team, "seated" is a
player or the oracle, and "visitor" is a client that has the join code and no seat.
"""

from perceptron_protocol.commands.admin import *
from perceptron_protocol.commands.agenda import *
from perceptron_protocol.commands.bag import *
from perceptron_protocol.commands.captcha import *
from perceptron_protocol.commands.debrief import *
from perceptron_protocol.commands.exercises import *
from perceptron_protocol.commands.inquiry import *
from perceptron_protocol.commands.jobs import *
from perceptron_protocol.commands.light_trace import *
from perceptron_protocol.commands.machine_run import *
from perceptron_protocol.commands.match import *
from perceptron_protocol.commands.measuring import *
from perceptron_protocol.commands.piecework import *
from perceptron_protocol.commands.prediction import *
from perceptron_protocol.commands.room import *
from perceptron_protocol.commands.training import *
from perceptron_protocol.commands.voting import *

Command = (
    AdminCommand
    | AgendaCommand
    | BagCommand
    | CaptchaCommand
    | DebriefCommand
    | ExercisesCommand
    | InquiryCommand
    | RetryJobs
    | LightTraceCommand
    | MachineRunCommand
    | MatchCommand
    | MeasuringCommand
    | PieceworkCommand
    | PredictionCommand
    | RoomCommand
    | TrainingCommand
    | VotingCommand
)
