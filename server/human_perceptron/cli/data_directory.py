"""The data directory, which holds the host key and the SQLite journal, and the options that locate them."""

import os
import secrets
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from human_perceptron.cli.output import CommandError
from human_perceptron.journal.backends import JOURNAL_FILE_NAME

HOST_KEY_VARIABLE = "HUMAN_PERCEPTRON_KEY"

DataOption = Annotated[
    Path | None,
    typer.Option("--data", metavar="DIR", help="The folder for workshops and the host key.", file_okay=False),
]

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        "--database",
        metavar="URL",
        envvar="HUMAN_PERCEPTRON_DATABASE",
        help="postgresql://…, in place of the folder's journal.",
    ),
]


def resolve_data_directory(directory_option: Path | None) -> Path:
    """Return `directory_option` or, if it is None, the platform's default. The directory may not exist."""
    import platformdirs

    return directory_option or platformdirs.user_data_path("human-perceptron", appauthor=False)


def create_data_directory(directory_option: Path | None) -> Path:
    """Return the data directory, creating it with owner-only permissions if it does not exist."""
    data_directory = resolve_data_directory(directory_option)
    data_directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    return data_directory


def require_journal_path(directory_option: Path | None) -> Path:
    """Return the path of the data directory's SQLite journal. Raise CommandError if there is none."""
    path = resolve_data_directory(directory_option) / JOURNAL_FILE_NAME
    if not path.is_file():
        raise CommandError(
            f"there are no workshops in {path.parent}: give the server's folder with --data or, "
            "for PostgreSQL, its address with --database"
        )
    return path


def read_environment_key() -> str | None:
    return os.environ.get(HOST_KEY_VARIABLE, "").strip() or None


def load_host_key(directory_option: Path | None) -> str:
    """Return the host key from the environment or else the data directory, generating it on first use."""
    if key := read_environment_key():
        return key
    import filelock

    path = create_data_directory(directory_option) / "host-key"
    with filelock.FileLock(path.with_suffix(".lock")):
        if not path.exists() or not path.read_text("utf-8").strip():
            # A temporary file is created with owner-only permissions, and the rename is atomic.
            with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as temporary_file:
                temporary_file.write(secrets.token_hex(16) + "\n")
                temporary_file.flush()
                os.fsync(temporary_file.fileno())
            os.replace(temporary_file.name, path)
        return path.read_text("utf-8").strip()
