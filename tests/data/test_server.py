"""The manual's server, started here on a free loopback port."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import mermaid_rules as mr
from mermaid_rules import data
from tests.data.samples import each_game

ROOT = Path(__file__).parents[2]


@contextmanager
def serving(folder):
    command = [sys.executable, ROOT / "examples" / "server.py", folder]
    env = os.environ | {"PYTHONPATH": str(Path(mr.__file__).parents[1])}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=env) as p:
        try:
            address = urlsplit(p.stdout.readline().decode().strip())
            assert address.hostname == "127.0.0.1"

            def request(path, body=None):
                connection = HTTPConnection(address.hostname, address.port, timeout=30)
                connection.request("GET" if body is None else "POST", path, body)
                with connection.getresponse() as response:
                    return response.status, json.loads(response.read())

            yield request
        finally:
            p.terminate()


@each_game
def test_a_whole_game_in_which_each_seat_gets_only_its_view(game, tmp_path):
    with serving(tmp_path) as request:
        links = request(f"/new/{game}/3", "")[1]["seats"]
        [file] = tmp_path.iterdir()
        for turn in range(1000):
            state = data.from_data(json.loads(file.read_text())["state"])
            watcher = turn % 3
            assert request(links[watcher]) == (200, data.to_data(state.view(watcher)))
            if state.is_over:
                break
            action = state.legal_actions()[turn % len(state.legal_actions())]
            status, reply = request(links[state.actor], data.dumps(action))
            assert (status, reply["view"]["seat"]) == (200, state.actor)
    assert state.is_over


def test_refusals_change_nothing_and_a_game_outlives_the_server(tmp_path):
    rest = '{"format":1,"game":"mermaid-island","action":{"type":"commit","card":"rest"}}'
    keep = '{"format":1,"game":"mermaid-island","action":{"type":"keep"}}'
    with serving(tmp_path) as request:
        first, second, _ = request("/new/mermaid-island/3", "")[1]["seats"]
        before = request(first)
        assert request(second, rest) == (409, {"error": "it is not your turn"})
        status, reply = request(first, keep)
        assert (status, reply["error"].endswith("(rule round.commit)")) == (400, True)
        assert request(first, "{")[0] == request("/new/mermaid-island/2", "")[0] == 400
        assert request(first[:18] + "0" * 32)[0] == request("/")[0] == 404
        assert request(first) == before
        assert request(first, rest)[1]["view"]["committed"] == "rest"
    with serving(tmp_path) as request:
        view = request(second)[1]["view"]
        assert (view["commits"], view["committed"], view["actor"]) == (1, None, 1)
