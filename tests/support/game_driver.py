"""An in-memory driver for the game engine, with a simulated clock and no server."""

from decimal import Decimal

from human_perceptron.bots.strategies.training import build_worksheet_cells
from human_perceptron.features.training.state import WorkingStage
from human_perceptron.game.context import Actor
from human_perceptron.game.engine import advance_workshop, decide, evolve, iterate_pending_jobs, open_workshop
from human_perceptron.game.workshop import Workshop
from human_perceptron.maths.perceptron import Line, compute_next_line
from human_perceptron.views.audiences import list_audiences
from human_perceptron.views.section_cache import SectionCache
from perceptron_protocol import commands as c
from perceptron_protocol.codec import bundle_frames, decode_server_message
from perceptron_protocol.paging import SectionStore
from perceptron_protocol.refusals import Refusal
from perceptron_protocol.types import CardInput
from tests.support.workshop_driver import SEED

HOST = Actor("host")
PROJECTOR = Actor("projector")


def build_line(*coefficients):
    """Return the `Line` with the coefficients a, b and c, given as strings or integers."""
    return Line(*map(Decimal, coefficients))


def build_card_inputs(*rows):
    """Return one `CardInput`, named "card N", for each (label, x, y) in `rows`."""
    return tuple(CardInput(f"card {index}", *row) for index, row in enumerate(rows))


_job_results = {}


def run_cached_job(job):
    """Return the event that `job` produces. Jobs are deterministic and slow, so tests share the results."""
    if (key := repr(job)) not in _job_results:
        _job_results[key] = job()
    return _job_results[key]


class GameDriver:
    """Sends commands directly to the game engine, and renders what each actor would receive.

    `history` lists the (time, events) of every step. Seats in `absent_seat_ids` count as disconnected.
    A `run` parameter is a run's id, and a player is an `Actor`.
    """

    _last_render = None, None, None

    def __init__(self, team_count=2, player_count=2, seed=SEED, corrections=None, **lesson_options):
        """Open a workshop and seat `player_count` players. `corrections` is ignored if a lesson is given."""
        self.now_ms = 0
        self.absent_seat_ids = set()
        self.history = []
        self.workshop = Workshop()
        self.apply_events(open_workshop(c.CreateWorkshop("", team_count, seed, **lesson_options), 0)[1])
        if not lesson_options:
            self.send(HOST, c.PlanFor(corrections))
        self.players = [self.add_player() for _ in range(player_count)]

    @property
    def present_seat_ids(self):
        return frozenset(self.workshop.roster.seats.keys() - self.absent_seat_ids)

    @property
    def run(self):
        """The state of run 1."""
        return self.workshop.runs[1]

    def apply_events(self, events):
        """Append `events` to the history and apply them to the workshop."""
        self.history.append((self.now_ms, events))
        self.workshop = evolve(self.workshop, events, self.now_ms)

    def advance_clock(self, milliseconds=0):
        """Move the clock forward by `milliseconds`, and apply the automatic events that are then due."""
        self.now_ms += milliseconds
        self.workshop, events = advance_workshop(self.workshop, self.present_seat_ids, self.now_ms)
        self.history.append((self.now_ms, events))

    def run_pending_jobs(self):
        """Run background jobs synchronously until none is pending."""
        while job := next(iterate_pending_jobs(self.workshop), None):
            self.apply_events([run_cached_job(job)])
            self.advance_clock()

    def try_command(self, actor, command):
        """Send `command` as `actor`. Return the refusal code, or None if the command was accepted."""
        events = decide(self.workshop, actor, command, self.present_seat_ids)
        if isinstance(events, Refusal):
            return events.code
        self.apply_events(events)
        self.advance_clock()
        return None

    def send(self, actor, command):
        """Send `command` as `actor`, and assert that it is accepted."""
        assert (code := self.try_command(actor, command)) is None, f"{command} was refused: {code}"

    def try_round_command(self, command_type, actor=HOST, run=1, **fields):
        """Send a `command_type` for the current round of `run`. Return the refusal code, or None."""
        return self.try_command(actor, command_type(run, self.workshop.runs[run].round_id, **fields))

    def add_player(self, name=""):
        """Seat a new player, and return the actor. The actor is not appended to `players`."""
        player = Actor("guest", f"token {self.workshop.roster.last_seat_id + 1}")
        self.send(player, c.Join(name))
        return player

    def get_seat_id(self, player):
        return player.resolve_role(self.workshop.roster)[1]

    def get_team_id(self, player):
        return self.workshop.roster.seats[self.get_seat_id(player)].team_id

    def add_oracle(self):
        """Seat a new player, appoint that player as the oracle, and return the actor."""
        player = self.add_player()
        self.send(HOST, c.AppointOracle(self.get_seat_id(player)))
        return player

    def start_training(self, **fields):
        """Load the classroom bag, send `StartRun(**fields)`, and return this driver."""
        self.send(HOST, c.TakeBag("classroom"))
        if self.workshop.bag.planned_corrections:
            self.run_pending_jobs()
        self.send(HOST, c.StartRun(**fields))
        return self

    def compute_exact_cells(self, player, run=1):
        """Return the correct worksheet cells for the card that `player` is shown."""
        run_state = self.workshop.runs[run]
        current_round = run_state.stage.round
        card = current_round.misprinted_cards.get(
            self.workshop.roster.get_worksheet_id(self.get_seat_id(player)),
            run_state.config.cards[current_round.card_index],
        )
        return build_worksheet_cells(
            run_state.line, card, compute_next_line(run_state.line, card, run_state.config.rate)
        )

    def fill_worksheet(self, player, run=1, **overrides):
        """Write the exact answer on the worksheet of `player`, with the cells in `overrides` replaced."""
        for cell, text in (self.compute_exact_cells(player, run) | overrides).items():
            assert self.try_round_command(c.Write, player, run, cell=cell, text=text) is None

    def submit_answer(self, player, run=1, **overrides):
        """Fill the worksheet as `fill_worksheet` does, and seal it."""
        self.fill_worksheet(player, run, **overrides)
        assert self.try_round_command(c.Seal, player, run) is None

    def play_round(self):
        """Submit the exact answer for every player, and advance the clock to the next draw."""
        for player in self.players:
            self.submit_answer(player)
        self.advance_clock(self.workshop.settings.draw_delay)

    def play_to_end(self, get_overrides=lambda player, run: {}):
        """Answer until every run has ended.

        `get_overrides(player, run)` returns the cells to write wrongly.
        """
        while self.workshop.active_run_ids:
            for player in self.players:
                run_id = self.workshop.roster.teams[self.get_team_id(player)].run_id
                if isinstance(self.workshop.runs[run_id].stage, WorkingStage):
                    self.submit_answer(player, run_id, **get_overrides(player, self.workshop.runs[run_id]))
            self.advance_clock(6000)
            self.run_pending_jobs()

    def render_frames(self, actor):
        """Return the encoded sections that a new connection of `actor` would receive."""
        workshop, present_seat_ids, section_cache = self._last_render
        if workshop is not self.workshop or present_seat_ids != self.present_seat_ids:
            section_cache = SectionCache("CODE")
            section_cache.render_changes(self.workshop, self.present_seat_ids, self.present_seat_ids)
            self._last_render = self.workshop, self.present_seat_ids, section_cache
        return section_cache.get_frames(list_audiences(actor, self.workshop))

    def get_section(self, actor, section_type):
        """Return the first section of `section_type` that `actor` can see, with its pages merged, or None."""
        sections = decode_server_message(bundle_frames(self.render_frames(actor).values()))
        first_section = next((section for section in sections if isinstance(section, section_type)), None)
        return first_section and SectionStore(sections).get_section(
            type(first_section), getattr(first_section, "run", None)
        )
