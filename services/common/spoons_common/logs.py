"""One line per event on standard error, as text for people or as JSON for collectors."""

import logging
import re
import traceback
from typing import Literal, TypeAlias

import structlog
from aiohttp.http import HttpProcessingError
from aiohttp.web import RequestPayloadError
from structlog.typing import ExcInfo, Processor

LogFormat: TypeAlias = Literal["text", "json"]


def configure_logs(log_format: LogFormat, level: str) -> None:
    """Put values in fields and never in the message: both renderers escape fields."""
    stamps: list[Processor] = [
        structlog.stdlib.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
    ]
    renderers: list[Processor] = [
        structlog.processors.ExceptionRenderer(_traceback),
        structlog.processors.JSONRenderer()
        if log_format == "json"
        else structlog.dev.ConsoleRenderer(
            colors=False, repr_native_str=True, exception_formatter=structlog.dev.plain_traceback
        ),
    ]
    handler = logging.StreamHandler()
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=stamps,
            processors=[structlog.stdlib.ProcessorFormatter.remove_processors_meta, *renderers],
        )
    )
    logging.basicConfig(handlers=[handler], level=level.upper(), force=True)
    logging.getLogger("aiohttp.server").addFilter(_hide_malformed_requests)
    logging.getLogger("grpc._cython.cygrpc").addFilter(_shorten_unsent_replies)
    logging.getLogger("alembic").setLevel(logging.WARNING)
    structlog.configure(
        processors=[
            structlog.stdlib.filter_by_level,
            *stamps,
            structlog.stdlib.ProcessorFormatter.wrap_for_formatter,
        ],
        logger_factory=structlog.stdlib.LoggerFactory(),
    )


def _traceback(exc_info: ExcInfo) -> str:
    """With no local variable, which may be a token, and no row that Postgres quotes."""
    text = "".join(traceback.format_exception(*exc_info))
    return re.sub(r"(?m)^DETAIL: .*\n", "", text).rstrip()


def _hide_malformed_requests(record: logging.LogRecord) -> bool:
    """aiohttp answers these with a 400, then logs the offending line, which may hold a token."""
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, HttpProcessingError | RequestPayloadError)


def _shorten_unsent_replies(record: logging.LogRecord) -> bool:
    """grpcio logs a traceback if a connection goes just as a reply is being sent on it."""
    if record.exc_info and type(record.exc_info[1]).__name__ == "ExecuteBatchError":
        record.exc_info, record.levelno, record.levelname = None, logging.WARNING, "WARNING"
    return True
