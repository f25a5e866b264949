"""Every message catalogue matches the English one, and every key is used."""

import re
import tomllib

import pytest
from babel import Locale

from human_perceptron.showroom import PIECES
from tests.support.locales import (
    CLIENT_SOURCE_DIRECTORY,
    LANGUAGES,
    PLACEHOLDER_PATTERN,
    ROOT,
    list_plural_forms,
    load_catalogue_parts,
    load_messages,
)

SERVER_DIRECTORY = ROOT / "server/human_perceptron"
# Matches `t("key")`, and `t("key", {` up to the brace. It skips a call whose values are in a variable.
TRANSLATE_CALL_PATTERN = re.compile(r'\bt\(\s*"([^"]+)"\s*(?:,?\s*\)|,\s*(\{))')
TOKEN_PATTERN = re.compile(r'"[^"\n]*"|\.\.\.|\w+|[,{}()\[\]]')
for_each_language = pytest.mark.parametrize("language", LANGUAGES)


def find_placeholders(message):
    return {name for form in list_plural_forms(message) for name in PLACEHOLDER_PATTERN.findall(form)}


def read_sources(directory, *patterns):
    """Return the concatenated text of the non-test files under `directory` that match any of `patterns`."""
    return "\n".join(
        path.read_text("utf-8")
        for pattern in patterns
        for path in directory.rglob(pattern)
        if not path.name.endswith((".test.ts", ".fixture.ts"))
    )


def list_object_keys(source_text, start_index):
    """Return the keys of the object literal that opens at `start_index`. A spread is listed as "..."."""
    keys, depth, is_key_expected = [], 0, True
    for match in TOKEN_PATTERN.finditer(source_text, start_index):
        token = match[0]
        if token in ("{", "[", "("):
            depth += 1
        elif token in ("}", "]", ")"):
            depth -= 1
            if depth == 0:
                return keys
        elif depth == 1 and token == ",":
            is_key_expected = True
        elif depth == 1 and is_key_expected:
            keys.append(token.strip('"'))
            is_key_expected = False
    raise ValueError(f"object literal at index {start_index} is not closed")


@for_each_language
def test_language_has_same_keys_per_part_as_english(language):
    assert {name: part.keys() for name, part in load_catalogue_parts(language).items()} == {
        name: part.keys() for name, part in load_catalogue_parts("en").items()
    }


@for_each_language
def test_language_has_same_placeholders_as_english(language):
    for key, message in load_messages(language).items():
        assert find_placeholders(message) == find_placeholders(load_messages("en")[key]), key
        assert all(
            form and not set("{}") & set(PLACEHOLDER_PATTERN.sub("", form))
            for form in list_plural_forms(message)
        ), key


@for_each_language
def test_language_has_required_plural_forms(language):
    counts_by_form = {"other": []}
    for count in range(1001):
        counts_by_form.setdefault(Locale.parse(language, sep="-").plural_form(count), []).append(count)
    for key, english_message in load_messages("en").items():
        message = load_messages(language)[key]
        if isinstance(message, str):
            assert isinstance(english_message, str), key
            continue
        assert message.keys() == counts_by_form.keys(), key
        assert isinstance(english_message, dict) or "count" in find_placeholders(english_message), key
        # A form may omit the placeholder only if it covers a single count. French "one" covers 0 and 1.
        for form, text in message.items():
            if len(counts_by_form[form]) > 1 and key != "tally.halves":
                assert find_placeholders(text) == find_placeholders(english_message), key


def test_french_punctuation_never_starts_line():
    for key, message in load_messages("fr").items():
        for form in list_plural_forms(message):
            assert not re.search(r"(?<![\u00a0\u202f])[:;?!»%]|«(?!\u00a0)|['\"]", form), key


def test_builtin_lesson_texts_are_in_catalogue():
    for path in (SERVER_DIRECTORY / "lessons").glob("*.toml"):
        lesson = tomllib.loads(path.read_text("utf-8"))
        assert {lesson["title"], *(step["notes"] for step in lesson["agenda"])} <= load_messages("en").keys()


def test_piece_description_does_not_reveal_label():
    for piece_id, piece in PIECES.items():
        assert not re.search(f"table|chair|{piece.name}", load_messages("en")[f"piece.about.{piece_id}"]), (
            piece_id
        )


def test_translate_call_passes_exactly_required_values():
    """The compiler checks only the key, so it misses a renamed variable in a shorthand property."""
    source_text = read_sources(CLIENT_SOURCE_DIRECTORY, "*.ts", "*.tsx")
    calls = list(TRANSLATE_CALL_PATTERN.finditer(source_text))
    assert len(calls) > 300
    mismatches = []
    for call in calls:
        key, message = call[1], load_messages("en")[call[1]]
        expected_names = find_placeholders(message) | ({"count"} if isinstance(message, dict) else set())
        actual_names = set(list_object_keys(source_text, call.start(2)) if call[2] else [])
        if "..." in actual_names:
            # A spread may supply any placeholder, so only an unused name can be detected.
            actual_names = actual_names - {"..."} | expected_names
        if actual_names != expected_names:
            mismatches.append(f"{key}: expected {sorted(expected_names)}, got {sorted(actual_names)}")
    assert mismatches == []


def test_every_key_is_used():
    """A key is used if it is a literal in the source, or a template's prefix and suffix around a literal."""
    source_text = read_sources(CLIENT_SOURCE_DIRECTORY, "*.ts", "*.tsx") + read_sources(
        CLIENT_SOURCE_DIRECTORY.parent / "scripts", "*.ts"
    )
    source_text += read_sources(SERVER_DIRECTORY / "reports", "*.py", "*.html") + read_sources(
        SERVER_DIRECTORY / "lessons", "*.toml"
    )
    literals = set(re.findall(r"(?<=[\"'])[\w.-]+(?=[\"'])", source_text))
    server_text = "".join(
        read_sources(SERVER_DIRECTORY / package, "*.py") for package in ("showroom", "game", "features")
    )
    values = literals | set(re.findall(r'"([a-z][a-z \'-]*)"', server_text))
    values |= set(map(str, PIECES))
    values |= set(re.findall(r"^ +(\w+): \[", source_text, re.MULTILINE))
    templates = re.findall(r"`([\w.-]*)\$\{[^`]*?\}([\w.-]*)`", source_text)
    templates += re.findall(r'f"([\w.-]+)\{[^"]*?\}([\w.-]*)"', source_text)
    templates += re.findall(r'"([\w.-]+\.)" ~ [\w.]+(?: ~ "([\w.-]+)")?', source_text)
    # These templates have two substitutions, which the patterns above do not match.
    templates += [(f"check.{transport}.", "") for transport in ("websocket", "polling")] + [
        ("zone.", ""),
        ("label.", ""),
    ]
    used_keys = literals | {
        prefix + value + suffix for prefix, suffix in set(templates) if prefix for value in values
    }
    assert load_messages("en").keys() - used_keys == set()
