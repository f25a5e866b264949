"""The `backup` command: copies a consistent snapshot of the journal, even while a server writes to it."""

from pathlib import Path
from typing import Annotated

import typer

from human_perceptron.cli.data_directory import DatabaseOption, DataOption, require_journal_path
from human_perceptron.cli.output import CommandError, print_rows
from human_perceptron.journal.backends import JOURNAL_FILE_NAME


def run_backup_command(
    target_path: Annotated[Path, typer.Argument(metavar="FILE", help="The copy, or a folder to put it in.")],
    data_directory: DataOption = None,
    database_url: DatabaseOption = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace an earlier copy.")] = False,
) -> None:
    """Copy every workshop into one file. The server may be running."""
    import os
    import tempfile

    from human_perceptron.journal.errors import JournalError
    from human_perceptron.journal.sqlite_file import back_up_journal

    if database_url is not None:
        raise CommandError(
            "PostgreSQL has its own tool, which is safe while the nodes run: "
            "pg_dump --schema=perceptron --format=custom --file=FILE DATABASE"
        )
    journal_path = require_journal_path(data_directory)
    target_path = target_path / JOURNAL_FILE_NAME if target_path.is_dir() else target_path
    if not target_path.parent.is_dir():
        raise CommandError(f"there is no folder {target_path.parent}")
    if target_path.exists() and (target_path.samefile(journal_path) or Path(f"{target_path}-wal").exists()):
        raise CommandError(f"{target_path} is a journal in use: give another file")
    if target_path.exists() and not overwrite:
        raise CommandError(f"{target_path} exists: give another file, or --overwrite")
    # The copy is renamed into place atomically, with permissions as restrictive as the journal's.
    with tempfile.TemporaryDirectory(dir=target_path.parent) as temporary_directory:
        temporary_path = Path(temporary_directory, JOURNAL_FILE_NAME)
        temporary_path.touch(mode=0o600)
        try:
            workshop_count = back_up_journal(journal_path, temporary_path)
        except JournalError as error:
            raise CommandError(str(error)) from None
        os.replace(temporary_path, target_path)
    print_rows([("Copy", str(target_path)), ("Workshops", f"{workshop_count:,}")])
