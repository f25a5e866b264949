"""The `serve` command, which runs the server until it is interrupted."""

import secrets
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

import typer

from human_perceptron.cli.data_directory import (
    HOST_KEY_VARIABLE,
    DatabaseOption,
    DataOption,
    create_data_directory,
    load_host_key,
    read_environment_key,
)
from human_perceptron.cli.output import CommandError

if TYPE_CHECKING:
    from human_perceptron.net.mqtt.client import BrokerAddress
    from human_perceptron.net.server_address import ServerAddress
    from human_perceptron.runtime.credentials import Credentials


def parse_base_url(text: str) -> str:
    """Return the HTTP or HTTPS URL `text` without a trailing slash. Raise BadParameter if it is invalid."""
    try:
        parts = urlsplit(text)
        is_base_url = (
            parts.hostname and parts.port != 0 and not (parts.query or parts.fragment or parts.username)
        )
    except ValueError:
        is_base_url = False
    if not is_base_url or parts.scheme not in ("http", "https"):
        raise typer.BadParameter(f"{text!r} is not an address such as https://example.org/perceptron")
    return parts.geturl().rstrip("/")


def run_serve_command(
    host: Annotated[str, typer.Option(metavar="H", help="The address to listen on.")] = "0.0.0.0",
    port: Annotated[int, typer.Option(metavar="P", min=0, max=65535, help="0 takes any free port.")] = 1958,
    directory_option: DataOption = None,
    public_url: Annotated[
        str | None,
        typer.Option(metavar="URL", parser=parse_base_url, help="The address that players are given."),
    ] = None,
    proxy_texts: Annotated[
        list[str] | None,
        typer.Option(
            "--trusted-proxy",
            metavar="ADDRESS",
            help="A proxy, or a network of them, whose X-Forwarded-For is believed.",
        ),
    ] = None,
    database_url: DatabaseOption = None,
    broker_url: Annotated[
        str | None,
        typer.Option(
            "--broker",
            metavar="URL",
            envvar="HUMAN_PERCEPTRON_BROKER",
            help="mqtt://… or mqtts://…, for the live feed and a cluster.",
        ),
    ] = None,
    broker_ca_file: Annotated[
        str | None,
        typer.Option(
            "--broker-ca",
            metavar="FILE",
            envvar="HUMAN_PERCEPTRON_BROKER_CA",
            help="The broker's certificate authority, if it is your own.",
        ),
    ] = None,
) -> None:
    """Run the server."""
    import asyncio
    import gc
    import signal
    from ipaddress import ip_network

    from human_perceptron.app import run_application, run_event_loop
    from human_perceptron.cli.logging_config import configure_logging
    from human_perceptron.net.server_address import ServerAddress

    async def serve_until_stopped() -> None:
        stop_event, loop = asyncio.Event(), asyncio.get_running_loop()
        for signal_number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(signal_number, lambda *_: loop.call_soon_threadsafe(stop_event.set))
        async with run_application(
            data_directory,
            credentials,
            ServerAddress(host, port, public_url, trusted_proxies),
            database_url=database_url,
            broker_address=broker_address,
        ) as address:
            # A ticket is printed only on a terminal, because a log or a pipe may be read by others, or later.
            ticket = credentials.issue_ticket() if sys.stdout.isatty() else None
            _print_startup_banner(address, ticket, _describe_journal_location(data_directory, database_url))
            gc.freeze()  # The garbage collector need not traverse the imported modules again.
            await stop_event.wait()

    try:
        trusted_proxies = tuple(ip_network(proxy, strict=False) for proxy in proxy_texts or ())
    except ValueError as error:
        raise CommandError(f"--trusted-proxy: {error}") from None
    broker_address = None if broker_url is None else _parse_broker_address(broker_url, broker_ca_file)
    configure_logging()
    data_directory = create_data_directory(directory_option)
    credentials = _load_credentials(data_directory)
    run_event_loop(serve_until_stopped())


def _load_credentials(data_directory: Path) -> "Credentials":
    """Read the host key and the signing secret, and create each that does not exist."""
    from human_perceptron.runtime.credentials import MIN_KEY_LENGTH, Credentials

    key = load_host_key(data_directory)
    if len(key) < MIN_KEY_LENGTH:
        source = HOST_KEY_VARIABLE if read_environment_key() else data_directory / "host-key"
        raise CommandError(
            f"the host key in {source} has {len(key)} characters, and needs at least {MIN_KEY_LENGTH}"
        )
    # The signing secret is stored so that signed-in hosts stay exempt from the rate limit after a restart.
    secret_path = data_directory / "token-secret"
    secret_path.touch(mode=0o600)
    if not secret_path.stat().st_size:
        secret_path.write_text(secrets.token_hex(16), "ascii")
    return Credentials(key, secret_path.read_text("ascii"))


def _parse_broker_address(url: str, ca_file: str | None) -> "BrokerAddress":
    """Parse the values of --broker and --broker-ca. Raise CommandError if either is invalid."""
    from human_perceptron.net.mqtt.client import BrokerAddress

    try:
        address = BrokerAddress.parse_url(url, ca_file)
    except OSError as error:
        raise CommandError(f"--broker-ca: {ca_file}: {error.strerror}") from None
    except ValueError:
        # The message omits `url`, which may contain a password.
        raise CommandError("--broker takes an address such as mqtts://USER:PASSWORD@HOST:8883") from None
    if ca_file is not None and address.tls is None:
        raise CommandError("--broker-ca needs an mqtts:// broker: mqtt:// is not encrypted")
    return address


def _describe_journal_location(data_directory: Path, database_url: str | None) -> str:
    """Return the journal's location, for display. It contains no password."""
    if database_url is None:
        return str(data_directory)
    from human_perceptron.journal.postgres import describe_url

    return describe_url(database_url)


def _print_startup_banner(address: "ServerAddress", ticket: str | None, journal_location: str) -> None:
    """Print the server's URLs. With a `ticket`, the host's URL signs in."""
    base_url, player_url = address.public_url or address.get_local_url(), address.find_player_url()
    proxy_line = f"  Proxy to    {address.get_local_url()}\n" if address.public_url else ""
    sign_in_text = (
        f"{base_url}/host#{ticket}\n              This link signs you in, once."
        if ticket
        else f"{base_url}/host\n              Sign in with the key that `human-perceptron key` prints."
    )
    typer.echo(
        f"\n  {typer.style('Human Perceptron', bold=True)} is running. Ctrl-C stops it.\n\n"
        f"  Host        {sign_in_text}\n"
        f"  Phones      {player_url or 'No other device can reach this server.'}\n"
        f"  Check       {base_url}/check\n"
        f"{proxy_line}  Workshops   {journal_location}\n"
    )
