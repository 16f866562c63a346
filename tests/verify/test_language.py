"""The claim language means what Python would, and refuses everything else with a clear message."""

import re
from functools import cache
from random import Random
from types import SimpleNamespace

import pytest

from mermaid_rules import BadInput
from mermaid_rules.island.verify.vocabulary import VOCABULARY
from mermaid_rules.language.evaluate import CONCRETE, evaluate
from mermaid_rules.language.parser import parse
from mermaid_rules.language.vocabulary import NUMBER, TRUTH
from mermaid_rules.verify import claim
from mermaid_rules.verify.backends import backend_of
from mermaid_rules.verify.derive.reading import read
from tests.verify.conformance import derived, edition, follow, steered_game

BACKEND = backend_of("mermaid-island")


@cache
def game_and_frames(seed):
    game = steered_game(3, edition(), seed)
    return game, [moment.frame for moment in BACKEND.moments(game)]


def values(text, kind=TRUTH, seed=0):
    term = parse(text, VOCABULARY, kind)
    return list(evaluate(term, game_and_frames(seed)[1], CONCRETE, (("p", 1),)))


def expression(rng, kind, names, depth):
    """A random expression, as our text and as Python that gives the same for the round `now`."""
    who, new = rng.choice(names), f"q{len(names)}"

    def of(kind, names=names):
        return expression(rng, kind, names, depth - 1)

    def fill(ours, python, *parts):
        return ours.format(*(a for a, _ in parts)), (python or ours).format(*(b for _, b in parts))

    def loop(function, kind, more=""):
        inner = [*names, new]
        text = f"{function}({{}} for {new} in players if {{}})"
        python = f"{function}(({{}} for {new} in players if {{}}){more})"
        return fill(text, python, of(kind, inner), of(TRUTH, inner))

    field = rng.choice(["column", "hand", "carried", "score", "reached", "fatigue"])
    leaves = {
        NUMBER: [
            (str(n := rng.randrange(5)), str(n)),
            ("round", "now + 1"),
            (f"{who}.{field}", f"at[now][{who}].{field}"),
        ],
        TRUTH: [
            (
                f'{who}.played not in ("trek", "rest")',
                f'at[now][{who}].played not in ("trek", "rest")',
            ),
            (f"{who}.played == p.played", f"at[now][{who}].played == at[now][p].played"),
            (f"{who} != p",) * 2,
            (f"{who}.washed", f"at[now][{who}].washed"),
        ],
    }
    if depth == 0:
        return rng.choice(leaves[kind])
    order, other = rng.choices(["<", "<=", "==", "!=", ">", ">="], k=2)
    numbers = [
        lambda: fill("({} + {})", None, of(NUMBER), of(NUMBER)),
        lambda: fill("({} - ({}))", None, of(NUMBER), of(NUMBER)),
        lambda: fill("-({})", None, of(NUMBER)),
        lambda: fill("count({})", "sum({} for now in range(now + 1))", of(TRUTH)),
        lambda: loop("sum", rng.choice([NUMBER, TRUTH])),
        lambda: loop(rng.choice(["max", "min"]), NUMBER, ", default=0"),
    ]
    truths = [
        lambda: fill("({} and {})", None, of(TRUTH), of(TRUTH)),
        lambda: fill("({} or not {})", None, of(TRUTH), of(TRUTH)),
        lambda: fill("(({}) == ({}))", None, of(TRUTH), of(TRUTH)),
        lambda: fill(f"({{}} {order} {{}})", None, of(NUMBER), of(NUMBER)),
        lambda: fill(f"({{}} {order} {{}} {other} {{}})", None, of(NUMBER), of(NUMBER), of(NUMBER)),
        lambda: fill("({} in (1, {}))", None, of(NUMBER), of(NUMBER)),
        lambda: fill("ever({})", "any({} for now in range(now + 1))", of(TRUTH)),
        lambda: loop(rng.choice(["any", "all"]), TRUTH),
    ]
    return rng.choice(numbers if kind is NUMBER else truths)()


def test_random_expressions_agree_with_python_on_a_game_and_in_the_circuit():
    games = derived(3, edition())
    runs = [follow(games, game_and_frames(seed)[0])[0] for seed in range(3)]
    for seed in range(150):
        rng, kind = Random(seed), (TRUTH, NUMBER)[seed % 2]
        ours, python = expression(rng, kind, ["p"], depth=3)
        _, frames = game_and_frames(seed % 3)
        at = [
            [SimpleNamespace(**{f: frame.field(s, f) for f in VOCABULARY.fields}) for s in range(3)]
            for frame in frames
        ]
        scope = {"at": at, "p": 1, "players": range(3)}
        expected = [eval(python, scope | {"now": now}) for now in range(len(frames))]
        assert values(ours, kind, seed % 3) == expected, ours
        terms = games.values(parse(ours, VOCABULARY, kind), (("p", 1),))[: len(frames)]
        assert [read(runs[seed % 3], term) for term in terms] == expected, ours


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("sum(1 for a in players for b in players if a != b)", "6"),
        ("max(-1 for a in players for b in players if a == b and a.seat == 'C')", "-1"),
        ("min(5 for a in players for b in players if a != p and b == p)", "5"),
        ("max(7 for a in players if False)", "0"),
        ("sum([1 for p in players])", "3"),
        ("ｒｏｕｎｄ ＋ １", "round + 1"),
        ("\n  round  # a comment, with a ( in it\n  + 1\n", "round + 1"),
        ("count(tide in （“鱼群”，'Calm'）)", "count(tide == 'fish' or tide == 'calm')"),
        ("count(p.character in ('otter'))", "count(p.character == 'otter')"),
    ],
)
def test_other_ways_of_writing(text, same):
    assert values(text, NUMBER) == values(same, NUMBER)


def test_ever_and_count_see_rounds_that_and_would_skip():
    assert values("round >= 3 and ever(round == 1)")[:3] == [False, False, True]


@pytest.mark.parametrize(
    ("text", "column", "cause"),
    [
        ("p.colum == 5", 1, "did you mean 'p.column'?"),
        ("rund > 1", 1, "did you mean 'round'?"),
        ("column == 5", 1, "did you mean 'p.column'?"),
        ("over == true", 9, "did you mean 'True'?"),
        ("tide == calm", 9, "did you mean '\"calm\"'?"),
        ('p.character == "oter"', 16, "unknown character 'oter'; did you mean 'otter'?"),
        ('"sprng" != tide', 1, "did you mean 'spring'?"),
        ('p.played in ("rest", "trak")', 22, "did you mean 'trek'?"),
        ('tide == "鱼群" and p.seat == "G"', 28, "unknown seat 'G'"),
        ('fired("action.gater")', 7, "did you mean 'action.gather'?"),
        ('fired("variant.silent")', 7, "unknown rule"),
        ("evr(over)", 1, "did you mean 'ever'?"),
        ("q.washed", 1, "unknown name 'q'"),
        ("any(q.washed for q in players) and q.ripped", 36, "unknown name 'q'"),
        ("p.column", 1, "expected true or false, found number"),
        ("p.washed + 1 > 0", 1, "expected number, found true or false"),
        ('p.column == "dock"', 13, "cannot compare number with text in quotes"),
        ("p.character == tide", 16, "cannot compare character with tide card"),
        ('"a" == "a"', 8, "cannot compare"),
        ('tide < "rip"', 1, "only numbers have an order"),
        ("round.column == 1", 1, "expected player, found number"),
        ("p.column = 5", 10, "write == to compare"),
        ("p.column is 5", 13, "instead of `is`"),
        ("over and", 9, "not an expression"),
        ("over) or (over", 5, "not an expression"),
        ("round in ()", 10, "the list is empty"),
        ("1 < round in (2, 3)", 1, "cannot be chained"),
        ("round * 2 > 3", 1, "not part of the claim language"),
        ("round > 1.5", 9, "not part of the claim language"),
        ("over if over else over", 1, "not part of the claim language"),
        ("(lambda: True)()", 1, "not part of the claim language"),
        ("(x := over)", 2, "not part of the claim language"),
        ("players[0].washed", 1, "not part of the claim language"),
        ("p.__class__ == 1", 1, "unknown name"),
        ("open('notes.txt')", 1, "unknown function 'open'"),
        ("players == 3", 1, "write `for p in players`"),
        ("any(over for x in (1, 2))", 19, "can only run over `players`"),
        ("any(over for round in players)", 14, "give the player a new name"),
        ("max(round, 2) > 1", 1, "write this as max(... for p in players)"),
        ("fired(tide)", 1, "write this as fired"),
        ("round > 99999999999", 9, "too large"),
        ("over\0", 5, "not an expression"),
    ],
)
def test_a_fault_is_pointed_at(text, column, cause):
    with pytest.raises(BadInput) as refusal:
        claim(never=text)
    message = str(refusal.value)
    assert message.startswith(f"claim 'claim', never: line 1, column {column}: ")
    assert cause in message
    assert message.endswith("^")


def test_the_pointer_stands_under_the_fault_on_its_own_line():
    with pytest.raises(BadInput) as refusal:
        claim(never="any(p.washed\n    and p.ripd for p in players)")
    first, *picture = str(refusal.value).splitlines()
    assert "line 2, column 9" in first
    assert picture == ["    and p.ripd for p in players)", "        ^^^^^^"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("over or " * 300 + "over", "longer than 2000 characters"),
        ("(" * 900 + "over" + ")" * 900, "nested more than 50 deep"),
        ("not " * 450 + "over", "nested more than 50 deep"),
        ("-" * 1900 + "1 > 0", "nested more than 50 deep"),
        ("1+" * 900 + "1 > 0", "nested more than 50 deep"),
        ("any(" * 8 + "over" + " for q in players)" * 8, "too much is nested"),
        ("(" * 40 + "over" + ") == over" * 40, "too much is nested"),
        ("any(over" + " for q in players" * 100 + ")", "too much is nested"),
    ],
    ids=range(9),
)
def test_an_expression_has_limits(text, cause):
    with pytest.raises(BadInput, match=re.escape(cause)):
        claim(never=text)


@pytest.mark.parametrize(
    "text", ["p.washed", "any(True for p in players)", 'fired("tide.rip")', "monsters > 0"]
)
def test_a_probability_speaks_of_the_tides_alone(text):
    with pytest.raises(BadInput, match="may use only round, over, flooded and tide"):
        claim(probability=text)
