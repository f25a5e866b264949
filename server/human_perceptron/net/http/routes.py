"""The routes that need no credentials: pages, assets, showroom thumbnails and invitations.

Every page is one level deep and uses only relative URLs, so serving under a sub-path needs no setting.
"""

import re
from functools import partial
from urllib.parse import quote

import segno
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route

from human_perceptron.net.http.static_files import LocalizedPages, PrecompressedStaticFiles
from human_perceptron.net.server_address import ServerAddress, is_local_host
from human_perceptron.runtime.join_codes import normalize_code
from human_perceptron.showroom import PIECES, render_thumbnail

# The first group is the host.
_BASE_URL_PATTERN = re.compile(r"https?://([\w.-]+|\[[\da-f:.]+\])(:\d+)?(/[\w.~%/-]{0,200})?", re.ASCII)


async def _redirect_without_slash(request: Request) -> Response:
    """Redirect relatively. Starlette's redirect is absolute, and would lose a proxy's https and sub-path."""
    query = request.scope["query_string"].decode("latin-1")
    return RedirectResponse(f"../{quote(request.path_params['page'])}{query and '?'}{query}")


def _get_invitation(address: ServerAddress, request: Request) -> Response:
    """Return the join link and its QR code, without revealing whether the workshop exists.

    With no public URL, prefer the URL at which the page was loaded, which it sends as `home`, unless that
    is local. This is synchronous, so that Starlette runs it in a thread.
    """
    page_url = _BASE_URL_PATTERN.fullmatch(request.query_params.get("home", str(request.base_url))[:500])
    if address.public_url is None and page_url and not is_local_host(page_url[1].strip("[]")):
        player_url: str | None = page_url[0].rstrip("/")
    else:
        player_url = address.find_player_url()
    base_url = player_url or address.get_local_url()
    join_url = f"{base_url}/{normalize_code(request.path_params['code'])[:32]}"
    qr_code = segno.make(join_url, error="m", micro=False).svg_data_uri(light="#fff", omitsize=True)
    return JSONResponse(
        {"home": base_url, "link": join_url, "qr": qr_code, "reachable": player_url is not None}
    )


async def _get_thumbnail(request: Request) -> Response:
    piece_id = request.path_params["number"]
    if piece_id not in PIECES:
        return PlainTextResponse("There is no such piece.\n", 404)
    return Response(
        render_thumbnail(piece_id), media_type="image/svg+xml", headers={"Cache-Control": "max-age=3600"}
    )


def build_public_routes(address: ServerAddress) -> list[BaseRoute]:
    """Return routes that must come last in the route table, because "/{page}" matches any name."""
    get_page = LocalizedPages().get_page
    return [
        Route("/showroom/{number:int}.svg", _get_thumbnail),
        Route("/invitation/{code}", partial(_get_invitation, address)),
        Mount("/assets", PrecompressedStaticFiles("assets")),
        Route("/", get_page),
        Route("/{page}", get_page),
        Route("/{page}/", _redirect_without_slash),
    ]
