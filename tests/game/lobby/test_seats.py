"""Who has a seat and which face, which game can seat them, and what a club decides."""

from datetime import timedelta
from random import Random
from statistics import mean

import pytest

from simulation.equals import play_among_equals, real_seconds
from spoons_game.lobby.length import expected_seconds
from spoons_game.lobby.lobby import MAX_PEOPLE, BadSettings, Lobby, LobbyFull, NotAllowed, NotNow
from spoons_game.rules.setup import Ending, Game, Holder, Setup
from tests.support.site import moment

NOON = moment("2026-12-25 12:00")


def table_of(count, **settings):
    table = Lobby("BCDF1230", "0", {"0": NOON})
    for number in range(1, count):
        table.join(f"{number}", NOON)
    table.configure("0", **settings)
    return table


def play(table):
    setup = table.start(table.host, table.match_id, f"after {table.match_id}")
    table.in_play = False
    return setup


@pytest.mark.parametrize(
    ("people", "game", "offer"),
    [
        (13, Game.SPOONS, "Spoons seats 2 to 12, and there are 13: play Pig"),
        (2, Game.PIG, "play Spoons, or add a bot"),
    ],
)
def test_a_game_that_cannot_seat_those_present_offers_the_one_that_can(people, game, offer):
    table = table_of(people, game=game)
    with pytest.raises(NotNow, match=offer):
        play(table)
    table.configure("0", game=next(other for other in Game if other is not game))
    assert len(play(table).seats) == people


@pytest.mark.parametrize(("seats", "ending"), [(6, Ending.LAST_IN), (7, Ending.FIRST_OUT)])
def test_the_ending_follows_the_seats_until_it_is_chosen(seats, ending):
    assert play(table_of(2, bots=seats - 2)).ending is ending
    for chosen in (Ending.LAST_IN, Ending.FIRST_OUT):
        assert play(table_of(seats, ending=chosen)).ending is chosen


def test_whoever_sits_out_takes_no_seat_and_gets_one_back_only_if_there_is_one():
    table = table_of(13, game=Game.PIG)
    table.sit_out("0", sitting_out=True)
    table.sit_out("5", sitting_out=True)
    for late in ("13", "14"):
        table.join(late, NOON)
    with pytest.raises(LobbyFull, match="you can watch"):
        table.sit_out("0", sitting_out=False)
    play(table)
    assert (len(table.dealt_in), table.sitting_out) == (13, {"0", "5"})
    table.leave("14", NOON)
    play(table)
    assert table.sitting_out == {"0"}


def test_a_full_table_can_be_watched_by_only_so_many():
    table = table_of(13)
    for number in range(13, MAX_PEOPLE):
        table.join(f"{number}", NOON, watch=True)
    assert len(table.seated) == 13
    with pytest.raises(LobbyFull, match="holds 32"):
        table.join("one more", NOON, watch=True)


def test_a_face_is_its_persons_until_they_pick_another():
    table = table_of(2)
    table.join("kit", NOON, face=9)
    table.join("sam", NOON, face=9)
    table.leave("0", NOON)
    assert table.faces == {"1": 1, "kit": 9, "sam": 2}
    with pytest.raises(NotNow, match="already has that face"):
        table.choose_face("1", 9)
    with pytest.raises(BadSettings, match="0 to 15"):
        table.choose_face("1", 16)
    table.sit_out("kit", sitting_out=True)
    table.choose_face("1", 9)
    assert table.faces == {"1": 9, "kit": 1, "sam": 2}


@pytest.mark.parametrize("seed", range(20))
def test_those_with_a_seat_never_share_a_face_or_crowd_the_table(seed):
    random, table = Random(seed), table_of(1, game=Game.PIG, bots=5)
    for _ in range(300):
        who, face, flag = f"{random.randrange(1, 40)}", random.randrange(16), random.random() < 0.5
        try:
            if who not in table.seen_at:
                table.join(who, NOON, watch=flag, face=face)
            elif (roll := random.random()) < 0.2:
                table.leave(who, NOON)
            elif roll < 0.6:
                table.sit_out(who, sitting_out=flag)
            elif roll < 0.9:
                table.choose_face(who, face)
            else:
                play(table)
        except (LobbyFull, NotNow):
            pass
        assert len({table.faces[one] for one in table.seated}) == len(table.seated)
        assert len(table.seated) + table.bots <= 13


def test_an_organiser_is_host_whenever_present_and_cannot_be_removed():
    table, club = table_of(3), ({"0", "1", "2"}, {"0"})
    later = NOON + timedelta(minutes=2)
    table.see("1", later)
    table.let_time_pass(later)
    table.follow_club(*club, later)
    assert table.host == "1"
    with pytest.raises(NotAllowed, match="organiser"):
        table.remove("1", "0", later)
    table.see("0", later)
    table.follow_club(*club, later)
    assert table.host == "0"


@pytest.mark.parametrize("game", Game)
@pytest.mark.parametrize(("seats", "ending"), [(4, Ending.LAST_IN), (8, Ending.FIRST_OUT)])
def test_the_host_is_told_about_how_long_modelled_matches_take(game, seats, ending):
    setup = Setup((Holder.PERSON,) * seats, 2, game=game, ending=ending)
    taken = mean(real_seconds(play_among_equals(setup, bytes([seed]))) for seed in range(20))
    assert expected_seconds(setup) == pytest.approx(taken, rel=0.2)
