"""Tests of encodings, delimiters and the layouts that other programs write."""

import csv
import io
from decimal import Decimal
from random import Random

import pytest

from human_perceptron.spreadsheets import ImportOptions, SpreadsheetError, parse_cards, read_table
from human_perceptron.spreadsheets.csv_reader import find_delimiter

EXPECTED_CARDS = [("pea", "7.5", "6.1"), ("pea", "7.1", "6.4"), ("bean", "14.2", "8"), ("bean", "15", "8.3")]
SEED_HEADERS = ("length", "width")
POSITIONAL_HEADERS = ("#1", "#2")


def format_rows(template):
    return "".join(
        template.format(label=label, x=x, y=y, number=row_number) + "\n"
        for row_number, (label, x, y) in enumerate(EXPECTED_CARDS, 1)
    )


def parse_source(source, **options):
    return parse_cards(read_table(source), ImportOptions(**options))


def list_cards(bag):
    return [(bag.get_class_name(card.label), str(card.x), str(card.y)) for card in bag.cards]


LAYOUTS = {
    "no header": (format_rows("{x},{y},{label}"), POSITIONAL_HEADERS),
    "no header, with names": (format_rows("{x}\t{y}\t{label}\tseed no. {number}"), POSITIONAL_HEADERS),
    "no header, with units": (format_rows("{x} mm;{y} mm;{label}"), ("#1 (mm)", "#2 (mm)")),
    "no header, extra tabs": (
        format_rows("{x}\t{y}\t{label}").replace("7.1\t", "7.1\t\t"),
        POSITIONAL_HEADERS,
    ),
    "pandas column numbers": ("0,1,2\n" + format_rows("{x},{y},{label}"), ("0", "1")),
    "years as headers": ("seed,2020,2023\n" + format_rows("{label},{x},{y}"), ("2020", "2023")),
    "a class as header": ("length,width,pea\n" + format_rows("{x},{y},{label}"), SEED_HEADERS),
    "title with numbers": (
        "Plot,12,Year,2024\nlength,width,seed\n" + format_rows("{x},{y},{label}"),
        SEED_HEADERS,
    ),
    "title with a key": ("Date:,Monday,by Sam\nseed,a,b\n" + format_rows("{label},{x},{y}"), ("a", "b")),
    "spaces": ("length  width seed\n" + format_rows("  {x}   {y} {label} "), SEED_HEADERS),
    "R with tabs": (
        '"length"\t"width"\t"seed"\n' + format_rows('"{number}"\t{x}\t{y}\t"{label}"'),
        SEED_HEADERS,
    ),
    "R with spaces": (
        '"length" "width" "seed"\n' + format_rows('"r{number}" {x} {y} "{label}"'),
        SEED_HEADERS,
    ),
    "R without quotes": ("length width seed\n" + format_rows("{number} {x} {y} {label}"), SEED_HEADERS),
    "Orange": (
        "site\tlength\twidth\tseed\nd\tc\tcontinuous\tpea bean\nmeta\t\t\tclass\n"
        + format_rows("field\t{x}\t{y}\t{label}"),
        SEED_HEADERS,
    ),
    "ARFF": (
        "% Seeds, 1, 2\n\n@RELATION seeds\n@ATTRIBUTE 'length' REAL\n@attribute width numeric\n"
        "@attribute class{pea,bean}\n\n@DATA\n% 4 rows, 1, 2\n" + format_rows("{x}, {y}, '{label}'"),
        SEED_HEADERS,
    ),
    "code fence": ("```csv\nseed,length,width\n" + format_rows("{label},{x},{y}") + "```\n", SEED_HEADERS),
    "Markdown table": (
        "| seed | length | width |\n|:---|---:| --- |\n" + format_rows("| {label} | {x} | {y} |"),
        SEED_HEADERS,
    ),
    "full-width digits": (
        "seed,length,width\n" + format_rows("{label},{x},{y}").replace("7.5", "\uff17\uff0e\uff15"),
        SEED_HEADERS,
    ),
    "unit row": ("seed,length,mass\n,mm,[g]\n" + format_rows("{label},{x},{y}"), ("length (mm)", "mass (g)")),
    "unit row of dashes": ("seed,length,width\n,-,-\n" + format_rows("{label},{x},{y}"), SEED_HEADERS),
    "titled unit row": (
        "seed,length,mass\nUnit,µm,%\n" + format_rows("{label},{x},{y}"),
        ("length (µm)", "mass (%)"),
    ),
    "units in cells": (
        "seed, length (mm), price\n" + format_rows("{label}, {x}mm, $ {y}").replace("15mm", "15"),
        ("length (mm)", "price ($)"),
    ),
    "subtotals": (
        "seed,length,width\n"
        + format_rows("{label},{x},{y}")
        + "bean Total,29.2,16.3\nGrand Total,43.8,28.8\n",
        SEED_HEADERS,
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layout_gives_one_card_for_each_data_row(layout):
    text, feature_names = LAYOUTS[layout]
    bag = parse_source(text.encode())
    assert (list_cards(bag), (bag.x_name, bag.y_name)) == (EXPECTED_CARDS, feature_names)


@pytest.mark.parametrize(
    ("encoding", "header", "labels"),
    [
        ("cp1250", "gatunek;długość;ciężar", ("żółw", "jeż")),
        ("cp1251", "порода;высота;вес", ("берёза", "сосна")),
        ("cp1253", "είδος;μήκος;βάρος", ("ελιά", "σύκο")),
        ("cp1254", "çeşit;genişlik;ağırlık", ("kayısı", "şeftali")),  # noqa: RUF001
        ("gbk", "品种;高度;宽度", ("桌子", "椅子")),
        ("shift_jis", "品種;高さ;はば", ("つくえ", "いす")),
        ("mac-roman", "Gemüse;Größe;Stärke", ("Möhre", "Rübe")),
    ],
)
def test_legacy_encoding_keeps_headers_and_labels(encoding, header, labels):
    rows = [f"{label};{index + 1};{index + 2},5" for index, label in enumerate(labels * 2)]
    bag = parse_source("\r\n".join([header, *rows]).encode(encoding))
    assert (";".join(bag.headers), {bag.positive, bag.negative}) == (header, set(labels))


def test_numeric_label_is_the_column_with_two_values():
    bag = parse_source("2.5 1 0\n3.5 2 0\n7.5 1 1\n8 2 1\n")
    assert list_cards(bag) == [("0", "2.5", "1"), ("0", "3.5", "2"), ("1", "7.5", "1"), ("1", "8", "2")]


def test_columns_are_chosen_by_position_unless_a_header_has_that_text():
    text = "class,3,mass,age\na,1,2,3\nb,4,5,6\n"
    assert list_cards(parse_source(text, x="3", y="4", label="1"))[0] == ("a", "1", "3")
    assert list_cards(parse_source(text, x="#3", y="#2"))[0] == ("a", "2", "1")
    with pytest.raises(SpreadsheetError, match="there is no column '5' for --x"):
        parse_source(text, x="5")


def test_name_column_is_inferred_or_chosen():
    text = "city,coast,rain,sun\nOslo,yes,763,1668\nBern,no,1059,1683\nRome,yes,799,2473\n"
    assert [card.name for card in parse_source(text).cards] == ["Oslo", "Bern", "Rome"]
    text = "name,city,class,x,y\nn1,Oslo,a,1,2\nn2,Bern,b,3,4\n"
    assert [card.name for card in parse_source(text, name="City").cards] == ["Oslo", "Bern"]


def test_units_in_cells_convert_furniture_and_columns_keep_their_written_names():
    bag = parse_source("class;height;area\ntable;74 cm;0,98 m²\nchair;45 cm;0,16 m²\n", x="height", y="area")
    assert (bag.is_furniture, bag.cards[0].x, bag.cards[0].y) == (True, Decimal("0.74"), Decimal("0.98"))


def test_labels_that_resemble_totals_or_quantities_stay_labels():
    bag = parse_source("class,x,y\naverage,1,2\ngood,3,4\ngood,5,6\n")
    assert (len(bag.cards), bag.ignored.summary) == (3, 0)
    assert list_cards(parse_source("class,x,y\n1A,1,2\n2A,3,4\n")) == [("1A", "1", "2"), ("2A", "3", "4")]


def test_quotes_inside_an_unquoted_cell_are_text():
    text = 'name,class,x,y\n"Big" desk,a,1,2\n"oak,""old"" one",b,3,4\nthe "small" one,b,3,4\n'
    assert [card.name for card in parse_source(text).cards] == [
        '"Big" desk',
        'oak,"old" one',
        'the "small" one',
    ]


def generate_comma_heavy_file(rng):
    """Return a short file with commas in its names, headers and numbers, and its delimiter."""
    delimiter = rng.choice(",;;\t\t|")
    names = [
        "Desk, oak",
        "a, b, c",
        "Stool",
        "1,5 m bench",
        "x;y",
        "Sam's, 2, 3",
        "50 x 46 x 76",
        '27", wide',
    ]
    header = rng.choice([["name", "class", "height, m", "area, m2"], ["name", "class", "height", "area"]])
    rows = [header] * rng.randrange(2)
    for index in range(rng.randint(2, 5)):
        numbers = [f"{rng.uniform(0, 3):.{rng.randrange(3)}f}".replace(".", ",") for _ in "xy"]
        rows.append([rng.choice(names), ("table", "chair")[index % 2], *numbers])
    order = rng.sample(range(first_column := rng.randrange(2), 4), 4 - first_column)
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows([row[i] for i in order] for row in rows)
    title = rng.choice(["", "Tables, chairs\r\n", "Room 1, floor 2, May, 2024\r\n"])
    return title + text.getvalue(), delimiter


def test_delimiter_is_found_in_comma_heavy_files():
    rng = Random(0)
    files = [generate_comma_heavy_file(rng) for _ in range(500)]
    assert [text for text, delimiter in files if find_delimiter(text) != delimiter] == []
