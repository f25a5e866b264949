"""Serving of the client's build output: gzipped assets, and one HTML page for each language."""

import re
from collections.abc import Collection, Iterator

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from human_perceptron.assets import WEB_DIRECTORY, list_languages

_HASHED_NAME_PATTERN = re.compile(r".*-[A-Z0-9]{8}\.\w+")
# The groups are the value and its optional weight.
_ACCEPT_ENTRY_PATTERN = re.compile(r"\s*([\w*-]+)\s*(?:;\s*q=([01](?:\.\d*)?)\s*)?")
_MAX_HEADER_LENGTH = 500


def _parse_accept_header(header: str) -> list[str]:
    """Return the acceptable values of an Accept-* `header`, in lower case, by descending weight."""
    matches = map(_ACCEPT_ENTRY_PATTERN.fullmatch, header[:_MAX_HEADER_LENGTH].lower().split(","))
    entries = [(match[1], float(match[2] or 1)) for match in matches if match]
    return [value for value, weight in sorted(entries, key=lambda entry: -entry[1]) if weight]


def _iterate_tag_prefixes(language_tag: str) -> Iterator[str]:
    """Yield `language_tag` and its shorter forms: "zh-hant-tw", "zh-hant", "zh"."""
    while language_tag:
        yield language_tag
        language_tag = language_tag.rpartition("-")[0]


def _negotiate_language(request: Request, available_tags: Collection[str]) -> str:
    """Return the best of `available_tags` for the `lang` parameter, or else for Accept-Language.

    This is a guess that saves a round trip. The page may override it with the device's stored choice.
    """
    tags_by_lowercase = {tag.lower(): tag for tag in available_tags}
    query_tag = request.query_params.get("lang", "")[:_MAX_HEADER_LENGTH].lower()
    requested_tags = [query_tag, *_parse_accept_header(request.headers.get("Accept-Language", ""))]
    prefixes = (prefix for tag in requested_tags for prefix in _iterate_tag_prefixes(tag))
    return next((tags_by_lowercase[prefix] for prefix in prefixes if prefix in tags_by_lowercase), "en")


class PrecompressedStaticFiles(StaticFiles):
    """Serves `subdirectory` of the build output, using a file's .gz variant if the client accepts gzip.

    A file with a hash in its name never changes, and is cached. Any other is revalidated on each use.
    """

    def __init__(self, subdirectory: str) -> None:
        super().__init__(directory=WEB_DIRECTORY / subdirectory)
        self._gzipped_names = {path.stem for path in (WEB_DIRECTORY / subdirectory).glob("*.gz")}

    async def get_response(self, path: str, scope: Scope) -> Response:
        is_gzipped = path in self._gzipped_names and "gzip" in _parse_accept_header(
            Headers(scope=scope).get("Accept-Encoding", "")
        )
        response = await super().get_response(f"{path}.gz" if is_gzipped else path, scope)
        if is_gzipped:
            response.headers["Content-Encoding"] = "gzip"
        response.headers["Vary"] = "Accept-Encoding"
        response.headers["Cache-Control"] = (
            "public, max-age=31536000, immutable" if _HASHED_NAME_PATTERN.fullmatch(path) else "no-cache"
        )
        return response


class LocalizedPages:
    """Serves the single-page client's HTML, which is the same for every path, in the negotiated language."""

    def __init__(self) -> None:
        self._files, self._language_tags = PrecompressedStaticFiles("pages"), list_languages()

    async def get_page(self, request: Request) -> Response:
        language_tag = _negotiate_language(request, self._language_tags)
        response = await self._files.get_response(f"{language_tag}.html", request.scope)
        response.headers.add_vary_header("Accept-Language")
        return response
