"""The endpoints that export a workshop, its replay or a team's report, and that import a workshop."""

import logging
import re
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any
from urllib.parse import quote

import msgspec
from anyio import BrokenWorkerProcess
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from human_perceptron import assets
from human_perceptron.features.room.completion import can_save_team_report
from human_perceptron.game.context import Actor
from human_perceptron.journal.errors import JournalError
from human_perceptron.net.http.forwarded import get_request_address
from human_perceptron.net.http.request_parsing import (
    cancel_on_disconnect,
    get_bearer_token,
    read_limited_body,
    require_credential,
    require_host,
)
from human_perceptron.reports import jobs
from human_perceptron.reports.options import IMPORT_TOO_LARGE, MAX_IMPORT_BYTES, ExportFile, ExportOptions
from human_perceptron.runtime.auth import Authenticator
from human_perceptron.runtime.credentials import hash_token
from human_perceptron.runtime.export_service import ExportService
from human_perceptron.runtime.failed_attempts import FailedAttemptLimiter
from human_perceptron.runtime.join_codes import normalize_code
from human_perceptron.runtime.workshop_registry import WorkshopLimitError, WorkshopRegistry
from perceptron_protocol.http_types import Imported, ImportProblem

log = logging.getLogger(__name__)


def _parse_export_options(request: Request) -> ExportOptions:
    """Return the options in the query string. Raise HTTPException 400 if they are invalid."""
    try:
        options = msgspec.convert(dict(request.query_params), ExportOptions, strict=False)
    except msgspec.ValidationError as error:
        raise HTTPException(400, f"{error}\n") from None
    if options.language not in assets.list_languages():
        raise HTTPException(400, f"The languages are: {', '.join(assets.list_languages())}.\n")
    return options


async def _build_download_response(
    request: Request, export: Coroutine[Any, Any, ExportFile | None]
) -> Response:
    """Await `export`, unless the client disconnects, and return its file as an attachment."""
    file = await cancel_on_disconnect(request, export)
    if file is None:
        raise HTTPException(404, "There is no such workshop.\n")
    ascii_name = re.sub(r"[^A-Za-z0-9.-]", "_", file.name)
    headers = {
        "Content-Disposition": f"attachment; filename=\"{ascii_name}\"; filename*=UTF-8''{quote(file.name)}",
        "Cache-Control": "no-store",
    }
    return Response(file.content, media_type=file.media_type, headers=headers)


async def _handle_errors(endpoint: Callable[[Request], Awaitable[Response]], request: Request) -> Response:
    """Call `endpoint`, and convert its expected failures to responses."""
    try:
        return await endpoint(request)
    except ClientDisconnect:
        return Response(status_code=400)
    # Only the path's first segment is logged, because the second is a join code.
    except TimeoutError:
        log.error("a request to /%s timed out", request.url.path.split("/")[1])
        return PlainTextResponse("The server took too long to make this file.\n", 503)
    except (JournalError, WorkshopLimitError, BrokenWorkerProcess) as error:
        log.error("a request to /%s failed: %r", request.url.path.split("/")[1], error)
        return PlainTextResponse("The workshop could not be read or written.\n", 500)


class ExportEndpoints:
    """Authorizes export and import requests, and passes them to the `ExportService`."""

    def __init__(
        self,
        authenticator: Authenticator,
        attempt_limiter: FailedAttemptLimiter,
        registry: WorkshopRegistry,
        export_service: ExportService,
    ) -> None:
        self._authenticator = authenticator
        self._attempt_limiter = attempt_limiter
        self._registry = registry
        self._export_service = export_service

    def build_routes(self) -> list[Route]:
        return [
            Route("/exports/{code}", partial(_handle_errors, self._get_export)),
            Route("/replays/{code}", partial(_handle_errors, self._get_replay)),
            Route("/keepsakes/{code}", partial(_handle_errors, self._get_team_report)),
            Route("/imports", partial(_handle_errors, self._post_import), methods=["POST"]),
        ]

    async def _get_export(self, request: Request) -> Response:
        code = require_host(self._authenticator, request)
        job = partial(jobs.export_workshop, _parse_export_options(request))
        return await _build_download_response(request, self._export_service.run_export(code, job))

    async def _get_replay(self, request: Request) -> Response:
        code = require_host(self._authenticator, request)
        export = self._export_service.run_export(code, jobs.export_replay)
        response = await _build_download_response(request, export)
        response.headers["Content-Encoding"] = "gzip"  # `export_replay` returns compressed content.
        return response

    async def _get_team_report(self, request: Request) -> Response:
        """Return the report of the team whose player sent the bearer token."""
        code, options = normalize_code(request.path_params["code"]), _parse_export_options(request)
        address = get_request_address(request)
        if not self._attempt_limiter.begin_attempt(address, code):
            raise HTTPException(429, "Too many wrong codes have come from this address.\n")
        workshop = None
        try:
            workshop = await self._registry.read_committed_state(code)
        finally:
            self._attempt_limiter.end_attempt(address, code, is_correct=workshop is not None)
        actor = Actor("guest", hash_token(get_bearer_token(request)))
        seat_id = None if workshop is None else actor.resolve_role(workshop.roster)[1]
        if workshop is None or seat_id is None or (team_id := workshop.roster.seats[seat_id].team_id) is None:
            raise HTTPException(403, "This needs the token of a seat in a team.\n")
        if not can_save_team_report(workshop):
            raise HTTPException(409, "The workshop is not over yet.\n")
        job = partial(jobs.export_team_report, options, team_id)
        return await _build_download_response(request, self._export_service.run_export(code, job, workshop))

    async def _post_import(self, request: Request) -> Response:
        require_credential(self._authenticator, request, None, "This needs the desk's token.\n")
        body = await read_limited_body(request, MAX_IMPORT_BYTES)
        code_or_problem = (
            IMPORT_TOO_LARGE
            if body is None
            else await cancel_on_disconnect(request, self._export_service.import_workshop(body))
        )
        if isinstance(code_or_problem, ImportProblem):
            result, status = Imported(None, code_or_problem), 413 if body is None else 422
        else:
            result, status = Imported(code_or_problem, None), 201
        return Response(msgspec.json.encode(result), status, media_type="application/json")
