"""The player bot's strategy for prediction."""

from decimal import Decimal

from human_perceptron.bots.client import Client
from human_perceptron.bots.strategies.measuring import guess_label
from human_perceptron.maths.perceptron import TABLE, Card, Line, classify_card
from perceptron_protocol import commands as c
from perceptron_protocol import views as v


def choose_guess(client: Client) -> c.Guess | None:
    """Return a guess for the current test object, or None if it is already guessed or revealed."""
    prediction_view, guess_view = client.find_section(v.PredictionView), client.find_section(v.GuessView)
    prediction = None if prediction_view is None else prediction_view.prediction
    if prediction is None or (test_object := prediction.current) is None:
        return None
    has_guessed = guess_view is not None and guess_view.object_id == test_object.object_id
    if has_guessed or any(result.unseen.object_id == test_object.object_id for result in prediction.findings):
        return None
    card = Card("", TABLE, Decimal(test_object.x), Decimal(test_object.y))
    predicted_label = classify_card(Line(*map(Decimal, prediction.thread.line)), card) or TABLE
    # The size thresholds apply only to furniture. For any other subject, the bot follows the line.
    return c.Guess(
        test_object.object_id,
        predicted_label if prediction.graph.subject else guess_label(card.x, card.y),
        predicted_label,
    )
