"""Helpers that play a workshop in memory, store it as a journal, and replay or download it."""

import asyncio
from contextlib import closing
from random import Random
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from msgspec.structs import replace

from human_perceptron.features.training.state import FinishedStage, RevealedStage, WorkingStage
from human_perceptron.game.context import Actor
from human_perceptron.journal.base import JournalRow, StoredWorkshop, WorkshopSummary
from human_perceptron.journal.replay import replay_journal
from human_perceptron.journal.serialization import encode_workshop, serialize_events
from human_perceptron.journal.sqlite import SqliteJournal
from human_perceptron.runtime.credentials import Credentials, hash_token
from perceptron_protocol import commands as c
from perceptron_protocol.types import MeasurementSettings
from tests.support.game_driver import HOST, GameDriver
from tests.support.servers import HOST_KEY

CODE = "BCDFGH"
HOST_TOKEN = Credentials(HOST_KEY).derive_host_token(CODE)
PLAYER_NAMES = ("Zoë 🦉", "小明", "=1+1", "<b>ليلى</b>")
CREATION_TIME = 1_800_000_000


def get_seat_token(seat_id):
    return f"{seat_id:032}"


class JournalBuilder(GameDriver):
    """A `GameDriver` that can store its history as a journal.

    Its players have valid tokens, so they can connect to a server that loads that journal.
    """

    def add_player(self, name=""):
        seat_id = self.workshop.roster.last_seat_id + 1
        player = Actor("guest", hash_token(get_seat_token(seat_id)))
        self.send(player, c.Join(name or PLAYER_NAMES[(seat_id - 1) % len(PLAYER_NAMES)]))
        return player

    def play_measuring(self):
        """Have two teams measure one chair differently, settle the dispute, and begin training."""
        self.send(HOST, c.SetMeasuring(MeasurementSettings("both", overall=False, twice=True, tolerance=10)))
        self.send(HOST, c.Begin("collect"))
        for player, height, x in zip(self.players, ("44", "52"), ("0.44", "0.52"), strict=False):
            object_fields = (
                {"object_id": 1} if self.workshop.measurement_state.objects else {"name": "Blue chair"}
            )
            self.send(player, c.Measure("cm", height, "40", "45", **object_fields))
            self.send(player, c.Index(1, -1, x, "0.18"))
        self.send(HOST, c.Settle(1, -1, "0.44", "0.18"))
        self.send(HOST, c.Begin("train"))

    def play_training(self, run=1, slip_rate=0.2):
        """Play `run` to its end, with one player for each team. A slip flips the sign of b."""
        rng = Random(run)
        writers = {self.get_team_id(player): player for player in self.players}.values()
        while not isinstance(self.workshop.runs[run].stage, FinishedStage):
            if isinstance(self.workshop.runs[run].stage, WorkingStage):
                for player in writers:
                    self.fill_worksheet(player, run)
                    b_text = self.workshop.worksheets[self.get_team_id(player)].cells.get("b")
                    if b_text and rng.random() < slip_rate:
                        negated_text = b_text[1:] if b_text[0] == "-" else f"-{b_text}"
                        self.try_round_command(c.Write, player, run, cell="b", text=negated_text)
                    self.try_round_command(c.Seal, player, run)
            self.advance_clock(20_000)
            self.run_pending_jobs()

    def play_prediction(self, object_count=99):
        """Have every player guess each test object, up to `object_count` objects."""
        self.send(HOST, c.Begin("predict"))
        while object_count and (object_id := self.workshop.prediction.open_object_id):
            for index, player in enumerate(self.players):
                self.send(player, c.Guess(object_id, 1 if index % 3 else -1, -1))
            self.send(HOST, c.NextObject(object_id))
            object_count -= 1

    def play_match(self, shown_test_count=99):
        """Play and judge a match in which both halves of team 1 agree on a wrong line in the first round."""
        self.send(HOST, c.Begin("match"))
        self.run_pending_jobs()
        self.send(HOST, c.StartMatch())
        run_id = self.workshop.match.run_ids[1]
        for player in self.players:
            if self.get_team_id(player) == 1 and isinstance(self.workshop.runs[run_id].stage, WorkingStage):
                self.submit_answer(player, run_id, verdict="wrong", a="-3", b="-3", c="3")
        assert not isinstance(self.workshop.runs[run_id].stage, RevealedStage)
        self.send(HOST, c.JudgeMatch())
        self.send(HOST, c.ShowTests(shown_test_count))

    def play_conclusion(self):
        """Begin the conclusion, compute its machine run, and return this builder."""
        self.send(HOST, c.Begin("conclude"))
        self.run_pending_jobs()
        return self

    def build_rows(self):
        """Return the history as a list of journal rows and a list of personal data records."""
        rows, personal_data = [], []
        for time_ms, events in self.history:
            if events:
                events_json, row_personal_data = serialize_events(CODE, events)
                sender = f"{self.players[0].id[:12]}/tab"
                rows.append(JournalRow(CODE, len(rows) + 1, time_ms, sender, len(rows), events_json))
                personal_data += row_personal_data
        return rows, personal_data

    def serialize_journal(self):
        """Return the stored workshop as the bytes that export jobs take."""
        rows, personal_data = self.build_rows()
        latest_texts = {(record.kind, record.id): record.text for record in personal_data}
        return encode_workshop(
            StoredWorkshop(rows, {key: text for key, text in latest_texts.items() if text}, CREATION_TIME)
        )

    async def store_journal(self, data_directory):
        """Write the workshop to the SQLite journal in `data_directory`, under the code `CODE`."""
        with closing(SqliteJournal(data_directory / "journal.sqlite3")) as journal:
            await journal.create_workshop(
                WorkshopSummary(CODE, self.workshop.title, CREATION_TIME), "played", *self.build_rows()
            )


def build_full_workshop(title="", team_count=2, player_count=4, corrections=4):
    """Return a `JournalBuilder` that has played measuring, training with slips, prediction and conclusion."""
    game = JournalBuilder(team_count, player_count, corrections=corrections)
    time_ms, (opened_event, *other_events) = game.history[0]
    game.history[0] = time_ms, [replace(opened_event, title=title), *other_events]
    game.workshop = replace(game.workshop, title=title)
    game.send(HOST, c.TakeBag("classroom"))
    game.play_measuring()
    game.run_pending_jobs()
    game.send(HOST, c.StartRun())
    game.send(game.players[0], c.Say("ça va ? <i>"))
    game.play_training()
    game.play_prediction()
    return game.play_conclusion()


def replay_final_state(stored_workshop):
    """Return the workshop's state after the last row of `stored_workshop`."""
    *_, last_step = replay_journal(stored_workshop)
    return last_step.after


async def fetch_url(url, token="", body=None):
    """GET `url`, or POST `body` to it, with a bearer `token`. Return the status, headers and content."""

    def send_request():
        try:
            response = urlopen(Request(url, body, {"Authorization": f"Bearer {token}"}))
        except HTTPError as error:
            response = error
        with response:
            return response.status, response.headers, response.read()

    return await asyncio.to_thread(send_request)
