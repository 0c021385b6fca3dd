"""The figures that a captain signs for: a match's lineups and scores, with the totals that they made at the time.

They are plain lists and dicts, since they are stored as JSON. They hold no row's id, so they survive an export.
"""

import hashlib
from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import NamedTuple, TypedDict

from league.rules.facts import Kind
from league.rules.match.lineups import SeriesResult
from league.rules.match.matches import MatchResult, SideResult
from league.rules.words import plain

_PREFIXES = {Kind.BOWLED: "", Kind.ABSENT: "a", Kind.VACANT: "v", Kind.VOID: "void "}


class Person(NamedTuple):
    name: str  # in this league
    uid: str


class SignedLine(TypedDict):
    """One bowler's games, or a vacancy's."""

    name: str
    uid: str  # empty for a vacancy
    position: int | None
    turns: list[int]
    absentee: str  # whose absentee score is used, if not their own
    absentee_uid: str
    entered: list[str]  # by game: what was written down, which no change of average can move
    games: list[str]  # by game, as a recap writes it: 187 or a140. Empty where someone else had the position


class SignedSide(TypedDict):
    """One team's part."""

    team: str
    forfeited: bool
    lines: list[SignedLine]
    totals: list[int]  # by game, with any handicap
    points: str


SignedFigures = list[SignedSide]


def figures_of(match: MatchResult, team_names: Mapping[int, str], people: Mapping[int, Person]) -> SignedFigures:
    """Pacers count for nothing, so they are left out."""
    figures: SignedFigures = []
    for side in match.sides:
        lines = [_line(side, series, people) for series in side.series if series.fact.position and series.slots]
        figures.append(
            {
                "team": team_names[side.team_id],
                "forfeited": match.fact.forfeited_by == side.team_id,
                "lines": lines,
                "totals": [game.total for game in side.games],
                "points": plain(side.record.won),
            }
        )
    return figures


def _line(side: SideResult, series: SeriesResult, people: Mapping[int, Person]) -> SignedLine:
    entered, shown = [], []
    for number in range(1, len(side.games) + 1):
        game = series.fact.games.get(number)
        if game is None or not game.settled or number not in series.slots:
            entered.append("")
            shown.append("")
        else:
            entered.append(f"{game.kind.value} {game.total or 0} {game.frames_missed}")
            shown.append(f"{_PREFIXES.get(game.kind, 'p')}{series.own_score(number)}")
    bowler = people.get(series.fact.entry_id or 0, Person(series.name, ""))
    absentee = people.get(series.fact.absentee_id or 0, Person("", ""))
    return {
        "name": bowler.name,
        "uid": bowler.uid,
        "position": series.fact.position,
        "turns": list(series.fact.turns),
        "absentee": absentee.name,
        "absentee_uid": absentee.uid,
        "entered": entered,
        "games": shown,
    }


def with_todays_names(figures: SignedFigures, people: Iterable[Person]) -> SignedFigures:
    """The same figures with any spelling mended since, which is no change of lineup."""
    names = {person.uid: person.name for person in people}
    renamed = deepcopy(figures)
    for side in renamed:
        for line in side["lines"]:
            line["name"] = names.get(line["uid"], line["name"])
            line["absentee"] = names.get(line["absentee_uid"], line["absentee"])
    return renamed


def fingerprint(figures: SignedFigures) -> str:
    """The same for the same lineups and scores. Handicaps and points are no part of it."""
    written = []
    for side in figures:
        lines = [
            (line["name"], line["position"], line["turns"], line["absentee"], line["entered"]) for line in side["lines"]
        ]
        written.append((side["forfeited"], lines))
    return hashlib.sha256(repr(written).encode()).hexdigest()[:16]


def what_changed(before: SignedFigures, now: SignedFigures) -> list[str]:
    """A sentence for each score, bowler, total and point that differs."""
    sentences = []
    for old, new in zip(before, now, strict=False):
        sentences += _lineup_changes(old, new)
        if old["forfeited"] != new["forfeited"]:
            sentences.append(f"{new['team']} {'now forfeits' if new['forfeited'] else 'no longer forfeits'}.")
        if sum(old["totals"]) != sum(new["totals"]):
            sentences.append(f"{new['team']}, total: {sum(old['totals'])} is now {sum(new['totals'])}.")
        if old["points"] != new["points"]:
            sentences.append(f"{new['team']}, points: {old['points']} is now {new['points']}.")
    return sentences


def _lineup_changes(old: SignedSide, new: SignedSide) -> list[str]:
    sentences = []
    earlier = {(line["name"], line["position"]): line for line in old["lines"]}
    for line in new["lines"]:
        was = earlier.pop((line["name"], line["position"]), None)
        if was is None:
            games = ", ".join(filter(None, line["games"])) or "no score yet"
            sentences.append(f"{line['name']} is now in position {line['position']}: {games}.")
            continue
        for number, (old_game, new_game) in enumerate(zip(was["games"], line["games"], strict=False), 1):
            if old_game != new_game:
                sentences.append(f"{line['name']}, game {number}: {old_game or 'blank'} is now {new_game or 'blank'}.")
        if was["turns"] != line["turns"]:
            sentences.append(f"{line['name']} has another turn in the order.")
    for line in earlier.values():
        sentences.append(f"{line['name']} is no longer in position {line['position']}.")
    return sentences
