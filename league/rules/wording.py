"""A league's rules in plain words, for the Rules tab and the public rules page."""

from typing import NamedTuple

from league.rules.settings import GROUPS, MONEY_KEYS, SETTINGS, WEEK_BLOCKS, Rules
from league.rules.week_rules import WeekRules
from league.rules.words import count

_LABELS = {setting.key: setting.label for setting in SETTINGS.values()}
# What nearly every league's by-laws name. The rest are folded away while they have their defaults.
_USUAL = {
    *("team_size", "games_per_night", "scoring", "counted_scores", "entering_games", "rolling_games"),
    *("entering_source", "entering_minimum", "entering_elsewhere"),
    *("handicap_method", "handicap_base", "handicap_percent", "handicap_maximum"),
    *("absent_deduction", "absent_uses_average", "no_average_score", "vacancy_score"),
    *("legal_lineup", "forfeit_deduction"),
    *("team_game", "team_series", "bowler_game", "bowler_series", "rank_by", "segment_starts"),
    *("tie_breaks", "tie_breaks_decide"),
    *("lineage", "prize_fund", "expenses", "prize_minimum", "place_prizes", "per_point"),
}


def is_prominent(rules: Rules, name: str) -> bool:
    """Whether a setting is one of the usual ones, or one that this league has changed."""
    return name in _USUAL or getattr(rules, name) != SETTINGS[name].read(None)


class GroupInWords(NamedTuple):
    heading: str
    sentences: list[str]  # all of them, in order
    chief: list[str]  # the usual settings, and any other that this league has changed
    rest: list[str]


class BlockInWords(NamedTuple):
    number: int  # its place among the league's blocks, from 1
    title: str
    sentences: list[str]
    until_then: list[str]  # what it replaced, if it holds to the end of the season


def points_a_night(rules: Rules) -> str:
    bonus = ", before any bonus" if rules.has_bonus_points else ""
    return f"A night is worth {count(rules.points_a_match, 'point')}{bonus}."


def rule_changes(before: Rules, after: Rules) -> list[tuple[str, str, str]]:
    """Each rule that differs: its label, and its sentence before and after."""
    old, new = _by_label(before, after), _by_label(after, before)
    only_one_has = _set_by_week(before).keys() ^ _set_by_week(after).keys()
    return [
        (label, old.get(label, ""), new.get(label, ""))
        for label in new | old
        if old.get(label) != new.get(label) or label in only_one_has
    ]


def _by_label(rules: Rules, other: Rules) -> dict[str, str]:
    """Each rule in words. Where only `other` sets one for some weeks, it is what `rules` has in the first of them."""
    said = {_LABELS[key]: sentence for key, sentence in rules.sentences().items() if key != "weeks"}
    for label, (block, name) in _set_by_week(other).items():
        in_week = rules.for_week if block.last else rules.in_force
        said[label] = SETTINGS[name].sentence_or_none(getattr(in_week(block.first), name))
    for label, (block, name) in _set_by_week(rules).items():
        said[label] = SETTINGS[name].sentence_or_none(block.changes[name])
    return said


def _set_by_week(rules: Rules) -> dict[str, tuple[WeekRules, str]]:
    """Each block with each setting that it names, under a label such as “From week 9: base”."""
    return {
        f"{block.title}: {SETTINGS[name].label.lower()}": (block, name)
        for block in rules.weeks
        for name in block.changes
    }


class RulesInWords:
    """The rules as they stand in one week, and every change by week."""

    def __init__(self, rules: Rules, week: int, *, with_money: bool) -> None:
        self.week = week
        self._rules = rules
        self._hidden = set() if with_money else MONEY_KEYS

    @property
    def groups(self) -> list[GroupInWords]:
        rules = self._rules.in_force(self.week)
        said = {key: sentence for key, sentence in rules.sentences().items() if key not in self._hidden}
        groups = []
        for heading, settings in GROUPS.items():
            opening = [points_a_night(rules)] if "team_game" in settings else []
            group = GroupInWords(heading, opening, list(opening), [])
            for name, setting in settings.items():
                if setting.key in said:
                    is_chief = is_prominent(rules, name)
                    (group.chief if is_chief else group.rest).append(said[setting.key])
                    group.sentences.append(said[setting.key])
            groups.append(group)
        return groups

    @property
    def blocks(self) -> list[BlockInWords]:
        """In the order of their weeks. One that is only about money is left out with the money."""
        numbered = sorted(enumerate(self._rules.weeks, 1), key=lambda each: each[1].first)
        return [
            BlockInWords(number, block.title, self._said(block), self._until_then(block))
            for number, block in numbered
            if self._said(block) or not block.changes
        ]

    def _said(self, block: WeekRules) -> list[str]:
        return [sentence for key, sentence in WEEK_BLOCKS.sentences(block).items() if key not in self._hidden]

    def _until_then(self, block: WeekRules) -> list[str]:
        if block.last is not None or block.first == 1:
            return []
        before = self._rules.in_force(block.first - 1)
        values = {name: getattr(before, name) for name in SETTINGS if name in block.changes}
        return self._said(WeekRules(1, block.first - 1, values))
