"""Examples of set-up."""

from fractions import Fraction

import pytest

import mermaid_rules as mr
from mermaid_rules.island import DOCK
from mermaid_rules.island import events as told
from tests.island.scenario import HAND, Table, cell, pile, place


def new(players=3, **terms):
    table = Table()
    table.state = mr.new_game("mermaid-island", players, **terms)
    return table


DEALS = [f"deal {value}" for value in (2, 1, 1, 1, 2, 1, 3, 2, 2, 3, 2, 3, 5, 3, 4)]
LAIRS = ["monster crab 3-2", "monster seaweed 4-1", "monster shark 5-3", "monster crab 5-1"]


@pytest.mark.rule("setup.players")
def test_a_count_takes_the_first_characters_and_seats_them_at_the_dock():
    order = ["chiikawa", "hachiware", "usagi", "armor", "momonga", "otter"]
    for count in (1, 3, 4, 5, 6):
        players = new(count).state.players
        assert [(p.character, p.place) for p in players] == [(name, DOCK) for name in order[:count]]
        assert not any(p.carry or p.boat or p.certificates or p.bento or p.bonus for p in players)


@pytest.mark.rule("setup.players")
def test_two_players_need_a_house_rule():
    with pytest.raises(ValueError, match="not 2"):
        new(2)
    assert len(new(2, house={"players": [2]}).state.players) == 2


@pytest.mark.rule("setup.players")
def test_no_character_is_taken_twice():
    with pytest.raises(ValueError, match="Otter is taken by two"):
        new(["otter", "usagi", "otter"])


@pytest.mark.rule("setup.board")
def test_the_island_is_five_columns_of_three_dry_cells():
    table = new().do(*DEALS)
    assert [len(column) for column in table.state.board] == [3] * 5
    assert (table.state.flooded, table.state.round, table.state.gone) == (0, 0, ())
    assert table.events[0] == told.Laid("setup.board", None, 5, 3)
    assert len(table.told("setup.board")) == 1


@pytest.mark.rule("setup.treasure")
def test_each_group_is_dealt_over_its_own_columns():
    table = new()
    assert table.odds == {"deal 1": "2/3", "deal 2": "1/3"}
    assert table.do(*DEALS[:1]).odds == {"deal 1": "4/5", "deal 2": "1/5"}
    assert table.do(*DEALS[1:5]).odds == {"deal 1": "1"}
    assert table.do(*DEALS[5:6]).odds == {"deal 2": "2/3", "deal 3": "1/3"}
    assert table.do(*DEALS[6:9]).odds == {"deal 2": "1/3", "deal 3": "2/3"}
    assert table.do(*DEALS[9:12]).odds == {"deal 3": "1/3", "deal 4": "1/3", "deal 5": "1/3"}
    table.do(*DEALS[12:])
    columns = ["2 1 1", "1 2 1", "3 2 2", "3 2 3", "5 3 4"]
    assert table.state.board == tuple(tuple(map(cell, column.split())) for column in columns)
    assert table.told("setup.treasure")[4] == told.Dealt("setup.treasure", None, place("2-2"), 2)
    assert table.state.reserve == (1,) * 5 + (2,) * 7 + (3, 3, 4)


@pytest.mark.rule("setup.monsters")
def test_a_monster_is_any_from_the_box_in_any_free_row():
    table = new().do(*DEALS)
    copies = {"seaweed": 3, "crab": 2, "octopus": 2, "shark": 1}
    assert table.odds == {
        f"monster {kind} 3-{row}": str(Fraction(n, 24))
        for kind, n in copies.items()
        for row in (1, 2, 3)
    }
    assert table.do(*LAIRS[:3]).odds == {
        f"monster {kind} 5-{row}": odds
        for kind, odds in {"seaweed": "1/5", "crab": "1/10", "octopus": "1/5"}.items()
        for row in (1, 2)
    }
    assert table.cell("3-2") == cell("2 crab")
    assert table.told("setup.monsters")[0] == told.Lurked("setup.monsters", None, (3, 2), "crab")
    assert table.do(LAIRS[3]).asks == "next round"


@pytest.mark.rule("setup.monsters", "setup.solo")
@pytest.mark.parametrize(
    ("players", "columns", "certificates"),
    [(1, "3455", 12), (3, "3455", 12), (4, "3455", 15), (5, "334455", 18), (6, "334455", 18)],
)
def test_monsters_and_certificates_go_by_the_player_count(players, columns, certificates):
    table = new(players).do(*DEALS)
    while table.state.agenda[1:]:
        table.do(str(table.state.legal_actions()[0]))
    assert "".join(str(e.place.column) for e in table.told("setup.monsters")) == columns
    assert table.state.certificates == certificates
    assert table.told("setup.solo") == [told.Applied("setup.solo", 0)] * (players == 1)


@pytest.mark.rule("setup.hand")
def test_everyone_starts_with_the_same_six_cards():
    table = new(["otter", "hachiware", "usagi"]).do(*DEALS, *LAIRS)
    hand = pile("gather gather trek subdue prank rest")
    assert [(p.hand, p.fatigue, p.keeps) for p in table.state.players] == [
        (hand, (), 0),
        (hand, (), 1),
        (hand, (), 0),
    ]
    assert table.told("setup.hand") == [told.Armed("setup.hand", seat, hand) for seat in range(3)]
    assert table.told("setup.players")[2] == told.Seated("setup.players", 2, "usagi")
    assert not table.told("variant.prank_fest")


@pytest.mark.rule("variant.prank_fest")
def test_prank_fest_deals_a_second_prank():
    table = new(variants=["prank_fest"]).do(*DEALS, *LAIRS)
    assert {p.hand for p in table.state.players} == {pile(f"{HAND} prank")}
    assert [event.seat for event in table.told("variant.prank_fest")] == [0, 1, 2]
