"""What the association and the average book ask of a secretary, for the league's Overview."""

import datetime
from collections.abc import Iterator
from urllib.parse import urlencode

from django.urls import reverse

from league.models import League
from league.queries.access import Actor
from league.queries.clock import today
from league.queries.house.awards import awards_of
from league.queries.house.cards import TIME_TO_SEND, card_lines
from league.queries.house.known import revisions
from league.rules.season.results import Season
from league.rules.words import count, listed, short_date

TIME_TO_REPORT = datetime.timedelta(hours=48)
MOST_NAMED = 12

ToDo = tuple[str, str, str]  # what is wrong, what to do, and where


def house_tasks(actor: Actor, league: League, season: Season) -> Iterator[ToDo]:
    yield from _awards(league, season)
    if league.is_certified:
        yield from _cards(league, season)
    if season.calendar.latest is None:
        yield from _entering_averages(actor, league)


def _awards(league: League, season: Season) -> Iterator[ToDo]:
    awards, page = awards_of(league, season), reverse("league-awards", args=[league.slug])
    for earned in awards.unreported_honors:
        what = f"{earned.bowler}’s {earned.award.name} of {short_date(earned.date)} has not been reported."
        when = "That time has passed." if earned.date + TIME_TO_REPORT < today() else ""
        with_it_selected = f"{page}?{urlencode({'select': earned.key})}"
        yield (
            f"{what} The association wants word within 48 hours. {when}".strip(),
            "Mark it as reported",
            with_it_selected,
        )
    for mark in awards.taken_away:
        yield awards.loss_in_words(mark), "See the awards", page
    waiting = [each for each in awards.earned if each.award.is_local and not each.mark]
    if waiting:
        yield f"{count(len(waiting), 'local award')} to report or present.", "See the awards", page


def _cards(league: League, season: Season) -> Iterator[ToDo]:
    lines, page = card_lines(league, season), reverse("cards", args=[league.slug])
    if not league.certification.number:
        yield "This season has no certification number yet.", "Enter it", reverse("certification", args=[league.slug])
    missing = [line.entry.name for line in lines if line.is_missing]
    if missing:
        yield f"{_some(missing)} bowled without a card, so those games can be forfeited.", "Record cards", page
    overdue = [line.entry.name for line in lines if line.is_overdue]
    if overdue:
        what = f"{count(len(overdue), 'card')} not sent in within {TIME_TO_SEND.days} days: {_some(overdue)}."
        yield what, "Send them in", page


def _some(names: list[str]) -> str:
    if len(names) <= MOST_NAMED:
        return listed(names)
    return listed([*names[:MOST_NAMED], count(len(names) - MOST_NAMED, "other")])


def _entering_averages(actor: Actor, league: League) -> Iterator[ToDo]:
    """A season is often started while the house's other leagues are still bowling."""
    found = revisions(actor, league)
    if found:
        what = f"The average book now gives {count(len(found), 'bowler')} another entering average."
        yield what, "Bring them up to date", reverse("entering-averages", args=[league.slug])
