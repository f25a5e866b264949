"""Which seats are online, and which are present.

Presence is not journaled: after a restart, the seats that were present get the whole grace period.
"""

from collections.abc import Iterable

from perceptron_protocol.ids import SeatId


class PresenceTracker:
    """A seat is online while it has a connection, and present until it has been offline for `grace_ms`.

    While no seat is online, the cause may be the room's network. The present seats then expire together, so
    that the game pauses and no team is left out. That time does not count once a seat is online again.

    `online_seats` and `present_seats` are replaced only when they change, because views compare them by
    identity. All times are on the workshop's clock.
    """

    def __init__(self, grace_ms: int) -> None:
        self._grace_ms = grace_ms
        self._offline_since_by_seat: dict[SeatId, int] = {}
        self._outage_start_ms: int | None = None
        self.online_seats: frozenset[SeatId] = frozenset()
        self.present_seats: frozenset[SeatId] = frozenset()

    def record_departure(self, seat_id: SeatId, time_ms: int) -> None:
        """Record that a connection of `seat_id` ended, or went silent, at `time_ms`. The latest time wins."""
        self._offline_since_by_seat[seat_id] = max(time_ms, self._offline_since_by_seat.get(seat_id, time_ms))

    def update_online_seats(
        self, seat_ids: Iterable[SeatId], online_seats: frozenset[SeatId], now_ms: int
    ) -> None:
        """Record that, of all `seat_ids`, exactly `online_seats` have a connection."""
        offline_since_by_seat = {
            seat_id: self._offline_since_by_seat.get(seat_id, now_ms)
            for seat_id in seat_ids
            if seat_id not in online_seats
        }
        if self.online_seats and not online_seats:
            departed_seats = self.online_seats & offline_since_by_seat.keys()
            self._outage_start_ms = max(
                (offline_since_by_seat[seat_id] for seat_id in departed_seats), default=now_ms
            )
        elif online_seats and self._outage_start_ms is not None:
            outage_ms, self._outage_start_ms = now_ms - self._outage_start_ms, None
            offline_since_by_seat = {
                seat_id: min(offline_since_ms + outage_ms, now_ms)
                for seat_id, offline_since_ms in offline_since_by_seat.items()
            }
        self._offline_since_by_seat = offline_since_by_seat
        if online_seats != self.online_seats:
            self.online_seats = online_seats

    def _get_expiry_time(self, offline_since_ms: int) -> int:
        """Return when a seat stops being present. An outage during its grace period restarts that period."""
        outage_start_ms, expiry_ms = self._outage_start_ms, offline_since_ms + self._grace_ms
        if outage_start_ms is not None and offline_since_ms < outage_start_ms < expiry_ms:
            return outage_start_ms + self._grace_ms
        return expiry_ms

    def update_present_seats(self, now_ms: int) -> None:
        """Set `present_seats` to the seats that are online or within their grace period."""
        seats_in_grace = [
            seat_id
            for seat_id, offline_since_ms in self._offline_since_by_seat.items()
            if now_ms < self._get_expiry_time(offline_since_ms)
        ]
        present_seats = self.online_seats.union(seats_in_grace) if seats_in_grace else self.online_seats
        if present_seats is not self.present_seats and present_seats != self.present_seats:
            self.present_seats = present_seats

    def get_next_expiry_time(self) -> int | None:
        """Return when the next offline seat stops being present, or None if no present seat is offline."""
        expiry_times = (
            self._get_expiry_time(offline_since_ms)
            for seat_id, offline_since_ms in self._offline_since_by_seat.items()
            if seat_id in self.present_seats
        )
        return min(expiry_times, default=None)
