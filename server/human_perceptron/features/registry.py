"""The list of features."""

from human_perceptron.features.agenda import feature as agenda
from human_perceptron.features.bag import feature as bag
from human_perceptron.features.bill import feature as bill
from human_perceptron.features.captcha import feature as captcha
from human_perceptron.features.debrief import feature as debrief
from human_perceptron.features.exercises import feature as exercises
from human_perceptron.features.inquiry import feature as inquiry
from human_perceptron.features.light_trace import feature as light_trace
from human_perceptron.features.machine_run import feature as machine_run
from human_perceptron.features.match import feature as match
from human_perceptron.features.measuring import feature as measuring
from human_perceptron.features.piecework import feature as piecework
from human_perceptron.features.prediction import feature as prediction
from human_perceptron.features.room import feature as room
from human_perceptron.features.scoreboard import feature as scoreboard
from human_perceptron.features.training import feature as training
from human_perceptron.features.voting import feature as voting
from human_perceptron.game.feature import Feature

# A feature may import the logic of those before it. Hooks of equal priority run in this order.
FEATURES: tuple[Feature, ...] = (
    room.FEATURE,
    bag.FEATURE,
    measuring.FEATURE,
    voting.FEATURE,
    training.FEATURE,
    match.FEATURE,
    scoreboard.FEATURE,
    prediction.FEATURE,
    machine_run.FEATURE,
    exercises.FEATURE,
    inquiry.FEATURE,
    piecework.FEATURE,
    captcha.FEATURE,
    light_trace.FEATURE,
    bill.FEATURE,
    debrief.FEATURE,
    agenda.FEATURE,
)
