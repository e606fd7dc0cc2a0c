"""Serves operations from aiohttp: validation, problems, CORS and cache headers."""

import hashlib
import time
from functools import cache, partial
from urllib.parse import quote, urlsplit

from aiohttp import ETag, web
from aiohttp.typedefs import Handler, Middleware
from prometheus_client import Histogram
from pydantic import BaseModel, ValidationError

from spoons_common.identity import Unauthenticated, player_id_of
from spoons_common.net.authorization import authorization_of, means_to_send_token
from spoons_common.net.cors import Cors
from spoons_scores.http.openapi import describe
from spoons_scores.http.operation import (
    CLUB_KEY_HEADER,
    PREFIX,
    Answer,
    Api,
    Asked,
    Download,
    Operation,
    Rendered,
)
from spoons_scores.http.problems import invalid, problem_response, route_of
from spoons_scores.http.reference import reference_page

_UNKNOWN_PARAMETERS = "Spoons-Unknown-Parameters"
_NO_SNIFFING = {"X-Content-Type-Options": "nosniff"}
_INERT = {"Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:"}


def mount_api(app: web.Application, api: Api, public_url: str, times: Histogram) -> None:
    cors = Cors(
        origins=["*"],
        methods=["GET", "POST", "PUT", "PATCH", "DELETE"],
        exposed=["Content-Disposition", "ETag", "Link", "Retry-After", _UNKNOWN_PARAMETERS],
        accepted=["Authorization", "Content-Type", "If-None-Match", CLUB_KEY_HEADER],
    )
    # Made when first asked for, since they would add a tenth of a second to each start.
    description = cache(partial(describe, api, public_url))
    page = cache(lambda: reference_page(description()))
    # A proxy that serves the site below a path takes that path off each request.
    base = quote(urlsplit(public_url).path.rstrip("/"), safe="/%")

    async def on_openapi(_: web.Request) -> web.Response:
        return web.json_response(description(), headers={"Cache-Control": "public, max-age=300"})

    async def on_reference(_: web.Request) -> web.Response:
        return web.Response(text=page(), content_type="text/html", headers=_INERT)

    async def on_root(_: web.Request) -> web.Response:
        return web.Response(status=302, headers={"Location": f"{base}{PREFIX}/docs"})

    async def on_unversioned(request: web.Request) -> web.Response:
        response = problem_response(request, web.HTTPNotFound())
        response.headers.update(cors.headers(request) | _NO_SNIFFING)
        return response

    routes = web.Application(middlewares=[_edge(api, cors, times)])
    routes.router.add_get("/openapi.json", on_openapi, name="openapi")
    routes.router.add_get("/docs", on_reference, name="docs")
    routes.router.add_get("", on_root)
    routes.router.add_get("/", on_root)
    for operation in api.operations:
        serve = partial(_serve, api, operation, base)
        for path in (operation.path, f"{operation.path}/"):
            routes.add_routes([web.route(operation.method, path, serve)])
    app.add_subapp(PREFIX, routes)
    app.router.add_route("*", "/api/{unversioned:.*}", on_unversioned)


def _edge(api: Api, cors: Cors, times: Histogram) -> Middleware:
    @web.middleware
    async def edge(request: web.Request, handler: Handler) -> web.StreamResponse:
        if request.method == "OPTIONS":
            return cors.preflight(request)
        began = time.perf_counter()
        try:
            response = await handler(request)
        except Exception as error:
            response = problem_response(request, api.problem_for(error) or error)
            # The request holds a routing error, whose traceback holds the request.
            error.__traceback__ = None
        response.headers.update(cors.headers(request) | _NO_SNIFFING)
        times.labels(route_of(request), response.status).observe(time.perf_counter() - began)
        return response

    return edge


async def _serve(api: Api, operation: Operation, base: str, request: web.Request) -> web.Response:
    club_key = request.headers.get(CLUB_KEY_HEADER, "") if operation.takes_club_key else ""
    player_id = "" if club_key else _caller(operation, request)
    try:
        parameters = operation.parameters.model_validate(_parameters_of(operation, request))
        body = (
            operation.body.model_validate_json(await _body_of(request)) if operation.body else None
        )
    except ValidationError as error:
        raise invalid(api, error) from None
    address = api.admit(request, player_id, operation.is_read)
    asked = Asked(parameters, body, player_id, address, club_key)
    response = _respond(request, base, await operation.handler(asked))
    if unknown := _unknown_parameters(operation, request):
        response.headers[_UNKNOWN_PARAMETERS] = unknown
    return response


def _caller(operation: Operation, request: web.Request) -> str:
    if not (operation.needs_token or (operation.takes_token and means_to_send_token(request))):
        return ""
    try:
        return player_id_of(authorization_of(request))
    except Unauthenticated:
        if operation.is_public:
            return ""
        raise


def _unknown_parameters(operation: Operation, request: web.Request) -> str:
    """Escaped and cut short, so that they make a header which any proxy will pass."""
    known = operation.parameters.model_fields.keys() - request.match_info.keys()
    unknown = [name for name in dict.fromkeys(request.query) if name and name not in known]
    return ", ".join(quote(name[:32], safe="", errors="replace") for name in unknown[:8])


async def _body_of(request: web.Request) -> bytes:
    if (size := request.content_length or 0) > request.client_max_size:
        raise web.HTTPRequestEntityTooLarge(request.client_max_size, size)
    return await request.read()


def _parameters_of(operation: Operation, request: web.Request) -> dict[str, object]:
    """An empty value, as a form or a URL template leaves it, is none. An empty list is a list."""
    found: dict[str, object] = {name: value for name, value in request.query.items() if value}
    for name in operation.parameters.lists & request.query.keys():
        found[name] = request.query.getall(name)
    return found | request.match_info


def _respond(request: web.Request, base: str, answer: Answer) -> web.Response:
    response = _with_content(answer.content)
    for relation, cursor in answer.cursors.items():
        if cursor:
            # A header each: with a group of 100 in the query, one is too long for some clients.
            link = request.rel_url.update_query(cursor=cursor)
            response.headers.add("Link", f'<{base}{link}>; rel="{relation}"')
    if not answer.max_age or not isinstance(response.body, bytes):
        response.headers["Cache-Control"] = "private, no-store"
        return response
    body = response.body
    if answer.tagged_as:
        body = body.replace(answer.tagged_as[0].encode(), answer.tagged_as[1].encode())
    tag = hashlib.blake2s(body, digest_size=12).hexdigest()
    if any(held.value == tag for held in request.if_none_match or ()):
        response = web.Response(status=304)
    response.etag = ETag(tag, is_weak=bool(answer.tagged_as))
    response.headers["Cache-Control"] = f"public, max-age={answer.max_age}"
    return response


def _with_content(content: BaseModel | Rendered | Download | None) -> web.Response:
    if content is None:
        return web.Response(status=204)
    if isinstance(content, BaseModel):
        return web.Response(
            body=content.model_dump_json().encode(), content_type="application/json"
        )
    if isinstance(content, Rendered):
        return web.Response(body=content.content, content_type=content.content_type, headers=_INERT)
    # As in RFC 6266: a name that is not ASCII comes twice, for clients that know only the first.
    in_ascii = content.filename.encode("ascii", "replace").decode().replace("?", "_")
    disposition = f'attachment; filename="{in_ascii}"'
    if in_ascii != content.filename:
        disposition += f"; filename*=UTF-8''{quote(content.filename)}"
    headers = {"Content-Type": content.content_type, "Content-Disposition": disposition}
    return web.Response(body=content.content, headers=headers)
