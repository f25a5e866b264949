"""The HTTP routes for exports, replays, team reports and imports."""

import json
import re
from urllib.parse import unquote

from human_perceptron.net.http import export_routes
from human_perceptron.reports import jobs
from human_perceptron.reports.options import ExportOptions
from human_perceptron.runtime import export_service
from human_perceptron.runtime.credentials import Credentials
from perceptron_protocol import commands as c
from perceptron_protocol import views as v
from tests.support.journal_builder import (
    CODE,
    HOST_TOKEN,
    JournalBuilder,
    build_full_workshop,
    fetch_url,
    get_seat_token,
)
from tests.support.servers import HOST_KEY

ADMIN_TOKEN = Credentials(HOST_KEY).admin_token


async def test_export_requires_host_token_and_sanitises_filename(server_url, tmp_path):
    await build_full_workshop('../"été"; 小明\\%0d').store_journal(tmp_path)
    for route in ("exports", "replays"):
        for token in ("", get_seat_token(1), Credentials(HOST_KEY).derive_host_token("OTHER"), "é"):
            assert (await fetch_url(f"{server_url}/{route}/{CODE}", token))[0] == 403
    status, headers, body = await fetch_url(f"{server_url}/exports/{CODE}?format=json&names=true", HOST_TOKEN)
    assert (status, json.loads(body)["names"]["2"], headers["Cache-Control"]) == (200, "小明", "no-store")
    disposition_pattern = r"""attachment; filename="[\w.-]+"; filename\*=UTF-8''([\w%.-]+)"""
    assert (
        unquote(re.fullmatch(disposition_pattern, headers["Content-Disposition"], re.A)[1])
        == "été-小明-0d-workshop.json"
    )
    for query in ("format=pdf", "language=../en", "names=perhaps"):
        assert (await fetch_url(f"{server_url}/exports/{CODE}?{query}", HOST_TOKEN))[0] == 400
    assert (await fetch_url(f"{server_url}/exports/GONE", Credentials(HOST_KEY).derive_host_token("GONE")))[
        0
    ] == 404


async def test_team_report_is_served_to_its_members_after_run_ends(driver):
    players = [await driver.add_player("Ada"), await driver.add_player("Bob")]
    oracle = await driver.add_oracle()
    report_url, token = f"{driver.url}/keepsakes/{driver.code}?names=1", players[1].hello.token
    await driver.start_training()
    assert (await fetch_url(report_url, token))[0] == 409
    await driver.play_to_end(players)
    assert (await fetch_url(report_url, token))[0] == 200
    await driver.host.send_command(c.Begin("conclude"))
    for unauthorised_token in ("", driver.host_token, oracle.hello.token):
        assert (await fetch_url(report_url, unauthorised_token))[0] == 403
    report_html = (await fetch_url(report_url, token))[2].decode()
    assert ("Team 2’s page" in report_html, ">Bob<" in report_html, ">Ada<" in report_html) == (
        True,
        True,
        False,
    )
    await driver.host.send_command(c.RenamePlayer(2, "Cy"))
    assert b">Cy<" in (await fetch_url(report_url, token))[2]


async def test_import_requires_admin_token_and_refusal_stores_nothing(driver, monkeypatch):
    import_url = f"{driver.url}/imports"
    valid_export = jobs.export_workshop(
        ExportOptions("json"), JournalBuilder().start_training().serialize_journal()
    ).content

    async def post_invalid_import(body):
        """Post `body`, and return the status and the problem code."""
        status, _, response_body = await fetch_url(import_url, ADMIN_TOKEN, body)
        return status, json.loads(response_body)["problem"]["code"]

    assert (await fetch_url(import_url, driver.host_token, valid_export))[0] == 403
    assert await post_invalid_import(valid_export.replace(b'"drawn","run":1', b'"drawn","run":2')) == (
        422,
        "impossible",
    )
    with monkeypatch.context() as patch:
        patch.setattr(export_service, "_IMPORT_TIMEOUT_SECONDS", 0)
        assert await post_invalid_import(valid_export) == (422, "too_slow")
        patch.setattr(export_routes, "MAX_IMPORT_BYTES", len(valid_export) - 1)
        assert await post_invalid_import(valid_export) == (413, "too_large")
    code = json.loads((await fetch_url(import_url, ADMIN_TOKEN, valid_export))[2])["code"]
    await driver.admin.send_command(c.ListWorkshops(0))
    assert [workshop.code for workshop in driver.admin.find_section(v.DeskView).workshops] == [
        code,
        driver.code,
    ]
