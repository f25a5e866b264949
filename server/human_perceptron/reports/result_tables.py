"""The scores and the match results as spreadsheet rows. Matches are numbered as in the HTML report."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from human_perceptron.features.bag.state import FURNITURE_AXES
from human_perceptron.features.match.judging import split_lost_cards
from human_perceptron.maths.perceptron import Card
from human_perceptron.reports.i18n import Translator
from human_perceptron.reports.report_data import ReportData

CellValue = str | int | Decimal | None
Rows = Iterator[Sequence[CellValue]]


def translate_headers(t: Translator, *columns: str) -> list[CellValue]:
    return [t(f"report.column.{name}") for name in columns]


def _build_card_cells(t: Translator, card: Card) -> list[CellValue]:
    return [t.format_card_name(card), t.format_label(FURNITURE_AXES, card.label), card.x, card.y]


def iterate_score_rows(report_data: ReportData, t: Translator) -> Rows:
    """Yield the header, then a row for each team in rank order."""
    yield translate_headers(t, "rank", "team", "points")
    for team_id, rank, score in report_data.overall_ranking:
        yield [rank, team_id, score.points]


def iterate_match_result_rows(report_data: ReportData, t: Translator) -> Rows:
    """Yield the header, then a row for each team's result in each match."""
    columns = ("match", "rank", "team", "team-a", "team-b", "team-c", "called-right", "tested", "accuracy")
    yield translate_headers(t, *columns, "lost-data", "lost-time", "lost-slips", "points")
    for match_number, match in report_data.matches.items():
        assert match.results is not None
        for team_id, rank, score in report_data.rank_match(match):
            result, correct_count = match.results[team_id], match.count_correct_predictions(team_id)
            accuracy = round(Decimal(100 * correct_count) / len(result.calls), 1)
            points = score.points if report_data.workshop.settings.scores else None
            test_cells = (correct_count, len(result.calls), accuracy, *split_lost_cards(match, team_id))
            yield [match_number, rank, team_id, *result.line, *test_cells, points]


def iterate_match_bag_rows(report_data: ReportData, t: Translator) -> Rows:
    """Yield the header, then each team's training cards, including any added to make its bag trainable."""
    yield translate_headers(t, "match", "team", "card", "label", "x", "y")
    runs = report_data.workshop.all_runs
    for match_number, match in report_data.matches.items():
        for team_id, run_id in (match.run_ids or {}).items():
            for card in runs[run_id].config.cards:
                yield [match_number, team_id, *_build_card_cells(t, card)]


def iterate_match_test_rows(report_data: ReportData, t: Translator) -> Rows:
    """Yield the header, then a row for each team's prediction for each test card."""
    yield translate_headers(t, "match", "card", "label", "x", "y", "team", "call", "called-right")
    for match_number, match in report_data.matches.items():
        assert match.config is not None
        assert match.results is not None
        team_ids = sorted(ranked_team.team for ranked_team in report_data.rank_match(match))
        for index, test_object in enumerate(match.config.test):
            for team_id in team_ids:
                predicted_label = match.results[team_id].calls[index]
                predicted_label_name = t.format_label(FURNITURE_AXES, predicted_label)
                yield [
                    match_number,
                    *_build_card_cells(t, test_object.card),
                    team_id,
                    predicted_label_name,
                    int(predicted_label == test_object.label),
                ]
