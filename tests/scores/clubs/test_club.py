"""Who may be in a club, and what its periods are."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spoons_scores.boards.periods import Period, key_runs, parse_club_period
from spoons_scores.clubs.club import MAX_MEMBERS, OFFER_LASTS, Club, ClubRefusal, Member
from spoons_scores.players.comparison import register_order
from tests.support.site import moment

TODAY = date(2026, 12, 25)


def club_with(**nicknames):
    club = Club("id", "CODE", "Class 4B", members={"teacher": Member("Teacher", organiser=True)})
    for player, nickname in nicknames.items():
        club.join(player, nickname)
    return club


def cause_of(deed, *arguments, **options):
    with pytest.raises(ClubRefusal) as refused:
        deed(*arguments, **options)
    return refused.value.cause


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Amina", "aMINA"),
        ("Straße", "STRASSE"),
        ("Zo\u00eb", "ZOE\u0308"),
        ("ΝΊΚΟΣ", "νίκος"),
        ("\u0130pek", "ipek"),
        ("I\u015eIK", "\u0131\u015f\u0131k"),
        ("Kit", "\uff2b\uff49\uff54"),
        ("Kit", "K\u200dit\u00ad"),
        ("Kit", "Kit\u2800"),
        ("Kit B", "\u3164Kit\u2800B"),
        ("Kit", "\u041a\u0456t"),
        ("Ian", "lan"),
        ("Desk 10", "Desk lO"),
        *(("Ng'ang'a", f"Ng{mark}ang{mark}a") for mark in "\u2019\u02bc\u00b4`"),
        ("Anne-Marie", "Anne\u2013Marie"),
        ("Zo\u00e9", "Zo\u00e9\u0301"),
        ("\u0218tefan", "\u015etefan"),
        ("\u0639\u0644\u064a\u0627", "\u0639\u0644\u06cc\u0627"),
        ("\u30ab\u30a4", "\u529b\u30a4"),
        ("\u30ab\u30a4", "\uff76\uff72"),
    ],
)
def test_nicknames_that_read_alike_are_one(first, second):
    club = club_with(ann=first, bob="Bob")
    assert cause_of(club.join, "cy", second) == "nickname_taken"
    assert cause_of(club.rename, "bob", second) == "nickname_taken"
    club.join("ann", second)
    assert club.members["ann"].nickname == second


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Zoe", "Zoë"),
        ("S\u0131la", "Sila"),
        ("Amie", "Arnie"),
        ("Alia", "Ali A"),
        ("Ali", "All"),
        ("Soren", "Søren"),
        ("Hân", "Hăn"),
        ("राम", "रमा"),
        ("はな", "ばな"),
    ],
)
def test_names_that_people_tell_apart_are_two(first, second):
    assert len(club_with(ann=first, bob=second).members) == 3


def test_stored_nicknames_that_now_read_alike_both_stay():
    club = club_with(ann="Kit")
    club.members["bob"] = Member("Kit\u2800")
    for player, nickname in (("ann", "Kit"), ("bob", "Kit\u2800")):
        club.join(player, nickname)
    assert len(club.members) == 3


@pytest.mark.parametrize(
    "register",
    [
        [
            "Álvaro",
            "Azra",
            "de Souza",
            "Desk 2",
            "desk 9",
            "Desk 10",
            "Łukasz",
            "Luna",
            "Øyvind",
            "Zoë",
        ],
        ["Елена", "Ёлка", "Жанна", "Яна"],
        ["Άννα", "Βασίλης", "Ήρα", "Ωρίων"],
        ["طالب ٢", "طالب ١٠"],  # noqa: RUF001
        ["あい", "アキ", "いと"],
    ],
)
def test_members_are_in_the_order_of_a_register(register):
    assert sorted(sorted(register, reverse=True), key=register_order) == register


def test_a_nickname_that_an_organiser_set_stays_even_through_leaving():
    club = club_with(ann="Rude")
    club.rename("ann", "Ann")
    club.join("ann", "Ann")
    for again in ("Rude", "ANN"):
        assert cause_of(club.join, "ann", again) == "nickname_locked"
    club.leave("ann")
    assert cause_of(club.join, "ann", "Rude") == "removed_from_club"


def test_locking_all_nicknames_holds_newcomers_too_and_never_an_organiser():
    club = club_with(ann="Ann")
    club.nicknames_locked = True
    club.join("bob", "Bob")
    club.join("teacher", "Ms K")
    assert [cause_of(club.join, one, "New") for one in ("ann", "bob")] == ["nickname_locked"] * 2
    club.nicknames_locked = False
    club.join("ann", "New")
    assert club.members["ann"].nickname == "New"


def test_a_full_or_closed_club_refuses_newcomers_and_still_lets_members_rename():
    club = club_with(**{f"pupil {n}": f"Pupil {n}" for n in range(MAX_MEMBERS)})
    assert cause_of(club.join, "late", "Late") == "club_full"
    club.open = False
    assert cause_of(club.join, "late", "Late") == "club_closed"
    club.join("pupil 1", "One")
    assert club.members["pupil 1"].nickname == "One"


def test_someone_who_is_removed_stays_out_until_readmitted_and_someone_who_left_does_not():
    club = club_with(ann="Ann", bob="Bob")
    club.leave("bob")
    club.join("bob", "Bob")
    for _ in range(2):
        club.remove("ann")
    club.leave("ann")
    assert cause_of(club.join, "ann", "Someone else") == "removed_from_club"
    club.readmit("ann")
    club.join("ann", "Ann")
    assert (club.removed, len(club.members)) == ([], 3)


def test_the_last_organiser_must_hand_over_before_going():
    club = club_with(ann="Ann")
    assert cause_of(club.leave, "teacher") == "last_organiser"
    assert cause_of(club.remove, "teacher") == "last_organiser"
    assert cause_of(club.set_organiser, "teacher", organiser=False) == "last_organiser"
    assert cause_of(club.set_organiser, "stranger", organiser=True) == "no_such_member"
    assert club == club_with(ann="Ann")
    club.set_organiser("ann", organiser=True)
    club.leave("teacher")
    assert club.members == {"ann": Member("Ann", organiser=True)}


def test_an_offer_of_a_table_lapses():
    club, noon = club_with(), moment("2026-12-25 12:00")
    club.offer_table("teacher", "BCDF1230", noon)
    assert club.members["teacher"].table_at(noon + OFFER_LASTS - timedelta(seconds=1)) == "BCDF1230"
    assert club.members["teacher"].table_at(noon + OFFER_LASTS) is None


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("This Month", "2026-12"),
        ("last-month", "2026-11"),
        ("2026/2", "2026-02"),
        ("2026-W52", "2026-W52"),
        ("20261201", "2026-12-01"),
        ("2026-12-01..2026-12-19", "2026-12-01..2026-12-19"),
        ("2026.12.1. .. 2026.12.19.", "2026-12-01..2026-12-19"),
        ("2026\u201312\u201301\u20262026\u201312\u201319", "2026-12-01..2026-12-19"),
        ("2026-09 TO today", "2026-09-01..2026-12-25"),
        ("2028-01..2028-12", "2028-01-01..2028-12-31"),
    ],
)
def test_periods_as_people_type_them(typed, key):
    assert parse_club_period(typed, TODAY).key == key


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2026-12-19..2026-12-01", "backward"),
        ("2026-01-01..2027-01-02", "366 days at most, not 367"),
        ("2026-13", "not a month"),
        ("2026-02-30..today", "not a day"),
        ("all-time..today", "one day to another"),
        ("2026-12-01..", "YYYY-MM-DD..YYYY-MM-DD"),
        ("term", "this-month"),
    ],
)
def test_a_bad_period_is_refused_with_its_cause(typed, cause):
    with pytest.raises(ValueError, match=cause):
        parse_club_period(typed, TODAY)


@given(st.dates(date(2020, 1, 1), date(2033, 1, 1)), st.integers(0, 365))
def test_the_runs_of_keys_cover_each_day_of_a_range_once_and_no_other(first, more):
    last = first + timedelta(days=more)
    runs = key_runs(Period.range(first, last))
    for day in (first + timedelta(days=offset) for offset in range(-400, more + 400, 3)):
        keys = (Period.day(day).key, Period.week_of(day).key, "all-time")
        covered = sum(lowest <= key <= highest for key in keys for lowest, highest in runs)
        assert covered == (first <= day <= last), day
