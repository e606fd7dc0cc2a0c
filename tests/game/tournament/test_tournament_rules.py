"""A tournament's rules, with no I/O."""

import uuid
from collections import Counter
from datetime import timedelta
from itertools import combinations
from random import Random

import pytest

from simulation.fake_clock import FakeClock
from simulation.remote_player import RemotePlayer
from spoons_game.coach.log import DealLog
from spoons_game.coach.tally import Tally, tally_of
from spoons_game.lobby.lobby import NotNow
from spoons_game.play.absence import in_a_tournament
from spoons_game.play.live_match import LiveMatch
from spoons_game.play.scheduler import Scheduler
from spoons_game.rules.chance import Chance
from spoons_game.rules.match import Match
from spoons_game.rules.setup import EAST, NORTH, SOUTH, WEST, Ending, Game, Holder, Setup
from spoons_game.tournament.seating import seat, table_sizes
from spoons_game.tournament.standings import rank_request, record_request, standings_in
from spoons_game.tournament.tournament import Progress, Situation, Stage, Tournament
from spoons_scores.tournaments.messages import showings_in, standing_messages
from tests.support.cards import SEED, lose_deal
from tests.support.clients import player_id
from tests.support.site import moment

NOON = moment("2026-12-25 12:00")


class Hall:
    """Stands in for a replica, and ranks as the score service does."""

    def __init__(self, people, rounds=2):
        self.it = Tournament(str(uuid.UUID(int=people)), "club", NOON, round_count=rounds)
        self.now, self.steady_since, self.present, self.progress = NOON, NOON, set(), {}
        self.scores_are_up, self.has_organiser = True, False
        for number in range(people):
            self.arrive(player_id(number))

    def arrive(self, one):
        self.it.enter(one, None, NOON)
        self.present.add(one)

    def ranked(self, request):
        return standings_in(standing_messages(showings_in(request.entrants)))

    def situation(self):
        standings = (
            self.ranked(rank_request(self.it, self.progress)) if self.scores_are_up else None
        )
        known = {one.match_id: Progress() for one in self.it.tables} | self.progress
        return Situation(
            self.now, self.steady_since, self.present, self.has_organiser, known, standings
        )

    def wait(self, **span):
        self.now += timedelta(**span)
        self.it.advance(self.situation())
        return self.it.stage

    def start(self):
        self.it.start(self.situation())
        return self

    def finish(self, tables=None):
        for table in self.it.tables if tables is None else tables:
            self.progress[table.match_id] = Progress(Tally(), self.now)
        return self.wait(seconds=3)


@pytest.mark.parametrize("people", range(1, 201))
def test_everyone_there_has_one_seat_and_the_standings_equal_an_independent_count(people):
    random, hall = Random(people), Hall(people, rounds=1 + people % 4)
    it, points, newcomers = hall.it, Counter(), iter(range(people, 1000))
    hall.start()
    while not it.is_decided:
        seated = [one for table in it.tables for one in table.people]
        there = {one for one in hall.present if one in it.entrants and not it.entrants[one].left}
        if it.stage is Stage.ROUND:
            assert sorted(seated) == sorted(there)
        else:
            there &= points.keys()
            assert len(set(seated)) == min(4, len(there))
            assert min(map(points.get, seated)) >= max(
                map(points.get, there - {*seated}), default=0
            )
        for table in it.tables:
            seats = range(len(it.setup_of(table).seats))
            assert len(seats) in (3, 4, 5)
            assert not table.bots or len(seated) < 3
            spoons, fours, losers = Counter(), Counter(), []
            for deal in range(len(seats) - 1 if it.final else random.randrange(6)):
                *safe, loser = random.sample(
                    [s for s in seats if not it.final or s not in losers],
                    len(seats) - (deal if it.final else 0),
                )
                spoons.update(safe)
                fours[safe[0]] += 1
                losers.append(loser)
            tally = Tally(
                tuple(spoons[s] for s in seats), tuple(fours[s] for s in seats), tuple(losers)
            )
            hall.progress[table.match_id] = Progress(tally, hall.now)
            for place, one in enumerate(table.people):
                points[one] += 0 if it.final else 100 * spoons[place] + 150 * fours[place]
        for one in random.sample(sorted(it.entrants)[1:], len(it.entrants) // 6):
            random.choice([hall.present.discard, it.leave, it.remove, hall.arrive])(one)
        for _ in range(random.randrange(4)):
            hall.arrive(player_id(next(newcomers)))
        hall.wait(seconds=3)
        hall.wait(seconds=10)

    it.crown(hall.ranked(record_request(it, hall.situation().standings)))
    points = {one: points[one] for one in points if one in it.entrants}
    assert {one.player_id: one.points for one in it.podium} == points
    order = [*(set(seats) - set(losers)), *reversed(losers)]
    finalists = [one for s in order if s < len(seated) and (one := seated[s]) in it.entrants]
    rest = [total for one, total in points.items() if one not in finalists]
    assert {one.player_id: one.rank for one in it.podium} == {
        one: 1
        + (
            finalists.index(one)
            if one in finalists
            else len(finalists) + sum(other > total for other in rest)
        )
        for one, total in points.items()
    }


@pytest.mark.parametrize(("people", "sizes"), [(6, [3, 3]), (7, [4, 3]), (9, [4, 5]), (10, [5, 5])])
def test_tables_are_of_four_but_where_the_number_needs_three_or_five(people, sizes):
    assert table_sizes(people) == sizes


@pytest.mark.parametrize(("people", "rounds"), [(16, 2), (30, 4), (200, 8)])
def test_nobody_meets_twice_where_there_is_room(people, rounds):
    earlier = []
    for number in range(rounds):
        earlier += seat([f"{one}" for one in range(people)], earlier, Chance(SEED, f"{number}"))
    pairs = Counter(pair for table in earlier for pair in combinations(sorted(table), 2))
    assert max(pairs.values()) == 1


def test_a_late_table_counts_with_what_it_saved_and_the_wait_does_not_run_in_an_outage():
    hall = Hall(8).start()
    done, late = hall.it.tables
    hall.progress[late.match_id] = Progress(Tally((1, 1, 1, 0), (1, 0, 0, 0), (3,)))
    hall.finish([done])
    hall.now = hall.steady_since = hall.it.ends_at + timedelta(seconds=40)
    assert hall.wait(seconds=29) is Stage.ROUND
    assert hall.wait(seconds=1) is Stage.STANDINGS
    hall.progress[late.match_id] = Progress(Tally((9, 9, 9, 9), (0, 0, 0, 0), ()), hall.now)
    assert [one.points for one in hall.situation().standings[:4]] == [250, 100, 100, 0]


def test_a_hold_waits_at_the_standings_and_not_for_ever():
    hall = Hall(4).start()
    hall.it.hold(hall.now, held=True)
    hall.finish()
    assert hall.wait(minutes=90) is Stage.STANDINGS
    hall.it.hold(hall.now, held=False)
    assert hall.wait(seconds=0) is Stage.ROUND
    hall.it.hold(hall.now, held=True)
    hall.finish()
    hall.wait(hours=2, seconds=10)
    assert (hall.it.is_decided, hall.it.final) == (True, None)


def test_an_empty_room_is_waited_for_and_a_final_waits_for_the_standings():
    hall = Hall(4).start()
    hall.finish()
    everyone, hall.present = hall.present, set()
    assert hall.wait(minutes=14) is Stage.STANDINGS
    hall.present = everyone
    assert hall.wait(seconds=1) is Stage.ROUND
    hall.finish()
    hall.scores_are_up = False
    assert hall.wait(minutes=1) is Stage.STANDINGS
    hall.scores_are_up = True
    assert hall.wait(seconds=1) is Stage.FINAL


def test_a_lobby_closes_once_it_has_had_no_organiser_for_a_quarter_of_an_hour():
    hall = Hall(4)
    hall.has_organiser = True
    assert hall.wait(minutes=20) is Stage.LOBBY
    hall.has_organiser = False
    assert (hall.wait(minutes=14), hall.wait(minutes=1)) == (Stage.LOBBY, Stage.CLOSED)


def test_a_spoon_that_a_stand_in_takes_earns_nothing():
    match = Match(Setup((Holder.PERSON,) * 4, 1, ending=Ending.BELL), SEED)
    lose_deal(match, EAST, first=SOUTH)
    lose_deal(match, NORTH, first=WEST)
    log = {1: DealLog(), 2: DealLog()}
    log[1].note_stand_in(SOUTH, 1000, goes_on=False)
    log[2].note_stand_in(WEST, 1500, goes_on=False)  # It only passed a card.
    assert tally_of(match, log) == Tally((1, 2, 1, 1), (0, 1, 0, 0), (EAST, NORTH))


def test_the_final_waits_for_an_empty_room_and_is_not_handed_to_the_only_one_there():
    hall = Hall(5, rounds=1).start()
    hall.finish()
    hall.present = set()
    assert (hall.wait(minutes=5), hall.it.is_decided) == (Stage.STANDINGS, False)
    hall.present = {player_id(4)}
    assert (hall.wait(minutes=1), hall.it.is_decided) == (Stage.STANDINGS, False)
    hall.has_organiser = True
    hall.wait(seconds=1)
    assert (hall.it.is_decided, hall.it.final) == (True, None)
    with pytest.raises(NotNow, match="is over"):
        hall.it.remove(player_id(4))


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", Game)
def test_nobody_wins_the_final_by_leaving_it_to_a_stand_in(game, seed):
    match = Match(Setup((Holder.PERSON, Holder.PERSON, Holder.BOT), 1, game=game), bytes([seed]))
    scheduler = Scheduler(match, stand_ins_yield=True)
    for absent in (SOUTH, WEST):
        scheduler.stand_in(absent, 0)
    while plan := scheduler.next():
        scheduler.apply(plan[2], plan[0])
    assert match.winner == NORTH


def test_every_table_begins_and_ends_by_the_clock_whoever_is_there():
    for arrives in (0, 2):
        clock, match = FakeClock(), Match(Setup((Holder.PERSON,) * 4, 1, ending=Ending.BELL), SEED)
        live = LiveMatch(match, clock, in_a_tournament(5, 125, is_final=False))
        clock.advance(arrives)
        RemotePlayer(live, clock, SOUTH, round_trip=0).watch()
        assert clock.advance_until(
            lambda live=live: not live.snapshot(SOUTH).countdown_ms, at_most=9
        )
        assert clock.time() == 5
        assert clock.advance_until(lambda match=match: match.over, at_most=200)
        assert 125 <= clock.time() < 128
        assert match.results
