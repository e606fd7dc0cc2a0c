"""Errors, as `application/problem+json`."""

from http import HTTPStatus

import structlog
from aiohttp import web
from aiohttp.http import HttpProcessingError
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from spoons_common.identity import Unauthenticated
from spoons_common.postgres.database import DatabaseUnavailable
from spoons_common.rate_limit import OverLimit
from spoons_scores.http.models import ProblemDetails
from spoons_scores.http.operation import PREFIX, Api, Problem

_log = structlog.get_logger()


def route_of(request: web.Request) -> str:
    """For logs and metrics. A path would not do, since it may hold a secret."""
    resource = request.match_info.route.resource
    return f"{request.method} {resource.canonical}" if resource else "unknown"


def invalid(api: Api, error: ValidationError) -> Problem:
    """A function of its own: a validator's error leads back to the frame that called it."""
    faults = error.errors()[:3]
    cause = faults[0].get("ctx", {}).get("error")
    known = api.problem_for(cause) if cause else None
    code = known.code if known else None
    return Problem(400, "; ".join(map(_explain, faults)), code, _field_of(faults[0]))


def _field_of(error: ErrorDetails) -> str:
    return str(error["loc"][0]) if error["loc"] else "body"


def _explain(error: ErrorDetails) -> str:
    return f"{_field_of(error)}: {error['msg'].removeprefix('Value error, ')}"


def problem_response(request: web.Request, error: Exception) -> web.Response:
    headers = {"Cache-Control": "no-store"}
    code = field = None
    match error:
        case Problem():
            status, detail, code, field = error.status, str(error), error.code, error.field
        case Unauthenticated():
            status, detail = 401, str(error)
            headers["WWW-Authenticate"] = "Bearer"
        case DatabaseUnavailable():
            status, detail = 503, "the database is not answering: try again"
            headers["Retry-After"] = "2"
        case OverLimit():
            status, detail, code = 429, str(error), error.code
            headers["Retry-After"] = str(error.retry_seconds)
        case web.HTTPNotFound():
            status, detail = 404, f"there is no such route: {PREFIX}/docs lists them"
        case web.HTTPMethodNotAllowed():
            status, detail = 405, f"this route allows only {error.headers['Allow']}"
            headers["Allow"] = error.headers["Allow"]
        case web.HTTPRequestEntityTooLarge():
            status, detail = 413, f"the body is over {request.client_max_size // 1024} KiB"
        case web.RequestPayloadError() | HttpProcessingError():
            status, detail = 400, "the request's body cannot be read"
        case _:
            _log.error("request failed", route=route_of(request), exc_info=error)
            status, detail = 500, "the server failed; its log has the cause"
    problem = ProblemDetails(
        title=HTTPStatus(status).phrase, status=status, detail=detail, code=code, field=field
    )
    return web.Response(
        status=status,
        body=problem.model_dump_json().encode(),
        content_type="application/problem+json",
        headers=headers,
    )
