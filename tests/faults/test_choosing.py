"""Selecting faults by name, and sampling them."""

import pytest

from tests.faults.__main__ import main
from tests.faults.choosing import named, sample
from tests.faults.kinds import Fault, Group


def group(name, faults):
    return Group(name, tuple(Fault(fault, name, "", "") for fault in faults), ())


GROUPS = [group("big", "abcdefgh"), group("small", "az")]


def labels(groups):
    return [f"{group.name}:{fault.name}" for group in groups for fault in group.faults]


def test_a_name_selects_a_group_a_fault_or_a_fault_of_one_group():
    assert named(GROUPS, []) == GROUPS
    assert named(GROUPS, ["small"]) == GROUPS[1:]
    assert labels(named(GROUPS, ["a"])) == ["big:a", "small:a"]
    assert labels(named(GROUPS, ["small:a", "b"])) == ["big:b", "small:a"]


def test_a_sample_is_fixed_by_its_seed_and_spread_over_the_groups():
    picked = sample(GROUPS, 4, "one")
    assert picked == sample(GROUPS, 4, "one") != sample(GROUPS, 4, "two")
    assert [len(group.faults) for group in picked] == [2, 2]
    assert sample(GROUPS, 99, "one") == GROUPS


def test_samples_come_round_to_every_fault():
    seen = {label for seed in range(200) for label in labels(sample(GROUPS, 1, str(seed)))}
    assert seen == set(labels(GROUPS))


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        ("ship flood.los", "is called flood.los"),
        ("--sample 0", "invalid positive value"),
        ("--seed 1", "needs --sample"),
        ("--judge nobody", "no judge called nobody"),
    ],
)
def test_a_run_that_would_not_do_what_was_asked_is_refused(capsys, arguments, why):
    with pytest.raises(SystemExit):
        main(arguments.split())
    assert why in capsys.readouterr().err
