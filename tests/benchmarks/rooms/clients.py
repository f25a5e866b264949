"""A client class for each benchmarked server, which starts that server, joins rooms and sends actions."""

import asyncio
import json
import os
import secrets
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import msgpack

from perceptron_protocol import commands as c
from perceptron_protocol.codec import encode_frame
from perceptron_protocol.frames import Hello, Pong, Request
from tests.benchmarks.rooms.connection import TEXT, BenchmarkConnection
from tests.support.servers import HOST_KEY, ServerProcess
from tests.support.workshop_driver import MANUAL_SETTINGS

BENCHMARK_DIRECTORY = Path(__file__).parent
TEAM_COUNT, TEAM_SIZE = 4, 6


class PerceptronClient(BenchmarkConnection):
    """A client of this project's server, which plays the first round of a run with the journal enabled."""

    seal_marker = b"type\xa5tally"

    @staticmethod
    @asynccontextmanager
    async def run_server(data_directory):
        """Run the server, and yield its process id and port."""
        async with ServerProcess(data_directory) as server:
            yield server.process.pid, server.port
            assert not server.get_log_warnings(), server.get_log_warnings()

    @classmethod
    async def connect_client(cls, port, role, code="", token=None):
        """Connect with `role`, and return the client once the server has answered the hello."""
        self = cls()
        self.hello = Hello(role, secrets.token_hex(6), code, token or secrets.token_hex(16))
        self.sections, self.last_request_id = {}, 0
        await self.open(port, "/ws")
        return self

    @classmethod
    async def create_room(cls, port, room_index):
        """Create a workshop, and return its host's client."""
        admin = await cls.connect_client(port, "desk", token=HOST_KEY)
        code = (await admin.send_command(c.CreateWorkshop(teams=TEAM_COUNT, seed=room_index)))["code"]
        token = next(
            workshop["token"] for workshop in admin.sections["desk"]["workshops"] if workshop["code"] == code
        )
        admin.transport.close()
        return await cls.connect_client(port, "host", code, token)

    @classmethod
    async def join_room(cls, port, host, team):
        self = await cls.connect_client(port, "player", host.hello.code)
        await self.send_command(c.Join())
        self.team = self.sections["seat"]["team"]
        return self

    async def start_round(self, sealing_player):
        """As the host, start a run. Then have `sealing_player` write a verdict, so that it can seal."""
        for command in (c.Configure(MANUAL_SETTINGS), c.TakeBag("classroom")):
            await self.send_command(command)
        while (await self.send_command(c.StartRun()))["type"] == "refused":  # The plan is not ready yet.
            await asyncio.sleep(0.01)
        await sealing_player.send_command(c.Write(1, 1, "verdict", "own"))

    def handle_open(self):
        self.send_frame(encode_frame(self.hello))

    def send_without_waiting(self, command):
        self.last_request_id += 1
        self.send_frame(encode_frame(Request(self.last_request_id, command)))

    def send_command(self, command):
        """Send `command`, and return a future for the reply frame as a dict."""
        self.send_without_waiting(command)
        return self.expect_reply()

    def handle_message(self, message):
        for frame in msgpack.unpackb(message):
            frame_type = frame["type"]
            assert self.load is None or frame_type != "refused", frame
            if frame_type == "ping":
                self.send_frame(encode_frame(Pong()))
            elif frame_type in ("seat", "desk"):
                self.sections[frame_type] = frame
            elif (
                frame_type in (("done", "refused") if self.last_request_id else ("reset",))
                and not self.reply_future.done()
            ):
                self.reply_future.set_result(frame)

    def send_keystroke(self, text):
        self.send_without_waiting(c.Write(1, 1, "score", text))

    def send_seal(self, is_sealed):
        self.send_without_waiting((c.Seal if is_sealed else c.Unseal)(1, 1))


class BroadcastRoomClient(BenchmarkConnection):
    """Base class for a server that relays messages and has no game rules. The host is alone in team 0."""

    command = ()

    @classmethod
    @asynccontextmanager
    async def run_server(cls, data_directory):
        process = await asyncio.create_subprocess_exec(
            *cls.command, env={**os.environ, "NODE_ENV": "production"}, stdout=asyncio.subprocess.PIPE
        )
        try:
            yield process.pid, int((await process.stdout.readline()).split()[1])
        finally:
            process.kill()
            await process.wait()

    @classmethod
    async def create_room(cls, port, room_index):
        return await cls().enter_room(port, str(room_index), 0)

    @classmethod
    async def join_room(cls, port, host, team):
        return await cls().enter_room(port, host.room, team)

    async def start_round(self, sealing_player):
        pass

    def send_keystroke(self, text):
        self.send_event("write", text)

    def send_seal(self, is_sealed):
        self.send_event("seal", f"sealed-{is_sealed:d}")


class BaselineClient(BroadcastRoomClient):
    """A client of the minimal server in baseline_server.py, which the results call "floor"."""

    command = (sys.executable, BENCHMARK_DIRECTORY / "baseline_server.py")

    async def enter_room(self, port, room, team):
        self.room, self.team = room, team
        await self.open(port, "/")
        return self

    def handle_open(self):
        self.send_frame(f"{self.room} {self.team}".encode())

    def handle_message(self, message):
        self.reply_future.set_result(None)

    def send_event(self, event_name, text):
        self.send_frame(text.encode())


class SocketIOClient(BaselineClient):
    """A client of peers/socketio.mjs."""

    command = ("node", BENCHMARK_DIRECTORY / "peers/socketio.mjs")

    async def open(self, port, _):
        await super().open(port, "/socket.io/?EIO=4&transport=websocket")

    def handle_open(self):
        pass

    def handle_message(self, message):
        if message.startswith(b"0"):
            self.send_frame(b"40" + json.dumps({"room": self.room, "team": self.team}).encode(), TEXT)
        elif message == b"2":
            self.send_frame(b"3", TEXT)
        else:
            assert message.startswith(b"40"), message
            self.reply_future.set_result(None)

    def send_event(self, event_name, text):
        self.send_frame(f'42["{event_name}","{text}"]'.encode(), TEXT)


class ColyseusMessagesClient(BroadcastRoomClient):
    """A client of peers/colyseus.mjs with plain messages. It reserves a seat over HTTP before it connects."""

    command = ("node", BENCHMARK_DIRECTORY / "peers/colyseus.mjs", "messages")
    JOIN_ROOM, ROOM_DATA, ROOM_STATE = 10, 13, 14
    join_complete_opcode = JOIN_ROOM

    async def enter_room(self, port, room, team):
        reservation = await _post_matchmaking_request(
            port, f"joinById/{room}" if team else "create/workshop", {"team": team}
        )
        self.room, self.team = reservation["roomId"], team
        await self.open(port, f"/{reservation['processId']}/{self.room}?sessionId={reservation['sessionId']}")
        return self

    def handle_message(self, message):
        if message[0] == self.JOIN_ROOM:
            self.send_frame(bytes([self.JOIN_ROOM]))
        if message[0] == self.join_complete_opcode and not self.reply_future.done():
            self.reply_future.set_result(None)

    def send_event(self, event_name, text):
        self.send_frame(bytes([self.ROOM_DATA]) + msgpack.packb(event_name) + msgpack.packb(text))


class ColyseusStateClient(ColyseusMessagesClient):
    """A client of peers/colyseus.mjs with state synchronization."""

    command = ("node", BENCHMARK_DIRECTORY / "peers/colyseus.mjs", "state")
    join_complete_opcode = ColyseusMessagesClient.ROOM_STATE


async def _post_matchmaking_request(port, path, options):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    body = json.dumps(options)
    writer.write(
        f"POST /matchmake/{path} HTTP/1.0\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
        f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
    )
    response = await reader.read()
    writer.close()
    return json.loads(response.partition(b"\r\n\r\n")[2])


CLIENT_TYPE_BY_SERVER = {
    "ours": PerceptronClient,
    "floor": BaselineClient,
    "colyseus-state": ColyseusStateClient,
    "colyseus-messages": ColyseusMessagesClient,
    "socketio": SocketIOClient,
}
