"""What the page of a game's invariants says of each."""

import re
from itertools import groupby
from typing import NamedTuple

from mermaid_rules.adapters.sphinx.site.volume import Volume
from mermaid_rules.core.invariants import Invariant
from mermaid_rules.core.text import Text
from mermaid_rules.verify.theorems import invariants


class Standing(NamedTuple):
    """Player counts for which an invariant fared alike."""

    is_proved: bool
    is_broken: bool
    why: Text
    counts: list[int]


class Entry(NamedTuple):
    name: str
    says: Text
    standings: list[Standing]


def _plain(why: Text) -> Text:
    """A reason may quote the code, in English. The Chinese keeps only the place."""
    zh = re.sub(r"(?<=\d)：[ -~]+(?=。)", "", why.zh)
    return Text(why.en, re.sub(r" [A-Za-z_.]+ 这项", "某一项", zh))


def entries(volume: Volume) -> dict[str, list[Entry]]:
    """The invariants of `states` and of `steps` for which a proof was tried."""

    def entry(invariant: Invariant[...]) -> Entry:
        name, says = invariant.name, invariant.says
        own = (each for each in volume.findings.theorems if each.invariant == name)
        alike = groupby(own, lambda each: (each.is_proved, each.is_broken, _plain(each.why)))
        standings = [Standing(*key, [each.players for each in run]) for key, run in alike]
        return Entry(name, Text(says, volume.own.invariants_in_chinese.get(name, says)), standings)

    return {
        kind: tried
        for kind, group in invariants(volume.game).items()
        if (tried := [each for each in map(entry, group) if each.standings])
    }
