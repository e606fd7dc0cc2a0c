"""The route that gives a club's board, as JSON or as a spreadsheet."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta

from spoons_common.days import Calendar
from spoons_common.spreadsheet import RANKING_COLUMNS, as_csv
from spoons_scores.boards.models import board_facts, spreadsheet
from spoons_scores.boards.pages import Entry
from spoons_scores.boards.pars import Pars
from spoons_scores.boards.periods import BadRange, Period, parse_club_period
from spoons_scores.boards.ranks import shared_ranks
from spoons_scores.clubs.access import FOR_READERS, ClubAccess, id_or_code_in
from spoons_scores.clubs.club import not_a_member
from spoons_scores.clubs.key import columns_for_a_key, for_a_key
from spoons_scores.clubs.models import ClubBoard, OfClubBoard
from spoons_scores.clubs.sheets import sheet_title
from spoons_scores.clubs.totals import ClubTotals, PlayedDay, Reader, Total
from spoons_scores.http.operation import CSV, Answer, Asked, Operation, Problem
from spoons_scores.limits import RequestLimits
from spoons_scores.players.comparison import register_order

_BY_MEMBER = (*RANKING_COLUMNS, "first_day", "last_day")
_BY_DAY = ("day", *RANKING_COLUMNS, "par")


class ClubBoardRoutes:
    def __init__(
        self,
        totals: ClubTotals,
        pars: Pars,
        access: ClubAccess,
        limits: RequestLimits,
        calendar: Calendar,
    ) -> None:
        self._totals = totals
        self._pars = pars
        self._access = access
        self._limits = limits
        self._calendar = calendar
        # The largest has 73,200 rows, so they are made one at a time.
        self._making_sheet = asyncio.Lock()

    def operations(self) -> list[Operation]:
        return [
            Operation(
                "GET",
                "/clubs/{code}/rankings/{period}",
                self.get_club_board,
                OfClubBoard,
                ClubBoard,
                "A club's board",
                "It sums the members' ranked Dailies, with those from before they joined. CSV also"
                " lists those who have not played, with no rank.",
                needs_token=True,
                takes_club_key=True,
                also_gives=(CSV,),
                problems=FOR_READERS,
            )
        ]

    async def get_club_board(self, asked: Asked[OfClubBoard]) -> Answer:
        wanted, period = asked.parameters, self._period(asked.parameters)
        opened = await self._access.to_read(asked) if asked.club_key else None
        reader = Reader(id_or_code_in(asked), asked.player_id, opened.id if opened else None)
        as_shown, columns = (for_a_key, columns_for_a_key) if opened else (dict, list)
        totals = await self._totals.of_members(reader, period)
        if not totals:
            await self._access.find(asked)
            raise not_a_member()
        shown = [one for one in totals if not one.hidden]
        entries = _ranked([one for one in shown if one.dailies])
        missing = [one for one in shown if not one.dailies and not one.organiser]
        missing.sort(key=lambda one: register_order(one.name))
        dates = {"first_day": period.first, "last_day": period.last}
        if wanted.format == "json":
            points, days = await self._totals.par(reader, period, self._calendar().date())
            fields = board_facts(period, len(entries), self._calendar()) | {
                "par": {"points": points, "days": days, "modelled": True} if days else None,
                "club_name": opened and opened.name,
                "entries": [as_shown(one._asdict()) for one in entries[: wanted.limit]],
                "not_played": [as_shown(one._asdict()) for one in missing],
            }
            return Answer(ClubBoard.model_validate(fields | dates))
        if wanted.by == "day":
            self._limits.spend_on_sheet(asked.address)
            names = {one.player_id: one.name for one in shown if one.dailies or not one.organiser}
            text = await self._by_day(period, names, columns(_BY_DAY))
        else:
            rows = [one._asdict() for one in entries]
            rows += (_absent(one.player_id, one.name) for one in missing)
            text = as_csv(columns(_BY_MEMBER), (row | dates for row in rows))
        club = opened or await self._access.find(asked)
        title = sheet_title(club, f"{period.key}-by-{wanted.by}")
        return Answer(spreadsheet(title, text, wanted.format))

    def _period(self, wanted: OfClubBoard) -> Period:
        try:
            return parse_club_period(wanted.period, self._calendar().date())
        except ValueError as error:
            code = error.code if isinstance(error, BadRange) else None
            raise Problem(400, f"period: {error}", code) from None

    async def _by_day(
        self, period: Period, names: Mapping[str, str], columns: Sequence[str]
    ) -> str:
        if period.first is None or period.last is None:
            raise Problem(400, "by: all-time cannot be listed day by day, so ask for a range")
        first, last = period.first, min(period.last, self._calendar().date())
        days = [first + timedelta(days=later) for later in range((last - first).days + 1)]
        async with self._making_sheet:
            played = await self._totals.days(list(names), first, last)
            rows = _day_rows(days, names, played, await self._pars.between(first, last))
            return await asyncio.to_thread(as_csv, columns, rows)


def _ranked(totals: list[Total]) -> list[Entry]:
    totals.sort(key=lambda one: (-one.points, one.play_ms, one.player_id))
    return [
        Entry(rank, one.player_id, one.name, False, one.points, one.play_ms, one.dailies, one.wins)
        for rank, one in zip(shared_ranks(one.points for one in totals), totals, strict=True)
    ]


def _absent(player_id: str, name: str) -> dict[str, object]:
    return {"player_id": player_id, "name": name, "dailies": 0}


def _day_rows(
    days: Sequence[date],
    names: Mapping[str, str],
    played: Sequence[PlayedDay],
    pars: Mapping[date, int],
) -> Iterator[dict[str, object]]:
    totals: dict[date, list[Total]] = defaultdict(list)
    for player_id, day, points, play_ms, won in played:
        sums = (points, play_ms, 1, int(won))
        totals[day].append(Total(player_id, names[player_id], False, False, *sums))
    in_order = sorted(names, key=lambda player_id: register_order(names[player_id]))
    for day in days:
        entries = {one.player_id: one._asdict() for one in _ranked(totals[day])}
        for player_id in in_order:
            row = entries.get(player_id) or _absent(player_id, names[player_id])
            yield row | {"day": day, "par": pars.get(day)}
