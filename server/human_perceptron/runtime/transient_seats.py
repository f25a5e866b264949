"""Track seats whose device disconnected right after joining, and never acted. This is not journaled."""

from collections.abc import Container

from perceptron_protocol.ids import SeatId

MIN_STAY_MS = 5000


class TransientSeats:
    """A new seat is on probation until it sends a command, or stays connected for `MIN_STAY_MS`.

    `seats` holds those on probation that have no connection now.
    """

    def __init__(self) -> None:
        self.seats: set[SeatId] = set()
        # For each connected seat on probation, when it joined or last reconnected.
        self.connect_time_ms_by_seat: dict[SeatId, int] = {}

    def start_probation(self, seat_id: SeatId, now_ms: int) -> None:
        self.seats.discard(seat_id)
        self.connect_time_ms_by_seat[seat_id] = now_ms

    def end_probation(self, seat_id: SeatId) -> None:
        self.connect_time_ms_by_seat.pop(seat_id, None)

    def record_connect(self, seat_id: SeatId, now_ms: int) -> None:
        if seat_id in self.seats:
            self.start_probation(seat_id, now_ms)

    def record_disconnect(self, seat_id: SeatId, now_ms: int) -> None:
        """Record that the last connection of `seat_id` has closed."""
        connected_at_ms = self.connect_time_ms_by_seat.pop(seat_id, None)
        if connected_at_ms is not None and now_ms - connected_at_ms < MIN_STAY_MS:
            self.seats.add(seat_id)

    def prune_seats(self, all_seats: Container[SeatId], online_seats: Container[SeatId], now_ms: int) -> None:
        """Drop removed seats, finished probations, and seats that were handed over to a connected device."""
        self.seats = {
            seat_id for seat_id in self.seats if seat_id in all_seats and seat_id not in online_seats
        }
        self.connect_time_ms_by_seat = {
            seat_id: time_ms
            for seat_id, time_ms in self.connect_time_ms_by_seat.items()
            if now_ms - time_ms < MIN_STAY_MS
        }
