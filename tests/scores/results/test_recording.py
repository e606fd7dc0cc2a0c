"""What the score service takes in, and what it turns away."""

import asyncio
import uuid
from collections import defaultdict
from itertools import product

import pytest
from google.protobuf.json_format import MessageToDict

from simulation.equals import play_among_equals
from spoons.scores.v1 import scores_pb2 as pb
from spoons_game.par.modelled_player import BEGINNER, EXPERT, play_match
from spoons_game.results.messages import pack_results, unpack_results
from spoons_game.rules.endings import WORTH_OF_A_SPOON, WORTH_OF_FOUR_OF_A_KIND
from spoons_game.rules.events import DealEnded
from spoons_game.rules.match import Match
from spoons_game.rules.outcome import Timings
from spoons_game.rules.setup import Ending, Game, Holder, Setup
from spoons_game.storage.checkpoints import MatchHeader
from spoons_scores.results.messages import read_result
from spoons_scores.results.points import POINTS_FOR, Feat, points_of
from spoons_scores.results.result import check_possible
from tests.support.clients import daily, player_id, practice
from tests.support.grpc_web import frame
from tests.support.player import refused
from tests.support.site import moment


async def test_a_result_is_scored_and_can_be_read_line_by_line(site):
    result = daily(1, "FSLFSLL")
    (receipt,) = await site.record(result)
    assert (receipt.status, receipt.points, receipt.ranked) == (pb.STATUS_RECORDED, 700, True)
    read = await site.get(f"/results/{result['matchId']}/players/{player_id(1)}")
    figures = ("points", "deals_survived", "four_of_a_kind_grabs", "won", "ranked")
    assert [read[name] for name in figures] == [700, 4, 2, False, True]
    assert read["lines"] == [
        {"feat": "deal_survived", "count": 4, "each": 100, "points": 400},
        {"feat": "four_of_a_kind_grab", "count": 2, "each": 150, "points": 300},
        {"feat": "match_won", "count": 0, "each": 500, "points": 0},
    ]
    assert [deal["points"] for deal in read["deals"]] == [250, 100, 0, 250, 100, 0, 0]


async def test_a_result_needs_the_service_token(site):
    with refused("UNAUTHENTICATED", "SERVICE_TOKEN"):
        await site.record(daily(1), token=site.player().token)
    with refused("UNAUTHENTICATED"):
        await site.channel(site.scores_grpc).unary_unary(
            "/spoons.scores.v1.ScoreService/RecordResults"
        )(b"")
    assert (await site.get("/rankings/today"))["total"] == 0


async def test_a_browser_has_no_way_to_post_a_result(site):
    await site.start_game()
    response = await site.request("POST", "/rankings/today", by=site.player(), json=daily(1))
    assert response.status == 405
    path = "/spoons.scores.v1.ScoreService/RecordResults"
    call = {"data": frame(b""), "headers": {"content-type": "application/grpc-web"}}
    async with site.http.post(site.scores_url + path, **call) as response:
        assert response.status == 404
    async with site.http.post(site.game_url + path, **call) as response:
        assert response.headers["grpc-status"] == "12"


async def test_a_result_delivered_three_times_twice_at_once_makes_one_entry(site):
    result = daily(1, "SLLL")
    at_once = await asyncio.gather(site.record(result), site.record(result))
    receipts = [*at_once[0], *at_once[1], *await site.record(result, result)]
    assert [r.status for r in receipts].count(pb.STATUS_RECORDED) == 1
    assert {r.points for r in receipts} == {100}
    board = await site.get("/rankings/all-time")
    assert (board["total"], board["entries"][0]["points"]) == (1, 100)


@pytest.mark.parametrize("together", [True, False])
async def test_a_second_ranked_result_for_a_day_never_replaces_the_first(site, together):
    results = [daily(1, "SLLL"), daily(1, "F" * 9)]
    batches = [results] if together else [[one] for one in results]
    receipts = [receipt for batch in batches for receipt in await site.record(*batch)]
    assert [(r.points, r.ranked) for r in receipts] == [(100, True), (2750, False)]
    assert (await site.get(f"/rankings/today/players/{player_id(1)}"))["points"] == 100


def first_out(deals, **changes):
    table = {"mode": "MODE_FRIENDS", "ending": "ENDING_FIRST_OUT", "finished": True}
    return practice(1, deals, **table | changes)


IMPOSSIBLE = {
    "11 deals at most, not 40": daily(1, "S" * 37 + "LLL"),
    "in a deal that was lost": daily(1) | {"deals": [{"fourOfAKindGrab": True}, {}, {}]},
    "4 deals were lost with 3 lives": daily(1, "LLLL"),
    "only 9 deals can be survived": daily(1, "S" * 10),
    "go on after the match has ended": daily(1, "LLLS"),
    "deals go on after": daily(1, "S" * 9 + "L"),
    "the winner, and nobody else": daily(1, "SLLL", won=True),
    "finished when, and only when": daily(1, "SS", finished=True),
    "no completed deal": daily(1, ""),
    "practice is never ranked": practice(1, ranked=True),
    "runs at Normal": daily(1, speed="SPEED_SLOW"),
    "4 seats": daily(1, seats=8),
    "Spoons has 2 to 12 seats": practice(1, seats=13),
    "Pig has 3 to 13 seats": practice(1, seats=2, game="GAME_PIG"),
    "a Daily is Spoons": daily(1, game="GAME_PIG"),
    "not one that this service knows": practice(1, ending=3),
    "only a match with friends": practice(1, ending="ENDING_FIRST_OUT"),
    "only 7 deals can be survived": first_out("S" * 8),
    "only 6 deals can be survived": first_out("S" * 7 + "LLL"),
    "nobody can be out": first_out("SS"),
    "but nobody can": first_out("SSSL"),
    "decided is finished": first_out("LLL", finished=False),
    "that is decided": first_out("FFF", finished=False, won=True),
    "the most points": first_out("SSS", won=True),
    "1 to 6 lives": practice(1, lives=0),
    "cannot be ranked for 2026-12-01": daily(1) | {"day": "2026-12-01"},
    "was a future day": daily(1, ranked=False) | {"day": "2026-12-26"},
    "is in the future": daily(1, day="2026-12-27"),
    "cannot have started": practice(1, startedAt="0001-01-01T00:00:00Z"),
    "is not a day": daily(1) | {"day": ""},
    "is not a match id": daily(1, matchId="7"),
    "is not a player id": daily("Kit"),
    "the mode must be": daily(1, mode=0),
    "started_at is missing": daily(1, startedAt=None),
}


async def test_impossible_results_are_refused_with_reasons_and_the_rest_are_recorded(site):
    first, *refusals, last = await site.record(daily(2), *IMPOSSIBLE.values(), daily(3))
    for reason, receipt in zip(IMPOSSIBLE, refusals, strict=True):
        assert receipt.status == pb.STATUS_REFUSED, reason
        assert reason in receipt.reason
    assert first.status == last.status == pb.STATUS_RECORDED
    assert (await site.get("/rankings/all-time"))["total"] == 2


async def test_whatever_the_game_really_produces_is_accepted(site):
    results = []
    for number in range(42):
        table = Setup((Holder.PERSON, *[Holder.BOT] * (1 + number % 7)), lives=1 + number % 3)
        match = play_match(EXPERT if number % 2 else BEGINNER, table, bytes([number]))
        header = MatchHeader(str(uuid.uuid4()), 1, None, False, (player_id(1),), site.calendar())
        results += unpack_results(pack_results(header, match, {0: Timings()}))
    assert {result.won for result in results} == {True, False}
    receipts = await site.record(*map(MessageToDict, results))
    assert {(r.status, r.reason) for r in receipts} == {(pb.STATUS_RECORDED, "")}


def test_whatever_a_table_produces_is_possible_and_the_most_points_win_at_the_first_out():
    endings, now = (Ending.LAST_IN, Ending.FIRST_OUT), moment("2026-12-25 12:00")
    for game, ending, seats, lives in product(Game, endings, (3, 4, 7), (1, 2, 3)):
        table = Setup((Holder.PERSON,) * seats, lives, game=game, ending=ending)
        whole = play_among_equals(table, f"{seats}/{lives}".encode())
        ids = tuple(map(player_id, table.seats))
        header = MatchHeader(str(uuid.uuid4()), 1, None, False, ids, now, lobby="BCDF1230")
        match = Match(table, whole.record.seed)
        for _, events, _ in match.follow(whole.record):
            if any(isinstance(event, DealEnded) for event in events):
                packed = pack_results(header, match, defaultdict(Timings))
                results = list(map(read_result, unpack_results(packed)))
                for result in results:
                    check_possible(result, now)
        (winner,) = (one for one in results if one.won)
        most = max(points_of(one.deals, won=False) for one in results)
        assert ending is Ending.LAST_IN or points_of(winner.deals, won=False) == most


def test_the_rules_weigh_a_spoon_and_four_of_a_kind_as_their_points_do():
    spoon, four = POINTS_FOR[Feat.DEAL_SURVIVED], POINTS_FOR[Feat.FOUR_OF_A_KIND_GRAB]
    assert spoon * WORTH_OF_FOUR_OF_A_KIND == four * WORTH_OF_A_SPOON


async def test_a_call_takes_500_results_and_no_more(site):
    results = [daily(number, "LL" + "F" * 9) for number in range(501)]
    with refused("INVALID_ARGUMENT", "500 results at most"):
        await site.record(*results)
    assert len(await site.record(*results[:500])) == 500


async def test_calls_that_share_a_transaction_each_get_their_own_receipts(site):
    batches = [
        [daily(10 * call + n, "S" * n + "LLL") for n in range(1 + call % 3)] for call in range(30)
    ]
    answers = await asyncio.gather(*(site.record(*batch) for batch in batches))
    for batch, receipts in zip(batches, answers, strict=True):
        assert [receipt.points for receipt in receipts] == [100 * n for n in range(len(batch))]
    transactions = await site.sql("SELECT DISTINCT xmin::text FROM scores.results")
    assert len(transactions) < len(batches)
