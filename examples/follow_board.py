"""Keeps a copy of today's board from the feed, and prints it as a line of JSON at each change."""

import json
import os
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import urlopen

API = os.environ.get("SPOONS_URL", "http://127.0.0.1:8080").rstrip("/") + "/api/v1"


def get(path: str) -> Any:
    """Tries until it is answered. None means that the cursor is too old."""
    while True:
        try:
            with urlopen(f"{API}/{path}", timeout=30) as response:
                return json.load(response)
        except (OSError, HTTPException) as error:
            if isinstance(error, HTTPError) and error.code == 410:
                return None
            if isinstance(error, HTTPError) and error.code < 429:
                raise
        time.sleep(1)


def follow() -> None:
    """Returns when the board must be read again."""
    page = get("rankings/today?limit=500")
    day, cursor, entries = page["period"], page["feed_cursor"], page["entries"]
    while page["next_cursor"]:
        page = get(f"rankings/{day}?limit=500&cursor={page['next_cursor']}")
        entries += page["entries"]
    board = {one["player_id"]: {"name": one["name"], "points": one["points"]} for one in entries}
    print(json.dumps(board), flush=True)
    while feed := get(f"feed?cursor={cursor}&wait=20"):
        if get("rankings/today?limit=1")["period"] != day:
            return
        for event in feed["events"]:
            player = event["player_id"]
            if event["type"] in ("hidden", "voided", "deleted"):
                board.pop(player, None)
            elif event["type"] == "renamed" and player in board:
                board[player]["name"] = event["name"]
            for entry in event.get("entries", []):
                if entry["period"] == day:
                    board[player] = {"name": event["name"], "points": entry["points"]}
        cursor = feed["next_cursor"]
        if feed["events"]:
            print(json.dumps(board), flush=True)


if __name__ == "__main__":
    while True:
        follow()
