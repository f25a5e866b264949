"""Helpers that several endpoints share: authorization, bounded bodies and cancellation."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from human_perceptron.net.http.forwarded import get_request_address
from human_perceptron.runtime.auth import Authenticator
from human_perceptron.runtime.ids import WorkshopCode
from human_perceptron.runtime.join_codes import normalize_code

T = TypeVar("T")


def get_bearer_token(request: Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def require_credential(
    authenticator: Authenticator,
    request: Request,
    workshop_code: WorkshopCode | None,
    message: str,
    status: int = 403,
) -> None:
    """Raise HTTPException unless the bearer token is that of the host of `workshop_code`.

    If `workshop_code` is None, require the admin role. A wrong token gets `status` and `message`, and an
    address past its limit gets 429.
    """
    failure = authenticator.check_credential(
        get_request_address(request), get_bearer_token(request), workshop_code=workshop_code
    )
    if failure == "too-many-guesses":
        raise HTTPException(429, "Too many wrong codes or keys have come from this address.\n")
    if failure is not None:
        raise HTTPException(status, message, {"WWW-Authenticate": "Bearer"})


def require_host(authenticator: Authenticator, request: Request) -> WorkshopCode:
    """Return the workshop code in the path, after authenticating its host."""
    code = normalize_code(request.path_params["code"])
    require_credential(authenticator, request, code, "This needs the workshop's host token.\n")
    return code


async def cancel_on_disconnect(request: Request, coroutine: Coroutine[Any, Any, T]) -> T:
    """Await `coroutine`. If the client disconnects first, cancel it and raise ClientDisconnect.

    Any part of the request body that is still unread is discarded.
    """

    async def wait_for_disconnect() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    task, disconnect_task = asyncio.create_task(coroutine), asyncio.create_task(wait_for_disconnect())
    try:
        await asyncio.wait([task, disconnect_task], return_when=asyncio.FIRST_COMPLETED)
        if not task.done():
            raise ClientDisconnect
        return task.result()
    finally:
        task.cancel()
        disconnect_task.cancel()


async def read_limited_body(request: Request, max_bytes: int) -> bytes | None:
    """Return the body of `request`, or None as soon as it exceeds `max_bytes`."""
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > max_bytes:
            return None
    return bytes(body)
