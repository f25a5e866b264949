"""The pages of a section merge into the whole section, and a change's size is independent of room size."""

from collections import Counter
from random import Random

import pytest

from human_perceptron.features.room import roster_views
from human_perceptron.views.audiences import list_audiences
from human_perceptron.views.section_cache import SectionCache
from perceptron_protocol import commands as c
from perceptron_protocol import paging
from perceptron_protocol import views as v
from perceptron_protocol.codec import bundle_frames, decode_server_message
from tests.support.game_driver import HOST, GameDriver


class HostSubscriber:
    """Receives a game's incremental updates from one section cache, as a connected host does."""

    def __init__(self, game):
        self.game, self.section_cache, self.sections = game, SectionCache("CODE"), paging.SectionStore()
        self.receive_changes()

    def receive_changes(self):
        """Apply the changes since the last call, and return their byte counts by section type."""
        game = self.game
        changes = self.section_cache.render_changes(
            game.workshop, game.present_seat_ids, game.present_seat_ids
        )
        byte_counts = Counter()
        for audience in list_audiences(HOST, game.workshop):
            for frame in changes.get(audience, {}).values():
                [section] = decode_server_message(bundle_frames([frame]))
                self.sections.add_section(section)
                byte_counts[type(getattr(section, "section", section))] += len(frame)
        return byte_counts


def measure_changes(player_count):
    """Return the bytes that the host receives for each kind of change, with `player_count` players."""
    game = GameDriver(team_count=player_count // 2, player_count=player_count)
    subscriber, byte_counts = HostSubscriber(game), {}
    game.absent_seat_ids.add(5)
    byte_counts["disconnect"] = subscriber.receive_changes()[v.RosterView]
    game.absent_seat_ids.clear()
    byte_counts["reconnect"] = subscriber.receive_changes()[v.RosterView]
    game.add_player()
    byte_counts["join"] = subscriber.receive_changes()[v.RosterView]
    game.start_training()
    subscriber.receive_changes()
    game.now_ms += 60_000
    game.submit_answer(game.players[4])
    bytes_by_section = subscriber.receive_changes()
    return byte_counts | {"write": bytes_by_section[v.QuietView], "seal": bytes_by_section[v.ProgressView]}


def test_bytes_per_change_do_not_grow_with_player_count():
    small_room, large_room = measure_changes(32), measure_changes(256)
    for change, byte_count in large_room.items():
        assert 0 < byte_count <= 1.1 * small_room[change], change  # Larger numbers take more bytes.


@pytest.mark.parametrize("seed", range(3))
def test_merged_pages_equal_whole_section_after_random_changes(seed, monkeypatch):
    """The pages are small, so that page indices wrap around and pages become empty."""
    monkeypatch.setattr(paging, "PAGE_SIZE", 2)
    monkeypatch.setattr(paging, "PAGE_COUNT", 8)
    rng, game = Random(seed), GameDriver(team_count=6, player_count=12).start_training()
    subscriber = HostSubscriber(game)
    for _ in range(60):
        current_roster = game.workshop.roster
        seat, team = rng.choice(list(current_roster.seats)), rng.choice(list(current_roster.teams))
        commands = [c.RemovePlayer(seat), c.MovePlayer(seat, team), c.AppointOracle(seat), c.AddTeam()]
        command = rng.choice(commands + [c.RemoveTeam(team)] * (len(current_roster.teams) > 2))
        game.send(HOST, command)
        if rng.random() < 0.3 or len(current_roster.seats) < 4:
            game.add_player()
        subscriber.receive_changes()
        workshop, present_seats = game.workshop, game.present_seat_ids
        *_, (_, expected_roster) = roster_views.render_teams(workshop.roster, present_seats, present_seats)
        assert subscriber.sections.get_section(v.RosterView) == expected_roster
        progress = subscriber.sections.get_section(v.ProgressView, 1)
        assert len(progress.waiting) == game.get_section(HOST, v.TallyView).tally.waiting
        assert dict(subscriber.sections.get_section(v.QuietView).since) == workshop.last_write_times
