"""The endpoint that receives a host's spreadsheet, and returns a preview of the cards in it."""

from functools import partial

import msgspec
from anyio import BrokenWorkerProcess
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from human_perceptron.net.http.request_parsing import cancel_on_disconnect, read_limited_body, require_host
from human_perceptron.runtime.auth import Authenticator
from human_perceptron.runtime.process_pool import run_in_process
from human_perceptron.spreadsheets import MAX_FILE_BYTES, ImportOptions, SpreadsheetError
from human_perceptron.spreadsheets.preview import build_error_preview, build_preview
from perceptron_protocol import limits
from perceptron_protocol.http_types import FilePreview

TIMEOUT_SECONDS = 60


def _build_preview_response(file_preview: FilePreview, status: int = 200) -> Response:
    return Response(msgspec.json.encode(file_preview), status, media_type="application/json")


async def _preview_upload(authenticator: Authenticator, request: Request) -> Response:
    """Parse the body in a worker process, with the options in the query string. Nothing is stored."""
    code = require_host(authenticator, request)
    query = request.query_params
    sample_size = query.get("sample")
    if sample_size is not None and sample_size not in map(str, range(2, limits.MAX_CARDS + 1)):
        return PlainTextResponse(f"A sample is of 2 to {limits.MAX_CARDS} cards.\n", 400)
    try:
        body = await read_limited_body(request, MAX_FILE_BYTES)
    except ClientDisconnect:
        return Response(status_code=400)
    if body is None:
        return _build_preview_response(
            build_error_preview(SpreadsheetError("too_large", limit=MAX_FILE_BYTES // 2**20)), 413
        )
    source = body.decode(errors="replace") if "pasted" in query else body
    options = ImportOptions(**{name: query.get(name) for name in ImportOptions.__struct_fields__})
    parse_file = partial(
        build_preview,
        source,
        query.get("sheet"),
        options,
        int(sample_size) if sample_size else None,
        query.get("seed", ""),
    )
    job = run_in_process(parse_file, "previews", workshop_code=code, timeout_seconds=TIMEOUT_SECONDS)
    try:
        return _build_preview_response(await cancel_on_disconnect(request, job))
    except ClientDisconnect:
        return Response(status_code=400)
    except TimeoutError:
        return PlainTextResponse(f"Reading the file took longer than {TIMEOUT_SECONDS} s.\n", 503)
    except BrokenWorkerProcess:
        return _build_preview_response(build_error_preview(SpreadsheetError("unreadable")))


def build_upload_route(authenticator: Authenticator) -> Route:
    return Route("/files/{code}", partial(_preview_upload, authenticator), methods=["POST"])
