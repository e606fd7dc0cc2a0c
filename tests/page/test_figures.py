"""What the page tells players must be what the services do."""

import json
import re
from datetime import timedelta

from playwright.async_api import expect

from spoons_common.codes import CLUB_CODE, TABLE_CODE
from spoons_common.days import BOARD_GRACE
from spoons_game.coach.tips import LATE_REACH_WINDOW
from spoons_game.lobby.faces import FACES
from spoons_game.lobby.length import default_ending
from spoons_game.lobby.lobby import MAX_PEOPLE
from spoons_game.play.absence import DAWDLING_SECONDS, HESITATION_SECONDS
from spoons_game.play.pausing import GATHERING_SECONDS
from spoons_game.play.scheduler import MAX_LAG_MS
from spoons_game.rules.daily import ARCHIVE_DAYS
from spoons_game.rules.deal.spoons import EARLY_REACH_WAIT, SCRAMBLE_LIMIT
from spoons_game.rules.setup import LIFE_COUNTS, MAX_SEATS, SEAT_COUNTS, Ending, Setup
from spoons_game.site.player_cookie import COOKIE_DAYS
from spoons_game.storage.retention import KEEP_FINISHED, KEEP_UNFINISHED
from spoons_game.tournament.seating import TABLE_SIZE
from spoons_game.tournament.tournament import ROUND, ROUND_COUNTS, UNATTENDED
from spoons_scores.boards.periods import MAX_DAYS
from spoons_scores.clubs.club import MAX_CLUBS, MAX_MEMBERS, MAX_NAME_GRAPHEMES
from spoons_scores.players.generated_names import ADJECTIVES, ANIMALS
from spoons_scores.players.models import MAX_GROUP
from spoons_scores.players.names import MAX_BYTES, MAX_GRAPHEMES
from spoons_scores.players.registration import KEPT_WITHOUT_PLAYING
from spoons_scores.players.streaks import STREAK_GAP
from spoons_scores.results.points import POINTS_FOR, DealOutcome, points_of
from tests.support.clients import daily, player_id
from tests.support.processes import ROOT

LANGUAGE = ROOT / "frontend/src/language"


def test_every_figure_in_the_pages_texts_is_the_services_own():
    assert json.loads((LANGUAGE / "figures.json").read_text()) == {
        "points": POINTS_FOR,
        "bestPoints": points_of([DealOutcome(True, True)] * 9, won=True),
        "lives": Setup().lives,
        "earlyReachSeconds": EARLY_REACH_WAIT / 1000,
        "scrambleSeconds": SCRAMBLE_LIMIT / 1000,
        "idleSeconds": HESITATION_SECONDS,
        "fairRoundTripMs": MAX_LAG_MS,
        "streakHours": STREAK_GAP / timedelta(hours=1),
        "archiveDays": ARCHIVE_DAYS,
        "nameLength": MAX_GRAPHEMES,
        "nameBytes": MAX_BYTES,
        "groupSize": MAX_GROUP,
        "seats": {game: {"least": min(n), "most": max(n)} for game, n in SEAT_COUNTS.items()},
        "firstOutFrom": min(n for n in range(MAX_SEATS) if default_ending(n) is Ending.FIRST_OUT),
        "tablePeople": MAX_PEOPLE,
        "faces": len(FACES),
        "mostLives": max(LIFE_COUNTS),
        "codeLength": TABLE_CODE.length,
        "clubCodeLength": CLUB_CODE.length,
        "clubNameLength": MAX_NAME_GRAPHEMES,
        "clubMembers": MAX_MEMBERS,
        "clubsEach": MAX_CLUBS,
        "rangeDays": MAX_DAYS,
        "dawdlingSeconds": DAWDLING_SECONDS,
        "gatheringSeconds": GATHERING_SECONDS,
        "lateReachSeconds": LATE_REACH_WINDOW / 1000,
        "idleDays": KEPT_WITHOUT_PLAYING.days,
        "cookieDays": COOKIE_DAYS,
        "replayDays": KEEP_FINISHED.days,
        "unfinishedHours": KEEP_UNFINISHED / timedelta(hours=1),
        "boardGraceHours": BOARD_GRACE / timedelta(hours=1),
        "tournament": {
            "mostRounds": max(ROUND_COUNTS),
            "roundMinutes": ROUND / timedelta(minutes=1),
            "finalists": TABLE_SIZE,
            "unattendedMinutes": UNATTENDED / timedelta(minutes=1),
        },
    }


async def test_the_help_page_shows_the_points_that_the_score_service_gives(site, browser):
    best = daily(1, "F" * 9)
    await site.record(best)
    result = await site.get(f"/results/{best['matchId']}/players/{player_id(1)}")
    tab = await browser.open(f"{site.game_url}/#/help")
    for line in result["lines"]:
        await expect(tab(f'[data-feat="{line["feat"]}"]')).to_have_text(str(line["each"]))
    await tab.shows(f"{result['points']:,}", within="#points-table")


def test_every_other_language_has_every_word_of_the_generated_names():
    others = [path for path in (LANGUAGE / "texts").iterdir() if path.stem != "en"]
    assert others
    for path in others:
        words = (LANGUAGE / "names" / path.name).read_text()
        assert set(re.findall(r"(\w+): ", words)) >= {*ADJECTIVES, *ANIMALS}


async def test_one_slow_day_does_not_flatten_a_chart_and_the_points_have_a_key(site, browser):
    me, reactions = site.player(), [1100 - round(300 * day / 28) for day in range(29)]
    reactions.insert(10, 8000)
    days = [site.calendar().date() - timedelta(days=29 - day) for day in range(30)]
    await site.record(
        *(daily(me.id, day=day, reactionMs=ms) for day, ms in zip(days, reactions, strict=True))
    )
    tab = await browser.open(f"{site.game_url}/#/stats", token=me.token)
    await expect(tab('[data-chart="reaction"] .upright span')).to_have_text(["1.20 s", "0.80 s"])
    await tab.shows("Off the scale: 8.00", within='[data-chart="reaction"]')
    key = ["Par or better", "Below par", "Par"]
    await expect(tab('[data-chart="points"] [data-key]')).to_have_text(key)
