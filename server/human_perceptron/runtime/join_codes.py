"""Generation and normalization of the codes that players type to join a workshop."""

import secrets
import unicodedata

from human_perceptron.runtime.ids import WorkshopCode

# There are no vowels, so that no code spells a word.
_CODE_ALPHABET = "BCDFGHJKLMNPQRSTVWXZ"
_CODE_LENGTH = 6


def generate_code() -> WorkshopCode:
    """Return a random code. The caller must handle a collision with an existing workshop."""
    return WorkshopCode("".join(secrets.choice(_CODE_ALPHABET) for _ in range(_CODE_LENGTH)))


def normalize_code(text: str) -> WorkshopCode:
    """Return `text` in upper case, without separators or compatibility forms such as full-width letters."""
    return WorkshopCode("".join(filter(str.isalnum, unicodedata.normalize("NFKC", text))).upper())
