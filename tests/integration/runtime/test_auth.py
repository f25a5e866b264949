"""All routes that accept a host credential share one failure limit. A signed-in host is exempt from it."""

import pytest

from human_perceptron.runtime.auth import Authenticator
from human_perceptron.runtime.credentials import Credentials
from human_perceptron.runtime.failed_attempts import FailedAttemptLimiter
from human_perceptron.runtime.metrics import ServerMetrics
from perceptron_protocol import commands as c
from perceptron_protocol import limits
from perceptron_protocol import views as v
from perceptron_protocol.frames import Bye, Hello
from tests.support.cli_runner import get_error_line, run_cli
from tests.support.raw_http import fetch_metrics, send_http_request
from tests.support.servers import HOST_KEY
from tests.support.workshop_driver import open_raw_socket, open_workshop_driver

CLIENT_ADDRESS = "192.0.2.1"
ROUTES = ("desk", "imports", "metrics", "host", "exports", "replays", "files")
REFUSAL_CODE_BY_HTTP_STATUS = {401: "wrong-key", 403: "wrong-key", 429: "too-many-guesses"}


@pytest.fixture
def failure_limit(monkeypatch):
    """Allow one failed attempt per route, with no refill."""
    monkeypatch.setattr(limits, "FAILED_ATTEMPT_BURST", len(ROUTES))
    monkeypatch.setattr(limits, "FAILED_ATTEMPTS_PER_SECOND", 0)


async def try_all_routes(url, code, admin_token, host_token, sender="0123456789ab"):
    """Return the set of refusal codes, with None for a route that accepted its token."""
    refusal_codes = set()
    for route in ROUTES:
        token = admin_token if route in ROUTES[:3] else host_token
        if route in ("desk", "host"):
            async with open_raw_socket(url, Hello(route, sender, code, token)) as socket:
                refusal_codes.add(
                    socket.hello_reply[0].refusal.code if isinstance(socket.hello_reply[0], Bye) else None
                )
        else:
            path = f"/{route}" if route in ROUTES[:3] else f"/{route}/{code}"
            response = await send_http_request(
                url, path, token, b"" if route in ("imports", "files") else None
            )
            refusal_codes.add(REFUSAL_CODE_BY_HTTP_STATUS.get(response.status))
    return refusal_codes


async def test_failure_limit_spans_all_routes_and_exempts_signed_in_host(failure_limit, driver):
    admin_token = driver.admin.get_section(v.DeskView).token
    assert await try_all_routes(driver.url, driver.code, "wrong", "wrong") == {"wrong-key"}
    # Past the limit, no token derived from a correctly guessed key reveals that the guess is correct.
    guessed_credentials = Credentials(HOST_KEY)
    for tokens in [
        (HOST_KEY, HOST_KEY),
        (guessed_credentials.admin_token, guessed_credentials.derive_host_token(driver.code)),
        (guessed_credentials.issue_token(None), guessed_credentials.issue_token(driver.code)),
    ]:
        assert await try_all_routes(driver.url, driver.code, *tokens) == {"too-many-guesses"}
    assert await try_all_routes(driver.url, driver.code, admin_token, driver.host_token, "another-page") == {
        None
    }
    await driver.host.send_command(c.AddTeam())
    metrics_text = (await send_http_request(driver.url, "/metrics", admin_token)).body.decode()
    assert f'perceptron_auth_failures_total{{code="wrong-key"}} {len(ROUTES)}.0' in metrics_text


async def test_valid_credentials_do_not_count_toward_failure_limit(failure_limit, server_url):
    for _ in range(limits.FAILED_ATTEMPT_BURST + 1):
        assert "auth_failures_total:wrong-key" not in await fetch_metrics(server_url)


def exhaust_limit(authenticator):
    while authenticator.check_credential(CLIENT_ADDRESS, "wrong") == "wrong-key":
        pass


def test_previously_authenticated_clients_stay_valid_past_failure_limit(failure_limit):
    credentials = Credentials(HOST_KEY)
    authenticator = Authenticator(credentials, FailedAttemptLimiter(), ServerMetrics())
    other_node_token = Credentials(HOST_KEY).issue_token("CODE")
    unsigned_token = credentials.derive_host_token("CODE")

    def check_credential(token, sender=None, code="CODE"):
        return authenticator.check_credential(CLIENT_ADDRESS, token, workshop_code=code, sender=sender)

    for credential in [(other_node_token,), (unsigned_token, "0123456789ab"), (unsigned_token, "bot")]:
        assert check_credential(*credential) is None
    exhaust_limit(authenticator)
    assert check_credential(other_node_token) is None
    assert check_credential(unsigned_token, "0123456789ab") is None
    assert check_credential(credentials.issue_ticket(), "page", None) is None
    for credential in [(unsigned_token,), (unsigned_token, "bot"), (other_node_token, None, "OTHER")]:
        assert check_credential(*credential) == "too-many-guesses"
    assert authenticator.check_credential("192.0.2.2", unsigned_token, workshop_code="CODE") is None


def test_new_key_revokes_signed_tokens():
    token = Credentials(HOST_KEY, "secret").issue_token(None)
    authenticator = Authenticator(
        Credentials(f"new-{HOST_KEY}", "secret"), FailedAttemptLimiter(), ServerMetrics()
    )
    assert authenticator.check_credential(CLIENT_ADDRESS, token) == "wrong-key"


async def test_token_signature_survives_restart(server_process):
    async with open_workshop_driver(server_process.url) as driver:
        await server_process.kill_process()
        await server_process.start()
        await driver.admin.send_command(c.ListWorkshops(0))
        assert [workshop.token for workshop in driver.admin.get_section(v.DeskView).workshops] == [
            driver.host_token
        ]
    assert (server_process.data_directory / "token-secret").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("source", ["HUMAN_PERCEPTRON_KEY", "host-key"])
async def test_short_key_is_refused_at_startup(tmp_path, source):
    short_key = "fifteen-letters"
    (tmp_path / "host-key").write_text(short_key)
    arguments = ("serve", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path)
    message = get_error_line(await run_cli(*arguments, key=None if source == "host-key" else short_key))
    assert f"{source} has 15 characters, and needs at least 16" in message
    assert short_key not in message


async def test_full_width_join_code_is_normalized_to_ascii(driver):
    typed_code = "".join(chr(ord(character) + 0xFEE0) for character in driver.code.lower()) + "\u3002"
    async with open_raw_socket(driver.url, Hello("projector", "s", typed_code)) as socket:
        assert socket.hello_reply[1].code == driver.code
