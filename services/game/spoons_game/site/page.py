"""Serves the built page. A deployment leaves this to nginx, which sends the same headers."""

import html
from pathlib import Path
from urllib.parse import urlsplit

from aiohttp import web

from spoons_game.site.player_cookie import mount_player_cookie

PAGE = Path(__file__).parents[1] / "page"

# An asset's name holds a hash of its content, so it never changes. Anything else may.
_FOREVER = {"Cache-Control": "public, max-age=31536000, immutable"}
_REVALIDATE = {"Cache-Control": "no-cache"}
_NO_SNIFFING = {"X-Content-Type-Options": "nosniff"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self';"
    " manifest-src 'self'; base-uri 'none'; form-action 'none'; connect-src 'self'"
)
# The page holds a player's secrets and can delete them. The frame holds nothing.
_UNFRAMEABLE = "; frame-ancestors 'none'"


def mount_page(app: web.Application, scores_url: str, public_url: str) -> None:
    mount_player_cookie(app)
    files = {
        f"/{path.relative_to(PAGE).as_posix()}": path
        for path in PAGE.rglob("*")
        if path.is_file() and path.suffix not in (".gz", ".br")
    }
    index = files.pop("/index.html", None)
    if index is None:  # An image that holds only the services.
        return
    document = index.read_text(encoding="utf-8")
    scores = urlsplit(scores_url)
    policy = f"{_POLICY} {scores.scheme}://{scores.netloc}" if scores_url else _POLICY

    async def on_index(request: web.Request) -> web.Response:
        # Link previews need their image's full address.
        site = html.escape(public_url or f"{request.scheme}://{request.host}")
        text = document.replace('"preview.png"', f'"{site}/preview.png"')
        headers = _REVALIDATE | _NO_SNIFFING | {"Content-Security-Policy": policy + _UNFRAMEABLE}
        return web.Response(
            body=text.encode(errors="replace"),
            content_type="text/html",
            charset="utf-8",
            headers=headers,
        )

    async def on_frame(request: web.Request) -> web.FileResponse:
        headers = _REVALIDATE | _NO_SNIFFING | {"Content-Security-Policy": policy}
        return web.FileResponse(files[request.path], headers=headers)

    async def on_config(_: web.Request) -> web.Response:
        return web.json_response({"gameUrl": "", "scoresUrl": scores_url}, headers=_REVALIDATE)

    async def on_file(request: web.Request) -> web.FileResponse:
        caching = _FOREVER if request.path.startswith("/assets/") else _REVALIDATE
        return web.FileResponse(files[request.path], headers=caching | _NO_SNIFFING)

    async def on_escaped_link(request: web.Request) -> web.Response:
        """Some apps write a link's # as %23."""
        link = "{start}/{screen}".format_map(request.match_info)
        return web.Response(status=302, headers={"Location": f"{public_url}/{link}"})

    async def on_punctuation(_: web.Request) -> web.Response:
        """Chat apps take what follows the site's own link for part of it."""
        return web.Response(status=302, headers={"Location": f"{public_url}/"})

    app.router.add_get("/{punctuation:[^a-zA-Z0-9/]+}", on_punctuation)
    for link in (
        "{start:#}/{screen:[a-zA-Z0-9/-]*}",
        "{start:embed.html#}/{screen:[a-zA-Z0-9/.-]*}",
    ):
        app.router.add_get("/" + link + r"{rest:[\s\S]*}", on_escaped_link)
    made_here = {
        "/": on_index,
        "/index.html": on_index,
        "/embed.html": on_frame,
        "/config.json": on_config,
    }
    for path, handler in (dict.fromkeys(files, on_file) | made_here).items():
        app.router.add_get(path, handler)
