"""Output formatting, and the error type, that all commands share."""

import json
import sys
from collections.abc import Iterable, Mapping
from typing import Annotated

import typer

JsonOption = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


class CommandError(Exception):
    """A failure that the user can correct. Its message is printed without a traceback."""


def print_json(result: Mapping[str, object]) -> None:
    print(json.dumps(result))


def replace_unprintable_characters(text: str) -> str:
    """Return `text` as one line, with a space in place of each unprintable character."""
    return "".join(character if character.isprintable() else " " for character in text)


def print_rows(rows: Iterable[tuple[str, str]]) -> None:
    """Print (title, text) pairs as two aligned columns."""
    encoding = sys.stdout.encoding or "ascii"
    for title, text in rows:
        # The console's encoding may lack some characters.
        print(
            f"{title:<14}{replace_unprintable_characters(text).encode(encoding, 'replace').decode(encoding)}"
        )
