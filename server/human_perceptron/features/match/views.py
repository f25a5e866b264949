"""Renderers for the match, and for each team's bag."""

from collections import Counter
from typing import Literal

from human_perceptron.features.bag.state import FURNITURE_AXES
from human_perceptron.features.match.judging import split_lost_cards
from human_perceptron.features.match.records import MatchConfig, MatchResult
from human_perceptron.features.match.state import Match
from human_perceptron.features.measuring.state import MeasurementState
from human_perceptron.features.room.state import Roster
from human_perceptron.maths.perceptron import CHAIR, TABLE, Card
from human_perceptron.views import converters
from human_perceptron.views.audiences import ROOM, Sections, get_team_audience
from perceptron_protocol import limits
from perceptron_protocol import views as v
from perceptron_protocol.ids import TeamId


def render_team_bags(match: Match | None, roster: Roster, measurement_state: MeasurementState) -> Sections:
    def build_chosen_card_view(item_id: int, card: Card) -> v.ChosenCard:
        return v.ChosenCard(
            item_id if item_id > 0 else None,
            -item_id if item_id < 0 else None,
            converters.build_card_view(card),
        )

    if match is None:
        return
    for team_id in roster.teams:
        bag = match.bags.get(team_id, {})
        measured_cards = (
            build_chosen_card_view(-object_id, measured_object.cards[team_id])
            for object_id, measured_object in measurement_state.objects.items()
            if team_id in measured_object.cards
        )
        graph = converters.build_graph_view(FURNITURE_AXES, list(bag.values()))
        chosen_cards = tuple(build_chosen_card_view(*pair) for pair in bag.items())
        yield get_team_audience(team_id), v.OwnBagView(graph, chosen_cards, tuple(measured_cards))


def _get_phase(match: Match) -> Literal["choosing", "training", "testing", "over"]:
    if match.run_ids is None:
        return "choosing"
    if match.results is None:
        return "training"
    return "over" if match.is_over else "testing"


def render_match(match: Match | None, roster: Roster) -> Sections:
    if match is None:
        yield ROOM, v.MatchView(None)
        return
    bag_sizes = tuple((team_id, len(bag)) for team_id, bag in match.bags.items())[: limits.MAX_MATCH_TEAMS]
    test_view = (
        None
        if match.results is None or match.config is None
        else _build_test_view(match, match.config, match.results, roster)
    )
    view = v.Match(
        phase=_get_phase(match),
        ready=match.config is not None,
        budget=match.budget,
        most_cards=limits.MAX_MATCH_CARDS,
        bags=bag_sizes,
        trial=test_view,
    )
    yield ROOM, v.MatchView(view)


def _build_test_view(
    match: Match, config: MatchConfig, results: dict[TeamId, MatchResult], roster: Roster
) -> v.MatchTestResults:
    shown_objects = config.test[: match.shown_count]

    def build_team_result_view(team_id: TeamId, result: MatchResult) -> v.TeamTestResult:
        correct_counts = Counter(
            test_object.label
            for test_object, prediction in zip(shown_objects, result.calls, strict=False)
            if prediction == test_object.label
        )
        lost_counts = split_lost_cards(match, team_id) if match.is_over else (None, None, None)
        return v.TeamTestResult(
            team=team_id,
            thread=converters.build_thread_view(result.line),
            call=result.calls[match.shown_count - 1] if shown_objects else None,
            right=(correct_counts[TABLE], correct_counts[CHAIR]),
            data_cost=lost_counts[0],
            time_cost=lost_counts[1],
            slip_cost=lost_counts[2],
        )

    # The viewport covers the whole test from the start, so that the lines do not move.
    graph = converters.build_graph_view(
        FURNITURE_AXES,
        [test_object.card for test_object in shown_objects],
        hidden_cards=[test_object.card for test_object in config.test],
    )
    team_results = tuple(build_team_result_view(*pair) for pair in results.items() if pair[0] in roster.teams)
    return v.MatchTestResults(
        graph, len(config.test), shown_objects[-1].piece if shown_objects else None, team_results
    )
