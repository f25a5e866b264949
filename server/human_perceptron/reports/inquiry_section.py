"""Template functions for the report's section on exercises, which shows inquiries as the projector did."""

from decimal import Decimal

from markupsafe import Markup

from human_perceptron.features.bag.records import Axes, HeldOutObject
from human_perceptron.features.bag.state import FURNITURE_AXES
from human_perceptron.features.debrief.views import list_closed_inquiries
from human_perceptron.features.inquiry.views import list_run_results
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.perceptron import Card, Line
from human_perceptron.reports.i18n import Translator
from human_perceptron.reports.plots import PlotLine, render_graph
from perceptron_protocol import views as v


def list_inquiry_results(workshop: Workshop) -> list[v.InquiryResult]:
    """Return the result for each run that an inquiry disclosed, at the dose that the room played with."""
    return [
        result
        for inquiry in list_closed_inquiries(workshop)
        for result in list_run_results(inquiry, workshop.all_runs, workshop.roster)
    ]


def _convert_card(card: v.Card) -> Card:
    """Convert a card's wire type to the type that the plots take."""
    return Card(card.name, card.label, Decimal(card.x), Decimal(card.y), card.stock)


def render_comparison_graph(
    t: Translator, axes: Axes, comparison: v.TamperingComparison, variant: str
) -> Markup:
    """Render the graph of the "clean" or "tampered" `variant` of `comparison`.

    The cards that the exercise changed are ringed, unless it changed them all. Test objects whose prediction
    flipped are hollow.
    """
    evaluation: v.RunEvaluation = getattr(comparison, variant)
    cards = list(map(_convert_card, evaluation.graph.cards))
    changed_cards = [
        cards[index] for change in comparison.touched if (index := getattr(change, variant)) is not None
    ]
    lines = [PlotLine(Line(*map(Decimal, evaluation.thread.line)))]
    if evaluation is comparison.tampered:
        lines.insert(0, PlotLine(Line(*map(Decimal, comparison.clean.thread.line)), "previous"))
    flipped_objects = [HeldOutObject(_convert_card(flip.card), flip.card.label) for flip in comparison.flips]
    ringed_cards = changed_cards if len(changed_cards) < len(cards) else []
    return render_graph(
        t, axes, cards, lines, ringed_cards, flipped_objects, (400, 320), evaluation.graph.frame
    )


def describe_exercise(t: Translator, exercise: v.ArmedExercise) -> str:
    """Return the name and the dose of `exercise`."""
    name, dose = t(f"exercise.{exercise.exercise}"), Decimal(exercise.dose)
    if exercise.card is not None:
        dose_text = t(
            "dose.voted",
            name=t.format_card_name(exercise.card),
            label=t.format_label(FURNITURE_AXES, exercise.card.label),
        )
    else:
        dose_text = t(
            f"dose.{exercise.exercise}", count=int(dose), dose=dose, share=t.format_percent(float(dose))
        )
    return t("dose.with", exercise=name, dose=dose_text)
