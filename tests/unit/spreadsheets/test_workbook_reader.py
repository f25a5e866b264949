"""Tests of reading xlsx, ods and xls workbooks, including corrupt and oversized files."""

import io
from decimal import Decimal
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
import xlwt
from odf import opendocument, table, text

from human_perceptron.spreadsheets import SpreadsheetError, parse_cards, read_table

ROWS = [
    ["Salle 12"],
    [],
    [None, "Nom", "Classe", "Hauteur (cm)", "Surface"],
    [None, 7, "Table", 74, 1.125],
    [],
    [None, "Pliée", " chaise", "44,5", 0.1 + 0.2],
]
EXPECTED_CARDS = [
    ("7", 1, Decimal("0.74"), Decimal("1.125")),
    ("Pliée", -1, Decimal("0.445"), Decimal("0.3")),
]
SHEET_PATH = "xl/worksheets/sheet1.xml"


def write_xlsx(**sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(data := io.BytesIO())
    return data.getvalue()


def write_ods(**sheets):
    workbook = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        workbook.spreadsheet.addElement(sheet := table.Table(name=name))
        for values in rows:
            sheet.addElement(row := table.TableRow())
            for value in values or [None]:
                if isinstance(value, str):
                    row.addElement(cell := table.TableCell(valuetype="string"))
                    cell.addElement(text.P(text=value))
                else:
                    row.addElement(
                        table.TableCell(valuetype="float", value=value) if value else table.TableCell()
                    )
    workbook.write(data := io.BytesIO())
    return data.getvalue()


def write_xls(**sheets):
    workbook = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = workbook.add_sheet(name)
        for row_index, values in enumerate(rows):
            for column_index, value in enumerate(values):
                if value is not None:
                    sheet.write(row_index, column_index, value)
    workbook.save(data := io.BytesIO())
    return data.getvalue()


def replace_parts(data, changes):
    with ZipFile(io.BytesIO(data)) as source:
        parts = {name: source.read(name) for name in source.namelist()}
    with ZipFile(output := io.BytesIO(), "w", ZIP_DEFLATED) as target:
        for name, content in (parts | changes).items():
            target.writestr(name, content)
    return output.getvalue()


def insert_markup(data, part, anchor, markup, **other_parts):
    with ZipFile(io.BytesIO(data)) as source:
        content = source.read(part).decode()
    assert anchor in content
    return replace_parts(data, {part: content.replace(anchor, markup + anchor), **other_parts})


def write_xlsx_with_markup(markup, **other_parts):
    return insert_markup(write_xlsx(Cards=ROWS), SHEET_PATH, "</sheetData>", markup, **other_parts)


def write_ods_with_repeats(*rows):
    """Return an ods file with extra `rows`, each given as (row count, column count, cell content)."""
    markup = "".join(
        f'<table:table-row table:number-rows-repeated="{row_count}">'
        f'<table:table-cell table:number-columns-repeated="{column_count}"'
        + (f' office:value-type="string"><text:p>{content}</text:p></table:table-cell>' if content else "/>")
        + "</table:table-row>"
        for row_count, column_count, content in rows
    )
    return insert_markup(write_ods(Cards=ROWS), "content.xml", "</table:table>", markup)


def read_cards(data, sheet=None):
    return [(card.name, card.label, card.x, card.y) for card in parse_cards(read_table(data, sheet)).cards]


def capture_error(data, sheet=None):
    with pytest.raises(SpreadsheetError) as exception_info:
        read_cards(data, sheet)
    return exception_info.value


@pytest.mark.parametrize("write_workbook", [write_xlsx, write_ods, write_xls])
class TestEveryFormat:
    """Behaviour that xlsx, ods and xls have in common."""

    def test_numbers_match_displayed_values(self, write_workbook):
        assert read_cards(write_workbook(Cards=ROWS)) == EXPECTED_CARDS

    def test_error_uses_spreadsheet_row_number(self, write_workbook):
        error = capture_error(write_workbook(Cards=[[], [], *ROWS, [None, "b", "table", "#DIV/0!", 1]]))
        assert (error.code, error.row, error.value) == ("not_a_number", 9, "#DIV/0!")

    def test_notes_and_empty_sheets_are_skipped(self, write_workbook):
        assert (
            read_cards(write_workbook(Notes=[["Who", "What", "Why"], ["a", "b", "c"]], Empty=[], Cards=ROWS))
            == EXPECTED_CARDS
        )

    def test_two_data_sheets_require_sheet_name(self, write_workbook):
        data = write_workbook(Monday=ROWS[:4], Tuesday=ROWS)
        assert (capture_error(data).code, capture_error(data).candidates) == (
            "sheet_needed",
            ("Monday", "Tuesday"),
        )
        assert capture_error(data, "Friday").code == "unknown_sheet"
        assert read_cards(data, "tuesday") == EXPECTED_CARDS

    def test_truncated_file_is_unreadable(self, write_workbook):
        data = write_workbook(Cards=ROWS)
        assert capture_error(data[: len(data) // 2]).code == "unreadable"


@pytest.mark.parametrize("write_workbook", [write_xlsx, write_ods])
def test_corrupt_xml_gives_cards_or_spreadsheet_error(write_workbook):
    data = write_workbook(Cards=ROWS)
    part = SHEET_PATH if write_workbook is write_xlsx else "content.xml"
    rng = Random(0)
    with ZipFile(io.BytesIO(data)) as source:
        content = source.read(part)
    outcomes = set()
    for _ in range(200):
        corrupt_data = bytearray(content)
        corrupt_data[rng.randrange(len(content))] = rng.choice(b'019AZes-"< ')
        try:
            outcomes.add(len(read_cards(replace_parts(data, {part: bytes(corrupt_data)}))))
        except SpreadsheetError as error:
            outcomes.add(error.code)
    assert {2, "unreadable"} <= outcomes


def test_corrupt_xls_gives_cards_or_spreadsheet_error():
    data, rng, outcomes = write_xls(Cards=ROWS), Random(0), set()
    used_indices = [index for index, byte in enumerate(data) if byte not in (0, 255)][8:]
    for _ in range(200):
        corrupt_data = bytearray(data)
        corrupt_data[rng.choice(used_indices)] = rng.randrange(256)
        try:
            outcomes.add(len(read_cards(bytes(corrupt_data))))
        except SpreadsheetError as error:
            outcomes.add(error.code)
    assert {2, "unreadable"} <= outcomes


def test_encrypted_xls_is_reported_as_encrypted():
    # Replace the CODEPAGE record by a FILEPASS record of the same length.
    data = write_xls(Cards=ROWS).replace(b"\x42\x00\x02\x00\xb0\x04", b"\x2f\x00\x02\x00\x00\x00")
    assert capture_error(data).code == "encrypted"


# Each label is merged over two rows, and row 4 is hidden.
MERGED_ROWS = [
    ["species", "wing", "mass"],
    ["Robin", 72, 18],
    [None, 74, 19],
    ["Wren", 99, 99],
    [None, 48, 9],
]


def write_merged_xlsx():
    workbook = openpyxl.load_workbook(io.BytesIO(write_xlsx(Notes=[["A note"]], Cards=MERGED_ROWS)))
    workbook["Cards"].merge_cells("A2:A3")
    workbook["Cards"].merge_cells("A4:A5")
    workbook["Cards"].row_dimensions[4].hidden = True
    workbook.save(data := io.BytesIO())
    return data.getvalue()


def write_merged_ods():
    workbook = opendocument.load(io.BytesIO(write_ods(Cards=MERGED_ROWS)))
    rows = workbook.spreadsheet.getElementsByType(table.TableRow)
    for index in (1, 3):
        rows[index].firstChild.setAttribute("numberrowsspanned", 2)
    rows[3].setAttribute("visibility", "filter")
    workbook.write(data := io.BytesIO())
    return data.getvalue()


def write_merged_xls():
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("Cards")
    for row_index, (label, *values) in enumerate(MERGED_ROWS):
        if label:
            sheet.write_merge(row_index, row_index + (row_index > 0), 0, 0, label)
        for column_index, value in enumerate(values, 1):
            sheet.write(row_index, column_index, value)
    sheet.row(3).hidden = True
    workbook.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize("write_workbook", [write_merged_xlsx, write_merged_ods, write_merged_xls])
def test_merged_labels_apply_to_each_row_and_hidden_rows_are_counted(write_workbook):
    bag = parse_cards(read_table(write_workbook()))
    assert [(bag.get_class_name(card.label), card.x) for card in bag.cards] == [
        ("Robin", 72),
        ("Robin", 74),
        ("Wren", 48),
    ]
    assert (bag.row_numbers, bag.ignored.hidden) == ((2, 3, 5), 1)


def test_oversized_sheet_is_refused_without_parsing_and_other_sheets_stay_readable():
    markup = f"<row>{'<c><v>1</v></c>' * 1000}</row>" * 1900
    # The unclosed tag would make the file unreadable if the sheet were parsed.
    data = insert_markup(write_xlsx(Big=[], Cards=ROWS), SHEET_PATH, "</sheetData>", "<unclosed>" + markup)
    assert len(data) < 100_000
    assert capture_error(data, "Big").code == "unpacks_too_large"
    assert capture_error(data).candidates == ("Big", "Cards")
    assert read_cards(data, "Cards") == EXPECTED_CARDS


def test_formatted_empty_cells_do_not_count_towards_limit():
    assert read_cards(write_ods_with_repeats((1_048_000, 16_384, ""))) == EXPECTED_CARDS
    assert (
        read_cards(write_xlsx_with_markup('<row r="1048576"><c r="XFD1048576" s="0"/></row>'))
        == EXPECTED_CARDS
    )


def test_zip_without_workbook_is_unreadable():
    with ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr("letter.xml", "<letter/>")
    assert capture_error(data.getvalue()).code == "unreadable"


OVERSIZED_FILE_BUILDERS = {
    "padding": lambda: write_xlsx_with_markup(" " * 51 * 2**20),
    "far corner": lambda: write_xlsx_with_markup('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
    "far row": lambda: write_xlsx_with_markup('<row r="1048576"><c><v>1</v></c></row>'),
    "shared text": lambda: write_xlsx_with_markup(
        '<row><c t="s"><v>0</v></c></row>' * 1000,
        **{"xl/sharedStrings.xml": f"<sst><si><t>{'a' * 100_000}</t></si></sst>"},
    ),
    "declared texts": lambda: write_xlsx_with_markup(
        "", **{"xl/sharedStrings.xml": '<sst uniqueCount="99999999999"/>'}
    ),
    "repeated cells": lambda: write_ods_with_repeats((1_000_000, 16_000, "a")),
    "repeated gap": lambda: write_ods_with_repeats((999_999_999, 1, ""), (1, 1, "a")),
    "repeated text": lambda: write_ods_with_repeats((1000, 1, "a" * 100_000)),
    "repeated spaces": lambda: write_ods_with_repeats((1, 1, '<text:s text:c="2000000000"/>')),
}


@pytest.mark.parametrize("kind", OVERSIZED_FILE_BUILDERS)
def test_small_file_with_oversized_contents_is_rejected(kind):
    data = OVERSIZED_FILE_BUILDERS[kind]()
    assert len(data) < 100_000
    assert capture_error(data).code == "unpacks_too_large"


def test_repeated_rows_count_towards_row_limit():
    assert capture_error(write_ods_with_repeats((20_000, 3, "a"))).code == "too_many_rows"
