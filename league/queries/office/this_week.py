"""The secretary's weekly round as a checklist. Every step ticks itself from what is stored."""

import datetime
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from league.models import Change, League, Match, PrintedPack, Signature
from league.queries.captains.links import has_captains
from league.queries.captains.signing import Signing, signings_in
from league.queries.money.books import books_for
from league.queries.notices.mail_account import can_send
from league.queries.notices.mailings import Mailing, MailingProgress
from league.queries.notices.weekly import week_mailing, weeks_to_send
from league.queries.public.leagues import PublicLeague
from league.rules.match.matches import MatchResult
from league.rules.money.drawer import drawer
from league.rules.playoffs.names import playoff_night_name
from league.rules.season.calendar import NO_DATE_YET, MatchState
from league.rules.season.results import Season

_NEVER_DUE = (MatchState.CARRIED_IN, MatchState.NOTHING_TO_BOWL)
_NOT_BEGUN = (MatchState.TO_COME, MatchState.POSTPONED)


class Envelopes(NamedTuple):
    cash: Decimal
    to_collect: Decimal
    missing: list[str]  # the teams that owe something and have handed in nothing
    are_in: bool


def week_in_hand(league: League, season: Season) -> int | None:
    """The latest night until its round has had its time, and then the next."""
    calendar = season.calendar
    latest, coming = calendar.latest, calendar.next
    if latest is None or calendar.is_carried_in(latest):
        return coming
    if coming is None or calendar.dates[coming] > season.facts.today:
        return latest
    if calendar.dates[coming] < season.facts.today:
        is_open = any(not match.fact.final for match in _due_on_the_night(season, latest))
        return latest if is_open else coming
    # Many secretaries print the pack on the morning of the next night.
    is_printed = PrintedPack.objects.filter(night__league=league, night__week=latest).exists()
    return coming if is_printed else latest


def _due_on_the_night(season: Season, week: int) -> list[MatchResult]:
    """Its matches, but for those put off to a later day and byes with nothing to bowl."""
    calendar, due = season.calendar, []
    for match in season.by_week[week]:
        state, day = calendar.state(match), calendar.day_of(match)
        is_put_off = state in _NOT_BEGUN and (day == NO_DATE_YET or day > calendar.dates[week])
        if state not in _NEVER_DUE and not is_put_off:
            due.append(match)
    return due


class ThisWeek:
    """One night's round: scores in, captains agreed, envelopes, close, print and send."""

    def __init__(self, public: PublicLeague, week: int) -> None:
        self.public, self.league, self.season = public, public.league, public.season
        self.week = week
        self.night = self.season.nights[week]
        self.day = public.fixtures.day_of_night(week)
        self.has_begun = week in public.calendar.begun
        self.is_first_night = public.calendar.latest is None
        self.coming = public.calendar.after(week)
        self.coming_day = public.fixtures.day_of_night(self.coming) if self.coming else None
        self.matches = _due_on_the_night(self.season, week)

    @property
    def name(self) -> str:
        if self.night.kind == "roll-off":
            return "Roll-off"
        return playoff_night_name(self.season, self.week) or f"Week {self.week}"

    @property
    def earlier(self) -> int | None:
        """The night before, whose round can still be finished."""
        bowled = [week for week in weeks_to_send(self.public) if self.public.calendar.is_before(week, self.week)]
        return bowled[-1] if bowled else None

    # Scores in

    @cached_property
    def unnamed_teams(self) -> list[str]:
        """Those with nobody on the roster or in the lineup. Closing would make their matches forfeits."""
        names = []
        for match in self.matches:
            if match.fact.final or match.fact.forfeited_by:
                continue
            for side in match.sides:
                if not self.season.roster(side.team_id, self.week) and not any(each.entry for each in side.series):
                    names.append(self.season.team_name(side.team_id, self.week))
        return names

    @cached_property
    def lanes_waiting(self) -> list[str]:
        """The pairs whose scores are not all in."""
        waiting = []
        for match in self.matches:
            names = [self.season.team_name(side.team_id, self.week) for side in match.sides]
            if not (match.fact.final or match.settled) or set(names) & set(self.unnamed_teams):
                waiting.append(f"{match.fact.lane}–{match.fact.lane + 1}")
        return waiting

    @property
    def matches_in(self) -> int:
        return len(self.matches) - len(self.lanes_waiting)

    @property
    def scores_are_in(self) -> bool:
        return bool(self.matches) and not self.lanes_waiting

    # Captains agreed

    @cached_property
    def signings(self) -> list[Signing] | None:
        """None for a league that names no captains."""
        return signings_in(self.league, self.season, self.matches) if has_captains(self.league) else None

    @cached_property
    def queried(self) -> list[Signing]:
        return [each for each in self.signings or () if each.is_queried]

    @cached_property
    def unsigned(self) -> list[Signing]:
        """The other matches that could be signed for, and are not."""
        return [each for each in self.signings or () if each.is_ready and not (each.is_signed or each.is_queried)]

    @cached_property
    def other_weeks_queried(self) -> list[int]:
        """A captain may query a match after the checklist has moved on."""
        if self.signings is None:
            return []
        queries = Signature.objects.filter(team__league=self.league, answer=Signature.Answer.QUERIED)
        match_ids = set(queries.exclude(match__night__week=self.week).values_list("match", flat=True))
        matches = [match for match in self.season.matches if match.fact.id in match_ids]
        signings = signings_in(self.league, self.season, matches) if matches else []
        return sorted({each.week for each in signings if each.is_queried})

    @property
    def matches_signed(self) -> int:
        return sum(each.is_signed for each in self.signings or ())

    @property
    def are_all_signed(self) -> bool:
        return bool(self.matches) and self.matches_signed == len(self.matches)

    # Envelopes

    @cached_property
    def envelopes(self) -> Envelopes | None:
        """None for a league with no fees."""
        if not self.league.has_dues:
            return None
        tonight = drawer(books_for(self.league, self.season), self.week)
        missing = []
        for each in tonight.teams:
            if each.team and not each.paid and any(line.left > 0 for line in each.lines):
                missing.append(each.team.name)
        is_nothing_owed = self.has_begun and not tonight.to_collect
        return Envelopes(
            tonight.cash, tonight.to_collect, missing, not missing and bool(tonight.cash or is_nothing_owed)
        )

    # Close, print and send

    @property
    def is_closed(self) -> bool:
        return bool(self.matches) and all(match.fact.final for match in self.matches)

    @property
    def closes_at_once(self) -> bool:
        """Whether closing has nothing to ask."""
        is_all_tonight = not self.public.calendar.unfinished(self.week)
        return self.scores_are_in and is_all_tonight

    @cached_property
    def printed(self) -> datetime.datetime | None:
        packs = PrintedPack.objects.filter(night__league=self.league, night__week=self.week)
        return packs.values_list("when", flat=True).first()

    @cached_property
    def is_pack_out_of_date(self) -> bool:
        """Whether a score of this night or an earlier one has been entered or corrected since it was printed."""
        if self.printed is None:
            return False
        later = self.league.changes.filter(when__gt=self.printed)
        if later.filter(kind=Change.Kind.CORRECTION).exists():
            return True
        own = Match.objects.filter(night__league=self.league, night__week=self.week)
        entered = later.filter(kind=Change.Kind.ENTRY, match__in=own).values_list("rows", flat=True)
        return any(row["model"] == "game" for rows in entered for row in rows)

    @property
    def is_printed(self) -> bool:
        return self.printed is not None and not self.is_pack_out_of_date

    @cached_property
    def mailing(self) -> Mailing | None:
        return week_mailing(self.public, self.week) if self.week in weeks_to_send(self.public) else None

    @cached_property
    def letters(self) -> MailingProgress | None:
        return self.mailing.progress() if self.mailing else None

    @property
    def can_send(self) -> bool:
        return can_send()

    @property
    def is_sent(self) -> bool:
        return bool(self.letters and self.letters.sent and not self.letters.waiting and not self.letters.sending)
