"""Which rules change a name in some traced games, and which rules those steps depend on."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Final

from mermaid_rules.core.state import Choice, Question
from mermaid_rules.core.values import cached
from mermaid_rules.language.now import Now
from mermaid_rules.language.vocabulary import Name
from mermaid_rules.workbench.bearing.parts import Path, with_part
from mermaid_rules.workbench.bearing.tracing import Deed, Trace, do, value

_MOST_TRIED: Final = 8
"""How many of a rule's steps are undone and done again, to find what one name depends on."""


class Slicer:
    """What some games show. A subject is a name, a part of the state, or a rule that fires."""

    def __init__(self, traces: Sequence[Trace], names: Mapping[str, Name]) -> None:
        self._names = names
        self._told: dict[str, list[Deed]] = defaultdict(list)
        self._changing: dict[str | Path, list[Deed]] = defaultdict(list)
        self._history: dict[Deed, tuple[list[Deed], int]] = {}
        self._changers: dict[str | Path, set[str]] = {}
        self._behind: dict[tuple[object, ...], set[str]] = {}
        rounds: dict[tuple[int, int], list[Deed]] = defaultdict(list)
        for game, (_, deeds) in enumerate(traces):
            for at, deed in enumerate(deeds):
                self._history[deed] = deeds, at
                rounds[game, deed.now.number].append(deed)
                for rule in deed.rules:
                    self._told[rule].append(deed)
                subjects: set[str | Path] = {reading.name for reading in deed.changes}
                for subject in subjects.union(_of(path) for path, _ in deed.writes):
                    self._changing[subject].append(deed)
        told = Counter(rule for each in rounds.values() for rule in _rules(each))
        self.routine = {rule for rule, count in told.items() if count >= 0.9 * len(rounds)}
        """The rules of nearly every round, which say little of any one claim."""
        asked = (deed.task for deed in self._history)
        self.choices = {task.under for task in asked if isinstance(task, Choice)}
        """The rules that have a player choose."""
        self.endings = _endings(list(rounds.values()))
        """The rules that bring a game to its end."""

    def telling(self, rule: str) -> list[Deed]:
        """The tasks in which a rule took effect."""
        return self._told.get(rule, [])

    def changing(self, name: str) -> list[Deed]:
        """The tasks that changed a name."""
        return self._changing.get(name, [])

    def changers(self, subject: str | Path) -> set[str]:
        """The rules to which the changes of a name, or of a part of the state, are put down.

        One task may tell of several rules, as a trek that unloads does. Those count for nothing if
        some of them alone make such a change elsewhere. Of the rest, a rule is kept if it always
        makes the change, or else if it best accounts for the changes that are left.
        """
        if subject not in self._changers:
            deeds = self._changing.get(subject, ())
            groups = [self._suspects(deed, subject) for deed in deeds if deed.rules]
            hits = Counter(rule for group in groups for rule in group)
            share = {rule: count / len(self._told[rule]) for rule, count in hits.items()}
            kinds = set(groups)
            least = {group for group in kinds if not any(other < group for other in kinds)}
            found = {rule for group in least for rule in group if share[rule] == 1}
            while left := [group for group in groups if group in least and not group & found]:
                counts = Counter(rule for group in left for rule in group)
                found.add(max(sorted(counts), key=lambda rule: counts[rule] * share[rule] ** 2))
            self._changers[subject] = found
        return self._changers[subject]

    def _suspects(self, deed: Deed, subject: str | Path) -> frozenset[str]:
        """A task's rules; or for a name that is read from events, those whose events it needs."""
        if len(deed.rules) < 2 or subject not in self._names:
            return frozenset(deed.rules)

        def is_needed(rule: str) -> bool:
            others = (event for event in deed.events if event.rule != rule)
            now = deed.after._replace(events=(*deed.now.events, *others))
            return self._values(deed, subject, now) != self._values(deed, subject, deed.after)

        return frozenset(filter(is_needed, deed.rules)) or frozenset(deed.rules)

    def behind(self, subject: str, deeds: Sequence[Deed]) -> set[str]:
        """The rules on which these tasks depend for their effect on a name, or for a rule's firing.

        Those are the rules that lead up to every such task of a rule, and those whose last change
        to the state makes a difference, if it is undone, to the task or to its being called for.
        """
        if (key := (subject, *deeds)) not in self._behind:
            found = self._behind[key] = set()
            for rule in sorted(self.changers(subject)) if subject in self._names else [subject]:
                own = [deed for deed in deeds if rule in deed.rules]
                if own and len(every := self._told[rule]) >= _MOST_TRIED:
                    found |= set.intersection(*(_before(rule, deed) for deed in every))
                for deed in own[:: -(-len(own) // _MOST_TRIED) or 1]:
                    self._add_needs(found, deed, subject)
                    if deed.parent:
                        self._add_needs(found, deed.parent, deed)
        return self._behind[key]

    def _add_needs(self, found: set[str], deed: Deed, subject: str | Deed) -> None:
        state = deed.now.state
        usual = self._outcome(deed, subject, state)
        for writer, path, old in self._last_writes(deed):
            new = {*self.changers(_of(path)).intersection(writer.rules), *writer.tag} - found
            if new and self._outcome(deed, subject, with_part(state, path, old)) != usual:
                found |= new

    def _last_writes(self, deed: Deed) -> Iterator[tuple[Deed, Path, Any]]:
        """For each part of the state before a task, who last changed it, and from what."""
        deeds, at = self._history[deed]
        written: set[Path] = set()
        for writer in reversed(deeds[:at]):
            for path, old in writer.writes:
                if not any(path[:length] in written for length in range(1, len(path) + 1)):
                    written.add(path)
                    yield writer, path, old

    def _outcome(self, deed: Deed, subject: str | Deed, state: Any) -> object:
        """What a task comes to in a state that no game need reach; `None` if it cannot be done."""
        task, action = deed.task, deed.action
        try:
            if isinstance(task, Question) and action not in (task.options(state) or (None,)):
                return None
            after, added, events = do(task, action, state)
        except Exception:
            return None
        if isinstance(subject, Deed):
            return subject.task in added
        if subject not in self._names:
            return any(event.rule == subject for event in events)
        now = deed.now._replace(state=after, events=(*deed.now.events, *events))
        return self._values(deed, subject, now)

    def _values(self, deed: Deed, name: str | Path, now: Now[Any]) -> list[object]:
        readings = (each for each in deed.changes if each.name == name)
        return [value(self._names, each, now, deed.earlier) for each in readings]


@cached
def _of(path: Path) -> Path:
    """A part of the state, whichever player's or cell's it is."""
    return tuple(key for key in path if isinstance(key, str))


def _rules(deeds: Iterable[Deed]) -> set[str]:
    return {rule for deed in deeds for rule in deed.rules}


def _before(rule: str, deed: Deed) -> set[str]:
    """The rules told earlier in a task, and by the task that called for it."""
    return {*deed.rules[: deed.rules.index(rule)], *(deed.parent.rules if deed.parent else ())}


def _endings(rounds: Sequence[Sequence[Deed]]) -> set[str]:
    """In a game's last task or the one that called for it, the first rule of no other round."""
    ordinary = _rules(deed for deeds in rounds if not deeds[-1].is_last for deed in deeds)
    found: set[str] = set()
    for last in (deeds[-1] for deeds in rounds if deeds[-1].is_last):
        told = [*(last.parent.rules if last.parent else ()), *last.rules]
        found.update([rule for rule in told if rule not in ordinary][:1] or told[-1:])
    return found
