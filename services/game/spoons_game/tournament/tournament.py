"""A tournament's rules: who is in it, and what comes next.

    lobby ─► round ─► standings ─► round … ─► standings ─► final ─► podium

Invariants: whoever is there as a round begins has exactly one seat in it; once a round is closed
its tallies never change; and nothing waits for ever.
"""

import uuid
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from spoons_game.coach.tally import Tally
from spoons_game.lobby.faces import FACES, distinct_faces
from spoons_game.lobby.length import expected_seconds
from spoons_game.lobby.lobby import BadSettings, NotAllowed, NotNow
from spoons_game.rules.chance import Chance
from spoons_game.rules.erasure import Deletions, covers
from spoons_game.rules.setup import Ending, Game, Holder, Setup
from spoons_game.tournament.seating import FEWEST_WITHOUT_BOTS, TABLE_SIZE, seat

ROUND_COUNTS = range(1, 9)
# These run faster with the time scale.
READY = timedelta(seconds=5)  # For every phone to hear of its table, and reach it.
ROUND = timedelta(minutes=2)
LINGER = timedelta(seconds=3)  # To see how the last deal ended.
STANDINGS = timedelta(seconds=10)
LONGEST_FINAL = timedelta(minutes=5)
# These do not.
LATE = timedelta(seconds=30)
UNATTENDED = timedelta(minutes=15)
LONGEST_HOLD = timedelta(hours=2)
# After an outage, for everyone to be seen again before anyone is taken to be away.
SETTLING = timedelta(seconds=5)
_ATTENDANCE_NOTED_EVERY = timedelta(minutes=1)


class Stage(StrEnum):
    LOBBY = "lobby"
    ROUND = "round"
    STANDINGS = "standings"
    FINAL = "final"
    PODIUM = "podium"
    CLOSED = "closed"


@dataclass(slots=True)
class Entrant:
    face: int
    entered_after: datetime  # The latest deletion, as `rules/erasure.py` has it.
    left: bool = False


@dataclass(slots=True)
class Table:
    match_id: str
    people: list[str | None]  # They have the first seats. None is someone who has been dropped.
    faces: list[int]
    tally: Tally | None = None  # Fixed when its round closes.

    @property
    def bots(self) -> int:
        return TABLE_SIZE - len(self.people) if len(self.people) < FEWEST_WITHOUT_BOTS else 0


class Progress(NamedTuple):
    """How far a table had got at its latest save."""

    tally: Tally = Tally()
    finished_at: datetime | None = None


class Standing(NamedTuple):
    player_id: str
    rank: int
    points: int


class Situation(NamedTuple):
    """What a replica knows besides the tournament itself."""

    now: datetime
    steady_since: datetime  # When its reads last began to succeed, or an empty room to fill.
    present: Collection[str] = ()
    has_organiser: bool = False
    progress: Mapping[str, Progress] = {}  # By match id.
    standings: Sequence[Standing] | None = None  # None if they are behind.


@dataclass(slots=True)
class Tournament:
    id: str
    club: str
    attended_at: datetime  # When an organiser was last seen in its lobby.
    time_scale: float = 1.0
    game: Game = Game.SPOONS
    round_count: int = 4
    stage: Stage = Stage.LOBBY
    entrants: dict[str, Entrant] = field(default_factory=dict)  # In the order that they came.
    removed: list[str] = field(default_factory=list)
    rounds: list[list[Table]] = field(default_factory=list)
    final: Table | None = None
    started_at: datetime | None = None
    # Of the round, the standings or the final.
    opens_at: datetime | None = None
    ends_at: datetime | None = None
    held: bool = False
    is_decided: bool = False  # All that remains is for the score service to record it.
    podium: list[Standing] = field(default_factory=list)  # Everyone's, as recorded.

    @property
    def is_on(self) -> bool:
        return self.stage not in (Stage.PODIUM, Stage.CLOSED)

    @property
    def tables(self) -> list[Table]:
        """The latest."""
        return [self.final] if self.final else self.rounds[-1] if self.rounds else []

    @property
    def numbered_tables(self) -> list[tuple[int, Table]]:
        """Every one so far, in order, with its round's number. The final's is 0."""
        rounds = [(number, one) for number, tables in enumerate(self.rounds, 1) for one in tables]
        return [*rounds, (0, self.final)] if self.final else rounds

    @property
    def is_in_play(self) -> bool:
        return self.stage in (Stage.ROUND, Stage.FINAL) and not self.is_decided

    @property
    def due_at(self) -> datetime | None:
        """When it must next be looked at, if nobody is watching."""
        if not self.is_on or not self.ends_at:
            return self.attended_at + UNATTENDED if self.is_on else None
        is_waiting = self.held and self.stage is Stage.STANDINGS and not self.is_decided
        return self.ends_at + LONGEST_HOLD if is_waiting else self.ends_at

    @property
    def expected_seconds(self) -> int:
        rounds = self.round_count * (READY + ROUND + LINGER + STANDINGS) + READY + LINGER
        final = Setup((Holder.PERSON,) * TABLE_SIZE, 1, game=self.game)
        return round(rounds.total_seconds()) + expected_seconds(final)

    def setup_of(self, table: Table) -> Setup:
        holders = (Holder.PERSON,) * len(table.people) + (Holder.BOT,) * table.bots
        ending = Ending.LAST_IN if table is self.final else Ending.BELL
        return Setup(holders, lives=1, game=self.game, ending=ending)

    def there(self, present: Collection[str]) -> list[str]:
        return [
            one for one, entrant in self.entrants.items() if one in present and not entrant.left
        ]

    # What people do.

    def enter(self, player_id: str, face: int | None, after: datetime) -> None:
        if not self.is_on:
            raise NotNow("that club has no tournament on")
        if player_id in self.removed:
            raise NotAllowed("an organiser has removed you from that tournament")
        if face is not None and face not in FACES:
            raise BadSettings(f"a face is from 0 to {FACES[-1]}, not {face}")
        entrant = self.entrants.setdefault(
            player_id, Entrant(len(self.entrants) % len(FACES), after)
        )
        entrant.face, entrant.left = entrant.face if face is None else face, False
        entrant.entered_after = max(after, entrant.entered_after)

    def leave(self, player_id: str) -> None:
        if self.stage is Stage.LOBBY:
            self.entrants.pop(player_id, None)
        elif player_id in self.entrants:
            self.entrants[player_id].left = True

    def configure(self, rounds: int | None, game: Game | None) -> None:
        if self.stage is not Stage.LOBBY:
            raise NotNow("the settings cannot change once the tournament has begun")
        if rounds is not None and rounds not in ROUND_COUNTS:
            raise BadSettings(f"a tournament has 1 to {ROUND_COUNTS[-1]} rounds, not {rounds}")
        self.round_count, self.game = rounds or self.round_count, game or self.game

    def start(self, situation: Situation) -> None:
        if self.stage is Stage.LOBBY:
            if not self.there(situation.present):
                raise NotNow("a tournament needs someone to play in it: wait for them to join")
            self.started_at = situation.now
            self._open_round(situation)

    def hold(self, now: datetime, *, held: bool) -> None:
        if self.held and not held and self.stage is Stage.STANDINGS and self.ends_at:
            self.ends_at = max(self.ends_at, now)
        self.held = held

    def go_to_final(self, now: datetime) -> None:
        if self.stage is Stage.LOBBY:
            raise NotNow("the final comes after at least one round")
        self.round_count = len(self.rounds)
        self.hold(now, held=False)

    def call_off(self) -> None:
        if self.is_on:
            self.stage = Stage.CLOSED

    def remove(self, player_id: str) -> None:
        if self.is_decided:
            raise NotNow("that tournament is over: remove them from the club instead")
        if player_id in self.entrants:
            self.drop([player_id])
            self.removed.append(player_id)

    def drop(self, player_ids: Collection[str]) -> None:
        """Leaves no trace of them. A stand-in has their seat for the rest of the round."""
        self.entrants = {one: it for one, it in self.entrants.items() if one not in player_ids}
        self.removed = [one for one in self.removed if one not in player_ids]
        self.podium = [one for one in self.podium if one.player_id not in player_ids]
        for _, table in self.numbered_tables:
            table.people = [None if one in player_ids else one for one in table.people]

    def erase(self, deletions: Deletions) -> None:
        """Someone who has entered since deleting their data keeps their place."""
        spared = {
            one for one, it in self.entrants.items() if not covers(deletions, one, it.entered_after)
        }
        self.drop(deletions.keys() - spared)

    # What time does.

    def is_due(self, situation: Situation) -> bool:
        """Whether `advance` would change anything."""
        now, is_steady = situation.now, situation.now - situation.steady_since >= SETTLING
        if self.stage is Stage.LOBBY:
            wait = _ATTENDANCE_NOTED_EVERY if situation.has_organiser else UNATTENDED
            return now - self.attended_at >= wait and is_steady
        if self.is_in_play:
            return self._tables_are_done(situation)
        if self.is_decided or not self.due_at or now < self.due_at or not is_steady:
            return False
        waited = now - (self.ends_at or now)
        if not self._is_final_next:
            return self.held or bool(self.there(situation.present)) or waited >= UNATTENDED
        patience = LATE if situation.has_organiser else UNATTENDED
        return situation.standings is not None and (
            bool(self._finalists(situation)) or waited >= patience
        )

    def advance(self, situation: Situation) -> None:
        if not self.is_due(situation):
            return
        if self.stage is Stage.LOBBY:
            self.attended_at = situation.now
            self.stage = Stage.LOBBY if situation.has_organiser else Stage.CLOSED
        elif self.is_in_play:
            self._close_tables(situation)
        elif self._is_final_next:
            self._open_final(situation)
        elif self.held or not self.there(situation.present):
            self.is_decided = True
        else:
            self._open_round(situation)

    def crown(self, standings: Sequence[Standing]) -> None:
        if self.is_on and self.is_decided:
            self.stage = Stage.PODIUM
            self.podium = [one for one in standings if one.player_id in self.entrants]

    @property
    def _is_final_next(self) -> bool:
        return len(self.rounds) >= self.round_count and not self.held

    def _finalists(self, situation: Situation) -> list[str]:
        """None if only one of several is there, who would win for that alone."""
        ranked, there = situation.standings or (), self.there(situation.present)
        best = [one.player_id for one in ranked if one.player_id in there][:TABLE_SIZE]
        return best if len(best) > 1 or len(ranked) == 1 else []

    def _tables_are_done(self, situation: Situation) -> bool:
        now, steady_since = situation.now, situation.steady_since
        # A table has no row once all its people have deleted their data.
        gone = Progress(finished_at=self.opens_at)
        ends = [situation.progress.get(one.match_id, gone).finished_at for one in self.tables]
        if all(ends):
            return now >= max(filter(None, ends)) + LINGER / self.time_scale
        if self.final and not set(self.final.people) & set(situation.present):
            return now >= steady_since + LATE
        return now >= max(self.ends_at or now, steady_since) + LATE

    def _close_tables(self, situation: Situation) -> None:
        """One that is late counts with the deals that it has saved."""
        for table in self.tables:
            table.tally = situation.progress.get(table.match_id, Progress()).tally
        if self.final:
            self.is_decided, self.ends_at = True, situation.now
        else:
            self.stage, self.opens_at = Stage.STANDINGS, situation.now
            self.ends_at = situation.now + STANDINGS / self.time_scale

    def _open_round(self, situation: Situation) -> None:
        earlier = [list(filter(None, one.people)) for tables in self.rounds for one in tables]
        seated = seat(self.there(situation.present), earlier, self._chance())
        self.rounds.append([self._table(people, number) for number, people in enumerate(seated)])
        self._open(Stage.ROUND, situation.now, ROUND)

    def _open_final(self, situation: Situation) -> None:
        if finalists := self._finalists(situation):
            self.final = self._table(self._chance().shuffled(finalists), 0)
            self._open(Stage.FINAL, situation.now, LONGEST_FINAL)
        else:
            self.is_decided = True

    def _open(self, stage: Stage, now: datetime, length: timedelta) -> None:
        self.stage, self.opens_at = stage, now + READY / self.time_scale
        self.ends_at = self.opens_at + length / self.time_scale

    def _table(self, people: list[str], number: int) -> Table:
        """Its id follows from the tournament's, so it cannot be started twice."""
        match_id = uuid.uuid5(uuid.UUID(self.id), f"{len(self.rounds)}/{number}")
        faces = distinct_faces(people, {one: self.entrants[one].face for one in people})
        return Table(str(match_id), list(people), list(faces.values()))

    def _chance(self) -> Chance:
        return Chance(self.id.encode(), f"seating/{len(self.rounds)}")
