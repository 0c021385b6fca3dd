"""The names that the public sees in a youth league: a first name and initials."""

import re
from collections.abc import Iterable, Mapping

from league.rules.facts import SeasonFacts
from league.rules.names import GENERATIONS, usual_name


def short_name(name: str) -> str:
    """Sam Spare, or SPARE, SAM, is Sam S. Two bowlers may share one: a longer form would give away more."""
    first, *others = usual_name(name).split() or [""]
    words = [first]
    for word in others:
        letter = re.search(r"\w", word)
        if word.rstrip(".").casefold() in GENERATIONS:
            words.append(word)
        elif letter:
            words.append(f"{letter[0].upper()}.")
    return " ".join(words)


class NameShortener:
    """Shortens a league's bowlers' names wherever they stand in a text, as in a singles league's team names."""

    def __init__(self, names: Iterable[str]) -> None:
        self._short = {}
        for name in names:
            for spelling in (name, usual_name(name)):
                self._short[spelling.lower()] = short_name(name)
        longest_first = sorted(self._short, key=len, reverse=True)
        self._pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)", re.IGNORECASE)

    def __call__(self, text: str) -> str:
        if not self._short:
            return text
        return self._pattern.sub(lambda found: self._short.get(found[0].lower()) or short_name(found[0]), text)

    def in_each(self, texts: Mapping[str, str]) -> dict[str, str]:
        return {key: self(text) for key, text in texts.items()}


def shorten_names(facts: SeasonFacts, shorten: NameShortener) -> None:
    """Change the names in a season's teams, guests and rulings. Its entries are shortened as they are read."""
    for team in facts.teams.values():
        team.name, team.former_names = shorten(team.name), shorten.in_each(team.former_names)
    facts.adjustments = [each._replace(reason=shorten(each.reason)) for each in facts.adjustments]
    for match in facts.matches:
        for series in match.series:
            if series.guest:
                series.guest = short_name(series.guest)
