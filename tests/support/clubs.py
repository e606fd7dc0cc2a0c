"""Sets up clubs through the score API."""


async def join(site, code, player, nickname):
    path = f"/clubs/{code}/members/me"
    return await site.request("PUT", path, by=player, json={"nickname": nickname})


async def club_of(site, organiser, members=(), name="Class 4B", nickname="Teacher"):
    """`members` maps nicknames to players. Gives the club's code."""
    body = {"name": name, "nickname": nickname}
    code = (await (await site.request("POST", "/clubs", by=organiser, json=body)).json())["code"]
    for called, player in dict(members).items():
        assert (await join(site, code, player, called)).ok
    return code


async def key_of(site, code, organiser):
    """Gives the club's id, and a new read-only key."""
    made = await (await site.request("POST", f"/clubs/{code}/key", by=organiser)).json()
    return made["club_id"], made["key"]


async def refusal(response):
    return response.status, (await response.json())["code"]
