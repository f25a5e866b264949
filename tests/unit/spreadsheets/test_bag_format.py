"""Tests that an exported bag is imported as the same cards."""

import pytest

from human_perceptron.reports.jobs import export_workshop
from human_perceptron.reports.options import ExportOptions
from human_perceptron.spreadsheets import ImportOptions, SpreadsheetError, parse_cards, read_table
from human_perceptron.spreadsheets.preview import build_preview
from perceptron_protocol import commands as c
from perceptron_protocol.types import CardInput, Subject
from tests.support.game_driver import HOST
from tests.support.journal_builder import JournalBuilder

NAMES = [
    "=1+1",
    "-5",
    "'x",
    "''",
    "'=",
    "@a;b;c;d",
    "👩‍🔬",
    "小明",
    "ليلى",
    '27", wide',
    "NA",
    "_x0041_",
    "007",
    "+",
]
SUBJECTS = [
    None,
    Subject("-ant", "zebra", "=wing ÷ 10", "小: mass"),
    Subject("chair", "table", "height (cm)", "area"),
    Subject("table", "chair", "height", "area"),
    Subject("?", "1", "x", "x"),
]


def create_game_with_bag(subject, decimal_places=2):
    # The largest x rounds down to 0.2 and the smallest y to 0, so scaling them again would change them.
    xs = ["204", "1.025", *(f"{10 * index}.5" for index in range(1, 13))]
    cards = [
        CardInput(name, (1, -1)[index % 2], xs[index], f"0.00{index + 1:02}")
        for index, name in enumerate(NAMES)
    ]
    game = JournalBuilder()
    game.send(HOST, c.FillBag(subject, tuple(cards[:-2]), tuple(cards[-2:])))
    game.send(HOST, c.DescribeBag(subject, decimal_places))
    return game


def export_bag(game, file_format="csv"):
    return export_workshop(ExportOptions(file_format, "bag"), game.serialize_journal()).content


def import_bag(data):
    file_cards, game = build_preview(data, None, ImportOptions(), None, "").found, JournalBuilder()
    game.send(HOST, c.FillBag(file_cards.subject, file_cards.cards, file_cards.aside, file_cards.decimals))
    return game.workshop.bag


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
@pytest.mark.parametrize("subject", SUBJECTS)
def test_parser_and_upload_both_restore_exported_cards(subject, file_format):
    game = create_game_with_bag(subject)
    data, bag = export_bag(game, file_format), game.workshop.bag
    assert parse_cards(read_table(data)).cards == bag.cards
    assert (import_bag(data).axes, import_bag(data).entries) == (bag.axes, bag.entries)


@pytest.mark.parametrize("decimal_places", [1, 3, 4])
@pytest.mark.parametrize("subject", SUBJECTS[:2])
def test_decimal_places_survive_round_trip(subject, decimal_places):
    game = create_game_with_bag(subject, decimal_places)
    game.send(HOST, c.AddCards((CardInput("precise", 1, "12.34567", "0.00123456"),)))
    bag, imported_bag = game.workshop.bag, import_bag(export_bag(game))
    assert imported_bag.axes == bag.axes
    assert set(imported_bag.entries.values()) == set(bag.entries.values())


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
@pytest.mark.parametrize("chair_count", [0, 2])
def test_bag_survives_round_trip_if_its_only_table_is_set_aside(chair_count, file_format):
    chairs = tuple(CardInput(f"stool {index}", -1, "0.45", "0.2") for index in range(chair_count))
    game = JournalBuilder()
    game.send(HOST, c.FillBag(None, chairs, (CardInput("desk", 1, "0.74", "0.9"),)))
    assert import_bag(export_bag(game, file_format)).entries == game.workshop.bag.entries


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
def test_offsets_survive_round_trip(file_format):
    values = [("1.0012", "-204"), ("0.9951", "-186"), ("0.99627", "-210")]
    game = JournalBuilder()
    cards = tuple(CardInput(x, (1, -1)[index % 2], x, y) for index, (x, y) in enumerate(values))
    game.send(HOST, c.FillBag(Subject("sweet", "dry", "(density)", "depth"), cards))
    bag, imported_bag = game.workshop.bag, import_bag(export_bag(game, file_format))
    assert all(bag.axes.offsets)
    assert (imported_bag.axes, imported_bag.entries) == (bag.axes, bag.entries)


def test_import_applies_edits_to_exported_file():
    data = (
        export_bag(create_game_with_bag(SUBJECTS[1])).decode().replace("'=1+1,'-ant,0.2,", "'=1+1,zebra,0.9,")
    )
    cards = import_bag(f"{data}new,zebra,0.5,0.5\r\n".encode()).cards
    assert [(card.name, card.label, str(card.x)) for card in (cards[0], cards[-1])] == [
        ("=1+1", -1, "0.90"),
        ("new", -1, "0.50"),
    ]
    with pytest.raises(SpreadsheetError) as exception_info:
        parse_cards(read_table(f"{data}new,gnu,0.5,0.5\r\n"))
    assert exception_info.value.code == "third_class"


def test_options_apply_to_exported_bag_and_exclude_aside_cards():
    game = create_game_with_bag(SUBJECTS[1])
    cards = parse_cards(read_table(export_bag(game)), ImportOptions(positive="zebra")).cards
    assert [(card.name, -card.label, card.x) for card in cards] == [
        (card.name, card.label, card.x) for card in game.workshop.bag.cards
    ]


def test_exported_csv_is_parsed_after_saving_with_semicolons():
    text = "name;label;height (m);area (m²);D;set aside;x as read;y as read\n"
    text += "a;table;1,025;2;1;0;1,025;2\nb;chair;1;1;-1;0;1;1\n"
    assert str(parse_cards(read_table(text)).cards[0].x) == "1.025"


def test_apostrophes_are_not_unescaped_in_other_files():
    assert parse_cards(read_table("name,label,x,y\n'-a,p,1,2\nb,q,2,1\n")).cards[0].name == "'-a"
