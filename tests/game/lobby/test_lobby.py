"""Who is at a table for friends, and what the host may do."""

from datetime import timedelta

import pytest

from spoons_common.codes import TABLE_CODE
from spoons_game.lobby.lobby import BadSettings, Lobby, LobbyFull, NotAllowed, NotInLobby, NotNow
from spoons_game.rules.setup import Ending, Game, Holder, Setup, Speed
from tests.support.site import moment

NOON = moment("2026-12-25 12:00")


def party_of(*people):
    return Lobby("BCDF1230", people[0], dict.fromkeys(people, NOON))


def later(**span):
    return NOON + timedelta(**span)


def test_rule_25_people_sit_in_the_order_that_they_came_and_bots_after_them():
    party = party_of("host", "guest")
    party.configure("host", bots=1, speed=Speed.FAST, lives=6)
    table = party.start("host", after=None, match_id="first")
    assert table == Setup((Holder.PERSON, Holder.PERSON, Holder.BOT), 6, Speed.FAST)


def test_rule_25_bots_give_way_to_people_until_thirteen_people_fill_the_table():
    party = party_of("host")
    party.configure("host", bots=12, game=Game.PIG)
    for number in range(12):
        party.join(f"guest {number}", NOON)
        assert party.bots == 11 - number
    party.join("guest 3", NOON)
    with pytest.raises(LobbyFull, match="seats 13"):
        party.join("one too many", NOON)


def test_rule_25_a_match_needs_two_seats():
    with pytest.raises(NotNow, match="add a bot"):
        party_of("host").start("host", None, "first")


@pytest.mark.parametrize(
    "settings", [{"bots": 13}, {"ending": Ending.BELL}, {"lives": 0}, {"lives": 7, "bots": 1}]
)
def test_settings_out_of_range_change_nothing(settings):
    party = party_of("host")
    with pytest.raises(BadSettings):
        party.configure("host", **settings)
    assert party == party_of("host")


def test_rule_26_a_place_is_kept_for_ten_minutes():
    party = party_of("host", "gone too", "guest")
    party.see("gone too", later(minutes=1))
    party.see("guest", later(minutes=9, seconds=59))
    party.let_time_pass(later(minutes=9, seconds=59))
    assert "host" in party.seen_at
    party.let_time_pass(later(minutes=10))
    assert (party.host, list(party.seen_at)) == ("guest", ["gone too", "guest"])
    with pytest.raises(NotInLobby):
        party.see("host", later(minutes=10))
    party.join("host", later(minutes=10))
    assert party.host == "guest"


@pytest.mark.parametrize("last_match", [None, "first"])
def test_rule_26_a_table_waits_under_two_minutes_for_its_host_who_keeps_a_seat(last_match):
    party = party_of("host", "guest")
    party.match_id = last_match
    party.let_time_pass(later(minutes=5))
    assert party.host == "host"  # Nobody else is there either.
    party.see("guest", later(minutes=1, seconds=50))
    party.let_time_pass(later(minutes=1, seconds=54))
    assert party.host == "host"
    party.let_time_pass(later(minutes=1, seconds=55))
    assert (party.host, list(party.seen_at)) == ("guest", ["host", "guest"])


def test_rule_26_a_table_that_everyone_has_left_is_closed():
    party = party_of("host", "guest")
    party.leave("host", NOON)
    assert party.host == "guest"
    party.leave("guest", NOON)
    with pytest.raises(NotNow, match="has closed"):
        party.join("host", NOON)


def test_someone_who_was_removed_cannot_come_back():
    party = party_of("host", "pest")
    party.remove("host", "pest", NOON)
    for act in (party.join, party.see):
        with pytest.raises(NotAllowed, match="removed you"):
            act("pest", NOON)


def test_a_repeated_start_begins_no_second_match_even_once_the_first_is_over():
    party = party_of("host", "guest")
    assert party.start("host", None, "first")
    assert party.start("host", "first", "too soon") is None
    party.in_play = False
    assert party.start("host", None, "repeat") is None
    assert party.start("host", "first", "rematch")
    assert party.match_id == "rematch"


@pytest.mark.parametrize(
    "typed",
    [
        "BCDF1230",
        "bcdf 1230",
        " Bcdf-123o.\n",
        "b c d f l 2 3 O",
        "BCDF\u2013I230",
        "\u200bBCDF\u00a01230\ufeff",
        "\u201cbcdf_1230\u201d",
        "\uff22\uff23\uff24\uff26\uff11\uff12\uff13\uff10",
        "https://spoons.example/#/table/BCDF1230",
        "Join us! https://spoons.example/table/games/#/table/bcdf1230?from=chat see you",
        "(https://spoons.example/#/table/BCDF1230).",
    ],
)
def test_a_code_is_understood_as_people_type_and_paste_it(typed):
    assert TABLE_CODE.parse(typed) == "BCDF1230"


@pytest.mark.parametrize(
    "typed", ["", "BCDF123", "BCDF12300", "ACDF1230", "BCDF123\u0416", "x" * 9999]
)
def test_anything_else_is_refused_with_what_a_code_looks_like(typed):
    with pytest.raises(ValueError, match="8 letters and digits") as refusal:
        TABLE_CODE.parse(typed)
    assert len(str(refusal.value)) < 150


def test_rule_25_a_guest_sits_out_one_match_and_the_host_until_they_say_otherwise():
    party = party_of("host", "ann", "bob", "cy")
    for who in ("host", "ann"):
        party.sit_out(who, sitting_out=True)
    seated = []
    for number in range(3):
        party.start("host", party.match_id, f"match {number}")
        party.in_play = False
        seated.append(party.dealt_in)
        if number == 1:
            party.sit_out("host", sitting_out=False)
    assert seated == [("bob", "cy"), ("ann", "bob", "cy"), ("host", "ann", "bob", "cy")]


def test_rule_25_bots_do_not_play_by_themselves():
    party = party_of("host", "away")
    party.configure("host", bots=3)
    party.sit_out("host", sitting_out=True)
    with pytest.raises(NotNow, match="needs a person"):
        party.start("host", None, "first", without=["away"])
