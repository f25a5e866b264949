"""The endpoint that decodes an admin's lesson file to text, because a browser can only assume UTF-8."""

from functools import partial

import msgspec
from anyio import BrokenWorkerProcess
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from human_perceptron.net.http.request_parsing import read_limited_body, require_credential
from human_perceptron.runtime.auth import Authenticator
from human_perceptron.runtime.process_pool import run_in_process
from human_perceptron.spreadsheets import SpreadsheetError
from perceptron_protocol.http_types import LessonText
from perceptron_protocol.limits import MAX_LESSON_LENGTH

# No encoding takes more than four bytes for a character, or for its byte-order mark.
_MAX_LESSON_BYTES = 4 * (MAX_LESSON_LENGTH + 1)
_TOO_LONG_RESULT = LessonText(None, "too_long", MAX_LESSON_LENGTH)


def _decode_lesson_bytes(data: bytes) -> LessonText:
    """Detect the encoding of `data`, and decode it. This runs in a worker process."""
    from human_perceptron.spreadsheets.decoding import decode_text

    try:
        text = decode_text(data)
    except SpreadsheetError:
        return LessonText(None, "not_text", MAX_LESSON_LENGTH)
    return _TOO_LONG_RESULT if len(text) > MAX_LESSON_LENGTH else LessonText(text, None, MAX_LESSON_LENGTH)


async def _post_lesson(authenticator: Authenticator, request: Request) -> Response:
    require_credential(authenticator, request, None, "This needs the host key.\n")
    try:
        body = await read_limited_body(request, _MAX_LESSON_BYTES)
        result = (
            _TOO_LONG_RESULT
            if body is None
            else await run_in_process(partial(_decode_lesson_bytes, body), "previews")
        )
    except ClientDisconnect:
        return Response(status_code=400)
    except (TimeoutError, BrokenWorkerProcess):
        return PlainTextResponse("The worker process that decodes the lesson failed.\n", 503)
    return Response(msgspec.json.encode(result), 413 if body is None else 200, media_type="application/json")


def build_lesson_route(authenticator: Authenticator) -> Route:
    return Route("/lessons", partial(_post_lesson, authenticator), methods=["POST"])
