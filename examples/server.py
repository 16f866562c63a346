"""A game server on this machine. Run it as `python server.py FOLDER [PORT]`."""

import json
import random
import re
import secrets
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import mermaid_rules as mr
from mermaid_rules import data

FOLDER = Path(sys.argv[1])


def store(name, keys, state):
    """Let chance act until a player has to, and keep the game as JSON."""
    while state.actor is mr.CHANCE:
        actions, odds = zip(*state.chances(), strict=True)
        state = state.apply(random.SystemRandom().choices(actions, odds)[0])
    draft = FOLDER / f"{name}.tmp"
    draft.write_text(json.dumps({"keys": keys, "state": data.to_data(state)}))
    draft.replace(FOLDER / f"{name}.json")
    return state


def respond(path, body):
    """POST /new/GAME/PLAYERS gives a link for each seat. GET one for its view; POST to act."""
    if body is not None and (new := re.fullmatch("/new/([a-z-]+)/([0-9])", path)):
        name, keys = secrets.token_hex(8), [secrets.token_hex(16) for _ in range(int(new[2]))]
        store(name, keys, mr.new_game(new[1], len(keys)))
        return 200, {"seats": [f"/{name}/{key}" for key in keys]}
    link = re.fullmatch("/([0-9a-f]{16})/([0-9a-f]{32})", path)
    file = link and FOLDER / f"{link[1]}.json"
    saved = json.loads(file.read_text()) if file and file.exists() else None
    if not saved or link[2] not in saved["keys"]:
        return 404, {"error": "no such seat"}
    seat, state = saved["keys"].index(link[2]), data.from_data(saved["state"], mr.State)
    if body is not None:
        if state.actor != seat:
            return 409, {"error": "it is not your turn"}
        state = store(link[1], saved["keys"], state.apply(data.loads(body, mr.Action)))
    return 200, data.to_data(state.view(seat))


class Handler(BaseHTTPRequestHandler):
    timeout = 10

    def answer(self):
        try:
            size = max(0, min(int(self.headers["Content-Length"] or 0), 10_000))
            body = self.rfile.read(size) if self.command == "POST" else None
            status, reply = respond(self.path, body)
        except ValueError as error:  # As are mr.BadInput and mr.IllegalAction.
            status, reply = 400, {"error": str(error)}
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = answer


FOLDER.mkdir(exist_ok=True)
server = HTTPServer(("127.0.0.1", int(sys.argv[2]) if sys.argv[2:] else 0), Handler)
print(f"http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
