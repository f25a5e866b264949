"""Translates a libpq connection URL for asyncpg, which sends any parameter it does not know to the server."""

import os
import ssl
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode

from human_perceptron.journal.errors import JournalError

_DEFAULT_CONNECT_TIMEOUT_SECONDS = 3
# These parameters tune libpq's client. They are not needed: the lease's timeouts detect a dead connection.
_IGNORED_PARAMETERS = (
    "fallback_application_name",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "load_balance_hosts",
    "sslcompression",
    "sslsni",
    "tcp_user_timeout",
)


class ConnectionOptions(NamedTuple):
    """The arguments for asyncpg: a URL that has only parameters it accepts, and the connection timeout."""

    dsn: str
    connect_timeout_seconds: int


def _pop_requirement(parameters: dict[str, str], name: str) -> bool:
    """Remove the parameter `name`, and return True if its value is "require"."""
    value = parameters.pop(name, "prefer")
    if value not in ("disable", "prefer", "require"):
        raise JournalError(f"{name} must be disable, prefer or require")
    return value == "require"


def parse_postgres_url(url: str) -> ConnectionOptions:
    """Convert the libpq `url` to options for asyncpg.

    Raise JournalError for a parameter that cannot be honoured. No message quotes `url`, which may contain a
    password.
    """
    base_url, _, query = url.partition("?")
    try:
        parameters = dict(parse_qsl(query, strict_parsing=True))
    except ValueError:
        raise JournalError("the address has a '?' that is not followed by NAME=VALUE parameters") from None
    for name in _IGNORED_PARAMETERS:
        parameters.pop(name, None)
    try:
        timeout_seconds = int(parameters.pop("connect_timeout", 0))
    except ValueError:
        raise JournalError("connect_timeout must be a whole number of seconds") from None
    if _pop_requirement(parameters, "gssencmode"):
        raise JournalError("gssencmode=require is not supported: use sslmode=verify-full")
    if _pop_requirement(parameters, "channel_binding"):
        # asyncpg has no channel binding. Verifying the certificate also excludes a man in the middle.
        parameters["sslmode"] = "verify-full"
        parameters.setdefault("sslrootcert", os.environ.get("PGSSLROOTCERT", "system"))
    if parameters.get("sslrootcert") == "system":
        paths = ssl.get_default_verify_paths()
        parameters |= {"sslmode": "verify-full", "sslrootcert": paths.cafile or paths.openssl_cafile}
    return ConnectionOptions(
        f"{base_url}?{urlencode(parameters)}" if parameters else base_url,
        # libpq waits indefinitely at 0 or less, which would stop a node from ever retrying.
        timeout_seconds if timeout_seconds > 0 else _DEFAULT_CONNECT_TIMEOUT_SECONDS,
    )
