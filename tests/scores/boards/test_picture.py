"""A board as an SVG."""

from xml.etree import ElementTree

from tests.support.clients import daily

SVG = "{http://www.w3.org/2000/svg}"


async def texts_in(site, path):
    response = await site.request("GET", path)
    assert (response.content_type, response.headers["X-Content-Type-Options"]) == (
        "image/svg+xml",
        "nosniff",
    )
    assert "default-src 'none'" in response.headers["Content-Security-Policy"]
    assert "Content-Disposition" not in response.headers
    picture = ElementTree.fromstring(await response.text())
    drawn = {one.tag.removeprefix(SVG) for one in picture.iter()}
    assert drawn <= {"svg", "title", "rect", "g", "text", "path", "circle"}
    return [one.text for one in picture.iter(f"{SVG}text")]


async def test_names_stay_text(site):
    names = ["</text><script>x", "&amp; ]]> \"'", "{{ 7 * 7 }}", "محمد 😀", "a\uffffb"]
    for place, name in enumerate(names):
        player = site.player()
        await site.record(daily(player.id, "S" * (8 - place) + "LLL"))
        await site.sql("UPDATE scores.players SET chosen_name = $1 WHERE id = $2", name, player.id)
    _, title, total, *rows = await texts_in(site, "/rankings/today?format=SVG")
    assert (title, total) == ("2026-12-25", "5 players")
    assert rows[1::3] == [*names[:-1], "ab"]
    assert (rows[::3], rows[2]) == (["1", "2", "3", "4", "5"], "800")


async def test_it_takes_a_pages_parameters_and_may_be_empty(site):
    assert (await texts_in(site, "/rankings/all-time?format=svg"))[-1] == "Nobody is here yet."
    await site.record(*(daily(number) for number in range(5)))
    assert len(await texts_in(site, "/rankings/this-week?format=svg&limit=2")) == 3 + 2 * 3
