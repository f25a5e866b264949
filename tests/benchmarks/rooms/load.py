"""The load generator, for rooms with a host and four teams of six.

Four actions in five are keystrokes, which one team receives. The fifth seals or unseals the first team's
answer, which the whole room receives. A team has at most one action in flight, so no server can drop an
action as stale, and every delivery is counted.
"""

import asyncio
import gc
import statistics
from random import Random
from time import perf_counter

from tests.benchmarks.rooms.clients import TEAM_COUNT, TEAM_SIZE
from tests.benchmarks.rooms.connection import FIRST_KEYSTROKE

ROOM_SIZE = TEAM_COUNT * TEAM_SIZE + 1


class BenchmarkRoom:
    """The connections of one room: `host`, and the players in `teams` by team id."""

    def __init__(self, host):
        self.host, self.teams = host, {team_id: [] for team_id in range(1, TEAM_COUNT + 1)}
        self.is_sealed = self.is_seal_in_flight = False

    @property
    def connections(self):
        return [self.host, *(player for team in self.teams.values() for player in team)]


async def open_rooms(client_type, ports, room_count):
    return [
        BenchmarkRoom(await client_type.create_room(ports[index % len(ports)], index))
        for index in range(room_count)
    ]


async def join_rooms(client_type, ports, rooms):
    """Fill `rooms` in batches of a thousand concurrent joins. Return the first batch's seconds."""
    seats = [(room, index) for room in rooms for index in range(TEAM_COUNT * TEAM_SIZE)]

    async def join_player(room, index):
        player = await client_type.join_room(ports[index % len(ports)], room.host, 1 + index % TEAM_COUNT)
        player.port = ports[index % len(ports)]
        room.teams[player.team].append(player)

    durations = []
    for start in range(0, len(seats), 1000):
        start_time = perf_counter()
        await asyncio.gather(*(join_player(*seat) for seat in seats[start : start + 1000]))
        durations.append(perf_counter() - start_time)
    return durations[0]


class LoadGenerator:
    """Sends actions, and counts their deliveries and latencies.

    A slot is a (room, team) pair that can have one action in flight. The first team has no slot: it only
    seals.
    """

    def __init__(self, rooms):
        self._rng, self._last_keystroke = Random(1), FIRST_KEYSTROKE
        self._free_slots = [(room, team) for room in rooms for team in list(room.teams.values())[1:]]
        self._is_saturating = False
        for room in rooms:
            for connection in room.connections:
                connection.load, connection.benchmark_room, connection.active_slot = self, room, None

    def _send_action(self, slot, due_time):
        """Send a seal or a keystroke in `slot`. A keystroke's latency is measured from `due_time`."""
        room, team = slot
        if 4 * self.seal_count < self.keystroke_count and not room.is_seal_in_flight:
            self.seal_count += 1
            room.is_seal_in_flight, room.is_sealed = True, not room.is_sealed
            actor = room.teams[1][0]
            actor.active_slot = slot
            actor.send_seal(room.is_sealed)
        else:
            self.keystroke_count += 1
            self._last_keystroke += 1
            text, actor = str(self._last_keystroke), team[int(self._rng.random() * TEAM_SIZE)]
            actor.active_slot = slot
            self._sent_keystrokes[text.encode()] = actor, due_time
            actor.send_keystroke(text)

    def record_keystroke(self, connection, text):
        self.delivery_count += 1
        actor, due_time = self._sent_keystrokes[text]
        if actor is connection:
            self._complete_action(actor)
        else:
            self.latencies.append(perf_counter() - due_time)

    def record_seal(self, connection):
        self.delivery_count += 1
        room = connection.benchmark_room
        if connection is room.teams[1][0]:
            room.is_seal_in_flight = False
            self._complete_action(connection)

    def _complete_action(self, actor):
        slot, actor.active_slot = actor.active_slot, None
        if self._is_saturating:
            self._send_action(slot, perf_counter())
        else:
            self._free_slots.append(slot)

    def _take_random_slot(self):
        index = self._rng.randrange(len(self._free_slots))
        self._free_slots[index], self._free_slots[-1] = self._free_slots[-1], self._free_slots[index]
        return self._free_slots.pop()

    def _start_measurement(self):
        """Reset the counters, and return the start time."""
        self.keystroke_count = self.seal_count = self.delivery_count = 0
        self._sent_keystrokes, self.latencies = {}, []
        gc.disable()  # A collection here would be counted as the server's latency.
        return perf_counter()

    async def _finish_measurement(self):
        """Wait for all deliveries, assert their count, and return the number of actions."""
        expected_count = self.keystroke_count * TEAM_SIZE + self.seal_count * ROOM_SIZE
        deadline = perf_counter() + 10
        while self.delivery_count < expected_count and perf_counter() < deadline:
            await asyncio.sleep(0.001)
        assert self.delivery_count == expected_count, (
            f"expected {expected_count} deliveries, got {self.delivery_count}"
        )
        return self.keystroke_count + self.seal_count

    async def run_at_rate(self, rate, seconds):
        """Send `rate` actions per second for `seconds`, however slow the server is.

        Return the action count.
        """
        start_time, sent_count = self._start_measurement(), 0
        while sent_count < rate * seconds:
            while self._free_slots and sent_count < (now := perf_counter()) * rate - start_time * rate:
                # If an action had to wait for a free slot, the delay counts as the server's latency.
                self._send_action(
                    self._take_random_slot(),
                    now if now - start_time - sent_count / rate < 0.005 else start_time + sent_count / rate,
                )
                sent_count += 1
            await asyncio.sleep(0.001)
        return await self._finish_measurement()

    async def run_saturated(self, seconds):
        """Have each team act again as soon as its last action is delivered. Return the actions per second."""
        start_time, self._is_saturating = self._start_measurement(), True
        while self._free_slots:
            self._send_action(self._take_random_slot(), start_time)
        await asyncio.sleep(seconds)
        self._is_saturating = False
        return await self._finish_measurement() / (perf_counter() - start_time)

    def compute_latency_ms(self):
        """Return the median and 99th percentile of the time from a keystroke until a teammate receives it."""
        percentiles = statistics.quantiles(self.latencies, n=100)
        return percentiles[49] * 1000, percentiles[98] * 1000
