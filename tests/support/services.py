"""PostgreSQL, Mosquitto and PgBouncer, each on loopback with a temporary directory."""

import asyncio
import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
from glob import glob
from pathlib import Path

import aiomqtt
import asyncpg
import pytest

from human_perceptron.net.mqtt.client import BrokerAddress

DEPLOY_DIRECTORY = Path(__file__).parents[2] / "docs" / "deploy"
PASSWORD = "pass/w@rd of the tests"
QUOTED_PASSWORD = "pass%2Fw%40rd%20of%20the%20tests"


def require_executable(name, package):
    """Return the path of the executable `name`, or skip the test and name the Debian `package`."""
    search_path = os.pathsep.join(
        [*sorted(glob("/usr/lib/postgresql/*/bin"), reverse=True), os.environ["PATH"], "/usr/sbin"]
    )
    return shutil.which(name, path=search_path) or pytest.skip(f"needs Debian's {package}")


def find_free_port():
    """Return an unused port below the ephemeral range, so that no connection takes it during a restart."""
    while True:
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", 10_000 + secrets.randbelow(20_000)))
            except OSError:
                continue
            return probe.getsockname()[1]


class _Service:
    """Base class for a service in a subprocess.

    These services refuse to run as root. Under root they run as the user `nobody`, who owns `directory`.
    A subclass defines `STOP_SIGNAL`, `_write_configuration`, `_build_command` and `_is_ready`.
    """

    def __init__(self):
        self.port = find_free_port()
        self.directory = Path(tempfile.mkdtemp())
        self._user_options = {"user": "nobody"} if os.geteuid() == 0 else {}
        if self._user_options:
            shutil.chown(self.directory, "nobody")

    def _run_command(self, *arguments):
        subprocess.run(arguments, check=True, capture_output=True, cwd=self.directory, **self._user_options)

    async def start(self):
        """Start the process, and wait until it accepts connections."""
        with (self.directory / "log").open("ab") as log_file:
            self.process = subprocess.Popen(
                self._build_command(),
                cwd=self.directory,
                stdout=log_file,
                stderr=log_file,
                **self._user_options,
            )
        while not await self._is_ready():
            assert self.process.poll() is None, (self.directory / "log").read_text()
            await asyncio.sleep(0.02)

    async def stop(self):
        """Stop the process immediately with no clean shutdown, as a power failure would."""
        self.process.send_signal(self.STOP_SIGNAL)
        await asyncio.to_thread(self.process.wait)

    async def __aenter__(self):
        self._write_configuration()
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop()
        shutil.rmtree(self.directory)


class Postgres(_Service):
    """A PostgreSQL server with password authentication."""

    STOP_SIGNAL = signal.SIGQUIT

    def get_url(self, database_name="postgres"):
        return f"postgresql://host:{QUOTED_PASSWORD}@127.0.0.1:{self.port}/{database_name}"

    def _write_configuration(self):
        (self.directory / "password").write_text(PASSWORD)
        options = (
            "--auth=scram-sha-256",
            "--username=host",
            "--pwfile=password",
            "--encoding=UTF8",
            "--no-locale",
        )
        self._run_command(require_executable("initdb", "postgresql"), "--no-sync", *options, "data")

    def _build_command(self):
        return [
            require_executable("postgres", "postgresql"),
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
            "-k",
            "",
        ]

    async def _is_ready(self):
        try:
            return bool(await self.run_sql("postgres", "SELECT 1"))
        except (OSError, asyncpg.CannotConnectNowError):
            return False

    async def run_sql(self, database_name, statement):
        """Execute `statement` in `database_name`, and return the rows as tuples."""
        connection = await asyncpg.connect(self.get_url(database_name))
        try:
            return [tuple(row) for row in await connection.fetch(statement)]
        finally:
            await connection.close()

    async def create_database(self):
        """Create an empty database, and return its name."""
        await self.run_sql("postgres", f"CREATE DATABASE {(name := f'test_{secrets.token_hex(4)}')}")
        return name


class Mosquitto(_Service):
    """An MQTT broker with the configuration and ACL from docs/deploy.

    If `is_insecure` is true, it has no TLS, passwords or ACL.
    """

    STOP_SIGNAL = signal.SIGKILL

    def __init__(self, is_insecure=False):
        super().__init__()
        self._is_insecure = is_insecure
        self.ca_path = str(self.directory / "certs" / "fullchain.pem")

    def get_url(self, user="node"):
        return (
            f"mqtt://127.0.0.1:{self.port}"
            if self._is_insecure
            else f"mqtts://{user}:{QUOTED_PASSWORD}@127.0.0.1:{self.port}"
        )

    @property
    def server_options(self):
        """The flags of the `serve` command that connect a server to this broker."""
        return ("--broker", self.get_url(), *(() if self._is_insecure else ("--broker-ca", self.ca_path)))

    def create_client(self, user="installation"):
        host, port, username, password, tls_context = BrokerAddress.parse_url(
            self.get_url(user), self.ca_path
        )
        return aiomqtt.Client(host, port, username=username, password=password, tls_context=tls_context)

    def _write_configuration(self):
        listener = f"listener {self.port} 127.0.0.1"
        if self._is_insecure:
            (self.directory / "conf").write_text(f"{listener}\nallow_anonymous true\nset_tcp_nodelay true\n")
            return
        shipped_config = (DEPLOY_DIRECTORY / "mosquitto.conf").read_text()
        (self.directory / "conf").write_text(
            shipped_config.replace("/etc/mosquitto", str(self.directory)).replace("listener 8883", listener)
        )
        shutil.copyfile(DEPLOY_DIRECTORY / "mosquitto.acl", self.directory / "human-perceptron.acl")
        self._run_command("mkdir", "certs")
        self._run_command(
            *(
                require_executable("openssl", "openssl"),
                "req",
                "-x509",
                "-nodes",
                "-newkey",
                "ec",
                "-pkeyopt",
                "ec_paramgen_curve:P-256",
            ),
            *(
                "-subj",
                "/CN=broker",
                "-addext",
                "subjectAltName=IP:127.0.0.1",
                "-addext",
                "keyUsage=digitalSignature,keyCertSign",
            ),
            *("-keyout", "certs/privkey.pem", "-out", "certs/fullchain.pem"),
        )
        for user, flags in (("node", "-cb"), ("installation", "-b")):
            self._run_command(
                require_executable("mosquitto_passwd", "mosquitto"),
                *(f"-{flag}" for flag in flags[1:]),
                "human-perceptron.passwords",
                user,
                PASSWORD,
            )

    def _build_command(self):
        return [require_executable("mosquitto", "mosquitto"), "-c", "conf"]

    async def _is_ready(self):
        try:
            async with self.create_client():
                return True
        except aiomqtt.MqttError:
            return False


class PgBouncer(_Service):
    """A PgBouncer in transaction mode with default settings, rotating among its server connections."""

    STOP_SIGNAL = signal.SIGKILL

    def __init__(self, postgres):
        super().__init__()
        self._postgres_port = postgres.port

    get_url = Postgres.get_url

    def _write_configuration(self):
        (self.directory / "users").write_text(f'"host" "{PASSWORD}"\n')
        (self.directory / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={self._postgres_port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\n"
            "pool_mode = transaction\nserver_round_robin = 1\ndefault_pool_size = 3\n"
        )

    def _build_command(self):
        return [require_executable("pgbouncer", "pgbouncer"), "pgbouncer.ini"]

    async def _is_ready(self):
        try:
            await (await asyncpg.connect(self.get_url())).close()
        except OSError:
            return False
        return True
