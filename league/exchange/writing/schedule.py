"""Writing nights and their matches. A match takes the place of any that is in its way and has not been started."""

import datetime
from collections import Counter, defaultdict

from league.exchange.findings import About
from league.exchange.identify.teams import known_team
from league.exchange.job import ImportJob
from league.exchange.records import MatchRecord
from league.models import LeagueNight, Match, Series, Team
from league.rules.settings import MAX_LANE, MAX_WEEKS


def write_schedule(job: ImportJob, records: list[MatchRecord]) -> None:
    stored: dict[int, dict[int, Match]] = defaultdict(dict)  # by week and lane
    for match in Match.objects.filter(night__league=job.league).select_related("night", "odd_team", "even_team"):
        assert match.night
        stored[match.night.week][match.lane] = match
    started = set(Series.objects.filter(match__night__league=job.league).values_list("match", flat=True))

    for week, listed in sorted(_by_week(job, records).items()):
        night = _write_night(job, week, listed)
        if night is None:
            continue
        for record, match in _matches(job, night, listed, first_lane=min(stored[week], default=1)).items():
            _write_match(job, record, match, stored[week], started)
    job.flush()


def _by_week(job: ImportJob, records: list[MatchRecord]) -> dict[int, list[MatchRecord]]:
    """Without a week, a date is one of the league's nights, or after its last, a new week."""
    weeks_on = {night.date: week for week, night in job.nights.items()}
    last_date = max(weeks_on, default=datetime.date.min)
    later = sorted({record.date for record in records if record.date and record.date > last_date})
    for number, day in enumerate(later, max(job.nights, default=0) + 1):
        weeks_on[day] = number

    weeks = defaultdict(list)
    for record in records:
        week = record.week or weeks_on.get(record.date or last_date)
        if week is None:
            record.source.refuse("date", f"{record.date} is not one of this league’s nights. Add a Week column.")
        elif week > MAX_WEEKS:
            record.source.refuse("date", f"A league can have at most {MAX_WEEKS} weeks.")
        else:
            weeks[week].append(record)
    return weeks


def _write_night(job: ImportJob, week: int, records: list[MatchRecord]) -> LeagueNight | None:
    """The week's night, on the date that most of its matches have. A night whose date is among them keeps it."""
    days = Counter(record.date for record in records if record.date)
    if not days and week not in job.nights:
        records[0].source.refuse("date", f"Week {week} is new, so it needs a date.")
        return None
    if days:
        [(commonest, _)] = days.most_common(1)
        night = job.night(week, commonest)
        if night.date not in days:
            job.note(About.SCHEDULE, f"Week {week} moves from {night.date} to {commonest}", changed="week")
            job.update(night, date=commonest)
    night = job.nights[week]
    for record in records:
        if record.night_kind and job.update(night, kind=record.night_kind):
            job.note(About.SCHEDULE, f"Week {week}: {night.get_kind_display().lower()}", changed="week")
    return night


def _matches(
    job: ImportJob, night: LeagueNight, records: list[MatchRecord], first_lane: int
) -> dict[MatchRecord, Match]:
    """Not saved yet. Those with no lanes take the free pairs, in the order of the records."""
    stated = {record.lane for record in records}
    free = (lane for lane in range(first_lane, MAX_LANE, 2) if lane not in stated)
    matches: dict[MatchRecord, Match] = {}
    playing: dict[Team, int] = {}  # the number of each team's row
    for record in records:
        source, teams = record.source, _teams(job, record)
        if teams is None:
            continue
        odd, even = teams
        lane = record.lane or next(free, 0)
        busy = [team for team in teams if team in playing]
        if odd and odd == even:
            source.refuse("even_team", f"{odd} cannot bowl itself.")
        elif busy:
            source.refuse("", f"{busy[0]} already has a match in week {night.week}, in row {playing[busy[0]]}.")
        elif not lane or any(match.lane == lane for match in matches.values()):
            source.refuse("lane", f"Lanes {lane}–{lane + 1} already have a match in week {night.week}.")
        else:
            matches[record] = Match(night=night, lane=lane, odd_team=odd, even_team=even)
            playing |= dict.fromkeys(filter(None, teams), source.number)
    return matches


def _teams(job: ImportJob, record: MatchRecord) -> list[Team | None] | None:
    """By side, with None for a bye. None in place of the list, unless both are known and one is a team."""
    teams: list[Team | None] = []
    for key, text in record.teams:
        if text.casefold() in ("bye", "0"):
            teams.append(None)
        elif team := known_team(job, record.source, text, key):
            teams.append(team)
    if len(teams) < 2 or not any(teams):
        return None
    if record.teams[0].key == record.teams[1].key:
        record.source.read_as[record.teams[0].key] = " v ".join(str(team or "bye") for team in teams)
    return teams


def _write_match(
    job: ImportJob, record: MatchRecord, match: Match, stored: dict[int, Match], started: set[int]
) -> None:
    """`stored` has the night's matches by lane, and `started` the ids of those that have a lineup."""
    assert match.night
    values = dict(record.values)
    if record.date and record.date != match.night.date:
        values.setdefault("date", record.date)
    if record.forfeited_by:
        team = values["forfeited_by"] = known_team(job, record.source, record.forfeited_by, "forfeited_by")
        if team and team not in match.teams:
            record.source.refuse("forfeited_by", f"{team} is not in this match.")

    same_lane = stored.get(match.lane)
    if same_lane and same_lane.teams == match.teams:
        if job.update(same_lane, **values):
            job.note(About.SCHEDULE, f"{same_lane}: its date, forfeit, or being final or postponed", "match")
        return

    for old in list(stored.values()):
        if old.lane != match.lane and set(old.teams).isdisjoint(filter(None, match.teams)):
            continue
        if old.pk in started or old.final:
            record.source.refuse("", f"That would replace a match that has been started ({old}). Move it at the desk.")
            return
        job.note(About.SCHEDULE, f"{old}, on lanes {old.lane}–{old.lane + 1}, is replaced")
        job.findings.removed["match"] += 1
        job.delete(stored.pop(old.lane))
    job.update(job.add(match, "match"), **values)
    if "final" in values:
        job.finality_stated.add((match.night.week, match.lane))
