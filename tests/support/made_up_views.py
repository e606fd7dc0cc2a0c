"""Shows a page any moment of a tournament of any size, in place of the server's stream."""

from itertools import cycle, islice, product

from playwright.async_api import expect

from spoons.game.v1 import tournament_pb2 as pb
from spoons_game.tournament.seating import table_sizes
from tests.support.grpc_web import frame
from tests.support.tours import CLASS

STAGES = ("lobby", "round", "standings", "final", "podium")
# Each stream repeats the latest view, as the server's does. A new screen starts with none, since a
# page never goes back to an earlier stage.
MADE_UP_STREAM = """{
    const fetchReally = fetch, streams = new Set();
    let latest;
    window.showView = (bytes = latest) => {
        latest = bytes;
        if (bytes) for (const stream of streams) stream.enqueue(new Uint8Array(bytes));
    };
    setInterval(showView, 1000);
    addEventListener("hashchange", () => (latest = undefined));
    window.fetch = async (url, init) => {
        if (!`${url}`.endsWith("/WatchTournament")) return fetchReally(url, init);
        const headers = { "content-type": "application/grpc-web+proto" };
        return new Response(new ReadableStream({ start: (one) => void streams.add(one) }), { headers });
    };
}"""


def nicknames(count):
    longer = (f"{name} {initial}." for initial, name in product("KMNOPW", CLASS))
    return list(islice([*CLASS, *longer], count))


def made_up(stage, names, *, wall=True, game="GAME_SPOONS", place=2):
    """A phone's is that of the entrant at `place`."""
    has_begun, count = stage != "lobby", len(names)
    entrants = [
        pb.Entrant(
            player_id=f"{at + 1:032x}",
            name=name,
            face=at * 7 % 16,
            rank=(at + 1) * has_begun,
            points=50 * (count + 8 - at + 3 * max(0, 3 - at)) * has_begun,
            finalist=at < 4 and stage in ("final", "podium"),
        )
        for at, name in enumerate(names)
    ]
    tournament = pb.Tournament(
        id="6c1f0b7e-2a94-4d35-8e60-b7d2c4a9f135",
        stage=f"STAGE_{stage.upper()}",
        settings={"rounds": 4, "game": game},
        round={"lobby": 0, "round": 2, "standings": 2}.get(stage, 4),
        expected_seconds=660,
        entrant_count=count,
        entrants=entrants if wall else entrants[:5],
    )
    if stage == "final":
        tournament.tables.append(_table(1, entrants[:4], grabs=1))
        tournament.tables[0].seats[2].out = True
        for seat in tournament.tables[0].seats:
            seat.pickups = 3
    elif stage == "round" and wall:
        mixed = iter(sorted(entrants, key=lambda one: one.rank * 5 % count))
        sizes = zip(table_sizes(count), cycle([0, 2, 0, 3, 1, 0, 0]))
        for number, (size, grabs) in enumerate(sizes, 1):
            tournament.tables.append(_table(number, islice(mixed, size), min(grabs, size - 1)))
    part = pb.Part(organiser=True) if wall else pb.Part(entrant=entrants[place - 1])
    for number in range(1, tournament.round + 1):
        part.rounds.add(round=number, match_id=f"{number:032x}")
    ends_in_ms = {"round": 84_000, "standings": 8000}.get(stage)
    return pb.TournamentView(tournament=tournament, part=part, ends_in_ms=ends_in_ms)


def _table(number, people, grabs):
    seats = [{"player_id": one.player_id, "name": one.name, "face": one.face} for one in people]
    for at in range(grabs):
        seats[at]["grab"] = {"seat": at, "four_of_a_kind": at == 0}
    seats[-1]["lost"] = is_over = grabs == len(seats) - 1
    phase = "PHASE_DEAL_OVER" if is_over else "PHASE_SCRAMBLE" if grabs else "PHASE_PASSING"
    return pb.TournamentTable(number=number, seats=seats, deal=2, phase=phase)


async def show(tab, view):
    """The tab's device must have been given `MADE_UP_STREAM`."""
    await expect(tab("#tournament")).to_be_visible()
    message = frame(pb.WatchTournamentResponse(view=view).SerializeToString())
    await tab.page.evaluate("showView", list(message))
    stage = pb.Stage.Name(view.tournament.stage).removeprefix("STAGE_").lower()
    await expect(tab("#tournament")).to_have_attribute("data-stage", stage)
