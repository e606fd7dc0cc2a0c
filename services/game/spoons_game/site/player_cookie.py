"""Hands a browser's players back to it in an `HttpOnly` cookie, which outlives its storage.

Safari deletes all that a script stored after a week away, but not what the site's server set.
Nothing is stored here. A request can only add players, except those that it names to forget.
"""

import hashlib
import re
from collections.abc import Iterable
from itertools import accumulate

from aiohttp import hdrs, web

# Proxies route this prefix already. The cookie has no Path, so a browser sends it only to this
# folder, below whatever path the site has, and the folder holds nothing else.
PATH = "/spoons.game.v1.GameService/browser/players"
# Another origin's page can send it only after a preflight, which this route never answers.
_PAGE_HEADER = "spoons-players"
# The longest that browsers allow.
COOKIE_DAYS = 400
# A browser drops a cookie of over 4,096 bytes, and nginx a reply with as much in all its headers.
_MOST_BYTES = 3400
_TOKEN = re.compile(r"[A-Za-z0-9._~-]{22,128}")
_SEPARATOR = ":"
_PRIVATE = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


def mount_player_cookie(app: web.Application) -> None:
    app.router.add_post(PATH, _on_players)


async def _on_players(request: web.Request) -> web.Response:
    """Takes `{"keep": TOKENS, "forget": TOKENS}`, and gives `{"players": TOKENS}`, latest first."""
    headers = request.headers
    origin = headers.get(hdrs.ORIGIN, "")
    is_own_page = (
        _PAGE_HEADER in headers
        and origin.startswith(("http://", "https://"))
        # Browsers send this one only over HTTPS.
        and headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    )
    if not is_own_page:
        raise web.HTTPForbidden(text="Only the site's own page may ask.\n", headers=_PRIVATE)
    try:
        body = await request.json()
        keep, forget = _tokens_in(body["keep"]), set(_tokens_in(body["forget"]))
    except (ValueError, LookupError, TypeError, RecursionError):
        raise web.HTTPBadRequest(
            text="Send `keep` and `forget`, each a list of tokens.\n", headers=_PRIVATE
        ) from None

    # Cookies are shared between a host's ports, and a page cannot choose its `Origin`. So with a
    # name of its own, no origin is given another's players, whatever CORS a proxy adds.
    name = f"spoons-players-{hashlib.sha256(origin.encode(errors='replace')).hexdigest()[:8]}"
    kept = _kept_in(headers.getall(hdrs.COOKIE, []), name)
    players = [token for token in dict.fromkeys(keep + kept) if token not in forget]
    response = web.json_response({"players": players}, headers=_PRIVATE)
    if players or kept:
        seconds = COOKIE_DAYS * 86_400 if players else 0
        secure = "; Secure" if origin.startswith("https:") else ""
        response.headers[hdrs.SET_COOKIE] = (
            f"{name}={_SEPARATOR.join(_those_that_fit(players))};"
            f" Max-Age={seconds}; HttpOnly; SameSite=Strict{secure}"
        )
    return response


def _tokens_in(sent: object) -> list[str]:
    if not isinstance(sent, list) or not all(map(_TOKEN.fullmatch, sent)):
        raise ValueError
    return sent


def _kept_in(cookie_headers: Iterable[str], name: str) -> list[str]:
    """From every cookie of that name, so that one set by a sibling domain cannot hide ours."""
    cookies = (one.strip().partition("=") for one in ";".join(cookie_headers).split(";"))
    values = _SEPARATOR.join(value for key, _, value in cookies if key == name)
    return list(filter(_TOKEN.fullmatch, values.split(_SEPARATOR)))


def _those_that_fit(players: list[str]) -> list[str]:
    sizes = accumulate(len(token) + len(_SEPARATOR) for token in players)
    return [token for token, size in zip(players, sizes, strict=True) if size <= _MOST_BYTES]
