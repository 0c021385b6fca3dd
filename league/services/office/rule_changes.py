"""What goes with any change of rules: the weeks that forbid it, the lineups that it clears, and its likely slips."""

from collections.abc import Collection, Iterator
from fractions import Fraction

from league.models import League, Place, Series
from league.queries.office.planning import has_begun, roster_weeks, weeks_with_games
from league.rules.refusal import Refused
from league.rules.settings import MAX_WEEKS, SETTINGS, Rules
from league.rules.wording import points_a_night
from league.rules.words import listed, share
from league.services.changes import Log
from league.services.office.pairings import drop_lineups

LOCKED = ("scoring", "team_size", "games_per_night")  # once a week has a game, since stored games depend on them
MAXIMUM_OF_NOTHING = "A highest handicap of 0 gives nobody any handicap. For no limit, leave it empty."


def _locked_changes(league: League, rules: Rules) -> dict[int, list[str]]:
    """By week: which of the LOCKED settings would change on that night."""
    found = {}
    for week, roster_week in roster_weeks(league).items():
        old, new = league.rules.for_night(week, roster_week), rules.for_night(week, roster_week)
        if names := [name for name in LOCKED if getattr(old, name) != getattr(new, name)]:
            found[week] = names
    return found


def refuse_if_bowled(league: League, rules: Rules) -> None:
    """Refuse new rules under which a game that is already stored would mean something else."""
    if rules.team_size != league.rules.team_size and has_begun(league):
        raise Refused("Games have been bowled, so the number of bowlers on a team cannot change until next season.")
    changes = _locked_changes(league, rules)
    week = max(weeks_with_games(league) & changes.keys(), default=None)
    if week:
        labels = listed(SETTINGS[name].label.lower() for name in changes[week])
        raise Refused(f"Week {week} already has games, so its {labels} cannot change. Only a later week's can.")


def fit_lineups(log: Log, league: League, rules: Rules) -> None:
    """Drop the lineups of weeks that change shape. Members beyond a smaller team's places become extra members."""
    weeks = list(_locked_changes(league, rules))
    drop_lineups(log, Series.objects.filter(match__night__league=league, match__night__week__in=weeks))
    for place in Place.objects.filter(team__league=league, position__gt=rules.team_size):
        place.position = None
        log.save(place)


def doubts(league: League, rules: Rules, changed: Collection[str]) -> list[str]:
    """Warnings about newly `changed` settings that are allowed, but look like slips."""
    notes = list(_handicap_doubts(rules, changed))
    if any(SETTINGS[name].key.startswith("points.") for name in changed):
        notes.append(points_a_night(rules))
    last = max((night.week for night in league.nights.all() if night.fact.is_regular), default=MAX_WEEKS)
    for start in rules.segment_starts if "segment_starts" in changed else ():
        if start > last:
            notes.append(f"The season ends in week {last}, so a segment that starts in week {start} will be empty.")
    return notes


def _handicap_doubts(rules: Rules, changed: Collection[str]) -> Iterator[str]:
    percents = [rules.handicap_percent] if "handicap_percent" in changed else []
    maximums = [rules.handicap_maximum] if "handicap_maximum" in changed else []
    for own in rules.divisions.values() if "divisions" in changed else ():
        percents.append(own.get("percent", 0))
        maximums.append(own.get("maximum"))
    yield from filter(None, map(percent_doubt, percents))
    if 0 in maximums:
        yield MAXIMUM_OF_NOTHING


def percent_doubt(percent: Fraction) -> str:
    """A warning about 0.9 typed for 90%. Empty for a likely percentage."""
    if not 0 < percent <= Fraction(1, 100):
        return ""
    meant = share(percent * 100)
    return f"{share(percent)} gives almost no handicap. For {meant}, type {meant.rstrip('%')}."
