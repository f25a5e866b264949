"""Readers for the client's message catalogues."""

import json
import re
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
CLIENT_SOURCE_DIRECTORY = ROOT / "clients/web/src"
LANGUAGES = sorted(path.name for path in (CLIENT_SOURCE_DIRECTORY / "locales").iterdir() if path.is_dir())
PLACEHOLDER_PATTERN = re.compile(r"\{(\w+)\}")


def _build_unique_dict(pairs):
    assert len(dict(pairs)) == len(pairs), f"duplicate key among {[key for key, _ in pairs]}"
    return dict(pairs)


@cache
def load_catalogue_parts(language):
    """Return the messages of each catalogue file of `language`, by the file's stem."""
    paths = (CLIENT_SOURCE_DIRECTORY / "locales" / language).glob("*.json")
    return {path.stem: json.loads(path.read_bytes(), object_pairs_hook=_build_unique_dict) for path in paths}


@cache
def load_messages(language):
    """Return all messages of `language`, by key."""
    return _build_unique_dict(
        [pair for part in load_catalogue_parts(language).values() for pair in part.items()]
    )


def list_plural_forms(message):
    """Return the text of each plural form of `message`. A plain string has one form."""
    return list(message.values()) if isinstance(message, dict) else [message]


def extract_words(text):
    """Return the set of lower-case words of two or more letters in `text`, without its placeholders."""
    return set(re.findall(r"[^\W\d_]{2,}", PLACEHOLDER_PATTERN.sub(" ", text).lower()))


@cache
def load_vocabulary(language):
    """Return the set of words in all messages of `language`."""
    return extract_words(
        " ".join(form for message in load_messages(language).values() for form in list_plural_forms(message))
    )
