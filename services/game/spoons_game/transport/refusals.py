"""The gRPC status for each way that a call can be turned down."""

from collections.abc import Callable
from typing import TypeVar

import structlog
from grpc import StatusCode

from spoons_common.database import DatabaseUnavailable
from spoons_common.identity import Unauthenticated
from spoons_game.matches.allowance import OverLimit
from spoons_game.matches.gatherings import NoSuchTable
from spoons_game.matches.host import Stopping
from spoons_game.matches.lobby import DayNotOpen
from spoons_game.matches.locator import NoSuchMatch
from spoons_game.matches.sharing import NotKept, NotShared, StillSecret
from spoons_game.replicas.peer import PeerRefused, PeerUnreachable
from spoons_game.rules.party import BadSettings, NotAllowed, NotAtTable, NotNow, TableFull
from spoons_game.rules.record import BadRecord
from spoons_game.transport.rpc import RpcError, as_rpc_error

T = TypeVar("T")

_log = structlog.get_logger()


def invalid(message: str) -> RpcError:
    return RpcError(StatusCode.INVALID_ARGUMENT, message)


def parsed(parse: Callable[[str], T], field: str) -> T:
    try:
        return parse(field)
    except ValueError as error:
        raise invalid(str(error)) from None


def refusal_for(error: Exception) -> RpcError:
    match error:
        case Unauthenticated():
            return RpcError(StatusCode.UNAUTHENTICATED, str(error))
        case NoSuchMatch():
            return RpcError(StatusCode.NOT_FOUND, "you have no seat in a match with that id")
        case NotAtTable():
            return RpcError(StatusCode.NOT_FOUND, "you are not at a table with that code")
        case NoSuchTable() | NotKept():
            return RpcError(StatusCode.NOT_FOUND, str(error))
        case NotAllowed():
            return RpcError(StatusCode.PERMISSION_DENIED, str(error))
        case NotNow() | NotShared():
            return RpcError(StatusCode.FAILED_PRECONDITION, str(error))
        case BadSettings():
            return invalid(str(error))
        case DayNotOpen() | StillSecret() | TableFull():
            return RpcError(StatusCode.OUT_OF_RANGE, str(error))
        case OverLimit():
            return RpcError(StatusCode.RESOURCE_EXHAUSTED, str(error))
        case PeerRefused():
            return RpcError(error.code, str(error))
        case PeerUnreachable():
            return RpcError(StatusCode.UNAVAILABLE, "the match is changing servers: try again")
        case Stopping():
            return RpcError(StatusCode.UNAVAILABLE, "the server is restarting: try again")
        case DatabaseUnavailable():
            return RpcError(StatusCode.UNAVAILABLE, "the database is not answering: try again")
        case BadRecord():
            _log.error("a saved match cannot be read", cause=str(error))
            return RpcError(StatusCode.DATA_LOSS, "the saved match cannot be read")
    return as_rpc_error(error)
