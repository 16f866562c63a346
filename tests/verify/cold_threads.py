"""A program whose first use of each public function comes from several threads at once."""

import random
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import mermaid_rules as mr

GAMES = ("mermaid-island", "abandon-ship")


def play(game):
    from mermaid_rules import data

    rng, played = random.Random(0), mr.Game(mr.new_game(game, 3))
    while played.state.legal_actions() and len(played.actions) < 150:
        played = played.apply(rng.choice(played.state.legal_actions()))
    state, record = played.state, played.dumps()
    assert data.loads(data.dumps(state)) == state
    return record, mr.Game.loads(record).events(), data.dumps(state.view(0)), data.schema(game)


def prove(game):
    from mermaid_rules import verify

    claims = [verify.claim(game, possible="over"), *verify.shipped_claims(game)]
    quick = [claim for claim in claims if claim.kind == "holds" or claim.id == "claim"]
    return [result.as_json() for result in verify.check(quick, players=3)]


def draw(game):
    return mr.new_game(game, 3)._repr_svg_()


if __name__ == "__main__":
    tasks = [(task, game) for task in (play, prove, draw) for game in GAMES] * 2
    together = threading.Barrier(len(tasks))
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(len(tasks)) as pool:
        results = list(pool.map(lambda each: (together.wait(), each[0](each[1]))[1], tasks))
    print("alike" if results == [task(game) for task, game in tasks] else "different")
