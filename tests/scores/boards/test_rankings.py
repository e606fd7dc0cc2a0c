"""The boards, as their readers see them."""

import base64
import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spoons_scores.boards.cursors import read_board_cursor
from spoons_scores.boards.periods import ALL_TIME
from spoons_scores.http.operation import Problem
from spoons_scores.results.cursors import read_history_cursor
from tests.support.clients import daily, player_id


def numbers(page):
    return [int(entry["player_id"], 16) for entry in page["entries"]]


@pytest.fixture
async def thirty(site):
    """Player n is listed nth, and each three share their points."""
    await site.record(
        *(daily(n, "S" * (9 - (n - 1) // 3) + "LLL" * (n > 3), playMs=n) for n in range(1, 31))
    )
    return site


async def test_rule_19_ties_share_a_rank_and_are_listed_by_play_time_and_then_id(site):
    await site.record(
        daily(1, "LLL"),
        daily(2, "SLLL", playMs=9000),
        daily(4, "SLLL", playMs=5000),
        daily(3, "SLLL", playMs=5000),
        daily(5, "FLLL"),
    )
    board = await site.get("/rankings/today")
    assert numbers(board) == [5, 3, 4, 2, 1]
    assert [entry["rank"] for entry in board["entries"]] == [1, 2, 2, 2, 5]


async def test_an_empty_board_has_every_field(site):
    assert await site.get("/rankings/today") == {
        "period": "2026-12-25",
        "total": 0,
        "ends_at": "2026-12-26T00:00:00Z",
        "closes_at": "2026-12-26T01:00:00Z",
        "closed": False,
        "par": None,
        "entries": [],
        "next_cursor": None,
        "previous_cursor": None,
        "feed_cursor": (await site.get("/feed"))["next_cursor"],
    }


async def test_250_equal_players_are_each_seen_once_forward_and_backward(site):
    await site.record(*(daily(number) for number in range(250)))
    forward = [await site.get("/rankings/today", limit=7)]
    while cursor := forward[-1]["next_cursor"]:
        forward.append(await site.get("/rankings/today", limit=7, cursor=cursor))
    backward = [forward[-1]]
    while cursor := backward[-1]["previous_cursor"]:
        backward.append(await site.get("/rankings/today", limit=7, cursor=cursor))
    assert [number for page in forward for number in numbers(page)] == list(range(250))
    assert backward[::-1] == forward
    assert {entry["rank"] for page in forward for entry in page["entries"]} == {1}


async def test_a_players_rank_is_one_value_however_it_is_read(thirty):
    me = player_id(14)
    cursor = (await thirty.get("/rankings/today", limit=13))["next_cursor"]
    queries = [{}, {"cursor": cursor}, {"around": me, "limit": 1}, {"players": me}]
    pages = [await thirty.get("/rankings/today", **query) for query in queries]
    seen = [entry for page in pages for entry in page["entries"] if entry["player_id"] == me]
    seen.append(await thirty.get(f"/rankings/today/players/{me}"))
    assert [entry["rank"] for entry in seen] == [13] * 5


@pytest.mark.parametrize(
    ("around", "limit", "first", "last"),
    [(2, 10, 1, 10), (15, 5, 13, 17), (15, 10, 11, 20), (30, 10, 21, 30), (99, 10, 1, 10)],
)
async def test_around_centres_a_full_page(thirty, around, limit, first, last):
    page = await thirty.get("/rankings/today", around=player_id(around), limit=limit)
    assert numbers(page) == list(range(first, last + 1))
    assert (page["previous_cursor"] is None, page["next_cursor"] is None) == (
        first == 1,
        last == 30,
    )


async def test_a_group_of_friends_keeps_its_ranks_on_the_whole_board(thirty):
    group = f"{player_id(20)}, {player_id(11).upper()},{player_id(99)},{player_id(20)},"
    page = await thirty.get("/rankings/today", players=group)
    assert (numbers(page), page["total"]) == ([11, 20], 30)
    assert [entry["rank"] for entry in page["entries"]] == [10, 19]
    repeated = f"/rankings/today?players={player_id(20)}&players={player_id(11)}"
    assert await thirty.get(repeated) == page


async def test_a_cursor_whose_entry_has_gone_still_leads_somewhere(site):
    last = site.player()
    await site.record(daily(1, "SLLL"), daily(last.id))
    cursor = (await site.get("/rankings/today", limit=1))["next_cursor"]
    await site.request("DELETE", "/me", by=last)
    page = await site.get("/rankings/today", cursor=cursor)
    assert (page["entries"], page["next_cursor"]) == ([], None)
    assert numbers(await site.get("/rankings/today", cursor=page["previous_cursor"])) == [1]


async def test_a_cursor_carried_past_midnight_says_which_board_it_belongs_to(thirty):
    cursor = (await thirty.get("/rankings/today", limit=1))["next_cursor"]
    thirty.calendar.advance(days=1)
    problem = await thirty.get("/rankings/today", cursor=cursor, status=400)
    assert "belongs to 2026-12-25" in problem["detail"]


async def test_a_week_and_all_time_are_sums_of_ranked_dailies(site):
    site.calendar.set("2027-01-04 12:00")
    days = ["2026-12-27", "2026-12-28", "2027-01-03", "2027-01-04"]
    await site.record(*(daily(1, "S" * 9, day) for day in days), daily(1, "F" * 9, ranked=False))
    for period, dailies in [("2026-W52", 1), ("last-week", 2), ("this-week", 1), ("all-time", 4)]:
        entry = await site.get(f"/rankings/{period}/players/{player_id(1)}")
        assert (entry["points"], entry["dailies"], entry["wins"]) == (
            1400 * dailies,
            dailies,
            dailies,
        )
    week = await site.get("/rankings/last-week")
    assert (week["period"], week["ends_at"]) == ("2026-W53", "2027-01-04T00:00:00Z")
    assert (await site.get("/rankings/all-time"))["closes_at"] is None


async def test_the_distribution_counts_players_at_each_total(site):
    await site.record(daily(1), daily(2), daily(3, "FLLL"))
    spread = await site.get("/rankings/today/distribution")
    assert (spread["total"], spread["bucket_size"]) == (3, 50)
    assert [(b["points"], b["players"]) for b in spread["buckets"]] == [
        (0, 2), (50, 0), (100, 0), (150, 0), (200, 0), (250, 1)
    ]  # fmt: skip
    await site.record(*(daily(4, "F" * 9, f"2026-11-{day:02}") for day in range(1, 31)))
    spread = await site.get("/rankings/all-time/distribution")
    assert (spread["bucket_size"], len(spread["buckets"])) == (850, 98)
    assert (spread["buckets"][0]["players"], spread["buckets"][-1]["players"]) == (3, 1)


async def test_a_period_is_understood_as_people_type_it(site):
    for period, forms in {
        "2026-01-05": [
            "2026-1-5",
            "20260105",
            "2026%2F01%2F05",
            "2026.01.05",
            "2026_01_05",
            "2026. 1. 5.",
            "2026\u201301\u201305",
        ],
        "2026-12-25": ["Today", "TODAY", "%20today%0A", "\uff12\uff10\uff12\uff16-12-25"],
        "2026-12-24": ["yesterday"],
        "2026-W52": ["this-week", "This Week", "this_week", "2026-w52", "2026W52"],
        "2026-W05": ["2026-W5", "2026_W05", "2026.W05", "2026-W-05", "2026 week 5"],
        "all-time": ["alltime", "All time"],
    }.items():
        for typed in forms:
            assert (await site.get(f"/rankings/{typed}"))["period"] == period


@pytest.mark.parametrize(
    ("path", "status", "causes"),
    [
        ("/rankings/01-05-2026", 400, ["'01-05-2026' is not a day", "YYYY-MM-DD"]),
        ("/rankings/2026-02-30", 400, ["out of range", "YYYY-MM-DD"]),
        ("/rankings/01052026", 400, ["the year must be", "YYYY-MM-DD"]),
        ("/rankings/2027-W53", 400, ["2027 has no ISO week 53"]),
        ("/rankings/tomorrow", 400, ["not a period", "all-time"]),
        ("/rankings/today?limit=501", 400, ["limit", "500"]),
        ("/rankings/today?limit=ten", 400, ["limit", "integer"]),
        ("/rankings/today?cursor=abc", 400, ["cursor"]),
        ("/rankings/today?around=Kit", 400, ["around", "32 hex digits"]),
        ("/rankings/today?format=xml", 400, ["format", "csv"]),
        (f"/rankings/today?players={','.join(map(player_id, range(101)))}", 400, ["100 players"]),
        (f"/rankings/today/players/{player_id(1)}", 404, ["not on the board for 2026-12-25"]),
        ("/leaderboard", 404, ["/api/v1/docs"]),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
async def test_a_bad_request_gets_a_problem_that_names_the_cause(site, path, status, causes):
    response = await site.request("GET", path)
    assert (response.status, response.content_type) == (status, "application/problem+json")
    assert response.headers["access-control-allow-origin"] == "*"
    detail = (await response.json())["detail"]
    assert all(cause in detail for cause in causes), detail


async def test_a_trailing_slash_is_understood_and_a_missing_version_is_pointed_out(thirty):
    assert await thirty.get("/rankings/today/") == await thirty.get("/rankings/today")
    async with thirty.http.get(f"{thirty.scores_url}/api/rankings/today") as response:
        assert response.status == 404
        assert "/api/v1/docs" in (await response.json())["detail"]


async def test_csv_is_the_same_page_and_pages_by_its_link_header(thirty):
    page = await thirty.get("/rankings/today", limit=20)
    response = await thirty.request("GET", "/rankings/today?limit=20&format=CSV")
    rows = list(csv.DictReader(io.StringIO(await response.text())))
    assert rows == [{name: str(entry[name]) for name in rows[0]} for entry in page["entries"]]
    async with thirty.http.get(response.links["next"]["url"]) as rest:
        assert len((await rest.text()).splitlines()) == 1 + 10
        assert set(rest.links) == {"prev"}
    excel = await thirty.request("GET", "/rankings/today?limit=20&format=excel")
    assert await excel.text("utf-8") == "\ufeff" + await response.text()


async def test_reads_can_be_cached_briefly_and_checked_by_etag(thirty):
    for path, seconds in [("today", 5), ("yesterday", 5), ("2026-12-24", 60)]:
        response = await thirty.request("GET", f"/rankings/{path}")
        assert response.headers["cache-control"] == f"public, max-age={seconds}"
    held = {"if-none-match": response.headers["etag"]}
    assert (await thirty.request("GET", "/rankings/2026-12-24", headers=held)).status == 304
    await thirty.record(daily(1, day="2026-12-24"))
    assert (await thirty.request("GET", "/rankings/2026-12-24", headers=held)).status == 200


@given(st.text() | st.text("PiAyMDI2LTEyLTI1IDc", max_size=90))
def test_any_text_that_is_not_a_cursor_is_refused_cleanly(text):
    for read in (lambda: read_board_cursor(ALL_TIME, text), lambda: read_history_cursor(text)):
        with pytest.raises(Problem, match="cursor"):
            read()


async def test_empty_parameters_count_as_absent_but_an_empty_group_has_nobody_in_it(thirty):
    assert await thirty.get("/rankings/today?limit=&cursor=&around=") == await thirty.get(
        "/rankings/today"
    )
    assert (await thirty.get("/rankings/today?players="))["entries"] == []


@given(st.integers(0, 60), st.integers(0, 3), st.text("0123456789af <>-\x00\u0663", max_size=20))
def test_a_tampered_cursor_is_refused_or_names_a_place_that_the_database_can_hold(place, cut, junk):
    plain = f"> all-time 700 131000 {player_id(7)}"
    cursor = base64.urlsafe_b64encode((plain[:place] + junk + plain[place + cut :]).encode())
    try:
        points, play_ms, player = read_board_cursor(ALL_TIME, cursor.decode()).position
    except Problem:
        return
    assert (0 <= points < 2**31, 0 <= play_ms < 2**63) == (True, True)
    assert player == player_id(int(player, 16))


async def test_below_a_path_its_links_and_its_description_lead_there(thirty):
    await thirty.start_scores(public_url="https://school.example/games/spoons")
    api = f"{thirty.scores_url}/api/v1"
    async with thirty.http.get(f"{api}/rankings/today?limit=5&format=csv") as response:
        assert response.links["next"]["url"].path == "/games/spoons/api/v1/rankings/today"
    async with thirty.http.get(api, allow_redirects=False) as response:
        assert response.headers["Location"] == "/games/spoons/api/v1/docs"
    servers = (await thirty.get("/openapi.json"))["servers"]
    assert servers == [{"url": "https://school.example/games/spoons"}]


async def test_an_unknown_parameter_is_accepted_and_named_in_a_header(site):
    query = {"limit": "1", "limt": "2", "period": "x", "a\r\nSet-Cookie: é": "", "w" * 900: "1"}
    response = await site.request("GET", "/rankings/today", params=query)
    assert (response.status, response.headers["Spoons-Unknown-Parameters"]) == (
        200,
        f"limt, period, a%0D%0ASet-Cookie%3A%20%C3%A9, {'w' * 32}",
    )
    known = await site.request("GET", "/rankings/today?limit=1&cursor=")
    assert "Spoons-Unknown-Parameters" not in known.headers
