"""A minimal HTTP client on a plain socket, which lets a test control every byte."""

import asyncio
from contextlib import asynccontextmanager
from itertools import count
from typing import NamedTuple
from urllib.parse import urlsplit

from prometheus_client.parser import text_string_to_metric_families

from human_perceptron.runtime.credentials import Credentials
from tests.support.servers import HOST_KEY

ADMIN_TOKEN = Credentials(HOST_KEY).admin_token


class Response(NamedTuple):
    """An HTTP response. The header names are in lower case."""

    status: int
    headers: dict[str, str]
    body: bytes


def build_request_head(path, token=None, content_length=None, extra_headers=""):
    """Return the request line and headers of a GET, or of a POST if `content_length` is given."""
    lines = f"{'GET' if content_length is None else 'POST'} {path} HTTP/1.1\r\nHost: test\r\n{extra_headers}"
    lines += "" if token is None else f"Authorization: Bearer {token}\r\n"
    lines += "" if content_length is None else f"Content-Length: {content_length}\r\n"
    return f"{lines}\r\n".encode()


class HttpConnection(NamedTuple):
    """One TCP connection, which can carry several requests."""

    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    def write(self, data):
        self.writer.write(data)

    async def read_response(self):
        status_line, *header_lines = (
            (await self.reader.readuntil(b"\r\n\r\n")).decode("latin-1").split("\r\n")[:-2]
        )
        headers = {
            name.lower(): value.strip() for name, value in (line.split(":", 1) for line in header_lines)
        }
        body = await self.reader.readexactly(int(headers.get("content-length", 0)))
        return Response(int(status_line.split()[1]), headers, body)

    async def send_request(self, path, token=None, body=None, extra_headers=""):
        """Send a GET, or a POST of `body`, and return the `Response`. Raise `ConnectionResetError` on EOF."""
        self.write(
            build_request_head(path, token, None if body is None else len(body), extra_headers)
            + (body or b"")
        )
        try:
            return await self.read_response()
        except EOFError:
            raise ConnectionResetError from None

    async def wait_until_closed(self, timeout_seconds=5):
        """Discard incoming data until the server closes the connection."""
        async with asyncio.timeout(timeout_seconds):
            try:
                while await self.reader.read(65536):
                    pass
            except ConnectionError:
                pass


@asynccontextmanager
async def open_http_connection(url, **options):
    """Yield an `HttpConnection` to the loopback port of `url`, and abort it on exit."""
    http_connection = HttpConnection(
        *await asyncio.open_connection("127.0.0.1", urlsplit(url).port, **options)
    )
    try:
        yield http_connection
    finally:
        http_connection.writer.transport.abort()


async def send_http_request(url, path, token=None, body=None, extra_headers=""):
    """Send one request on a new connection, and return the `Response`."""
    async with open_http_connection(url) as http_connection:
        return await http_connection.send_request(path, token, body, extra_headers)


async def fetch_metrics(url):
    """Return the server's metric values by "name" or "name:label", without the `perceptron_` prefix."""
    families = text_string_to_metric_families(
        (await send_http_request(url, "/metrics", ADMIN_TOKEN)).body.decode()
    )
    return {
        ":".join([sample.name.removeprefix("perceptron_"), *sample.labels.values()]): sample.value
        for family in families
        for sample in family.samples
    }


class _PollingChannel:
    """The bot client's `Channel` over the long-polling transport."""

    def __init__(self, send_connection: HttpConnection, receive_connection: HttpConnection):
        self._send_connection, self._receive_connection = send_connection, receive_connection
        self._ticket = None
        self._received_counts = count()
        self._send_lock = asyncio.Lock()

    async def send(self, message):
        async with self._send_lock:
            path = "/poll/send" if self._ticket else "/poll/open"
            response = await self._send_connection.send_request(path, self._ticket or "new", message)
            self._ticket = self._ticket or response.body.decode()

    async def recv(self):
        received_count = str(next(self._received_counts)).encode()
        while (
            response := await self._receive_connection.send_request(
                "/poll/receive", self._ticket, received_count
            )
        ).status == 204:
            pass
        if response.status != 200:
            raise ConnectionResetError(response.status)
        return response.body


def create_polling_connector(url):
    """Return a long-polling connector for a bot `Client`. Like a phone, it never calls /poll/close."""

    @asynccontextmanager
    async def connect():
        async with (
            open_http_connection(url) as send_connection,
            open_http_connection(url) as receive_connection,
        ):
            yield _PollingChannel(send_connection, receive_connection)

    return connect
