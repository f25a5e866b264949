"""Each figure is the same in every view and export, and equals an independent count of the commands sent."""

from collections import Counter
from html import unescape

import pytest

from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.exercise_scenarios import run_inquiry
from tests.support.export_readers import (
    find_section,
    read_csv,
    read_ranking,
    read_report,
    read_tiles,
    read_workbook,
)
from tests.support.game_driver import HOST, PROJECTOR
from tests.support.journal_builder import PLAYER_NAMES, JournalBuilder
from tests.support.referee import ROUND_EXERCISES, Referee
from tests.support.workshop_driver import MANUAL_SETTINGS

CASES = [
    *((seed, ()) for seed in range(6)),
    *((seed, (name,)) for name in ROUND_EXERCISES for seed in (6, 7)),
    (8, ("wrong-labels", "blind-oracle")),
    (9, tuple(ROUND_EXERCISES)),
]
WRONG_CELLS = {"verdict": "wrong", "a": "9", "b": "9", "c": "9"}


def read_consistent_points(referee):
    """Assert that every view and export gives the same ranking, and return the points by team."""
    game = referee.game
    leaders = game.get_section(PROJECTOR, v.ScoreboardView).leaders
    assert game.get_section(HOST, v.ScoreboardView).leaders == leaders
    standing_by_team = {standing.team: standing for standing in leaders}
    for player in game.players:
        assert game.get_section(player, v.ScoreView).standing == standing_by_team.get(
            game.get_team_id(player)
        )
    rows = [
        {"Rank": str(standing.rank), "Team": str(standing.team), "Points": str(standing.points)}
        for standing in leaders
    ]
    workbook = read_workbook(game)
    assert read_csv(game, "scores") == workbook.get("Scores", []) == rows
    ranking = [(rank, int(name.split()[1]), points) for rank, name, points in read_ranking(read_report(game))]
    assert ranking == [(standing.rank, standing.team, standing.points) for standing in leaders]
    for ledger in (read_csv(game), workbook["Ledger"]):
        ledger_points = Counter()
        for row in ledger:
            ledger_points.update({int(row["Team"]): int(row["Points"])} if row["Points"] else {})
        assert ledger_points == Counter({standing.team: standing.points for standing in leaders})
    assert read_tiles(read_report(game, team=1)).get("point") == (
        standing_by_team[1].points if 1 in standing_by_team else None
    )
    return {standing.team: standing.points for standing in leaders}


def assert_counts_match_referee(referee, is_disclosed):
    """Assert that the debrief, report, ledgers and bill agree with the counts of `referee`."""
    game, expected = referee.game, referee.count_errors(is_disclosed)
    game.send(HOST, c.Begin("debrief"))
    game.run_pending_jobs()
    debrief = game.get_section(PROJECTOR, v.DebriefView).debrief
    assert game.get_section(game.players[0], v.DebriefView).debrief == debrief
    debrief_counts = {
        name: getattr(debrief.errors, name) for name in ("wrong", "diverged", "agreed_wrong", "passed")
    }
    assert Counter(answers=debrief.toil.answers, **debrief_counts) == expected
    settled_rounds = [played_round for played_round in referee.rounds if played_round.ruling is not None]
    correction_count = sum(played_round.ruling != played_round.line for played_round in settled_rounds)
    assert (debrief.toil.rounds, debrief.toil.corrections) == (len(settled_rounds), correction_count)

    tiles = read_tiles(read_report(game))
    assert [tiles[name] for name in ("answer", "wrong", "round", "correction")] == [
        expected["answers"],
        expected["wrong"],
        len(settled_rounds),
        correction_count,
    ]
    for ledger in (read_csv(game), read_workbook(game)["Ledger"]):
        answer_rows = [row for row in ledger if row["Team"] and row["Status"] != "undone"]
        assert len(answer_rows) == expected["answers"]
        assert (
            len({row["Round"] for row in answer_rows if row["Outcome"] == "diverged"}) == expected["diverged"]
        )
    bot_teams = {
        team_id for team_id, team in game.workshop.roster.teams.items() if team.slip_rate is not None
    }
    human_answer_count = sum(
        team not in bot_teams
        for played_round in referee.rounds
        for attempt in played_round.attempts
        for team in attempt
    )
    assert game.get_section(PROJECTOR, v.BillView).items.answers == human_answer_count
    if debrief.errors.commonest:
        assert (
            f'<td class="numeric">{debrief.errors.commonest[1]}</td>'
            in find_section(read_report(game), "slips").split("</tr>")[0]
        )


@pytest.mark.parametrize(("seed", "exercises"), CASES, ids=str)
def test_every_figure_equals_independent_count_before_and_after_inquiry(seed, exercises):
    referee = Referee(seed, exercises).play_run()
    public_points = read_consistent_points(referee)
    assert public_points == referee.sum_public_points()
    assert_counts_match_referee(referee, is_disclosed=False)

    comparison, expected = run_inquiry(referee.game).contrast, referee.count_errors(is_disclosed=True)
    assert comparison.rounds == (expected["diverged"], expected["agreed_wrong"], expected["passed"])
    refunds = dict(referee.game.get_section(PROJECTOR, v.InquiryView).inquiry.refunds)
    assert read_consistent_points(referee) == {
        team: points + refunds.get(team, 0) for team, points in public_points.items()
    }
    assert exercises or not refunds
    assert_counts_match_referee(referee, is_disclosed=True)


def test_seeded_sequences_cover_every_interruption():
    interruption_counts = sum((Referee(seed).play_run().interruption_counts for seed in range(6)), Counter())
    assert interruption_counts.keys() == {"send-back", "undo", "pause", "latecomer", "restart", "early stop"}


def start_manual_game(team_count=2, **options):
    game = JournalBuilder(team_count=team_count, player_count=team_count, **options)
    game.send(HOST, c.Configure(MANUAL_SETTINGS))
    return game.start_training()


def test_send_back_is_shown_in_views_and_points_stay_on_first_answer_rows():
    game = start_manual_game()
    first_player, second_player = game.players
    for wrong_player, exact_player in ((first_player, second_player), (second_player, first_player)):
        game.submit_answer(wrong_player, **WRONG_CELLS)
        game.submit_answer(exact_player)
        assert game.get_section(PROJECTOR, v.RoundView).sent_back == (wrong_player is second_player)
        assert game.try_round_command(c.Redo if wrong_player is first_player else c.Rule) is None
    rows = [(row["Team"], row["Status"], row["Points"]) for row in read_csv(game)]
    assert rows == [
        ("1", "sent back", "20"),
        ("2", "sent back", "50"),
        ("1", "settled", ""),
        ("2", "settled", ""),
    ]
    assert game.get_section(PROJECTOR, v.RoundView).last.sent_back
    feedback = [game.get_section(player, v.TaskView).feedback for player in game.players]
    assert [
        (team_feedback.line == ("9", "9", "9"), team_feedback.retry_exact) for team_feedback in feedback
    ] == [
        (True, True),
        (False, False),
    ]
    assert "first answer" in read_report(game)


def test_podium_and_report_rank_identically_with_ties_and_removed_teams():
    game = start_manual_game(team_count=4, lesson="lecture")
    for player in reversed(game.players):
        game.submit_answer(player)
        game.advance_clock(1000)
    for command in (c.EndRun(1), c.RemovePlayer(3), c.RemoveTeam(3)):
        game.send(HOST, command)
    podium = [
        (standing.rank, standing.name, standing.points)
        for standing in game.get_section(PROJECTOR, v.ScoreboardView).leaders
    ]
    assert [name for _, name, _ in podium] == [PLAYER_NAMES[3], PLAYER_NAMES[1], PLAYER_NAMES[0]]
    assert len({points for _, _, points in podium}) == 1
    ranking = read_ranking(read_report(game, names=True))
    assert [(rank, unescape(name), points) for rank, name, points in ranking] == podium


def test_match_export_contains_bags_test_set_and_results():
    game = JournalBuilder(player_count=4)
    game.play_match()
    trial = game.get_section(PROJECTOR, v.MatchView).match.trial
    leaders = game.get_section(PROJECTOR, v.ScoreboardView).leaders
    workbook = read_workbook(game)
    assert list(workbook) == ["Ledger", "Scores", "Match results", "Match bags", "Match tests"]
    result_rows, bag_rows, test_rows = (
        read_csv(game, f"match-{name}") for name in ("results", "bags", "tests")
    )
    assert [len(rows) for rows in (result_rows, bag_rows, test_rows)] == [
        len(rows) for rows in list(workbook.values())[2:]
    ]
    entrant_by_team = {entrant.team: entrant for entrant in trial.entrants}
    for row, standing in zip(result_rows, leaders, strict=True):
        entrant = entrant_by_team[standing.team]
        expected = [standing.rank, standing.team, sum(entrant.right), 20, 5 * sum(entrant.right)]
        expected += [entrant.data_cost, entrant.time_cost, entrant.slip_cost, standing.points]
        assert [float(value) for value in (*list(row.values())[1:3], *list(row.values())[6:])] == expected
        team_test_rows = [test_row for test_row in test_rows if test_row["Team"] == row["Team"]]
        assert [(test_row["x"], test_row["y"]) for test_row in team_test_rows] == [
            (card.x, card.y) for card in trial.graph.cards
        ]
        assert sum(int(test_row["Called right"]) for test_row in team_test_rows) == sum(entrant.right)
        cards = game.get_section(game.players[standing.team - 1], v.BoardView).graph.cards
        assert [(bag_row["x"], bag_row["y"]) for bag_row in bag_rows if bag_row["Team"] == row["Team"]] == [
            (card.x, card.y) for card in cards
        ]


def test_blank_pin_earns_no_points_and_is_not_slip():
    game = start_manual_game()
    game.submit_answer(game.players[0], pin0="", pin1="")
    game.submit_answer(game.players[1], pin0="9")
    assert game.get_section(PROJECTOR, v.RoundView).stage.pin_slips == (2,)
    assert [(bool(row["Slips in"]), row["Points"]) for row in read_csv(game)] == [
        (False, "40"),
        (True, "45"),
    ]


def test_match_keeps_its_number_while_earlier_match_is_unfinished():
    steps = '[[agenda]]\nactivity = "match"\nminutes = 5\n' * 2
    game = JournalBuilder(lesson_file=f'title = "Two matches"\n{steps}')
    for step_index, shown_count in ((0, 2), (1, 99)):
        game.send(HOST, c.Begin("match", step_index))
        game.run_pending_jobs()
        for command in (c.StartMatch(), c.JudgeMatch(), c.ShowTests(shown_count)):
            game.send(HOST, command)
    assert {row["Match"] for row in read_csv(game, "match-results")} == {"2"}
    assert "Match 2" in find_section(read_report(game), "matches")
