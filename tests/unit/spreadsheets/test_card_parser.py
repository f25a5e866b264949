"""Tests of detecting columns, units, classes and number formats when parsing cards."""

from decimal import Decimal

import pytest

from human_perceptron.spreadsheets import (
    ImportOptions,
    SkippedRowCounts,
    SpreadsheetError,
    count_class_rows,
    parse_cards,
    read_table,
)

BIRDS_CSV = """species,site,wing_mm,mass_g,year
Wren,hedge,48.5,9.1,2020
Robin,hedge,72,18.25,2020
wren,wood,47,NA,2021
Tit,wood,63,11,2021
Wren,wood,49,10,2021
,wood,50,10,2021
robin,wood,74,19,2021
"""


def parse_text(text, **options):
    return parse_cards(read_table(text), ImportOptions(**options))


def capture_error(text, **options):
    with pytest.raises(SpreadsheetError) as exception_info:
        parse_text(text, **options)
    return exception_info.value


def build_furniture_csv(headers, sizes, labels=("table", "chair")):
    return headers + "".join(f"\n{label};{sizes}" for label in labels)


def build_csv_with_x_values(*cells, delimiter="\t"):
    rows = [("class", "x", "y"), *(("ab"[index % 2], cell, "1") for index, cell in enumerate(cells))]
    return "\n".join(map(delimiter.join, rows))


@pytest.mark.parametrize(
    ("headers", "sizes"),
    [
        ("class;height_m;area_m2", "0.762;0.774192"),
        ("LABEL;Height;Area", "0.762;0.774192"),
        ("Type;Height (cm);Area (cm²)", "76.2;7741.92"),
        ("class;heightMm;area [mm^2]", "762;774192"),
        ("class;height in cm;area in square metres", "76.2;0.774192"),
        ("class;height (in);area (sq in)", "30;1200"),
        ("class;height_in;area_in2", "30;1200"),
        ('class;height (");width (inches);depth (ft)', "30;40;2.5"),
        ("item type;Seat height (cm);Width (cm);Depth (mm);box height", "76.2;101.6;762;9"),
        ("Catégorie;Profondeur (cm);Hauteur d’assise en cm;Largeur (m)", "76,2;76,2;1,016"),
        ("classe;hauteur (mètres);longueur (cm);largeur (cm)", "0,762;101,6;76,2"),
        ("Klasse;HÖHE in cm;Breite/cm;Tiefe/cm", "76,2;101,6;76,2"),
        ("Art;Hoehe (m);Fläche (qm)", "0,762;0,774192"),
        ("Categoría;Altura del asiento (cm);Ancho en centímetros;Fondo (pulgadas)", "76,2;101,6;30"),
        ("clase;alto (metros);área (metros cuadrados)", "0,762;0,774192"),
        ("Möbel;Höhe;Fläche", "0,762;0,774192"),
        ("class;x;y;height;area;width;depth", "5;6;0.762;0.774192;1;1"),
    ],
)
def test_sizes_are_converted_to_metres(headers, sizes):
    parsed_cards = parse_text(build_furniture_csv(headers, sizes))
    assert (parsed_cards.cards[0].x, parsed_cards.cards[0].y) == (Decimal("0.762"), Decimal("0.774192"))
    assert (parsed_cards.is_furniture, parsed_cards.x_name, parsed_cards.y_name) == (
        True,
        "height (m)",
        "area (m²)",
    )
    assert parsed_cards.headers == tuple(headers.split(";"))


@pytest.mark.parametrize(
    ("headers", "sizes", "code", "expected_location"),
    [
        ("class;height (hands);area", "7;1", "unknown_unit", (1, "height (hands)")),
        ("class;height;width;depth", "75;120;60", "unit_needed", (2, "height")),
        ("class;height (cm);area", "75;7200", "unit_needed", (2, "area")),
        ("class;height;width", "1;1", "column_needed", (None, None)),
        ("class;height_m;height_cm;area", "1;100;1", "ambiguous_column", (1, None)),
        ("class;label;height;area", "a;1;1", "ambiguous_column", (1, None)),
    ],
)
def test_ambiguous_headers_and_units_are_rejected(headers, sizes, code, expected_location):
    error = capture_error(build_furniture_csv(headers, sizes))
    assert (error.code, (error.row, error.column)) == (code, expected_location)


@pytest.mark.parametrize(
    ("labels", "positive", "negative"),
    [
        (("Table", "chaise"), "table", "chair"),
        (("Stuhl", "Tisch", "Stühle", "table"), "table", "chair"),
        (("Silla", "mesas"), "table", "chair"),
        (("Zebra", "ant"), "Zebra", "ant"),
        (("fraise", "éclair"), "fraise", "éclair"),
        (("+1", "-1"), "+1", "-1"),
        (("10", "2"), "10", "2"),
        (("cat", "Cat", "Cat", "dog"), "dog", "Cat"),
    ],
)
def test_positive_class_is_table_or_last_in_sort_order(labels, positive, negative):
    parsed_cards = parse_text(build_furniture_csv("class;height;area", "1;1", labels))
    assert (parsed_cards.positive, parsed_cards.negative, parsed_cards.is_furniture) == (
        positive,
        negative,
        positive == "table",
    )


@pytest.mark.parametrize("options", [{"positive": "Stuhl"}, {"negative": "TABLE"}])
def test_naming_one_class_determines_the_other(options):
    parsed_cards = parse_text(build_furniture_csv("class;height_cm;area", "75;1"), **options)
    assert [(card.label, card.x) for card in parsed_cards.cards] == [
        (-1, Decimal("0.75")),
        (1, Decimal("0.75")),
    ]
    assert (parsed_cards.positive, parsed_cards.is_furniture) == ("chair", False)


def test_options_select_classes_and_features_and_skipped_rows_are_counted():
    parsed_cards = parse_text(BIRDS_CSV, x="Wing (mm)", y="mass_g", positive="ROBIN", negative="wren")
    assert [(card.name, card.label, str(card.x), str(card.y)) for card in parsed_cards.cards] == [
        ("1", -1, "48.5", "9.1"),
        ("2", 1, "72", "18.25"),
        ("5", -1, "49", "10"),
        ("7", 1, "74", "19"),
    ]
    assert (parsed_cards.positive, parsed_cards.negative, parsed_cards.x_name, parsed_cards.y_name) == (
        "Robin",
        "Wren",
        "wing_mm",
        "mass_g",
    )
    assert parsed_cards.skipped == SkippedRowCounts(other_class=1, missing_value=2)
    assert not parsed_cards.is_furniture


def test_unambiguous_table_needs_no_options():
    parsed_cards = parse_text("id,fruit,mass,girth,notes\n7,plum,30,12,\n8,pear,180,22,\n")
    assert (parsed_cards.x_name, parsed_cards.y_name, parsed_cards.positive, parsed_cards.cards[0].name) == (
        "mass",
        "girth",
        "plum",
        "7",
    )


def test_third_class_is_rejected_but_table_stays_readable():
    error = capture_error(BIRDS_CSV, x="wing_mm", y="mass_g", positive="Wren")
    assert (error.code, error.row, error.column, error.value) == ("third_class", 5, "species", "Tit")
    assert error.candidates == ("Wren", "Robin", "Tit")
    table = read_table(BIRDS_CSV)
    assert table.headers == ("species", "site", "wing_mm", "mass_g", "year")
    assert count_class_rows(table, 0) == {"Wren": 3, "Robin": 2, "Tit": 1}


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"label": "site"}, "column_needed"),
        ({"label": "colour"}, "unknown_column"),
        ({"label": "site", "x": "year", "y": "YEAR"}, "same_column"),
        ({"label": "site", "x": "wing_mm", "y": "mass_g"}, "missing_value"),
        ({"label": "site", "x": "species", "y": "year"}, "not_a_number"),
        ({"positive": "Wren", "negative": "Owl"}, "unknown_class"),
        ({"positive": "Wren", "negative": "wren"}, "same_class"),
    ],
)
def test_invalid_options_raise_matching_error_code(options, code):
    assert capture_error(BIRDS_CSV, **options).code == code


def test_single_class_is_rejected():
    assert capture_error("class,x,y\nchair,1,1\nChair,2,2\n").code == "one_class"
    assert capture_error("class,x,y\na,1,1\nb,,2\n", positive="a", negative="b").code == "empty_class"


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (("−1,5", "+,25"), ("-1.5", "0.25")),
        (("1.5E-3", "2e2"), ("0.0015", "200")),
        (("1,234.5", "1.234,5"), ("1234.5", "1234.5")),
        (("1\u202f234,5", "1'234"), ("1234.5", "1234")),
        (("1,250", "0,5"), ("1.25", "0.5")),
        (("1.250", "2.5"), ("1.25", "2.5")),
        (("1.250", "1.234,5"), ("1250", "1234.5")),
        (("0." + "123456789" * 4, "9" * 40), ("0." + "123456789" * 4, "9" * 40)),
    ],
)
def test_numbers_are_parsed_exactly(cells, values):
    assert [card.x for card in parse_text(build_csv_with_x_values(*cells)).cards] == list(
        map(Decimal, values)
    )


@pytest.mark.parametrize(
    "text",
    [
        build_csv_with_x_values("1,250", "3"),
        build_csv_with_x_values("1,250", "0.5"),
        build_csv_with_x_values("1.250", "0,5"),
        build_csv_with_x_values("1.250", "950"),
        build_csv_with_x_values("1.250", "3", delimiter=";"),
        build_csv_with_x_values("3.250", "1.125"),
        build_csv_with_x_values("3.250", "1.100", delimiter=","),
        "class,x,y\na,3.250,0.5\nb,950,0.7",
    ],
)
def test_ambiguous_separator_is_rejected(text):
    error = capture_error(text)
    assert (error.code, error.row, error.column) == ("ambiguous_number", 2, "x")


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("class;x;y\na;3.250;4,5\nb;1.100;2", {}, ["3250", "1100"]),
        ("class\tx\ty\na\t3,250\t4.5\nb\t950\t2", {}, ["3250", "950"]),
        ("class;x;y;note\na;3.250;4;0,5\nb;1.100;2;1", {"x": "x", "y": "y"}, ["3250", "1100"]),
        ("class,x,y\na,3.250,4.5\nb,1.100,2", {}, ["3.25", "1.1"]),
        ("class,x,y\na,3.250,4\nb,1.125,2", {}, ["3.25", "1.125"]),
        (build_csv_with_x_values("3.250", "1.100"), {"decimal": "comma"}, ["3250", "1100"]),
        (build_csv_with_x_values("3.250", "1.100"), {"decimal": "point"}, ["3.25", "1.1"]),
    ],
)
def test_decimal_sign_comes_from_other_columns_or_options(text, options, expected):
    assert [card.x for card in parse_text(text, **options).cards] == list(map(Decimal, expected))


@pytest.mark.parametrize("cell", ["NaN", "inf", "#DIV/0!", "1.2.3", "1_000", "2²", "e5", "1,234,5"])
def test_non_numeric_cells_are_rejected(cell):
    assert (
        capture_error(build_csv_with_x_values("1", cell), positive="a", negative="b").code == "not_a_number"
    )


@pytest.mark.parametrize(
    "cell", ["1e999999999", "1e-999999999", "0e999999999", "1e40", "1e-41", "7" * 10_000], ids=len
)
def test_numbers_with_too_many_digits_are_rejected(cell):
    assert capture_error(build_csv_with_x_values("1", cell)).code == "too_many_digits"
