"""Which faults a run seeds: those named, or a sample that changes with each commit."""

from itertools import zip_longest
from random import Random


def names_of(group, fault):
    """The names that select a fault."""
    return group.name, fault.name, f"{group.name}:{fault.name}"


def named(groups, names):
    """The groups, cut down to the faults with any of these names. No names select them all."""
    known = {name for group in groups for fault in group.faults for name in names_of(group, fault)}
    if unknown := [name for name in names if name not in known]:
        raise LookupError(f"no fault or group is called {', '.join(unknown)}")
    return _keeping(groups, lambda g, fault: not names or set(names) & set(names_of(g, fault)))


def sample(groups, size, seed):
    """The groups, cut down to `size` faults in all. They take turns, so none is crowded out."""
    rng = Random(seed)
    piles = [rng.sample(group.faults, len(group.faults)) for group in groups]
    rng.shuffle(piles)
    picked = [fault for turn in zip_longest(*piles) for fault in turn if fault][:size]
    return _keeping(groups, lambda _, fault: fault in picked)


def _keeping(groups, wanted):
    cut = (g._replace(faults=tuple(f for f in g.faults if wanted(g, f))) for g in groups)
    return [group for group in cut if group.faults]
