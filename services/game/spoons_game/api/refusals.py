"""The gRPC status for each way that a call can be turned down."""

import structlog
from grpc import StatusCode as Code

from spoons_common.background import FailureLog
from spoons_common.identity import Unauthenticated
from spoons_common.postgres.database import DatabaseUnavailable
from spoons_common.rate_limit import OverLimit
from spoons_game.hosting.locator import NoSuchMatch
from spoons_game.hosting.registry import Stopping
from spoons_game.lobby.lobbies import NoSuchLobby
from spoons_game.lobby.lobby import BadSettings, LobbyFull, NotAllowed, NotInLobby, NotNow
from spoons_game.replicas.peer import PeerRefused, PeerUnreachable
from spoons_game.results.score_client import ScoresUnavailable
from spoons_game.rpc.methods import RpcError, as_rpc_error
from spoons_game.rules.cards import NotACard
from spoons_game.rules.daily import DayNotOpen
from spoons_game.rules.record import BadRecord
from spoons_game.storage.replays import NotKept, NotShared, StillSecret
from spoons_game.storage.starts import TryInPlay
from spoons_game.tournament.audience import Replaced
from spoons_game.tournament.tournaments import NotAMember

_log = structlog.get_logger()
_outages = FailureLog("calls are refused for want of the database")

# With no message here, the client gets the error's own.
_STATUSES: list[tuple[tuple[type[Exception], ...], Code, str]] = [
    ((Unauthenticated,), Code.UNAUTHENTICATED, ""),
    ((NoSuchMatch,), Code.NOT_FOUND, "you have no seat in a match with that id"),
    ((NotInLobby,), Code.NOT_FOUND, "you are not at a table with that code"),
    ((NotAMember,), Code.NOT_FOUND, "you are in no club with that id"),
    ((Replaced,), Code.ABORTED, ""),
    ((NoSuchLobby, NotKept), Code.NOT_FOUND, ""),
    ((NotAllowed,), Code.PERMISSION_DENIED, ""),
    ((NotNow, NotShared, TryInPlay), Code.FAILED_PRECONDITION, ""),
    ((BadSettings, NotACard), Code.INVALID_ARGUMENT, ""),
    ((DayNotOpen, StillSecret, LobbyFull), Code.OUT_OF_RANGE, ""),
    ((OverLimit,), Code.RESOURCE_EXHAUSTED, ""),
    ((PeerUnreachable,), Code.UNAVAILABLE, "the match is changing servers: try again"),
    ((Stopping,), Code.UNAVAILABLE, "the server is restarting: try again"),
    ((ConnectionError,), Code.CANCELLED, "the client has gone"),
    ((DatabaseUnavailable,), Code.UNAVAILABLE, "the database is not answering: try again"),
    ((ScoresUnavailable,), Code.UNAVAILABLE, "the score service is not answering: try again"),
    ((BadRecord,), Code.DATA_LOSS, "the saved match cannot be read"),
]


def refusal_for(error: Exception) -> RpcError:
    match error:
        case PeerRefused():
            return RpcError(error.code, str(error))
        case DatabaseUnavailable():
            _outages.note(error)
        case BadRecord():
            _log.error("a saved match cannot be read", cause=str(error))
    for kinds, code, message in _STATUSES:
        if isinstance(error, kinds):
            return RpcError(code, message or str(error))
    return as_rpc_error(error)
