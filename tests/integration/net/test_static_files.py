"""The client's pages and assets: download size, language negotiation and caching."""

import asyncio
import gzip
import json
import re
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest

from tests.support.locales import LANGUAGES, load_messages

MAX_FIRST_LOAD_BYTES = 70_000


def fetch_blocking(url, headers):
    try:
        with urlopen(Request(url, headers=headers)) as response:
            return response.status, response.headers, response.read()
    except HTTPError as error:
        with error:
            return error.code, error.headers, b""


async def fetch_path(server, path, **headers):
    """Return the status, headers and body for `path`. Underscores in `headers` names become hyphens."""
    http_headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return await asyncio.to_thread(fetch_blocking, f"{server.url}/{path}", http_headers)


async def fetch_first_load(server, language):
    """Return the bodies of a player's page and of the assets that it links, still compressed."""
    _, _, page = await fetch_path(server, "ABCDEF", accept_language=language, accept_encoding="gzip")
    body_by_name = {"page": page}
    for name in re.findall(r'(?:href|src)="(assets/[^"]+)"', gzip.decompress(page).decode()):
        _, _, body_by_name[name] = await fetch_path(server, name, accept_encoding="gzip, deflate")
    return body_by_name


async def test_first_load_is_within_size_budget_in_every_language(server_process):
    for language in LANGUAGES:
        body_by_name = await fetch_first_load(server_process, language)
        assert {name.rpartition(".")[2] for name in body_by_name} == {"page", "js", "css", "svg", "woff2"}
        assert sum(map(len, body_by_name.values())) < MAX_FIRST_LOAD_BYTES, language


async def test_page_embeds_every_message_that_its_scripts_use(server_process):
    body_by_name = await fetch_first_load(server_process, "en")
    manifest = re.search(r'id="manifest">(.*?)</script>', gzip.decompress(body_by_name["page"]).decode())
    scripts = "".join(
        gzip.decompress(body).decode() for name, body in body_by_name.items() if name.endswith(".js")
    )
    referenced_keys = {key for key in load_messages("en") if f'"{key}"' in scripts}
    assert "sheet.seal" in referenced_keys
    assert referenced_keys - json.loads(manifest[1])["messages"].keys() == set()


async def test_page_language_follows_query_then_accept_language(server_process):
    for path, accept_header, expected_language in [
        ("", "de-CH,de;q=0.9,en;q=0.8", "de"),
        ("", "nl, ES-mx;q=0.8, fr;q=0.7", "es"),
        ("", "en;q=0.2, fr-CA", "fr"),
        ("", "fr;q=0, *", "en"),
        ("", "../x;q=;;,-,", "en"),
        ("projector?lang=fr", "de", "fr"),
        ("projector?lang=xx", "de", "de"),
    ]:
        _, headers, page = await fetch_path(server_process, path, accept_language=accept_header)
        assert f'<html lang="{expected_language}">' in page.decode(), accept_header
        assert (headers["Cache-Control"], headers["Vary"]) == ("no-cache", "Accept-Encoding, Accept-Language")


@pytest.mark.parametrize(
    ("accept_header", "expected_encoding"), [("gzip, deflate", "gzip"), ("gzip;q=0", None)]
)
async def test_hashed_assets_are_immutable_and_other_files_revalidate(
    server_process, accept_header, expected_encoding
):
    _, headers, page = await fetch_path(server_process, "")
    assert (await fetch_path(server_process, "", if_none_match=headers["ETag"]))[0] == 304
    script_path = re.search(r'src="(.*?)"', page.decode())[1]
    _, headers, _ = await fetch_path(server_process, script_path, accept_encoding=accept_header)
    assert (headers["Content-Encoding"], headers.get_content_type()) == (expected_encoding, "text/javascript")
    assert "immutable" in headers["Cache-Control"]
    assert (await fetch_path(server_process, "assets/notices.txt"))[1]["Cache-Control"] == "no-cache"
    status, headers, _ = await fetch_path(
        server_process, "assets/main-AAAAAAAA.js", accept_encoding=accept_header
    )
    assert (status, headers["Cache-Control"]) == (404, None)
