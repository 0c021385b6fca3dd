"""Whether series are for the week that they are said to be, when they were bowled, and a season's dates."""

import datetime
from collections import defaultdict
from dataclasses import replace
from functools import partial
from itertools import pairwise

from league.exchange.checks.repeats import repeated_weeks
from league.exchange.days import (
    LONGEST_BREAK,
    checked_day,
    day_question,
    is_due,
    is_only_planned,
    other_night_question,
    takes_new_day,
)
from league.exchange.findings import About
from league.exchange.identify.series import FoundSeries, SeriesFinder
from league.exchange.job import ImportJob
from league.exchange.questions import Question
from league.exchange.records import MatchRecord
from league.models import Series
from league.queries.office.planning import doubts_about
from league.rules.facts import GameFact
from league.rules.season.calendar import MatchState
from league.rules.words import count, numbered, short_date

CARRIED_OPTIONS = {
    "skip": "Leave them out: the standing sheet has them",
    "count": "Count them: they were bowled after the standing sheet was printed",
}


def check_season_dates(job: ImportJob, records: list[MatchRecord]) -> None:
    """Half a year between one week and the next is most likely a slip in a year."""
    sources = {record.date: record.source for record in records if record.date}
    by_week = {week: night.date for week, night in job.nights.items()}
    by_week |= {record.week: record.date for record in records if record.week and record.date}
    days = [by_week[week] for week in sorted(by_week)]
    days += sorted({record.date for record in records if record.date and not record.week} - set(days))
    for day, following in pairwise(days):
        source = sources.get(following) or sources.get(day)
        if source and abs(following - day) > LONGEST_BREAK:
            text = f"The schedule goes from {short_date(day)} to {short_date(following)}. Correct it, or is that right?"
            source.ask(Question("schedule:dates", text, {"right": "The dates are right"}), "date")


def refuse_cancelled(job: ImportJob, found: list[FoundSeries]) -> None:
    for each in found:
        if job.nights[each.week].cancelled:
            each.source.refuse("week", f"Week {each.week} was canceled.")


def settle_other_nights(job: ImportJob, found: list[FoundSeries], finder: SeriesFinder) -> list[FoundSeries]:
    """The series to import, once someone has said which week is meant by those dated on another week's night."""
    weeks_on = job.weeks_by_date
    dated = set(Series.objects.filter(match__night__league=job.league, date__isnull=False).values_list("match", "date"))
    on_their_night = {(each.week, each.team) for each in found if each.record.date in (None, each.match.day)}
    doubtful: dict[tuple[int, datetime.date], list[FoundSeries]] = defaultdict(list)
    for each in found:
        day = each.record.date
        if day not in weeks_on or day in (each.match.day, job.nights[each.week].date):
            continue
        # It is plainly a make-up if it was postponed, is already dated so, or is beside the team's own match.
        if not (each.match.postponed or (each.match.pk, day) in dated or (weeks_on[day], each.team) in on_their_night):
            doubtful[each.week, day].append(each)

    dropped: set[FoundSeries] = set()
    for (week, day), group in doubtful.items():
        other = weeks_on[day]
        question = other_night_question(week, day, other)
        options = {str(other): f"Week {other}", **question.options, "skip": "Leave them out"}
        answer = group[0].source.ask(replace(question, options=options), "date")
        if answer == str(other):
            for each in group:
                side = finder.find_side(each.record, each.entry, other)
                if side:
                    each.match, each.side = side
                    each.set_day(day)
                else:
                    dropped.add(each)
        elif answer != str(week):
            job.note(About.LEFT_OUT, f"{count(len(group), 'row')} dated {short_date(day)}.")
            dropped.update(group)
    return [each for each in found if each not in dropped]


def without_carried_weeks(job: ImportJob, found: list[FoundSeries]) -> list[FoundSeries]:
    """Series for a match that was carried in would count twice, so someone must say what to do."""
    calendar = job.season.calendar
    carried_ids = {match.fact.id for match in job.season.matches if calendar.state(match) is MatchState.CARRIED_IN}
    carried = [each for each in found if each.match.pk in carried_ids]
    if not carried:
        return found
    weeks = numbered("week", sorted({each.week for each in carried}))
    text = f"What about the scores for {weeks}, which the league carried in?"
    counts = carried[0].source.ask(Question("carried:weeks", text, CARRIED_OPTIONS), "week") == "count"
    if counts:
        job.note(About.LOOK, f"The scores for {weeks} count on top of what was carried in from a standing sheet.")
    else:
        job.note(About.LEFT_OUT, f"{count(len(carried), 'row')} for {weeks}, carried in from a standing sheet.")
    return [each for each in found if counts or each.match.pk not in carried_ids]


def without_repeats(job: ImportJob, found: list[FoundSeries]) -> list[FoundSeries]:
    """The series to import, once someone has confirmed any week whose games are another week's."""
    weeks: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))  # by week and entry id
    for each in found:
        totals = [game.total for _, game in sorted(each.games.items()) if game.total is not None]
        if totals and each.entry and each.entry.pk:
            weeks[each.week][each.entry.pk] += totals
    left_out = repeated_weeks(job, weeks, found[0].source.file) if found else set()
    return [each for each in found if each.week not in left_out]


def settle_dates(job: ImportJob, found: list[FoundSeries]) -> None:
    """Ask when the undated scores of a postponed or future match were bowled, since averages go by date."""
    for each in found:
        if is_only_planned(each.match, each.record.date):
            del each.values["date"]
    groups = defaultdict(list)
    for each in filter(_is_date_unknown, found):
        own_day = f" lane {each.match.lane}" if each.match.postponed else ""  # each make-up has its own
        groups[f"week {each.week}{own_day}"].append(each)
    for about, group in groups.items():
        if not any(game.has_score for each in group for game in each.games.values()):
            continue
        first = group[0]
        why = "was postponed" if first.match.postponed else f"is not due until {short_date(first.match.day)}"
        text = f"{first.match} {why}. When was it bowled?"
        answer = first.source.ask(day_question(about, text))
        if answer is None:
            continue
        day = datetime.date.fromisoformat(answer)
        for each in group:
            each.set_day(day)
        for doubt in doubts_about(job.league, first.week, day):
            job.note(About.LOOK, doubt)


def _is_date_unknown(found: FoundSeries) -> bool:
    """A series that has begun keeps the date that it has."""
    match = found.match
    if match.final or is_due(match) or "date" in found.values:
        return False
    return found.line is None or not (found.line.has_scores or found.line.series.date)


def check_dates_bowled(found: list[FoundSeries]) -> None:
    """Ask about an unlikely date, whether the file or a person gave it."""
    groups = defaultdict(list)
    for each in found:
        if each.values.get("date"):
            groups[each.match, each.values["date"]].append(each)
    for (match, dated), group in groups.items():
        day = checked_day(match, dated, partial(group[0].source.ask, key="date"))
        for each in group:
            each.set_day(day or dated)


def keep_dates_begun(found: list[FoundSeries]) -> None:
    """A series is dated by its first game. A row's date may be that of the rest, if its match was postponed partway."""
    for each in found:
        line = each.line
        if not (line and line.has_scores and "date" in each.values):
            continue
        ours, theirs = line.day_in(each.match), each.values["date"] or each.match.day
        has_first_game = each.games.get(line.first_scored, GameFact()).has_score
        is_the_rest = theirs > ours and (line.series.postponed_from or not has_first_game)
        ask = partial(each.source.ask, key="date")
        if is_the_rest and not takes_new_day(each.match, ours, theirs, ask, is_the_rest=True):
            del each.values["date"]
