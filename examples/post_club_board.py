"""Posts a club's board to a Slack incoming webhook. It needs only Python.

export SPOONS_URL=https://spoons.example WEBHOOK_URL=...
export CLUB=...  # The club's read-only key, from its Invite tab.
python post_club_board.py yesterday

CLUB may instead be the club's code, with a member's transfer code in TRANSFER_CODE.
"""

import html
import json
import os
import sys
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

TOP = 10


def ask(path: str, headers: dict[str, str], body: object = None) -> Any:
    request = Request(
        f"{os.environ['SPOONS_URL'].rstrip('/')}/api/v1/{path}",
        None if body is None else json.dumps(body).encode(),
        headers,
    )
    try:
        with urlopen(request, timeout=15) as response:
            return json.load(response)
    except HTTPError as error:
        sys.exit(f"Spoons answered {error.code}: {error.read().decode()}")


def read_board(period: str) -> Any:
    club = os.environ["CLUB"].strip()
    club_id, _, secret = club.partition(".")
    headers = {"spoons-club-key": club}
    if not secret:
        headers = {"Authorization": f"Transfer {os.environ['TRANSFER_CODE']}"}
        # In an address, the code would be in the log of every proxy on the way.
        club_id = ask("clubs/by-code", headers, {"code": club})["id"]
        if club_id is None:
            sys.exit("That transfer code is not a member's.")
    return ask(f"clubs/{quote(club_id)}/rankings/{quote(period, safe='')}?limit={TOP}", headers)


def summary(board: Any) -> str:
    lines = [f"Spoons, {board['period']}: {board['total']} played"]
    lines += [f"{one['rank']}. {one['name']}, {one['points']:,}" for one in board["entries"]]
    if board["par"]:
        lines.append(f"Par (computer model): {board['par']['points']:,}")
    return "\n".join(lines)


def post(text: str) -> None:
    # A nickname is anyone's text. Unescaped, `<!channel>` would call everyone.
    message = {"text": html.escape(text, quote=False), "mrkdwn": False}
    headers = {"Content-Type": "application/json"}
    request = Request(os.environ["WEBHOOK_URL"], json.dumps(message).encode(), headers)
    urlopen(request, timeout=15).close()


if __name__ == "__main__":
    post(summary(read_board(sys.argv[1] if len(sys.argv) > 1 else "today")))
