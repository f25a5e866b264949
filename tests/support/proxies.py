"""Proxies on loopback that simulate the networks between a classroom and its server."""

import asyncio
import re
import shutil
import socket
import ssl
import subprocess
from collections import Counter
from contextlib import asynccontextmanager, closing, suppress
from http.client import HTTPConnection, HTTPSConnection
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

import pytest

from tests.support.browser.actions import HOST_NAME

NGINX_SITE_PATH = Path(__file__).parents[2] / "docs" / "deploy" / "nginx.conf"


async def send_proxy_request(url, headers, body=None, ca_path=None, source_address="127.0.0.1"):
    """Send a request to the loopback port of `url`, and return the response and its content.

    With `ca_path`, use TLS and trust that certificate.
    """

    def send_request():
        url_parts = urlsplit(url)
        options = {"source_address": (source_address, 0), "timeout": 10}
        if ca_path:
            options["context"] = ssl.create_default_context(cafile=ca_path)
        with closing(
            (HTTPSConnection if ca_path else HTTPConnection)("127.0.0.1", url_parts.port, **options)
        ) as connection:
            connection.request(
                "GET" if body is None else "POST", url.partition(url_parts.netloc)[2], body, headers
            )
            response = connection.getresponse()
            return response, response.read()

    return await asyncio.to_thread(send_request)


class Proxy:
    """Base class for a TCP proxy. `fault_counts` lets a test assert that the faults were really injected."""

    def __init__(self, upstream_port):
        self.fault_counts = Counter()
        self._upstream_port = upstream_port
        self._tasks = set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept_connection, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._server.close()
        await self.close_connections()

    async def close_connections(self):
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _accept_connection(self, reader, writer):
        async def serve_connection():
            with suppress(OSError, EOFError):
                await self._forward_connection(reader, writer)

        task = asyncio.create_task(serve_connection())
        self._tasks.add(task)
        task.add_done_callback(lambda _: (writer.close(), self._tasks.remove(task)))

    async def _forward_connection(self, reader, writer):
        """Handle one client connection, which is closed when this returns."""
        raise NotImplementedError

    @asynccontextmanager
    async def _connect_upstream(self):
        reader, writer = await asyncio.open_connection("127.0.0.1", self._upstream_port)
        try:
            yield reader, writer
        finally:
            writer.close()


class FilteringProxy(Proxy):
    """A school's web filter: it blocks WebSocket upgrades, buffers whole responses, and closes idle polls.

    An upgrade gets a 403, or no response at all if `upgrade_mode` is "hang".
    """

    IDLE_TIMEOUT_SECONDS = 0.7

    def __init__(self, upstream_port, upgrade_mode="refused"):
        super().__init__(upstream_port)
        self._upgrade_mode = upgrade_mode

    async def _forward_connection(self, reader, writer):
        head = await reader.readuntil(b"\r\n\r\n")
        if re.search(rb"(?im)^upgrade:", head):
            self.fault_counts["upgrades"] += 1
            if self._upgrade_mode == "hang":
                await reader.read()
            else:
                writer.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
            return
        length_match = re.search(rb"(?im)^content-length: *(\d+)", head)
        body = await reader.readexactly(int(length_match[1]) if length_match else 0)
        async with self._connect_upstream() as (upstream_reader, upstream_writer):
            upstream_writer.write(re.sub(rb"(?im)^connection:[^\r]*", b"Connection: close", head) + body)
            try:
                async with asyncio.timeout(self.IDLE_TIMEOUT_SECONDS if b"/poll/receive" in head else None):
                    writer.write(await upstream_reader.read())
            except TimeoutError:
                self.fault_counts["cuts"] += 1


class LossyProxy(Proxy):
    """A proxy that adds `delay_seconds` to every round trip, and stalls or disconnects at random.

    `stall_rate` and `disconnect_rate` are probabilities for each chunk, in both directions. Requests for
    pages and files are exempt, because only the user can retry those.
    """

    STALL_SECONDS = 0.8

    def __init__(self, upstream_port, seed=0, delay_seconds=0.0, stall_rate=0.0, disconnect_rate=0.0):
        super().__init__(upstream_port)
        self._rng = Random(seed)
        self._delay_seconds = delay_seconds
        self._stall_rate = stall_rate
        self._disconnect_rate = disconnect_rate
        # While true, requests reach the server but its responses are discarded.
        self.is_dropping_responses = False

    async def _forward_connection(self, reader, writer):
        loop, is_exempt = asyncio.get_running_loop(), False

        async def enqueue_chunks(source, queue):
            nonlocal is_exempt
            while data := await source.read(65536):
                if request_match := re.match(rb"(?:GET|POST) (\S+)", data):
                    is_exempt = not re.match(rb"/ws|/poll/", request_match[1])
                if not (self.is_dropping_responses and source is not reader):
                    queue.put_nowait((loop.time() + self._delay_seconds / 2, data))
            if not self.is_dropping_responses:
                queue.put_nowait((0, b""))

        async def deliver_chunks(queue, sink):
            while (item := await queue.get())[1]:
                await asyncio.sleep(item[0] - loop.time())
                roll = 1 if is_exempt else self._rng.random()
                if roll < self._disconnect_rate:
                    self.fault_counts["cuts"] += 1
                    break
                if roll < self._disconnect_rate + self._stall_rate:
                    self.fault_counts["stalls"] += 1
                    await asyncio.sleep(self.STALL_SECONDS)
                sink.write(item[1])
            raise EOFError

        async with self._connect_upstream() as (upstream_reader, upstream_writer):
            request_queue, response_queue = asyncio.Queue(), asyncio.Queue()
            with suppress(ExceptionGroup):
                async with asyncio.TaskGroup() as group:
                    for coroutine in (
                        enqueue_chunks(reader, request_queue),
                        deliver_chunks(request_queue, upstream_writer),
                        enqueue_chunks(upstream_reader, response_queue),
                        deliver_chunks(response_queue, writer),
                    ):
                        group.create_task(coroutine)


def find_free_ports(count):
    """Return `count` distinct unused ports."""
    listeners = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [listener.getsockname()[1] for listener in listeners]
    for listener in listeners:
        listener.close()
    return ports


class Nginx:
    """An nginx that serves docs/deploy/nginx.conf, with only its host names, ports and paths changed.

    `base_url` is available before nginx starts, so that the upstream server can be configured with it.
    """

    def __init__(self, directory):
        self._executable = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
        if self._executable is None or shutil.which("openssl") is None:
            pytest.skip("needs nginx and openssl: install Debian's packages of those names")
        self.directory = directory
        self.port, self.http_port = find_free_ports(2)
        self.base_url = f"https://{HOST_NAME}:{self.port}/perceptron"
        self.certificate_path = directory / "fullchain.pem"

    def _write_configuration(self, upstream_port):
        self.directory.mkdir()
        openssl_command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
        name_options = f"-subj /CN={HOST_NAME} -addext subjectAltName=DNS:{HOST_NAME},IP:127.0.0.1"
        file_options = "-keyout privkey.pem -out fullchain.pem"
        subprocess.run(
            f"{openssl_command} {name_options} {file_options}".split(),
            cwd=self.directory,
            check=True,
            capture_output=True,
        )
        site = NGINX_SITE_PATH.read_text()
        for shipped_text, replacement in {
            "/etc/letsencrypt/live/example.org": self.directory,
            "/var/log/nginx": self.directory,
            "https://example.org": f"https://{HOST_NAME}:{self.port}",
            "example.org": HOST_NAME,
            "127.0.0.1:1958": f"127.0.0.1:{upstream_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "listen 80": f"listen 127.0.0.1:{self.http_port}",
        }.items():
            assert shipped_text in site
            site = site.replace(shipped_text, str(replacement))
        site = re.sub(r"listen \[::\].*", "", site)  # Not every machine has IPv6.
        temp_path_directives = "".join(
            f"{kind}_temp_path .;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        (self.directory / "nginx.conf").write_text(
            "daemon off; master_process off; pid pid; events {}\n"
            f"http {{ access_log off; {temp_path_directives}\n{site}}}"
        )

    @asynccontextmanager
    async def proxy_to(self, upstream_port):
        """Run nginx in front of `upstream_port` for the duration of the block."""
        self._write_configuration(upstream_port)
        process = await asyncio.create_subprocess_exec(
            self._executable, "-p", self.directory, "-c", "nginx.conf", "-e", "error.log"
        )
        try:
            # nginx writes its pid file once it is listening.
            while not (self.directory / "pid").exists():
                assert process.returncode is None, self.read_logs()
                await asyncio.sleep(0.02)
            yield self
        finally:
            if process.returncode is None:
                process.terminate()
            await process.wait()

    def read_logs(self):
        return "".join(path.read_text() for path in self.directory.glob("*.log"))
