"""The routes by which players reach whoever runs the site."""

from spoons_common.days import Calendar
from spoons_common.version import VERSION
from spoons_scores.http.models import NoParameters
from spoons_scores.http.operation import Answer, Asked, Operation, Problem
from spoons_scores.limits import RequestLimits
from spoons_scores.moderation import models
from spoons_scores.moderation.models import Reporting
from spoons_scores.moderation.reports import Report, Reports
from spoons_scores.players.models import OfPlayer
from spoons_scores.players.names import NamePolicy
from spoons_scores.players.visibility import NO_PLAYER, SETTLED_SECONDS


class ReportRoutes:
    def __init__(
        self,
        reports: Reports,
        contact: str,
        names: NamePolicy,
        limits: RequestLimits,
        calendar: Calendar,
    ) -> None:
        self._reports = reports
        self._site = models.Site(version=VERSION, contact=contact or None, names=names)
        self._limits = limits
        self._calendar = calendar

    def operations(self) -> list[Operation]:
        return [
            Operation("GET", "/site", self.get_site, NoParameters, models.Site, "Who runs it"),
            Operation(
                "POST",
                "/players/{player_id}/reports",
                self.report_player,
                OfPlayer,
                None,
                "Report a player's name or score",
                "A reporter has one open report of each kind for each player, which keeps the name"
                " as it then was. It hides nobody: it only puts the player on a moderator's list.",
                body=Reporting,
                needs_token=True,
                problems={404: "That player has no public record."},
            ),
        ]

    async def get_site(self, _: Asked[NoParameters]) -> Answer:
        return Answer(self._site, SETTLED_SECONDS)

    async def report_player(self, asked: Asked[OfPlayer]) -> Answer:
        report = Report(asked.parameters.player_id, asked.body.about, self._calendar())
        if report.player_id == asked.player_id:
            raise Problem(400, "player_id: that is the caller's own")
        self._limits.spend_on_report(asked.address)
        if not await self._reports.add(asked.player_id, report):
            raise Problem(404, NO_PLAYER)
        return Answer(None)
