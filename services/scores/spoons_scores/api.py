"""The HTTP API: every feature's routes, and what their refusals mean."""

import time
from dataclasses import dataclass

from spoons_common.background import Background
from spoons_common.days import Calendar
from spoons_common.postgres.database import Database
from spoons_scores.account.deletion import PlayerDeleter
from spoons_scores.account.export_routes import ExportRoutes
from spoons_scores.account.routes import AccountRoutes
from spoons_scores.boards.pages import Boards
from spoons_scores.boards.pars import Pars
from spoons_scores.boards.routes import BoardRoutes
from spoons_scores.clubs.access import ClubAccess
from spoons_scores.clubs.board_routes import ClubBoardRoutes
from spoons_scores.clubs.club import ClubRefusal
from spoons_scores.clubs.key_routes import KeyRoutes
from spoons_scores.clubs.routes import ClubRoutes
from spoons_scores.clubs.store import ClubStore
from spoons_scores.clubs.totals import ClubTotals
from spoons_scores.feed.reading import FeedReader
from spoons_scores.feed.routes import FeedRoutes
from spoons_scores.feed.waiting import Waiters
from spoons_scores.friends.challenges import Challenges
from spoons_scores.friends.lists import FriendLists
from spoons_scores.friends.routes import FriendRoutes
from spoons_scores.http.operation import Api, Problem, Tag
from spoons_scores.limits import RequestLimits
from spoons_scores.moderation.backlog import Backlog
from spoons_scores.moderation.reports import Reports
from spoons_scores.moderation.routes import ReportRoutes
from spoons_scores.players.names import BadName
from spoons_scores.players.obscenity import NameFilter
from spoons_scores.players.profiles import Profiles
from spoons_scores.players.renamer import Renamer
from spoons_scores.players.routes import PlayerRoutes
from spoons_scores.results.points import POINTS_STEP
from spoons_scores.results.progress import Progress
from spoons_scores.results.progress_routes import ProgressRoutes
from spoons_scores.results.queries import Results
from spoons_scores.results.routes import ResultRoutes
from spoons_scores.settings import ScoresSettings
from spoons_scores.tournaments.routes import TournamentRoutes
from spoons_scores.tournaments.store import TournamentStore

_INTRODUCTION = (
    "Rankings, players, results and clubs of Spoons, open to any origin. Reads are public, but for"
    " those of clubs and below `/me`. Days are UTC dates. Errors are `application/problem+json`,"
    " with the cause in `detail`. A query parameter that a route does not know is ignored, and"
    " named in the reply's `Spoons-Unknown-Parameters` header."
)
_TOKEN = (
    "The player's token: 22 to 128 random URL-safe characters. A transfer code serves too, as"
    " `authorization: Transfer CODE`."
)
_STATUS_OF_REFUSAL = {
    **dict.fromkeys(("not_a_member", "not_an_organiser", "removed_from_club", "club_closed"), 403),
    **dict.fromkeys(("nickname_locked", "wrong_club_key"), 403),
    **dict.fromkeys(("no_such_club", "club_deleted", "no_such_member"), 404),
    **dict.fromkeys(("club_full", "too_many_clubs", "nickname_taken", "last_organiser"), 409),
}
_PROBLEM_CODES = (
    *("name_blank", "name_too_long", "name_obscene", "too_many_friends"),
    *_STATUS_OF_REFUSAL,
    *("range_backward", "range_too_long", "too_many_wrong_codes", "cursor_too_old"),
)


@dataclass(frozen=True)
class Pools:
    reads: Database
    changes: Database  # To names, friends, clubs and reports.
    reserved: Database  # For whatever changes the boards, and for readiness.


def score_api(
    settings: ScoresSettings,
    pools: Pools,
    waiters: Waiters,
    background: Background,
    calendar: Calendar,
) -> Api:
    reads, changes, names = pools.reads, pools.changes, settings.names
    limits = RequestLimits(time.monotonic, settings.people_per_address, settings.trusted_proxies)
    name_filter = NameFilter(settings.blocked_words, settings.allowed_words)
    profiles, results, pars = Profiles(reads, names), Results(reads, names), Pars(reads)
    lists, reports = FriendLists(reads, changes), Reports(reads, changes, names)
    clubs = ClubStore(reads, changes, calendar)
    access, tournaments = ClubAccess(clubs, limits), TournamentStore(reads, changes)
    deleter, renamer = (
        PlayerDeleter(pools.reserved, changes),
        Renamer(changes, background, calendar),
    )
    account = AccountRoutes(profiles, deleter, renamer, clubs, names, name_filter, calendar)

    boards = [
        *BoardRoutes(Boards(reads, names), pars, POINTS_STEP, calendar).operations(),
        *FeedRoutes(FeedReader(reads, names), waiters, limits).operations(),
    ]
    players = [
        *PlayerRoutes(profiles, calendar).operations(),
        *ResultRoutes(results, profiles).operations(),
        *account.operations(),
    ]
    private = [
        *ProgressRoutes(Progress(reads), results, pars, calendar).operations(),
        *ExportRoutes(
            account, results, profiles, lists, reports, Backlog(reads), tournaments
        ).operations(),
    ]
    friends = FriendRoutes(lists, Challenges(reads, names), profiles, limits, calendar).operations()
    of_clubs = [
        *ClubRoutes(clubs, access, name_filter, calendar).operations(),
        *KeyRoutes(clubs, access).operations(),
        *ClubBoardRoutes(ClubTotals(reads), pars, access, limits, calendar).operations(),
        *TournamentRoutes(tournaments, access).operations(),
    ]
    operator = ReportRoutes(reports, settings.contact, names, limits, calendar).operations()
    tags = [
        Tag("Rankings", "The public boards, and their changes.", boards),
        Tag("Players", "Names, statistics and results.", players),
        Tag("Private", "What only its player may see.", private),
        Tag("Friends", "Friends and challenges.", friends),
        Tag(
            "Clubs",
            "Boards, tournaments and nicknames that only members, or a key, read.",
            of_clubs,
        ),
        Tag("Operator", "Reaching whoever runs the site.", operator),
    ]
    return Api(
        "Spoons score API", _INTRODUCTION, _TOKEN, tags, limits.spend, _problem_for, _PROBLEM_CODES
    )


def _problem_for(error: Exception) -> Problem | None:
    if isinstance(error, BadName):
        return Problem(400, f"{error.field}: {error}", error.code, error.field)
    if isinstance(error, ClubRefusal):
        field = "nickname" if error.cause.startswith("nickname") else None
        return Problem(_STATUS_OF_REFUSAL[error.cause], str(error), error.cause, field)
    return None
