"""What must be asked before a score goes in: when it was bowled, and whether it may change a closed week."""

import datetime
from collections.abc import Collection, Iterable
from typing import NamedTuple

from django.db.models import Q, QuerySet

from league.models import Match
from league.queries.clock import today
from league.queries.desk.lineups import Lineups, matches, series_using
from league.rules.facts import When
from league.rules.words import numbered, short_date


class DateDoubt(NamedTuple):
    """Either part may be empty, but not both."""

    when: str  # why the date bowled is not known
    warning: str  # the closed weeks that scores here would change

    def __str__(self) -> str:
        return f"{self.when} {self.warning}".strip()


def question_for(lineups: Lineups) -> DateDoubt | None:
    """None for the usual case: a match typed in on its night, or afterwards and before any later night is closed."""
    match = lineups.match
    if match.night is None or match.final or match.asked_on == today():
        return None
    if why := why_date_is_unknown(lineups):
        return DateDoubt(why, "")
    day = lineups.date_for_new_series or match.day
    warning = closed_weeks_warning(lineups, day) if day < today() else ""
    return DateDoubt("", warning) if warning else None


def why_date_is_unknown(lineups: Lineups) -> str:
    """Empty when a score entered now can be dated without asking."""
    match = lineups.match
    if match.night is None or match.final or lineups.date_for_new_series:
        return ""
    if match.postponed:
        return "This match was postponed. When was it bowled?"
    if match.day > today():
        return f"This match is not due until {short_date(match.day)}. When was it bowled?"
    return ""


def closed_weeks_warning(lineups: Lineups, day: datetime.date) -> str:
    """Empty unless these bowlers' games on that day would count toward the averages of a final match."""
    entry_ids = [entry.pk for entry in lineups.entries]
    when = When(day, lineups.sitting_on(day), lineups.week)
    return warning_about(matches_after(lineups, entry_ids, when).filter(final=True))


def warning_about(final_matches: Iterable[Match]) -> str:
    weeks = sorted({match.night.week for match in final_matches if match.night})
    if not weeks:
        return ""
    return (
        f"This changes closed {numbered('week', weeks)}: averages go by the date bowled, "
        "so handicaps and points there may move. The secretary will be told."
    )


def matches_after(lineups: Lineups, entry_ids: Collection[int], when: When) -> QuerySet[Match]:
    """The other matches in which any of those bowlers' averages were used later than that."""
    later = series_using(entry_ids).filter(
        Q(day__gt=when.date)
        | Q(day=when.date, sitting__gt=when.sitting)
        | Q(day=when.date, sitting=when.sitting, match__night__week__gt=when.week)
    )
    return matches().filter(pk__in=later.values("match")).exclude(pk=lineups.match.pk)
