"""The routes under /rankings."""

from spoons_common.days import Calendar
from spoons_common.spreadsheet import RANKING_COLUMNS, as_csv
from spoons_scores.boards import models
from spoons_scores.boards.cursors import board_cursor, read_board_cursor
from spoons_scores.boards.models import OfBoardPage, OfEntry, OfPeriod, board_facts, spreadsheet
from spoons_scores.boards.pages import Around, Before, Boards, From
from spoons_scores.boards.pars import Pars
from spoons_scores.boards.periods import Period, parse_period
from spoons_scores.boards.picture import as_svg
from spoons_scores.http.operation import CSV, Answer, Asked, Operation, Problem, Rendered
from spoons_scores.players.visibility import LIVE_SECONDS, SETTLED_SECONDS


class BoardRoutes:
    def __init__(self, boards: Boards, pars: Pars, points_step: int, calendar: Calendar) -> None:
        self._points_step = points_step
        self._pars = pars
        self._boards = boards
        self._calendar = calendar

    def operations(self) -> list[Operation]:
        return [
            Operation(
                "GET",
                "/rankings/{period}",
                self.get_board,
                OfBoardPage,
                models.Board,
                "A page of a board",
                "A week's or all-time entry is the sum of that player's ranked Dailies. CSV and"
                " SVG have their cursors in the `Link` header.",
                also_gives=(CSV, "image/svg+xml"),
            ),
            Operation(
                "GET",
                "/rankings/{period}/players/{player_id}",
                self.get_standing,
                OfEntry,
                models.Standing,
                "One player's entry",
                problems={404: "The player is not on that board."},
            ),
            Operation(
                "GET",
                "/rankings/{period}/distribution",
                self.get_distribution,
                OfPeriod,
                models.Distribution,
                "How a board's points are spread",
            ),
        ]

    async def get_board(self, asked: Asked[OfBoardPage]) -> Answer:
        wanted = asked.parameters
        period = self._period(wanted)
        page = await self._boards.page(period, _start(period, wanted), wanted.limit, wanted.players)
        par = await self._pars.of(period.only_day) if period.only_day else None
        board = models.Board.model_validate(
            board_facts(period, page.total, self._calendar())
            | {
                "par": models.par_of(par),
                "entries": page.entries,
                "next_cursor": board_cursor(period, page.next),
                "previous_cursor": board_cursor(period, page.previous),
                "feed_cursor": page.feed_cursor,
            }
        )
        if wanted.format == "json":
            # While a board is the same, an earlier cursor serves as well, unless it has expired.
            tagged_as = (page.feed_cursor, page.oldest_feed_cursor)
            return Answer(board, self._max_age(period, wanted), tagged_as=tagged_as)
        cursors = {"next": board.next_cursor, "prev": board.previous_cursor}
        if wanted.format == "svg":
            picture = Rendered("image/svg+xml", as_svg(board))
            return Answer(picture, self._max_age(period, wanted), cursors)
        text = as_csv(RANKING_COLUMNS, (entry._asdict() for entry in page.entries))
        download = spreadsheet(period.key, text, wanted.format)
        return Answer(download, self._max_age(period, wanted), cursors)

    async def get_standing(self, asked: Asked[OfEntry]) -> Answer:
        period = self._period(asked.parameters)
        page = await self._boards.entry(period, asked.parameters.player_id)
        if not page.entries:
            raise Problem(404, f"that player is not on the board for {period.key}")
        fields = board_facts(period, page.total, self._calendar()) | page.entries[0]._asdict()
        standing = models.Standing.model_validate(fields)
        return Answer(standing, self._max_age(period, asked.parameters))

    async def get_distribution(self, asked: Asked[OfPeriod]) -> Answer:
        period = self._period(asked.parameters)
        spread = await self._boards.distribution(period, self._points_step)
        buckets = [
            models.Bucket(points=number * spread.bucket_size, players=players)
            for number, players in enumerate(spread.players)
        ]
        distribution = models.Distribution.model_validate(
            board_facts(period, sum(spread.players), self._calendar())
            | {"bucket_size": spread.bucket_size, "buckets": buckets}
        )
        return Answer(distribution, self._max_age(period, asked.parameters))

    def _period(self, wanted: OfPeriod) -> Period:
        try:
            return parse_period(wanted.period, self._calendar().date())
        except ValueError as error:
            raise Problem(400, f"period: {error}") from None

    def _max_age(self, period: Period, wanted: OfPeriod) -> int:
        """`yesterday` is closed too, but means another board after midnight."""
        settled = wanted.period == period.key and period.is_closed(self._calendar())
        return SETTLED_SECONDS if settled else LIVE_SECONDS


def _start(period: Period, wanted: OfBoardPage) -> From | Before | Around:
    """A cursor wins over `around`, so that a client can page by adding it to the same query."""
    if wanted.cursor:
        return read_board_cursor(period, wanted.cursor)
    return Around(wanted.around) if wanted.around else From()
