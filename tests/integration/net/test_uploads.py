"""The HTTP routes that preview uploaded spreadsheets and decode lesson files."""

import asyncio
import json
from collections import Counter
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import msgspec
import pytest

from human_perceptron.spreadsheets import MAX_FILE_BYTES
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from perceptron_protocol.http_types import FilePreview, LessonText
from perceptron_protocol.types import CardInput, Subject
from tests.support.servers import HOST_KEY
from tests.unit.spreadsheets.test_workbook_reader import write_merged_ods, write_merged_xls, write_merged_xlsx

FRENCH_CSV = "Nom;Classe;Hauteur (cm);Largeur (cm);Profondeur (cm)\r\n"
FRENCH_CSV += "été;Chaise;45,5;40;40\r\n=1+1;table ;75;120;80\r\n"
BIRDS_CSV = "kind,wing,mass\n" + "".join(
    f"{['tit', 'wren', 'owl'][index % 3]},{50 + index},{index or 'NA'}\n" for index in range(600)
)


async def post_upload(driver, body, token=None, path=None, **query):
    """Post `body` and return the status and response body. The defaults are the host's token and route."""

    def post_blocking():
        headers = {"Authorization": f"Bearer {token or driver.host_token}"}
        try:
            with urlopen(
                Request(f"{driver.url}/{path or f'files/{driver.code}'}?{urlencode(query)}", body, headers)
            ) as response:
                return response.status, response.read()
        except HTTPError as error:
            return error.code, error.read()

    return await asyncio.to_thread(post_blocking)


async def fetch_preview(driver, body, **query):
    return msgspec.json.decode((await post_upload(driver, body, **query))[1], type=FilePreview)


@pytest.mark.parametrize(("encoding", "query"), [("cp1252", {}), ("utf-16", {}), ("utf-8", {"pasted": ""})])
async def test_csv_in_common_encodings_fills_bag(driver, encoding, query):
    parsed_bag = (await fetch_preview(driver, FRENCH_CSV.encode(encoding), **query)).found
    await driver.host.send_command(c.FillBag(parsed_bag.subject, parsed_bag.cards))
    graph = driver.host.get_section(v.BagView).graph
    assert graph.subject is None
    assert graph.cards == (v.Card("été", False, -1, "0.46", "0.16"), v.Card("=1+1", False, 1, "0.75", "0.96"))


@pytest.mark.parametrize("write_workbook", [write_merged_xlsx, write_merged_ods, write_merged_xls])
async def test_workbook_upload_fills_bag(driver, write_workbook):
    parsed_bag = (await fetch_preview(driver, write_workbook())).found
    await driver.host.send_command(c.FillBag(parsed_bag.subject, parsed_bag.cards))
    graph = driver.host.get_section(v.BagView).graph
    assert (graph.subject, parsed_bag.hidden_rows) == (Subject("Wren", "Robin", "wing", "mass"), 1)
    assert [(card.label, card.x) for card in graph.cards] == [(-1, "0.72"), (-1, "0.74"), (1, "0.48")]


BIRD_BAG_QUERY = {"known_positive": "Robin", "known_negative": "Wren", "known_x": "wing", "known_y": "mass"}
FURNITURE_BAG_QUERY = {"known_positive": "table", "known_negative": "chair"}


@pytest.mark.parametrize(
    ("text", "bag_query", "expected"),
    [
        ("species\twing\tmass\nrobin\t72\t18", BIRD_BAG_QUERY, (CardInput("1", 1, "72", "18"), True)),
        ("Ash\tWREN\t48\t9", BIRD_BAG_QUERY, (CardInput("Ash", -1, "48", "9"), True)),
        (
            "kind,Mass,year,Wing\nrobin,18,2020,72\nwren,9,2021,48",
            BIRD_BAG_QUERY,
            (CardInput("1", 1, "72", "18"), True),
        ),
        ("kind,beak,tail\nrobin,1,6\nwren,1,3", BIRD_BAG_QUERY, (CardInput("1", 1, "1", "6"), False)),
        ("kind,wing,mass\nowl,300,400\nwren,48,9", BIRD_BAG_QUERY, None),
        ("Hocker\tStuhl\t0,45\t0,16", FURNITURE_BAG_QUERY, (CardInput("Hocker", -1, "0.45", "0.16"), True)),
        ("class,height (cm),area\ntable,74,1", FURNITURE_BAG_QUERY, (CardInput("1", 1, "0.74", "1"), True)),
        ("table,74,9800\nchair,45,1600", FURNITURE_BAG_QUERY, None),
    ],
)
async def test_pasted_rows_are_mapped_to_existing_bag(driver, text, bag_query, expected):
    addition = (await fetch_preview(driver, text.encode(), pasted="", **bag_query)).found.addition
    assert (addition and (addition.cards[0], addition.features_match)) == expected


async def test_problem_includes_location_headers_and_labels(driver):
    preview = await fetch_preview(driver, BIRDS_CSV.encode(), x="wing", y="mass")
    assert (preview.problem.code, preview.problem.row, preview.problem.column) == ("third_class", 4, "kind")
    assert (preview.headers, preview.classes) == (("kind", "wing", "mass"), ("tit", "wren", "owl"))


async def test_oversized_file_is_sampled_on_request_and_skipped_rows_are_counted(driver):
    import_options = {"x": "wing", "y": "mass", "positive": "owl", "negative": "tit"}
    unsampled_bag = (await fetch_preview(driver, BIRDS_CSV.encode(), **import_options)).found
    assert (
        unsampled_bag.cards,
        unsampled_bag.total,
        unsampled_bag.other_class,
        unsampled_bag.missing_value,
    ) == ((), 399, 200, 1)
    sample = (await fetch_preview(driver, BIRDS_CSV.encode(), sample=10, **import_options)).found
    assert Counter(card.label for card in sample.cards) == {1: 5, -1: 5}
    await driver.host.send_command(c.FillBag(sample.subject, sample.cards, sample.aside))
    entries = driver.host.get_section(v.SetupView).cards
    assert ([entry.aside for entry in entries], len({entry.card for entry in entries})) == (
        [False] * 10 + [True] * 6,
        16,
    )
    assert (
        await fetch_preview(driver, BIRDS_CSV.encode(), sample=10, seed="another", **import_options)
    ).found.cards != sample.cards


async def test_invalid_furniture_size_is_refused_with_its_row(driver):
    problem = (await fetch_preview(driver, FRENCH_CSV.replace(";75;", ";0;").encode())).problem
    assert (problem.code, problem.row, problem.column) == ("not_a_size", 3, "height (m)")


async def test_longest_names_and_numbers_fit_in_full_bag(driver):
    rows = (
        f"{'🦉' * 99}{index},{'ab'[index % 2] * 60},{index}.{'1' * 39},-0.{'0' * 9}{index}\n"
        for index in range(200)
    )
    parsed_bag = (
        await fetch_preview(driver, f"name,class,p,q\n{''.join(rows)}".encode(), x="p", y="q")
    ).found
    await driver.host.send_command(c.FillBag(parsed_bag.subject, parsed_bag.cards))
    assert driver.host.get_section(v.BagView).graph.cards[-1].x == "1.99"


async def test_upload_requires_host_token_and_respects_limits(driver):
    assert (await post_upload(driver, b"a,b,c", token="guess"))[0] == 403
    assert (await post_upload(driver, b"a,b,c", sample=201))[0] == 400
    status, body = await post_upload(driver, bytes(MAX_FILE_BYTES + 1))
    assert (status, json.loads(body)["problem"]["code"]) == (413, "too_large")


async def test_lesson_decoding_requires_host_key_and_respects_size_limit(driver):
    async def decode_lesson(data):
        return msgspec.json.decode((await post_upload(driver, data, HOST_KEY, "lessons"))[1], type=LessonText)

    text = 'title = "Größen schätzen und prüfen"'
    assert (await decode_lesson(text.encode("cp1252"))).text == text
    assert (await decode_lesson(("桌" * 20_000).encode())).text == "桌" * 20_000
    assert (await decode_lesson(b"a" * 20_001)).problem == "too_long"
    assert (await decode_lesson(b"a" * 100_000)).problem == "too_long"
    assert (await decode_lesson(write_merged_xlsx())).problem == "not_text"
    assert (await post_upload(driver, b"", path="lessons"))[0] == 403
