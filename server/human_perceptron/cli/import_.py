"""The `import` command: stores a workshop exported from another server.

A running server needs no restart: it loads the workshop from the journal on the first request for it.
"""

from pathlib import Path
from typing import Annotated

import typer

from human_perceptron.cli.data_directory import DatabaseOption, DataOption, create_data_directory
from human_perceptron.cli.output import CommandError, JsonOption, print_json, print_rows
from human_perceptron.journal.backends import open_journal


def run_import_command(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="What `export --format json` wrote.")],
    data_directory: DataOption = None,
    database_url: DatabaseOption = None,
    as_json: JsonOption = False,
) -> None:
    """Add an exported workshop to this server's, under a new code."""
    import asyncio

    from human_perceptron.journal.errors import JournalError
    from human_perceptron.reports import jobs
    from human_perceptron.reports.i18n import Translator
    from human_perceptron.reports.options import PreparedImport
    from human_perceptron.runtime.export_service import store_import
    from perceptron_protocol.http_types import ImportProblem

    # Unlike an upload, this command has no limit on size or time, so that every export can be imported.
    result = jobs.prepare_import(path.read_bytes())
    if isinstance(result, ImportProblem):
        t = Translator("en")
        cause = t(f"import.problem.{result.code}", about=result.about)
        raise CommandError(
            f"{path}: {t('file.at-row', row=result.row, cause=cause) if result.row else cause}"
        )

    async def store_workshop(prepared_import: PreparedImport) -> str:
        async with open_journal(create_data_directory(data_directory), database_url) as journal:
            return await store_import(journal, prepared_import)

    try:
        code = asyncio.run(store_workshop(result))
    except JournalError as error:
        raise CommandError(str(error)) from None
    if as_json:
        print_json({"code": code, "title": result.title})
    else:
        instructions = "sign in at /host on the server that has these workshops: it is first in the list"
        print_rows([("Code", code), ("Title", result.title or "none"), ("To open it", instructions)])
