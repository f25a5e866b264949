"""Exports tables as CSV and xlsx. Numbers are written as numbers, and users' text never as a formula."""

import csv
import io
from collections.abc import Iterator, Sequence
from decimal import Decimal

from human_perceptron.maths.decimals import format_decimal
from human_perceptron.reports import result_tables
from human_perceptron.reports.i18n import Translator
from human_perceptron.reports.ledger import AnswerRecord, RoundRecord, RunRecord
from human_perceptron.reports.report_data import ReportData
from human_perceptron.reports.result_tables import CellValue, translate_headers
from human_perceptron.reports.svg import estimate_text_width
from human_perceptron.spreadsheets.bag_format import build_export_headers, escape_formula

_LEDGER_COLUMNS = (
    *("run", "round", "card", "label", "x", "y", "a", "b", "c"),
    *("team", "half", "zone", "d", "team-a", "team-b", "team-c", "pin0", "pin1", "slips", "why", "points"),
    *("outcome", "exact-zone", "exact-a", "exact-b", "exact-c"),
    *("fate", "by", "ruled-a", "ruled-b", "ruled-c", "right"),
)
_MAX_COLUMN_WIDTH = 40


def _build_answer_cells(
    t: Translator, answer_record: AnswerRecord | None, is_paired: bool, show_scores: bool
) -> list[CellValue]:
    """Return the ledger's cells from "team" to "points", which are empty if `answer_record` is None."""
    if answer_record is None:
        return [None] * (_LEDGER_COLUMNS.index("outcome") - _LEDGER_COLUMNS.index("team"))
    answer = answer_record.answer
    half = t("half.a" if answer_record.worksheet_id > 0 else "half.b") if is_paired else None
    wrong_cells_text = t.format_list(t(f"cell.{cell}") for cell in answer_record.wrong_cells)
    slips_text = " ".join(t(f"slip.{name}") for name in answer_record.slip_names)
    answer_cells = (t(f"verdict.{answer.verdict}.short"), answer.d, *answer.line, *answer.pins)
    return [
        answer_record.team_id,
        half,
        *answer_cells,
        wrong_cells_text,
        slips_text,
        answer_record.points_gained if show_scores else None,
    ]


def _iterate_round_rows(
    t: Translator, run: RunRecord, round_record: RoundRecord, show_scores: bool
) -> Iterator[list[CellValue]]:
    """Yield a ledger row for each answer in `round_record`, or one row if it has no answers."""
    exact_answer, ruling = round_record.exact_answer, round_record.ruling
    outcome_cells: list[CellValue] = [t(f"outcome.{round_record.outcome}.short")]
    outcome_cells += (
        (t(f"verdict.{exact_answer.verdict}.short"), *exact_answer.line) if exact_answer else [None] * 4
    )
    outcome_cells.append(t(f"report.fate.{round_record.status}"))
    outcome_cells += (t(f"ruler.{ruling.by}.short"), *ruling.line, ruling.right) if ruling else [None] * 5
    for answer_record in round_record.answers or [None]:
        card = (
            round_record.misprint_by_worksheet.get(answer_record.worksheet_id, round_record.card)
            if answer_record
            else round_record.card
        )
        card_cells = (
            t.format_card_name(card),
            t.format_label(run.config.axes, card.label),
            card.x,
            card.y,
            *round_record.start_line,
        )
        yield [
            run.run_id,
            round_record.round_number,
            *card_cells,
            *_build_answer_cells(t, answer_record, run.config.paired, show_scores),
            *outcome_cells,
        ]


def _iterate_ledger_rows(report_data: ReportData, t: Translator) -> Iterator[Sequence[CellValue]]:
    """Yield the header, then the rows of every round of every run."""
    yield translate_headers(t, *_LEDGER_COLUMNS)
    for run in report_data.runs:
        for round_record in run.rounds:
            yield from _iterate_round_rows(t, run, round_record, report_data.workshop.settings.scores)


def _iterate_bag_rows(report_data: ReportData, t: Translator) -> Iterator[Sequence[CellValue]]:
    """Yield the header, then a row for each card, in the format that can be uploaded as a bag."""
    bag = report_data.workshop.bag
    subject = bag.axes.subject
    label_names = {1: subject.positive, -1: subject.negative} if subject else {1: "table", -1: "chair"}
    yield build_export_headers(
        None if subject is None else (subject.x, subject.y), bag.axes.powers, bag.axes.offsets
    )
    for entry in bag.entries.values():
        card, reading = entry.card, entry.reading
        yield [
            t.format_card_name(card),
            label_names[card.label],
            card.x,
            card.y,
            card.label,
            int(entry.aside),
            reading.x,
            reading.y,
        ]


_ROW_GENERATORS = {
    "ledger": _iterate_ledger_rows,
    "bag": _iterate_bag_rows,
    "scores": result_tables.iterate_score_rows,
    "match-results": result_tables.iterate_match_result_rows,
    "match-bags": result_tables.iterate_match_bag_rows,
    "match-tests": result_tables.iterate_match_test_rows,
}


def export_csv(report_data: ReportData, t: Translator, table_name: str) -> bytes:
    """Return the table `table_name` as CSV, with a byte order mark, which Excel needs to detect UTF-8.

    In a language with a decimal comma the delimiter is a semicolon, as spreadsheet programs expect.
    """
    has_decimal_comma = t.decimal_sign == ","

    def format_cell(value: CellValue) -> object:
        if isinstance(value, Decimal):
            return format_decimal(value).replace(".", "," if has_decimal_comma else ".")
        return escape_formula(value) if isinstance(value, str) else value

    buffer = io.StringIO()
    csv.writer(buffer, delimiter=";" if has_decimal_comma else ",").writerows(
        map(format_cell, row) for row in _ROW_GENERATORS[table_name](report_data, t)
    )
    return buffer.getvalue().encode("utf-8-sig")


def export_xlsx(report_data: ReportData, t: Translator) -> bytes:
    """Return a workbook with a sheet for each table that has data."""
    from xlsxwriter import Workbook

    buffer = io.BytesIO()
    with Workbook(buffer, {"in_memory": True}) as workbook:
        header_format = workbook.add_format({"bold": True, "bg_color": "#f6f0e1", "bottom": 1})
        for table_name, iterate_rows in _ROW_GENERATORS.items():
            rows = list(iterate_rows(report_data, t))
            # A workbook needs at least one sheet, so the ledger is included even when it is empty.
            if len(rows) == 1 and table_name != "ledger":
                continue
            sheet = workbook.add_worksheet(t(f"report.sheet.{table_name}"))
            for row_index, row in enumerate(rows):
                for column_index, value in enumerate(row):
                    if isinstance(value, int | Decimal):
                        sheet.write_number(row_index, column_index, float(value))
                    elif value:
                        sheet.write_string(
                            row_index, column_index, value, None if row_index else header_format
                        )
            for column_index, values in enumerate(zip(*rows, strict=True)):
                max_text_width = max(estimate_text_width(str(value or ""), 1.9) for value in set(values))
                sheet.set_column(column_index, column_index, min(_MAX_COLUMN_WIDTH, max_text_width + 3))
            sheet.freeze_panes(1, 0)
            sheet.autofilter(0, 0, len(rows) - 1, len(rows[0]) - 1)
    return buffer.getvalue()
