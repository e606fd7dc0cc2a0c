"""The API keeps to its OpenAPI description, and to its page of the docs."""

import json
import re
import sys
from pathlib import Path

import pytest

from tests.support.clients import daily
from tests.support.clubs import club_of
from tests.support.docs import examples
from tests.support.processes import clean_environment

BIN = Path(sys.executable).parent

# A schema cannot say that 2026-02-30 is no date, or that a cursor must be one that was given out,
# so a 400 for input that fits the schema is no mismatch. Nor is accepting a made-up token, which
# is how a player signs up; test_players.py covers a missing one. Every other check is on.
SCHEMATHESIS = """
[checks.ignored_auth]
enabled = false
[checks.positive_data_acceptance]
expected-statuses = ["2xx", "400", "404"]
[[operations]]
include-operation-id = "get_feed"
phases.coverage.enabled = false
parameters = { wait = 0.01 }
"""
# Nor can it say that a nickname is taken. The two routes that would end the code get another.
OF_CLUBS = """
[[operations]]
include-tag = "Clubs"
checks.positive_data_acceptance.expected-statuses = ["2xx", "400", "404", "409"]
parameters = {{ code = "{code}", player_id = "{member}" }}
[[operations]]
include-operation-id = ["delete_club", "replace_code"]
parameters = {{ code = "000000000" }}
"""


@pytest.fixture
def caller(site):
    return site.player()


@pytest.fixture
def run(site, processes, folder, caller):
    async def schemathesis(settings, *options):
        (folder / "schemathesis.toml").write_text(SCHEMATHESIS + settings)
        return await processes.run(
            *(BIN / "schemathesis", "run", f"{site.scores_url}/api/v1/openapi.json"),
            *("--seed=1", "--generation-database=none", "--no-color"),
            *("--header", f"Authorization: Bearer {caller.token}", *options),
            cwd=folder,
        )

    return schemathesis


async def test_schemathesis_finds_no_server_error_and_no_mismatch(site, run):
    result = daily(7, "SFLLL")
    await site.record(result, *(daily(number) for number in range(10, 70)))
    assert "Tested: 23" in await run("", "--max-examples=25", "--exclude-tag=Clubs")
    # Again with ids that exist, so that the successful responses are checked too.
    ids = {"player_id": result["playerId"], "match_id": result["matchId"], "period": "today"}
    ids["players"] = result["playerId"]
    real = "\n".join(f'{name} = "{value}"' for name, value in ids.items())
    assert "Tested: 18" in await run(
        f"[parameters]\n{real}\n",
        *("--max-examples=10", "--phases=fuzzing", "--include-method=GET", "--exclude-tag=Clubs"),
    )


async def test_nor_does_it_in_the_routes_of_a_real_club(site, run, caller):
    member = site.player()
    code = await club_of(site, caller, {"Member": member})
    await site.record(daily(member.id))
    settings = OF_CLUBS.format(code=code, member=member.id)
    options = ("--max-examples=8", "--phases=examples,fuzzing", "--include-tag=Clubs")
    assert "Tested: 21" in await run(settings, *options)


async def test_every_route_has_a_tag_and_a_valid_example_of_each_body_and_answer(site):
    for model in {m for one in site.scores.api.operations for m in (one.body, one.response) if m}:
        example = model.example
        assert model.model_validate(example).model_dump(mode="json", exclude_unset=True) == example
    description = await site.get("/openapi.json")
    for methods in description["paths"].values():
        for one in methods.values():
            assert one["tags"][0] in [tag["name"] for tag in description["tags"]]
            for part in filter(None, (one.get("requestBody"), one["responses"].get("200"))):
                assert part["content"]["application/json"]["example"], one["operationId"]


async def test_the_reference_page_covers_every_route_with_no_outside_asset(site, browser):
    paths = (await site.get("/openapi.json"))["paths"]
    tab = await browser.open(f"{site.scores_url}/api/v1")
    for path in paths:
        await tab.shows(path)
    await tab.shows("Equal points share a rank")
    assert await tab.page.evaluate("performance.getEntriesByType('resource')") == []


async def test_the_examples_in_the_docs_run_as_written(site, processes, folder):
    async def run(*command):
        path = f"{BIN}:{clean_environment()['PATH']}"
        environment = {"SPOONS_URL": site.scores_url, "PLAYER": kit.id, "TOKEN": kit.token}
        return await processes.run(*command, env=environment | {"PATH": path}, cwd=folder)

    kit = site.player()
    await site.record(daily(kit.id, "FSLFSLL"), *(daily(number) for number in range(499)))
    await site.record(daily(1000, "F" * 9))
    top, mine, rename, sheet, command = [
        await run("sh", "-ec", example) for example in examples("api.md", "Examples", "sh")
    ]
    (shown,) = map(json.loads, examples("api.md", "Examples", "json"))
    assert json.loads(top).keys() == shown.keys()
    assert json.loads(top)["entries"][0].keys() == shown["entries"][0].keys()
    assert (json.loads(mine)["rank"], json.loads(rename)["name"]) == (2, "Kit")
    assert (sheet, len((folder / "week.csv").read_text().splitlines())) == ("", 501)
    assert re.search(rf"2 +700 +2:11 +{kit.id} +Kit", command)


async def test_a_client_that_is_generated_as_the_docs_say_works_and_is_typed(
    site, processes, folder
):
    async def run(*command, **options):
        environment = {
            "SPOONS_URL": site.scores_url,
            "PATH": f"{BIN}:{clean_environment()['PATH']}",
        }
        return await processes.run(*command, env=environment, cwd=folder, **options)

    await site.record(daily(1, "SLLL"))
    (generate,) = examples("api.md", "A typed client", "sh")
    assert "Warning" not in await run("sh", "-ec", generate)
    (program,) = examples("api.md", "A typed client", "python")
    (folder / "use.py").write_text(program)
    (entry,) = (await site.get("/rankings/today"))["entries"]
    assert (await run("python", "use.py")).strip() == f"1 {entry['name']} 100"
    (folder / "misuse.py").write_text(program.replace("entry.points", "entry.pints"))
    faults = await run("mypy", "--follow-imports=silent", "use.py", "misuse.py", status=1)
    assert re.findall(r"^(\w+)\.py:\d+: error: (.*)", faults, re.M) == [
        ("misuse", '"Entry" has no attribute "pints"; maybe "points"?  [attr-defined]')
    ]
