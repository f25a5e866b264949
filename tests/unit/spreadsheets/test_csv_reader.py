"""Tests of reading delimited text in the variants that spreadsheet programs and people produce."""

import pickle
from decimal import Decimal
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from human_perceptron.maths.perceptron import CHAIR, TABLE, Card
from human_perceptron.spreadsheets import MAX_FILE_BYTES, MAX_ROWS, SpreadsheetError, parse_cards, read_table
from perceptron_protocol.http_types import FileProblemCode

CLEAN_CSV = """name,class,height_m,area_m2
Établi,table,0.9,1.25
Chaise d’été,chair,0.45,0.2
Größe 2,table,0.74,0.96
Pliante,chair,0.44,0.16
"""
EXPECTED_CARDS = (
    Card("Établi", TABLE, Decimal("0.9"), Decimal("1.25")),
    Card("Chaise d’été", CHAIR, Decimal("0.45"), Decimal("0.2")),
    Card("Größe 2", TABLE, Decimal("0.74"), Decimal("0.96")),
    Card("Pliante", CHAIR, Decimal("0.44"), Decimal("0.16")),
)
EUROPEAN_CSV = CLEAN_CSV.replace(",", ";").replace(".", ",")
HEADER, *ROWS = CLEAN_CSV.splitlines(keepends=True)


def transform_cells(transform):
    return "\n".join(",".join(map(transform, line.split(","))) for line in CLEAN_CSV.splitlines())


CSV_VARIANTS = {
    "clean": CLEAN_CSV,
    "semicolons and decimal commas": EUROPEAN_CSV,
    "tabs": CLEAN_CSV.replace(",", "\t"),
    "pasted with decimal commas": EUROPEAN_CSV.replace(";", "\t"),
    "quoted decimal commas": transform_cells(lambda cell: f'"{cell.replace(".", ",")}"'),
    "stray spaces": transform_cells(lambda cell: f" {cell}\u00a0 "),
    "spaces around quotes": transform_cells(lambda cell: f' "{cell}" '),
    "windows line ends": CLEAN_CSV.replace("\n", "\r\n"),
    "old mac line ends": CLEAN_CSV.replace("\n", "\r"),
    "title": "Tables, chairs\n\n" + CLEAN_CSV,
    "padded title": "Salle 12;;;\n;;;\n" + EUROPEAN_CSV,
    "export details": "Room,12,Year,2024\n" + CLEAN_CSV,
    "separator line": "sep=;\n" + EUROPEAN_CSV,
    "empty rows": "\n" + CLEAN_CSV.replace("\n", "\n\n,,,\n  \n"),
    "totals and notes": CLEAN_CSV + "Total,,2.53,2.57\n,Moyenne,0.6,0.6\n\nMeasured on Monday\n",
    "repeated header": HEADER + ROWS[0] + HEADER + "".join(ROWS[1:]),
    "no header": "".join(ROWS),
    "no header, below a title": "Room twelve\n\n" + "".join(ROWS),
    "aligned with tabs": CLEAN_CSV.replace(",", "\t").replace("Pliante\t", "Pliante\t\t"),
    "aligned with spaces": transform_cells(lambda cell: f'"{cell}"'.ljust(16)).replace(",", " "),
    "empty column": CLEAN_CSV.replace("\n", ",\n"),
    "row of units": "name,class,height,area (m²)\n,,m,m²\n" + "".join(ROWS),
    "labels in any case": CLEAN_CSV.replace("chair", "Chair", 1).replace("table", "TABLE.", 1),
    "reversed columns": "\n".join(",".join(line.split(",")[::-1]) for line in CLEAN_CSV.splitlines()),
}


def capture_error(source):
    with pytest.raises(SpreadsheetError) as exception_info:
        parse_cards(read_table(source))
    return exception_info.value


@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("variant", CSV_VARIANTS)
def test_all_variants_and_encodings_give_same_cards(variant, encoding):
    if (variant, encoding) == ("old mac line ends", "cp1252"):
        encoding = "mac-roman"  # Programs that end lines with CR use this encoding.
    assert (
        parse_cards(
            read_table(CSV_VARIANTS[variant].encode(encoding) if encoding else CSV_VARIANTS[variant])
        ).cards
        == EXPECTED_CARDS
    )


def test_encoding_is_detected_from_accent_at_end_of_file():
    text = HEADER + "a long name in plain letters,table,1,1\n" * 8000 + "Établi,chair,1,1\n"
    assert parse_cards(read_table(text.encode("cp1252"))).cards[-1].name == "Établi"


def test_names_are_normalized_to_one_line_without_control_characters():
    text = HEADER + '"oak,\nwaxed",table,1,1\n\'tis\x1b\0,chair,1,1\n24" e\u0301te\u0301?,chair,1,1\n'
    assert [card.name for card in parse_cards(read_table(text)).cards] == ["oak, waxed", "'tis", '24" été?']


def test_error_uses_spreadsheet_row_number():
    error = capture_error("Title\n\n" + HEADER + '"two\nlines",table,1,1\n\nb,chair,tall,1\n')
    assert str(error) == "row 6, column 'height_m': 'tall' is not a number"


@pytest.mark.parametrize(
    ("source", "code", "row"),
    [
        (b"", "no_rows", None),
        (HEADER, "no_rows", None),
        ("some words\nand more\n", "no_columns", None),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "unreadable", None),
        (ROWS[0] + HEADER + "".join(ROWS[1:]), "above_header", 1),
        (CLEAN_CSV + '"open,table,1,1\n' + ROWS[0], "bad_quotes", 6),
        (CLEAN_CSV + "split,chair,0,45,0,2\n", "extra_cells", 6),
        (CLEAN_CSV + "short,chair,0.45\n", "missing_value", 6),
        (CLEAN_CSV + "unlabelled,,2.53,2.57\n", "missing_value", 6),
        ("".join(ROWS) + "split,chair,0,45,0.2\n", "extra_cells", 5),
        ("first,chair,tall,1\n" + "".join(ROWS), "not_a_number", 1),
        ("first,chair,NA,NA\n" + "".join(ROWS), "missing_value", 1),
        ("1.5,2\n2.5,1,a\n3,1,b\n4,1,b\n", "missing_value", 1),
        ("sex,x,y\nm,NA,NA\nm,1,2\nf,3,4\n", "missing_value", 2),
        ("class,x\na,1,5\nb,2,5\n", "no_columns", None),
        ("class,x,y\na,72 mm,1\nb,7.4 cm,2\nb,75 mm,2\n", "mixed_units", 3),
        ("class,x,y\na,72,1\nb,7.4 cm,2\n", "mixed_units", 3),
        ("class\tx\ty\na\t1\t2\nb\t\t3\n", "missing_value", 3),
        (b"<html><table><tr><td>a</td><td>1</td><td>2</td></tr></table>", "unsupported_format", None),
        (b'[{"class": "a", "x": 1, "y": 2}]', "unsupported_format", None),
        ("@relation r\n@attribute a real\n@data\n{0 1, 2 3}\n", "unsupported_format", None),
        (HEADER + "first,chair,NA,NA\n" + "".join(ROWS), "missing_value", 2),
    ],
)
def test_invalid_file_reports_error_code_and_row(source, code, row):
    error = capture_error(source)
    assert (error.code, error.row) == (code, row)


def test_row_byte_and_column_limits_are_enforced():
    assert len(read_table("Title\n" + HEADER + ROWS[0] * MAX_ROWS).rows) == MAX_ROWS
    assert capture_error(HEADER + ROWS[0] * (MAX_ROWS + 1)).code == "too_many_rows"
    assert capture_error(HEADER + "a,b,1,1\n" * 500_000).code == "too_many_rows"
    assert capture_error(b" " * (MAX_FILE_BYTES + 1)).code == "too_large"
    assert capture_error("é" * (MAX_FILE_BYTES // 2 + 1)).code == "too_large"
    assert capture_error(("a," * 1001 + "\n") * 3).code == "too_many_columns"


@pytest.mark.parametrize("code", get_args(FileProblemCode))
def test_every_error_has_short_message_and_is_picklable(code):
    error = SpreadsheetError(
        code, row=2, column="c", value="v" * 9999, candidates="w" * 9999, role="x", limit=5
    )
    assert len(str(error)) < 500
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


@st.composite
def generate_corrupt_file(draw):
    data = bytearray(draw(st.sampled_from(list(CSV_VARIANTS.values()))).encode())
    fragments = st.binary(max_size=4) | st.sampled_from(
        [b'"', b"\n", b",", b";", b"e9", b"\0", b"-", b"9" * 50]
    )
    for _ in range(draw(st.integers(1, 4))):
        offset = draw(st.integers(0, len(data)))
        data[offset : offset + draw(st.integers(0, 3))] = draw(fragments)
    return bytes(data)


@settings(derandomize=True, max_examples=600, deadline=None)
@given(
    st.binary() | st.text(st.characters()) | st.binary().map(b"PK\x03\x04".__add__) | generate_corrupt_file()
)
def test_arbitrary_input_gives_cards_or_spreadsheet_error(source):
    try:
        outcome = parse_cards(read_table(source))
    except SpreadsheetError as error:
        outcome = error
    if isinstance(outcome, SpreadsheetError):
        assert str(outcome).isprintable()
    else:
        assert {card.label for card in outcome.cards} == {TABLE, CHAIR}
        assert all(card.x.is_finite() and card.y.is_finite() for card in outcome.cards)
