"""An independent model of scoring, which plays a seeded run and computes the expected figures.

The run includes send-backs, undos, pauses, latecomers, exercises and restarts. The model shares no code with
the game: it uses only the commands sent, the cards shown, and the manual's arithmetic and points.
"""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from random import Random

from human_perceptron.game.context import Actor
from human_perceptron.journal.serialization import decode_workshop
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.game_driver import HOST, PROJECTOR
from tests.support.journal_builder import JournalBuilder, replay_final_state
from tests.support.workshop_driver import MANUAL_SETTINGS

RATE = Decimal("0.1")
DOSE_BY_EXERCISE = {
    "misprint": "2",
    "common-misprint": "2",
    "saboteur": "2",
    "copycat": "1",
    "blind-oracle": "1",
    "wrong-labels": "2",
    "skewed-sample": "0.5",
    "odd-test": "4",
    "contested": "35",
    "bad-ruler": "1.5",
    "wrong-unit": "1",
}
ROUND_EXERCISES = list(DOSE_BY_EXERCISE)[:5]
MAX_STEPS = 60


def parse_line(texts):
    return tuple(map(Decimal, texts))


def is_in_own_zone(line, card):
    return card.label * (line[0] * Decimal(card.x) + line[1] * Decimal(card.y) + line[2]) > 0


def compute_next_line(line, card):
    inputs = (Decimal(card.x), Decimal(card.y), 1)
    factor = 0 if is_in_own_zone(line, card) else RATE * card.label
    return tuple(coefficient + value * factor for coefficient, value in zip(line, inputs, strict=True))


def compute_pins(line):
    a, b, constant = line if line[1] else (line[1], line[0], line[2])
    return [-constant / b, -(a + constant) / b] if b else []


@dataclass(frozen=True)
class SentAnswer:
    """A sealed answer. `line` is unchanged if the verdict was "own". `card` is the one on the worksheet."""

    line: tuple
    pins: tuple
    card: v.Card


@dataclass
class PlayedRound:
    """One round. `attempts` has a dict of answers by team for each reveal; `ruling` is the accepted line."""

    line: tuple
    true_card: v.Card
    projected_card: v.Card
    attempts: list = field(default_factory=list)
    ruling: tuple | None = None
    is_blind: bool = False
    is_skipped: bool = False

    def get_exact_line(self, is_disclosed):
        """Return the line that counts as correct, before or after the exercises are disclosed."""
        if self.is_blind and not is_disclosed:
            return self.ruling
        return compute_next_line(self.line, self.true_card if is_disclosed else self.projected_card)

    def list_first_answers(self):
        """Return each team's earliest answer, by team."""
        return {team: answer for attempt in reversed(self.attempts) for team, answer in attempt.items()}


def score_answer(answer, start_line, exact_line):
    """Return the points of one answer, without the bonus for a streak."""
    if (answer.line == start_line) != (exact_line == start_line):
        return 0
    if exact_line == start_line:
        return 10
    pin_pairs = zip(answer.pins, compute_pins(exact_line), strict=False)
    correct_pin_count = sum(
        abs(answered_pin - exact_pin) <= Decimal("0.01") for answered_pin, exact_pin in pin_pairs
    )
    return 10 + 10 * sum(map(Decimal.__eq__, answer.line, exact_line)) + 5 * correct_pin_count


class Referee:
    """Plays one run at random and records its rounds. It calls `check(referee)` after every step.

    `interruption_counts` counts each kind of interruption, so that a test can assert that all occurred.
    """

    def __init__(self, seed, exercises=(), check=lambda referee: None):
        self.rng, self.check, self.exercises = Random(seed), check, exercises
        self.game = game = JournalBuilder(team_count=3, player_count=3, seed=seed, corrections=4)
        self.oracle = game.add_oracle()
        self.rounds, self.sealed_answers, self.interruption_counts = [], {}, Counter()
        for command in (c.Configure(MANUAL_SETTINGS), c.TakeBag("classroom")):
            game.send(HOST, command)
        game.run_pending_jobs()
        for name in exercises:
            self.arm_exercise(name)
        game.send(HOST, c.StartRun())
        self.true_cards = [
            v.Card(card.name, card.stock, card.label, f"{card.x:f}", f"{card.y:f}")
            for card in game.run.config.cards
        ]

    def arm_exercise(self, name):
        self.game.send(
            HOST, c.Arm(name, DOSE_BY_EXERCISE[name], 2 if name in ("misprint", "saboteur") else None)
        )

    @property
    def round_view(self):
        return self.game.get_section(PROJECTOR, v.RoundView)

    def list_writers(self):
        """Return one actor for each team that has a worksheet, bots included."""
        seats = self.game.workshop.roster.seats
        bots = [Actor("bot", str(seat_id)) for seat_id, seat in seats.items() if seat.token_hash is None]
        admitted_actors = (
            actor
            for actor in (*self.game.players, *bots)
            if not self.game.get_section(actor, v.SeatView).waiting
        )
        return {self.game.get_team_id(actor): actor for actor in admitted_actors}

    def record_round(self):
        """Bring `rounds` up to date with a draw, a reveal or a ruling that the last command caused."""
        view = self.round_view
        if self.sealed_answers is not None and self.rounds and not isinstance(view.stage, v.Working):
            self.rounds[-1].attempts.append(self.sealed_answers)
            self.sealed_answers = None
        if view.last and (last_round := self.rounds[view.last.number - 1]).ruling is None:
            last_round.ruling, last_round.is_skipped = parse_line(view.last.result), view.last.by == "skipped"
            last_round.is_blind = self.is_blind and view.last.by not in ("host", "skipped")
        if isinstance(view.stage, v.Working) and view.number > len(self.rounds):
            projected_card = self.game.get_section(PROJECTOR, v.BoardView).graph.cards[view.card]
            self.rounds.append(
                PlayedRound(parse_line(view.thread.line), self.true_cards[view.card], projected_card)
            )
            self.sealed_answers = {}

    @property
    def is_blind(self):
        exercise_setup = self.game.get_section(HOST, v.LabView)
        return any(armed_exercise.exercise == "blind-oracle" for armed_exercise in exercise_setup.armed)

    def seal_answer(self, team, actor):
        """Seal an answer for `team`. It is the copied line if there is one, and otherwise sometimes wrong."""
        game, start_line = self.game, self.rounds[-1].line
        card = game.get_section(actor, v.TaskView).card
        line = compute_next_line(start_line, card)
        if (crib := game.get_section(actor, v.CribView)) and crib.line:
            line = parse_line(crib.line)
        elif self.rng.random() < 0.3:
            # Two possible errors, so that teams sometimes agree on one.
            line = self.rng.choice([(line[0] + RATE, *line[1:]), (*line[:2], line[2] - 1)])
        pins = tuple(round(pin, 3) for pin in compute_pins(line)) if self.rng.random() < 0.8 else ()
        cells = {"verdict": "own"}
        if line != start_line:
            values_by_cell = dict(zip(("a", "b", "c", "pin0", "pin1"), (*line, *pins), strict=False))
            cells = {"verdict": "wrong", "pin0": "", "pin1": ""} | {
                cell: f"{value:f}" for cell, value in values_by_cell.items()
            }
        for cell, text in cells.items():
            assert game.try_round_command(c.Write, actor, cell=cell, text=text) is None
        game.advance_clock(self.rng.choice((0, 0, 1000)))
        self.sealed_answers[team] = SentAnswer(line, pins, card)
        assert game.try_round_command(c.Seal, actor) is None

    def answer_round(self):
        """Have most teams answer, and force the reveal if any team has not."""
        for team, actor in self.list_writers().items():
            is_open = isinstance(self.round_view.stage, v.Working)
            if is_open and team not in self.sealed_answers and self.rng.random() < 0.9:
                self.seal_answer(team, actor)
        if isinstance(self.round_view.stage, v.Working):
            assert self.game.try_round_command(c.Reveal) is None

    def rule_on_round(self, comparison):
        """Skip, send back or rule on the revealed round, at random."""
        game = self.game
        if not comparison.groups and self.rng.random() < 0.5:
            assert game.try_round_command(c.Skip) is None
        elif not comparison.groups or self.rng.random() < 0.4:
            self.interruption_counts["send-back"] += 1
            assert game.try_round_command(c.Redo) is None
            self.sealed_answers = {}
        elif self.is_blind or self.rng.random() < 0.15:
            line = self.rng.choice(comparison.groups).line
            assert game.try_round_command(c.Rule, self.oracle, line=line, confirmed=True) is None
        else:
            assert game.try_round_command(c.Rule, self.oracle) is None

    def undo_ruling(self):
        if last_move := self.round_view.last:
            self.interruption_counts["undo"] += 1
            self.game.send(HOST, c.Undo(1, last_move.round))
            del self.rounds[last_move.number :]
            self.rounds[-1].ruling, self.rounds[-1].is_blind, self.sealed_answers = None, False, None

    def pause_room(self):
        self.interruption_counts["pause"] += 1
        self.game.send(HOST, c.Pause(True))
        self.game.advance_clock(300_000)
        self.game.send(HOST, c.Pause(False))

    def add_latecomer(self):
        self.interruption_counts["latecomer"] += 1
        if self.rng.random() < 0.5:
            self.game.send(HOST, c.AddTeam())
        self.game.players.append(self.game.add_player())

    def restart_server(self):
        """Replace the workshop with a replay of its journal, and assert that the two are equal."""
        self.interruption_counts["restart"] += 1
        restored_workshop = replay_final_state(decode_workshop(self.game.serialize_journal()))
        assert restored_workshop == self.game.workshop
        self.game.workshop = restored_workshop

    def toggle_exercise(self):
        if candidates := [name for name in self.exercises if name in ROUND_EXERCISES]:
            name = self.rng.choice(candidates)
            if any(
                armed_exercise.exercise == name
                for armed_exercise in self.game.get_section(HOST, v.LabView).armed
            ):
                self.game.send(HOST, c.Disarm(name))
            else:
                self.arm_exercise(name)

    def play_run(self):
        """Take random steps until the run ends or the step limit stops it, and return this referee."""
        game = self.game
        interruptions = [
            self.undo_ruling,
            self.pause_room,
            self.add_latecomer,
            self.restart_server,
            self.toggle_exercise,
        ]
        step_limit = self.rng.choice((14, MAX_STEPS, MAX_STEPS))
        for _ in range(step_limit):
            self.record_round()
            self.check(self)
            stage = self.round_view.stage
            if isinstance(stage, v.Finished):
                return self
            if self.rng.random() < 0.25:
                self.rng.choice(interruptions)()
            elif isinstance(stage, v.Working):
                self.answer_round()
            elif isinstance(stage, v.Revealed):
                self.rule_on_round(stage.comparison)
            elif isinstance(stage, v.Moved) and game.get_section(HOST, v.CourseView).status != "searching":
                assert game.try_round_command(c.Draw) is None
            else:
                game.run_pending_jobs()
        self.record_round()
        self.interruption_counts["early stop"] += 1
        game.send(HOST, c.EndRun(1))
        self.check(self)
        return self

    def count_errors(self, is_disclosed):
        """Count answers and wrong ones, and rounds that diverged, agreed on an error or passed one."""
        counts = Counter()
        for played_round in self.rounds:
            exact_line = played_round.get_exact_line(is_disclosed)
            is_checked = is_disclosed or played_round.ruling is not None or not self.is_blind
            lines_by_attempt = [
                [answer.line for answer in attempt.values()] for attempt in played_round.attempts
            ]
            counts["answers"] += sum(map(len, lines_by_attempt))
            counts["diverged"] += any(len(set(attempt_lines)) > 1 for attempt_lines in lines_by_attempt)
            if is_checked:
                counts["wrong"] += sum(
                    line != exact_line for attempt_lines in lines_by_attempt for line in attempt_lines
                )
                counts["agreed_wrong"] += any(
                    len(attempt_lines) > 1 and set(attempt_lines) == {attempt_lines[0]} != {exact_line}
                    for attempt_lines in lines_by_attempt
                )
                counts["passed"] += (
                    played_round.ruling not in (None, exact_line) and not played_round.is_skipped
                )
        return counts

    def list_public_gains(self):
        """Return each settled round's points by team, from the marks that the room saw."""
        streaks, gains = Counter(), []
        for played_round in self.rounds:
            if played_round.ruling is not None:
                exact_line = played_round.get_exact_line(is_disclosed=False)
                gains.append({})
                for team, answer in played_round.list_first_answers().items():
                    bonus = 5 * min(streaks[team], 4) if answer.line == exact_line else 0
                    gains[-1][team] = score_answer(answer, played_round.line, exact_line) + bonus
                    streaks[team] = streaks[team] + 1 if answer.line == exact_line else 0
        return gains

    def sum_public_points(self):
        totals = Counter()
        for gains in self.list_public_gains():
            totals.update(gains)
        return dict(totals)
