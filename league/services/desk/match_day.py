"""Where and when a match is bowled, its forfeit, and its phone link."""

import datetime
import secrets

from league.models import League, Match
from league.queries import topics
from league.queries.access import Actor
from league.queries.clock import today
from league.queries.desk.dating import closed_weeks_warning
from league.queries.desk.lineups import Line
from league.queries.desk.pairs import on_pair
from league.queries.desk.who_is_up import Cursor
from league.rules.refusal import NeedsConfirmation, Refused
from league.rules.settings import MAX_LANE
from league.rules.words import short_date
from league.services.changes import Log
from league.services.desk.editing import Edit, editing

A_SEASON = datetime.timedelta(days=300)


def _pair(lane: int) -> int:
    if not 1 <= lane <= MAX_LANE:
        raise Refused(f"Lanes are numbered from 1 to {MAX_LANE}.")
    return lane - 1 + lane % 2


def _ask_if_taken(match: Match, lane: int) -> None:
    """The other match may be a hidden league's, so it is not named."""
    if any(not each.final and each.night_id != match.night_id for each in on_pair(League.objects.all(), lane)):
        pair = _pair(lane)
        question = f"Lanes {pair}–{pair + 1} already have a match today. Put this one there as well?"
        raise NeedsConfirmation(question, button=f"Share lanes {pair}–{pair + 1}")


def move_match(actor: Actor, match: Match, lane: int, why: str = "", *, sure: bool = False) -> None:
    """To another pair, changing places with any match of the same night that is there."""
    with editing(actor, match, why, staff_only=True) as edit:
        match, pair = edit.lineups.match, _pair(lane)
        edit.say(f"Moved from lane {edit.lineups.lane} to lane {pair if match.night else lane}")
        if not (sure or match.final) and (edit.lineups.visiting or match.day == today()):
            _ask_if_taken(match, lane)
        if edit.lineups.visiting:
            match.visit_lane = pair
        elif match.night is None:
            if Match.objects.filter(night=None, lane=lane, date=match.date, final=False).exclude(pk=match.pk).exists():
                raise Refused(f"Lane {lane} has open play on it. Finish that first.")
            match.lane = lane
        else:
            if other := match.night.matches.filter(lane=pair).exclude(pk=match.pk).first():
                other.lane, match.lane = match.lane, MAX_LANE + 1
                edit.log.save(match)
                edit.log.save(other)
            match.lane = pair
        edit.log.save(match)


def bowl_now(
    actor: Actor,
    match: Match,
    lane: int | None,
    side: int | None = None,
    place: int | None = None,
    *,
    sure: bool = False,
) -> None:
    """Open a match of any week on a pair today, for both teams, one team or one bowler. No lane takes it off again."""
    with editing(actor, match, staff_only=True) as edit:
        match = edit.lineups.match
        if lane and not sure:
            _ask_if_taken(match, lane)
        match.visit_date, match.visit_lane = (today(), _pair(lane)) if lane else (None, None)
        edit.say(f"Opened on lane {match.visit_lane} today" if lane else "Taken off the lanes")
        edit.log.save(match)
        edit.log.touch(match)
        if lane:
            edit.date_the_rest(today())
        if lane and today() > match.day:
            edit.date_unscored(today())
        for each in edit.lineups.sides:
            edit.set_cursor(each, Cursor(alone=place if each == side else None))


def say_when_bowled(actor: Actor, match: Match, day: datetime.date, *, warned: str = "") -> None:
    """Date the series that are begun here today. `warned` is the warning about closed weeks that was shown, if any."""
    with editing(actor, match) as edit:
        match = edit.lineups.match
        _check_date_bowled(match, day)
        warning = closed_weeks_warning(edit.lineups, day)
        if warning not in ("", warned):
            raise NeedsConfirmation(warning, button="Enter the scores anyway")
        edit.say(f"Scores entered today were bowled on {short_date(day)}")
        match.asked_on, match.bowled_on = today(), day
        edit.log.save(match)
        edit.date_the_rest(day)
        if day > match.day:
            edit.date_unscored(day)


def _check_date_bowled(match: Match, day: datetime.date) -> None:
    if day > today():
        raise Refused(f"{short_date(day)} has not come yet. Give the day on which it was bowled.")
    if abs(day - match.day) > A_SEASON:
        raise Refused(f"{short_date(day)} is too far from this match’s own night. Check the year.")


def postpone(
    actor: Actor, match: Match, postponed: bool, date: datetime.date | None, why: str = "", *, sure: bool = False
) -> None:
    """`date` is when it will be, or was, bowled.

    Once every score is in, the last of them to be bowled take that date. Until then, those already in keep their own.
    So does a series that was postponed partway, unless the match is now said to be bowled on that series' day.
    """
    with editing(actor, match, why, staff_only=True, sure=sure) as edit:
        lineups, match = edit.lineups, edit.lineups.match
        edit.say(("Postponed" if postponed else "Not postponed") + (f", bowled on {short_date(date)}" if date else ""))
        if postponed and match.final:
            raise Refused("A final match cannot be postponed. Reopen it first.")
        days = {line: line.day_in(match) for line in lineups.lines if line.has_scores}
        match.postponed = postponed
        if match.night:
            match.date = date
        if date or postponed:
            match.asked_on = match.bowled_on = None
        edit.log.save(match)
        bowled_on = date if postponed else match.day
        for line, day in days.items():
            if day == bowled_on:
                edit.set_postponed_from(line, None)
        if date and days and not lineups.gaps():
            _check_date_bowled(match, date)
            _redate_last_bowled(edit, days)
        else:
            for line, day in days.items():
                if postponed or line.series.postponed_from:
                    edit.set_date(line, day, line.series.sitting)
            edit.date_the_rest(date)


def _redate_last_bowled(edit: Edit, days: dict[Line, datetime.date]) -> None:
    """Give the match's date to all but the scores of an earlier day, such as a pre-bowl. `days` is when each was."""
    last = max(days.values())
    went_on_later = any(line.series.postponed_from for line, day in days.items() if day == last)
    for line in edit.lineups.lines:
        if line.series.pk:
            old = days.get(line, last)
            new = edit.lineups.match.day if old == last and not went_on_later else old
            edit.set_date(line, new, line.series.sitting if new == old else 0)


def declare_forfeit(actor: Actor, match: Match, side: int | None, why: str = "") -> None:
    """None withdraws it."""
    with editing(actor, match, why, staff_only=True) as edit:
        match = edit.lineups.match
        match.forfeited_by = None if side is None else match.teams[side]
        edit.say(f"Forfeit declared against {match.forfeited_by}" if match.forfeited_by else "Forfeit withdrawn")
        edit.log.save(match)


def issue_link(actor: Actor, match: Match) -> None:
    """Give the match a phone link, unless it has one."""
    with editing(actor, match, staff_only=True) as edit:
        Match.objects.filter(pk=match.pk, link_key="").update(link_key=secrets.token_urlsafe(12))
        edit.log.touch(match)


def revoke_link(actor: Actor, match: Match) -> None:
    with editing(actor, match, staff_only=True) as edit:
        end_links(edit.log, [edit.lineups.match])


def end_links(log: Log, matches: list[Match]) -> None:
    """End their phone codes for good."""
    Match.objects.filter(pk__in=[match.pk for match in matches]).update(link_key="")
    log.topics.add(topics.HOUSE)
