"""The `export` command: writes a workshop as a file.

It only reads the journal, so a server may be running.
"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from human_perceptron.cli.data_directory import DatabaseOption, DataOption, require_journal_path
from human_perceptron.cli.output import CommandError

if TYPE_CHECKING:
    from human_perceptron.journal.base import StoredWorkshop


def run_export_command(
    code: Annotated[str, typer.Argument(metavar="CODE", help="The workshop's join code.")],
    file_format: Annotated[
        Literal["html", "csv", "xlsx", "svg", "json"],
        typer.Option("--format", help="The report, a table, every table, the graph, or the whole workshop."),
    ] = "html",
    table_name: Annotated[
        Literal["ledger", "bag", "scores", "match-results", "match-bags", "match-tests"],
        typer.Option("--table", help="Which table a CSV file holds."),
    ] = "ledger",
    include_names: Annotated[bool, typer.Option("--names", help="Include the players' names.")] = False,
    include_chat: Annotated[bool, typer.Option("--chat", help="Include the messages.")] = False,
    language: Annotated[
        str, typer.Option("--language", metavar="TAG", help="The language of the words.")
    ] = "en",
    data_directory: DataOption = None,
    database_url: DatabaseOption = None,
    output_path: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", dir_okay=False, help="Instead of standard output."),
    ] = None,
) -> None:
    """Write a workshop's report, tables or graph, or all of it for another server."""
    from human_perceptron import assets
    from human_perceptron.journal.errors import JournalError
    from human_perceptron.journal.serialization import encode_workshop
    from human_perceptron.journal.sqlite_file import read_workshop
    from human_perceptron.reports import jobs
    from human_perceptron.reports.options import ExportOptions
    from human_perceptron.runtime.join_codes import normalize_code

    if file_format == "xlsx" and output_path is None and sys.stdout.isatty():
        raise CommandError("a workbook cannot be shown in a terminal: give -o FILE")
    if language not in assets.list_languages():
        raise CommandError(
            f"there is no language {language!r}: choose from {', '.join(assets.list_languages())}"
        )
    journal_path = None if database_url else require_journal_path(data_directory)
    if (
        journal_path is not None
        and output_path is not None
        and output_path.exists()
        and output_path.samefile(journal_path)
    ):
        raise CommandError(f"{output_path} is the journal itself: give another file")
    try:
        stored_workshop = (
            read_workshop(journal_path, normalize_code(code))
            if journal_path
            else _load_from_postgres(database_url or "", normalize_code(code))
        )
        if stored_workshop is None:
            location = journal_path.parent if journal_path else "the database"
            raise CommandError(f"there is no workshop {code[:40]!r} in {location}")
        export_file = jobs.export_workshop(
            ExportOptions(file_format, table_name, include_names, include_chat, language),
            encode_workshop(stored_workshop),
        )
    except JournalError as error:
        raise CommandError(str(error)) from None
    if output_path is None:
        sys.stdout.buffer.write(export_file.content)
        sys.stdout.buffer.flush()
    else:
        output_path.write_bytes(export_file.content)


def _load_from_postgres(url: str, code: str) -> "StoredWorkshop | None":
    import asyncio

    from human_perceptron.journal.postgres import open_postgres

    async def load_workshop() -> "StoredWorkshop | None":
        async with open_postgres(url, create=False) as journal:
            return await journal.load_workshop(code)

    return asyncio.run(load_workshop())
