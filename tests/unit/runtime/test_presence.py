"""Presence when every seat disconnects at about the same time."""

from human_perceptron.runtime.presence import PresenceTracker

GRACE_MS = 30_000
SEATS = (1, 2, 3, 4)


def update_presence(presence, online_seats, now_ms):
    presence.update_online_seats(SEATS, frozenset(online_seats), now_ms)
    presence.update_present_seats(now_ms)
    return presence.present_seats


def start_outage():
    """Return a tracker in which seat 4 disconnected at 0 s, seat 1 at 100 s, and seats 2 and 3 at 103 s."""
    presence = PresenceTracker(GRACE_MS)
    for online_seats, now_ms in [({1, 2, 3}, 0), ({2, 3}, 100_000), ((), 103_000)]:
        update_presence(presence, online_seats, now_ms)
    return presence


def test_seats_present_at_outage_expire_together():
    presence = start_outage()
    assert presence.get_next_expiry_time() == 133_000
    assert update_presence(presence, (), 132_999) == {1, 2, 3}
    assert update_presence(presence, (), 133_000) == set()
    assert presence.get_next_expiry_time() is None


def test_first_reconnection_after_outage_restores_other_seats_grace_period():
    presence = start_outage()
    assert update_presence(presence, (), 200_000) == set()
    assert update_presence(presence, {2}, 300_000) == {1, 2, 3}
    assert update_presence(presence, {2}, 327_000) == {2, 3}
    assert update_presence(presence, {2}, 330_000) == {2}
