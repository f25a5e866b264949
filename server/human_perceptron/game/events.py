"""All features' events, and their union. Tags and fields are stored. No event is sent to a client."""

from human_perceptron.features.agenda.events import *
from human_perceptron.features.bag.events import *
from human_perceptron.features.bill.events import *
from human_perceptron.features.captcha.events import *
from human_perceptron.features.debrief.events import *
from human_perceptron.features.exercises.events import *
from human_perceptron.features.inquiry.events import *
from human_perceptron.features.light_trace.events import *
from human_perceptron.features.machine_run.events import *
from human_perceptron.features.match.events import *
from human_perceptron.features.measuring.events import *
from human_perceptron.features.piecework.events import *
from human_perceptron.features.prediction.events import *
from human_perceptron.features.room.events import *
from human_perceptron.features.training.events import *
from human_perceptron.features.voting.events import *

StoredEvent = (
    AgendaEvent
    | BagEvent
    | BillEvent
    | CaptchaEvent
    | DebriefEvent
    | ExercisesEvent
    | InquiryEvent
    | LightTraceEvent
    | MachineRunEvent
    | MatchEvent
    | MeasuringEvent
    | PieceworkEvent
    | PredictionEvent
    | RoomEvent
    | TrainingEvent
    | VotingEvent
)
Event = StoredEvent | PlayerRenamed
