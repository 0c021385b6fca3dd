"""Which of a scorer's games may come in: the league's own, not last week's, known to be over, and with a date."""

import datetime
from collections import defaultdict
from dataclasses import replace
from functools import partial

from django.conf import settings
from django.core.cache.backends.filebased import FileBasedCache
from django.utils import timezone

from league.exchange.checks.repeats import repeated_weeks
from league.exchange.days import checked_day, day_question, is_known_day, is_only_planned, other_night_question
from league.exchange.findings import About
from league.exchange.identify.lanes import LaneTeam
from league.exchange.job import ImportJob
from league.exchange.records import GameRecord
from league.models import Team
from league.queries.desk.dating import why_date_is_unknown
from league.rules.names import name_key
from league.rules.words import count, numbered, short_date

STANDING_MINUTES = 15  # a total that has not moved for this long is a whole game's
_KEPT_SECONDS = 12 * 3600


def open_to_change(job: ImportJob, sides: list[LaneTeam]) -> list[LaneTeam]:
    """The teams whose match this import may write in."""
    kept = []
    for side in sides:
        match, games = side.lineups.match, count(len(side.games), "game")
        if match.final and not job.actor.runs(job.league):
            side.note(About.LEFT_OUT, f"{games}. The match is final, so only the secretary can change it.")
        elif match.pk in job.busy_matches:
            side.note(About.LEFT_OUT, f"{games}, since the desk is entering that match just now.")
        else:
            kept.append(side)
    return kept


def keep_league_games(side: LaneTeam) -> None:
    """A lane's count of games may take in practice before the league's, or bowling for fun afterwards."""
    nightly = side.lineups.rules.games_per_night
    bowled = sorted({game.number for game in side.games if game.total or game.balls})
    kept = range(1, nightly + 1)
    if bowled and bowled[-1] > nightly:
        firsts = bowled[: max(len(bowled) - nightly, 0) + 1]
        text = f"The scorer has {numbered('game', bowled)} for {side.name}. Which is the league’s first?"
        first = side.choose(f"first-game:{side.tonight}", text, {str(each): f"Its game {each}" for each in firsts})
        kept = range(int(first), int(first) + nightly) if first else range(0)
    side.games = [replace(game, number=kept.index(game.number) + 1) for game in side.games if game.number in kept]
    extra = [number for number in bowled if number not in kept]
    if extra:
        why = f", since the league bowls {count(nightly, 'game')}" if kept else ""
        side.note(About.LEFT_OUT, f"the scorer’s {numbered('game', extra)}{why}.")


def hold_unfinished_totals(job: ImportJob, side: LaneTeam) -> None:
    """With nobody watching, a bare total may be only the game so far. It waits until something shows that it is over.

    That is the same bowler's next game, or the same total some minutes on. A person who imports a file vouches for it.
    """
    if not job.findings.is_unattended:
        return
    begun = {(name_key(game.name), game.number) for game in side.games if game.total or game.balls}
    unproven = []
    for game in side.games:
        is_bare_total = game.total and not (game.balls or game.stands_for)
        if is_bare_total and not game.is_over and (name_key(game.name), game.number + 1) not in begun:
            unproven.append(game)
    waiting = _still_moving(job, side, unproven)
    if waiting:
        side.games = [game for game in side.games if game not in waiting]
        rule = f"A total counts once that bowler’s next game has begun, or it has stood for {STANDING_MINUTES} minutes."
        side.note(About.LEFT_OUT, f"{count(len(waiting), 'game')} that may not be over. {rule}")


def _still_moving(job: ImportJob, side: LaneTeam, games: list[GameRecord]) -> list[GameRecord]:
    """Those whose totals have not stood long enough. When each was first seen is kept in the data folder."""
    if not games:
        return []
    store = FileBasedCache(str(settings.DATA / "totals"), {"TIMEOUT": _KEPT_SECONDS})
    key = f"{job.league.slug}/{side.lineups.match.pk}/{side.index}"
    before, now = store.get(key, {}), timezone.now()
    first_seen, moving = {}, []
    for game in games:
        what = (name_key(game.name), game.position, game.number, game.total)
        first_seen[what] = before.get(what, now)
        if now - first_seen[what] < datetime.timedelta(minutes=STANDING_MINUTES):
            moving.append(game)
    store.set(key, first_seen)
    return moving


def without_repeats(job: ImportJob, sides: list[LaneTeam], file_name: str) -> list[LaneTeam]:
    """A file with no dates may be last week's, sent again."""
    weeks: dict[int, dict[int, list[int]]] = defaultdict(dict)
    for side in sides:
        if not any(game.day for game in side.games):
            weeks[side.lineups.week] |= {bowler.entry.pk: bowler.totals for bowler in side.bowlers if bowler.entry}
    left_out = repeated_weeks(job, weeks, file_name)
    return [side for side in sides if side.lineups.week not in left_out]


def settle_other_nights(job: ImportJob, sides: list[LaneTeam]) -> list[LaneTeam]:
    """A table's week and date may disagree. It is plainly a make-up if postponed, or beside the team's own match."""
    in_file = {(side.lineups.week, side.team) for side in sides}
    return [side for side in sides if side.lineups.match.postponed or _is_for_its_week(job, side, in_file)]


def _is_for_its_week(job: ImportJob, side: LaneTeam, in_file: set[tuple[int, Team]]) -> bool:
    """It asks about each date that is another week's night. `in_file` has each week and team that the file has."""
    weeks_on = job.weeks_by_date
    for day in sorted({game.day for game in side.games if game.week and game.day and game.day in weeks_on}):
        if (weeks_on[day], side.team) in in_file or is_known_day(side.lineups.match, day):
            continue
        question = other_night_question(side.lineups.week, day, weeks_on[day])
        text = f"{question.text} If week {weeks_on[day]}, correct the file."
        if not job.findings.ask_or_leave_out(replace(question, text=text), side.where):
            side.note(About.LEFT_OUT, f"{count(len(side.games), 'game')}, since some are dated {short_date(day)}.")
            return False
    return True


def settle_days(side: LaneTeam) -> None:
    """Find when its games were bowled, and leave out those that cannot be dated."""
    unknown = [day for day in dict.fromkeys(game.day for game in side.games) if not _settle_day(side, day)]
    left_out = [game for game in side.games if game.day in unknown]
    if left_out:
        side.games = [game for game in side.games if game.day not in unknown]
        side.note(About.LEFT_OUT, f"{count(len(left_out), 'game')}, until someone says when they were bowled.")


def _settle_day(side: LaneTeam, dated: datetime.date | None) -> bool:
    """Whether it is known when the games with that date, or with none, were bowled. It asks if need be."""
    match = side.lineups.match
    ask = partial(side.job.findings.ask_or_leave_out, where=str(match))
    day = dated or side.day
    if day is None or is_only_planned(match, day):
        why_unknown = why_date_is_unknown(side.lineups)
        if not why_unknown:
            return True
        answer = ask(day_question(f"week {side.lineups.week} lane {match.lane}", why_unknown))
        if answer is None:
            return False
        day = datetime.date.fromisoformat(answer)
    day = checked_day(match, day, ask)
    if day:
        side.days_bowled[dated] = day
    return day is not None
