"""Tests of what the reports and tables contain, and of the secrets that they must omit."""

import csv
import io
import json
import re
import shutil
from xml.etree import ElementTree

import openpyxl
import pytest

from human_perceptron import assets
from human_perceptron.reports import i18n, jobs
from human_perceptron.reports.jobs import export_team_report, export_workshop
from human_perceptron.reports.options import ExportOptions
from perceptron_protocol import commands as c
from perceptron_protocol.types import CardInput, Subject
from tests.support.exercise_scenarios import run_inquiry
from tests.support.game_driver import HOST
from tests.support.journal_builder import PLAYER_NAMES, JournalBuilder, build_full_workshop

WRONG_ANSWER = {"verdict": "wrong", "a": "7.771", "b": "-1.025", "c": "3"}


def export_content(game, file_format="html", **options):
    return export_workshop(ExportOptions(file_format, **options), game.serialize_journal()).content


def extract_text(page):
    """Return the visible text of the HTML `page`, with whitespace collapsed."""
    return " ".join(re.sub(r"<style>.*?</style>|<[^>]*>", " ", page.decode(), flags=re.S).split())


def read_ledger(game):
    return list(csv.DictReader(io.StringIO(export_content(game, "csv").decode("utf-8-sig"))))


def export_public_files(game):
    """Return the content of every export but JSON, without the timestamps of xlsx and gzip."""
    files = [
        export_content(game, file_format, names=True, chat=True) for file_format in ("html", "csv", "svg")
    ]
    workbook = openpyxl.load_workbook(io.BytesIO(export_content(game, "xlsx")))
    return [
        *files,
        [list(sheet.values) for sheet in workbook],
        jobs.export_replay(game.serialize_journal()).content[10:],
    ]


@pytest.fixture(scope="module")
def complete_game():
    game = build_full_workshop("<script>Été</script>")
    game.play_match()
    return game.play_conclusion()


def test_report_covers_whole_workshop_and_is_self_contained(complete_game):
    page = export_content(complete_game)
    sections = re.findall(r'<section id="(\w+)"', page.decode())
    assert sections == [
        "result",
        "bag",
        "measurements",
        "runs",
        "slips",
        "predictions",
        "matches",
        "scores",
        "questions",
    ]
    assert not re.search(rb'<script|<link|<img|src=|href="[^#]|url\((?!data:)', page)
    report_text = extract_text(page)
    points = complete_game.workshop.closed_runs[1].settled_rounds[-1].comparison.standings[2].points
    total_points = points + complete_game.workshop.match.results[2].points
    for expected_text in (
        "&lt;script&gt;Été",
        "52 high, 40 wide",
        "A sign is wrong.",
        f"Team 2 {total_points} points",
    ):
        assert expected_text in report_text


@pytest.mark.parametrize("file_format", ["html", "json", "csv", "svg"])
def test_export_includes_names_and_chat_only_on_request_and_never_tokens(complete_game, file_format):
    default_export = export_content(complete_game, file_format).decode()
    full_export = export_content(complete_game, file_format, names=True, chat=True).decode()
    assert not [
        personal_text
        for personal_text in (*PLAYER_NAMES[:3], "ليلى", "ça va")
        if personal_text in default_export
    ]
    assert not [player for player in complete_game.players if player.id[:12] in full_export]
    if file_format in ("html", "json"):
        assert (
            "ça va" in export_content(complete_game, file_format, names=True).decode(),
            "ça va" in full_export,
        ) == (False, True)
        assert (
            "小明" in export_content(complete_game, file_format, chat=True).decode(),
            "小明" in full_export,
        ) == (
            False,
            True,
        )
    assert file_format == "json" or not re.search("<b>ليلى|<i>", full_export)


def test_sealed_answer_does_not_affect_exports_until_revealed():
    def create_game_with_sealed_answer(a):
        game = JournalBuilder().start_training()
        game.play_round()
        game.send(game.players[0], c.Say(f"we have {a}"))
        game.submit_answer(game.players[0], **WRONG_ANSWER | {"a": a})
        return game

    first_game, second_game = create_game_with_sealed_answer("7.771"), create_game_with_sealed_answer("8.882")
    assert export_public_files(first_game) == export_public_files(second_game)
    assert b"7.771" in export_content(first_game, "json")
    first_game.try_round_command(c.Reveal)
    assert (read_ledger(first_game)[-1]["Team’s a"], read_ledger(first_game)[-1]["Status"]) == (
        "7.771",
        "no ruling",
    )
    assert "we have 7.771" in extract_text(export_content(first_game, chat=True))


def test_exports_omit_unrevealed_objects_and_match_tests():
    game = JournalBuilder(player_count=4).start_training()
    game.play_training()
    game.play_prediction(object_count=1)
    revealed_name, hidden_name = (
        i18n.Translator("en").format_card_name(test_object.card)
        for test_object in game.workshop.prediction.objects[:2]
    )
    assert (
        revealed_name in extract_text(export_content(game)),
        hidden_name in extract_text(export_content(game)),
    ) == (True, False)
    game.play_match(shown_test_count=3)
    assert (read_ledger(game)[-1]["Outcome"], read_ledger(game)[-1]["Exact a"]) == ("agreed", "")
    assert b'id="matches"' not in export_content(game)
    game.send(HOST, c.ShowTests(99))
    assert read_ledger(game)[-1]["Outcome"] == "agreed but wrong"


def test_ledger_keeps_sent_back_and_undone_rounds():
    game = JournalBuilder().start_training()
    first_player, second_player = game.players
    for ruling in (c.Redo, c.Rule):
        game.submit_answer(first_player)
        game.submit_answer(second_player, **WRONG_ANSWER)
        assert game.try_round_command(ruling) is None
    game.send(HOST, c.Undo(1, game.run.settled_rounds[-1].id))
    game.try_round_command(c.Rule, line=("7.771", "-1.025", "3"), confirmed=True)
    rows = [row for row in read_ledger(game) if row["Team"] == "2"]
    assert [(row["Status"], row["a after"] == row["Exact a"]) for row in rows] == [
        ("sent back", False),
        ("undone", True),
        ("settled", False),
    ]
    assert (rows[-1]["b after"], rows[-1]["Ruling"]) == ("-1.025", "host")


def test_team_report_is_independent_of_other_teams_answers_and_personal_data():
    def render_team_report(a, name, team_id):
        game = JournalBuilder(player_count=0)
        game.players = [game.add_player("Zoë"), game.add_player(name)]
        game.start_training()
        game.submit_answer(game.players[0], **WRONG_ANSWER | {"a": "5.551"})
        game.send(game.players[1], c.Say(name))
        game.submit_answer(game.players[1], **WRONG_ANSWER | {"a": a})
        game.try_round_command(c.Rule)
        game.send(HOST, c.EndRun(1))
        return export_team_report(
            ExportOptions(names=True, chat=True), team_id, game.serialize_journal()
        ).content

    assert render_team_report("7.771", "Ada", 1) == render_team_report("8.882", "Bob", 1)
    assert all(
        expected_text in extract_text(render_team_report("7.771", "Ada", 1))
        for expected_text in ("5.551", "Zoë", "Ruling")
    )
    assert "7.771" in extract_text(render_team_report("7.771", "Ada", 2))


def test_spreadsheets_store_numbers_as_numbers_and_names_as_text():
    game = JournalBuilder()
    cards = (
        CardInput("=1+1", -1, "0.5", "0.25"),
        CardInput("=1+1", -1, "0.5", "0.25"),
        CardInput("été", 1, "2", "3"),
    )
    game.send(HOST, c.FillBag(None, cards))
    game.send(HOST, c.StartRun())
    game.play_training(slip_rate=0)
    rows = list(openpyxl.load_workbook(io.BytesIO(export_content(game, "xlsx")))["Ledger"].iter_rows())
    assert {cell.data_type for row in rows for cell in row if cell.value == "=1+1"} == {"s"}
    assert isinstance(rows[1][7].value, int | float)
    assert export_content(game, "csv").startswith(b"\xef\xbb\xbf")
    assert {row["Card"] for row in read_ledger(game)} == {"'=1+1", "été"}
    assert read_ledger(game)[0]["b before"] == "-1"


@pytest.mark.parametrize(
    "line", [("0", "0", "0"), ("1", "0", "-0.5"), ("0", "0", "5"), ("0.001", "999999", "-1")]
)
def test_svg_is_well_formed_for_any_line_and_names(line):
    game = JournalBuilder()
    cards = (CardInput("<&>\uffff", 1, "-300", "0"), CardInput("長" * 80, -1, "700", "0"))
    for command in (c.FillBag(Subject("]]>", "ب", "wing", "mass"), cards), c.LayThread(line, "0.1")):
        game.send(HOST, command)
    game.send(HOST, c.StartRun())
    svg_text = " ".join(ElementTree.fromstring(export_content(game, "svg")).itertext())
    assert "wing ÷\N{NO-BREAK SPACE}1,000" in svg_text
    assert "<&>" in svg_text


@pytest.mark.parametrize("file_format", ["html", "csv", "xlsx", "svg", "json"])
def test_empty_workshop_exports_in_every_format(file_format):
    assert export_workshop(
        ExportOptions(file_format), JournalBuilder(player_count=1).serialize_journal()
    ).name.endswith(f".{file_format}")


def test_new_language_needs_only_a_catalogue(complete_game, tmp_path, monkeypatch):
    shutil.copytree(assets.WEB_DIRECTORY / "locales", tmp_path / "locales")
    plural_forms = {"one": "runda", "few": "rundy", "many": "rund", "other": "?"}
    (tmp_path / "locales/pl.json").write_text(json.dumps({"report.count.rounds": plural_forms}))
    for module in (assets, i18n):
        monkeypatch.setattr(module, "WEB_DIRECTORY", tmp_path)
    assert "pl" in assets.list_languages()
    assert [i18n.Translator("pl")("report.count.rounds", count=count) for count in (1, 3, 5)] == [
        "runda",
        "rundy",
        "rund",
    ]
    assert "Blue chair settled by a ruling chair 0,44 0,18" in extract_text(
        export_content(complete_game, language="pl")
    )
    assert (
        b"School chair;chair;0,43;0,15"
        in export_workshop(
            ExportOptions("csv", "bag", language="pl"), complete_game.serialize_journal()
        ).content
    )


def test_team_report_mentions_exercise_only_after_inquiry():
    game = JournalBuilder(corrections=3)
    game.send(HOST, c.Arm("blind-oracle"))
    game.start_training().play_to_end(lambda player, run: WRONG_ANSWER if not run.settled_rounds else {})
    game.send(HOST, c.Begin("conclude"))

    def read_team_report():
        return extract_text(export_team_report(ExportOptions(), 1, game.serialize_journal()).content)

    assert [
        phrase for phrase in ("blind", "agreed but wrong", "Exact answer") if phrase in read_team_report()
    ] == []
    run_inquiry(game)
    assert [
        phrase for phrase in ("blind", "agreed but wrong", "Exact answer") if phrase not in read_team_report()
    ] == []


def test_light_trace_is_never_exported_and_is_erased_when_withdrawn():
    game, points = JournalBuilder(), ((987, 654, 0, 1), (321, 789, 9, 0))
    game.send(HOST, c.Begin("chronocyclegraph"))
    game.send(game.players[0], c.ShowLight(points))
    assert (
        b"987,654" in game.serialize_journal(),
        b"987,654" in export_content(game, "json", names=True, chat=True),
    ) == (
        True,
        False,
    )
    game.send(game.players[0], c.WithdrawLight())
    assert b"987,654" not in game.serialize_journal()


def test_report_titles_each_tampered_run_with_its_exercises():
    game = JournalBuilder(corrections=3)
    for exercise in (("wrong-labels", "3", 1), ("bad-ruler", "2", 2), ("odd-test", "4")):
        game.send(HOST, c.Arm(*exercise))
    game.start_training().play_to_end()
    run_inquiry(game)
    report_text = extract_text(export_content(game))
    for heading in ("Run 1 · Wrong labels (3 labels) + Odd", "Run 2 · A bad ruler (readings × 2) + Odd"):
        assert heading in report_text
    assert re.search(r"of 20 right\. This one gets \d+ of 24\.", report_text)


def test_team_report_hides_exercise_armed_after_inquiry_and_undo():
    game = JournalBuilder(corrections=3).start_training()
    game.play_to_end()
    run_inquiry(game)
    game.send(HOST, c.Begin("train"))
    game.send(HOST, c.Undo(1, game.run.settled_rounds[-1].id))
    report_before_arming = export_team_report(ExportOptions(), 1, game.serialize_journal()).content
    game.send(HOST, c.Arm("blind-oracle"))
    assert export_team_report(ExportOptions(), 1, game.serialize_journal()).content == report_before_arming
    assert "Tampered" not in extract_text(report_before_arming)


def test_report_shows_wages_in_cents_as_projector_does():
    game = JournalBuilder()
    game.send(HOST, c.Begin("piecework"))
    game.send(HOST, c.OpenMarket(6))
    game.advance_clock(6000)
    assert "began at 10¢, was 10¢ at its lowest, and ended at 11.5¢" in extract_text(export_content(game))


@pytest.fixture(scope="module")
def large_game():
    """A game with long lists of teams and of slips, whose report has every section."""
    game = JournalBuilder(team_count=5, player_count=10, corrections=3)
    for command in (c.TakeBag("classroom"), c.Arm("wrong-labels", "3"), c.Arm("saboteur")):
        game.send(HOST, command)
    game.play_measuring()
    game.run_pending_jobs()
    game.send(HOST, c.StartRun())
    game.play_to_end(lambda player, run: WRONG_ANSWER if game.get_team_id(player) > 2 else {})
    run_inquiry(game)
    game.play_prediction()
    for command in (c.Begin("piecework"), c.OpenMarket(6), c.CloseMarket()):
        game.send(HOST, command)
    game.play_match()
    game.send(HOST, c.Begin("debrief"))
    game.run_pending_jobs()
    return game


@pytest.mark.parametrize(
    ("language", "teams"),
    [("en", "3, 4, and 5"), ("fr", "3, 4 et 5"), ("de", "3, 4 und 5"), ("es", "3, 4 y 5")],
)
def test_every_format_exports_in_every_language(large_game, language, teams):
    files = [
        export_content(large_game, file_format, language=language, names=True)
        for file_format in ("html", "csv", "xlsx", "svg")
    ]
    assert all(files)
    assert teams in extract_text(files[0])
    assert extract_text(
        export_team_report(ExportOptions(language=language), 3, large_game.serialize_journal()).content
    )
