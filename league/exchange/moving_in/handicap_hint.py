"""The handicap that a standing sheet shows, from its bowlers' handicaps and its teams'."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from statistics import median
from typing import Any, NamedTuple

from league.exchange.moving_in.rule_hints import Hint
from league.exchange.standing_sheet.sheet import StandingSheet
from league.rules.figures import Figure
from league.rules.match.handicap import bowler_handicap, team_handicap
from league.rules.settings import Rules
from league.rules.words import count, share

FEWEST_AVERAGES = 4  # fewer different ones would fit many handicaps

_PERCENTS = [Fraction(percent, 100) for percent in (90, 80, 100, 95, 85, 75, 70, 65, 60, 50)] + [Fraction(2, 3)]


class _Printed(NamedTuple):
    average: int
    handicap: int


class _PrintedTeam(NamedTuple):
    average: int
    handicap: int
    lineup: list[int]  # the averages at the top of its roster
    against: int | None  # the average of the team that it meets next


def handicap_hint(sheet: StandingSheet, rules: Rules) -> Hint | None:
    """The teams' handicaps show the method, and the bowlers' the base and the percentage."""
    bowlers = [
        _Printed(int(row.figures["average"]), int(row.figures["handicap"]))
        for row in sheet.people
        if row.figures.get("average") and "handicap" in row.figures and not row.doubt
    ]
    if _is_scratch(sheet, bowlers):
        if rules.handicap_method == "none":
            return None
        return Hint("handicap", "The sheet has no handicaps.", _in_words, {"handicap_method": "none"})
    if rules.divisions:
        return None

    teams = _printed_teams(sheet, rules)
    changes = _best_for_bowlers(rules, bowlers)
    changes |= _best_for_teams(replace(rules, **changes), teams, is_base_known=bool(bowlers))
    best = replace(rules, **changes)
    if best.handicap_method == "individual" and bowlers:
        teams = []  # they are only the bowlers' added up, for a lineup that the sheet does not name

    printed = len(bowlers) + len(teams)
    fitting = _bowlers_fitting(rules, bowlers) + _teams_fitting(rules, teams)
    evidence = f"{_in_words(rules)} gives {fitting} of the sheet’s {count(printed, 'handicap')}."
    if changes:
        better = _bowlers_fitting(best, bowlers) + _teams_fitting(best, teams)
        evidence += f" {_in_words(best)} gives {better}."
        return Hint("handicap", evidence, _in_words, changes)
    # A few that differ are re-ratings and the like, and are listed one by one.
    return Hint("handicap", evidence) if 2 * fitting < printed else None


def _is_scratch(sheet: StandingSheet, bowlers: list[_Printed]) -> bool:
    checked = [row for row in sheet.people if row.figures.get("games")]
    teams = [row.figures for row in sheet.teams]
    has_handicap = any(each.get("handicap") or each.get("high_handicap_game") for each in teams)
    adds_pins = any(each.get("handicap_pins", 0) not in (0, each.get("scratch_pins")) for each in teams)
    return bool(checked) and not (has_handicap or adds_pins or any(each.handicap for each in bowlers))


def _printed_teams(sheet: StandingSheet, rules: Rules) -> list[_PrintedTeam]:
    averages = {row.team: int(row.figures["average"]) for row in sheet.teams if row.figures.get("average")}
    opponents: dict[int | None, int | None] = {}
    for week in sheet.coming[:1]:
        for odd, even in week.pairings.values():
            opponents |= {odd: even, even: odd}
    teams = []
    for team in sheet.teams:
        if team.team in averages and "handicap" in team.figures:
            roster = [int(row.figures.get("average", 0)) for row in sheet.bowlers if row.team == team.team]
            against = averages.get(opponents.get(team.team))
            handicap = int(team.figures["handicap"])
            teams.append(_PrintedTeam(averages[team.team], handicap, roster[: rules.team_size], against))
    return teams if any(team.handicap for team in teams) else []


def _bowlers_fitting(rules: Rules, bowlers: list[_Printed]) -> int:
    """How many of the bowlers' handicaps these rules give."""
    times = Counter(bowlers)
    return sum(times[each] for each in times if _for_bowler(rules, each.average).value == each.handicap)


def _teams_fitting(rules: Rules, teams: list[_PrintedTeam]) -> int:
    fitting = 0
    for team in teams:
        own = [_for_bowler(rules, average) for average in team.lineup]
        fitting += team_handicap(rules, own, team.average, team.against).value == team.handicap
    return fitting


def _for_bowler(rules: Rules, average: int) -> Figure:
    return bowler_handicap(rules, Figure(average, str))


def _best_for_bowlers(rules: Rules, bowlers: list[_Printed]) -> dict[str, Any]:
    """The changes with which nine in ten of the bowlers' handicaps come out, if that is more than without them."""
    fitting = _bowlers_fitting(rules, bowlers)
    if fitting == len(bowlers) or len({each for each in bowlers if each.handicap}) < FEWEST_AVERAGES:
        return {}
    changes = max(_bowlers_rules(rules, bowlers), key=lambda each: _bowlers_fitting(replace(rules, **each), bowlers))
    better = _bowlers_fitting(replace(rules, **changes), bowlers)
    return changes if better > fitting and 10 * better >= 9 * len(bowlers) else {}


def _bowlers_rules(rules: Rules, bowlers: list[_Printed]) -> Iterator[dict[str, Any]]:
    """The handicaps worth trying, the plainest first. Each percentage points to one base, give or take a pin."""
    handicaps = [each.handicap for each in bowlers]
    common = {
        "handicap_method": "individual" if rules.handicap_method == "none" else rules.handicap_method,
        "handicap_negative": rules.handicap_negative or min(handicaps) < 0,
    }
    for maximum in (None, max(handicaps)):
        for rounding in ("drop", "nearest"):
            for percent in _PERCENTS:
                near = int(median(each.average + each.handicap / percent for each in bowlers if each.handicap))
                bases = [base for base in range(near - 1, near + 3) if 0 <= base <= 300]
                for base in sorted(bases, key=lambda base: base % 5 != 0):
                    rule = {"base": base, "percent": percent, "rounding": rounding, "maximum": maximum}
                    yield common | {f"handicap_{name}": value for name, value in rule.items()}


def _best_for_teams(rules: Rules, teams: list[_PrintedTeam], *, is_base_known: bool) -> dict[str, Any]:
    """The changes with which four in five of the teams' handicaps come out, if fewer do without them."""
    if len(teams) < FEWEST_AVERAGES or 5 * _teams_fitting(rules, teams) >= 4 * len(teams):
        return {}
    candidates: list[dict[str, Any]] = [{"handicap_method": method} for method in ("individual", "difference", "team")]
    for percent in () if is_base_known else _PERCENTS:
        candidates.append({"handicap_method": "difference", "handicap_percent": percent})
        near = median(team.average + team.handicap / percent for team in teams if team.handicap) / rules.team_size
        for method in ("individual", "team"):
            base = min(5 * round(near / 5), 300)
            candidates.append({"handicap_method": method, "handicap_percent": percent, "handicap_base": base})
    changes = max(candidates, key=lambda each: _teams_fitting(replace(rules, **each), teams))
    return changes if 5 * _teams_fitting(replace(rules, **changes), teams) >= 4 * len(teams) else {}


def _in_words(rules: Rules) -> str:
    if rules.handicap_method == "none":
        return "Scratch"
    if rules.handicap_method == "difference":
        return f"{share(rules.handicap_percent)} of the difference between the teams"
    words = [f"{share(rules.handicap_percent)} of {rules.handicap_base}"]
    if rules.handicap_method == "team":
        words.append("on the team’s average")
    if rules.handicap_rounding == "nearest":
        words.append("to the nearest pin")
    if rules.handicap_maximum is not None:
        words.append(f"at most {rules.handicap_maximum}")
    if rules.handicap_negative:
        words.append("negative above the base")
    return ", ".join(words)
