"""Real servers on loopback, in the test's process or in a subprocess."""

import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager

from human_perceptron.app import run_application
from human_perceptron.net.server_address import ServerAddress
from human_perceptron.runtime.credentials import Credentials

HOST_KEY = "the-key-of-the-test-server"
CLI_COMMAND = (sys.executable, "-m", "human_perceptron")


@asynccontextmanager
async def run_in_process_server(data_directory, timeouts=None, public_url=None, port=0):
    """Run a server in this process, and yield its base URL."""
    async with run_application(
        data_directory, Credentials(HOST_KEY), ServerAddress("127.0.0.1", port, public_url), timeouts
    ) as address:
        yield address.get_local_url()


class ServerProcess:
    """The `serve` command in a subprocess. A restart reuses the port, as a real server does."""

    def __init__(self, data_directory, command=CLI_COMMAND, host="127.0.0.1", options=()):
        self.data_directory, self.command, self.host, self.options = data_directory, command, host, options
        self.port = 0
        self.log_path = data_directory / "stderr.txt"

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    async def start(self):
        """Start the process, and wait until it has printed its addresses."""
        arguments = [
            "serve",
            "--host",
            self.host,
            "--port",
            str(self.port),
            "--data",
            str(self.data_directory),
        ]
        with self.log_path.open("ab") as log_file:
            self.process = await asyncio.create_subprocess_exec(
                *self.command,
                *arguments,
                *self.options,
                env={**os.environ, "HUMAN_PERCEPTRON_KEY": HOST_KEY, "PYTHONPATH": ""},
                cwd=self.data_directory,
                stdout=asyncio.subprocess.PIPE,
                stderr=log_file,
            )
        self.startup_output = (await self.process.stdout.readuntil(b"Workshops")).decode()
        self.port = self.port or int(re.search(r":(\d+)/host", self.startup_output)[1])

    def get_log_warnings(self):
        """Return every line of the server's standard error that is not an INFO record."""
        return [line for line in self.log_path.read_text().splitlines() if " INFO " not in line]

    async def kill_process(self):
        """Send SIGKILL if the process is running, and wait for it to exit."""
        if self.process.returncode is None:
            self.process.kill()
        await self.process.communicate()

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.kill_process()


class BlackholeProxy:
    """A TCP proxy that can drop all traffic without closing its connections, as a locked phone does."""

    def __init__(self, upstream_port):
        self._upstream_port = upstream_port
        self._generation = 0
        self._writers = []
        self._is_forwarding = asyncio.Event()
        self._is_forwarding.set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._forward_connection, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        self.resume_traffic()
        for writer in self._writers:
            writer.close()

    def drop_traffic(self):
        """Discard all further data on the open connections, and hold new ones until `resume_traffic`."""
        self._generation += 1
        self._is_forwarding.clear()

    def resume_traffic(self):
        """Forward new connections again. Those opened before `drop_traffic` still forward nothing."""
        self._is_forwarding.set()

    async def _forward_connection(self, reader, writer):
        self._writers.append(writer)
        await self._is_forwarding.wait()
        generation = self._generation
        upstream_reader, upstream_writer = await asyncio.open_connection("127.0.0.1", self._upstream_port)
        self._writers.append(upstream_writer)

        async def copy_stream(source, sink):
            while data := await source.read(65536):
                if generation == self._generation:
                    sink.write(data)
            if generation == self._generation:
                sink.close()

        await asyncio.gather(
            copy_stream(reader, upstream_writer), copy_stream(upstream_reader, writer), return_exceptions=True
        )
