"""Serves the built page. A deployment leaves this to nginx, which sends the same headers."""

from pathlib import Path

from aiohttp import web

PAGE = Path(__file__).parents[1] / "page"

# An asset's name holds a hash of its content, so it never changes. Anything else may.
_FOREVER = "public, max-age=31536000, immutable"
_REVALIDATE = "no-cache"


def mount_page(app: web.Application, scores_url: str) -> None:
    files = {
        f"/{path.relative_to(PAGE).as_posix()}": path
        for path in PAGE.rglob("*")
        if path.is_file() and path.suffix not in (".gz", ".br")
    }
    files["/"] = PAGE / "index.html"
    files.pop("/config.json", None)

    async def on_file(request: web.Request) -> web.FileResponse:
        caching = _FOREVER if request.path.startswith("/assets/") else _REVALIDATE
        headers = {"Cache-Control": caching, "X-Content-Type-Options": "nosniff"}
        return web.FileResponse(files[request.path], headers=headers)

    async def on_config(_: web.Request) -> web.Response:
        config = {"gameUrl": "", "scoresUrl": scores_url}
        return web.json_response(config, headers={"Cache-Control": _REVALIDATE})

    app.router.add_get("/config.json", on_config)
    for path in files:
        app.router.add_get(path, on_file)
