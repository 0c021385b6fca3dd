"""Comparing the figures that a file states with ours, once it is written. They never replace ours."""

import re

from league.exchange.findings import About
from league.exchange.identify.lineups import FileLineup
from league.exchange.job import ImportJob
from league.exchange.reading.fields import is_nothing, number_in
from league.exchange.records import PIN_KEYS, RosterRecord, Source, TeamRecord
from league.models import Entry, Team
from league.rules.season.bowlers import bowler_record
from league.rules.season.standings import standings
from league.rules.words import plain

_LETTERS_BEFORE_NUMBER = re.compile(r"^[a-z]+\W*(?=\d)", re.IGNORECASE)  # the bk of bk165


def compare_teams(job: ImportJob, teams: dict[Team, TeamRecord], week: int | None) -> None:
    records = {team.number: record for team, record in teams.items()}
    for standing in standings(job.season_now(), week).rows:
        record = records.get(standing.team.number)
        ours = standing.record._asdict() | {key: getattr(standing, key) for key in PIN_KEYS}
        for key, figure in ours.items():
            if record and key in record.figures:
                whose = f"{standing.team.name}’s figure"
                _compare(record.source, key, plain(record.figures[key]), plain(figure), whose)


def compare_bowlers(job: ImportJob, entries: dict[RosterRecord, Entry], week: int) -> None:
    """Going into that week."""
    for record, entry in entries.items():
        if not record.stated:
            continue
        season = job.season_now()
        own = bowler_record(season, season.entries[entry.pk], week - 1)
        average, handicap = season.going_in(own.entry, week)
        ours = {"pins": own.pins, "games": own.games, "average": own.average or average, "handicap": handicap}
        nouns = {"pins": "pin count", "games": "game count"}
        for key, text in record.stated.items():
            _compare(record.source, key, text, ours[key], f"{entry}’s {nouns.get(key, key)}")


def compare_series(job: ImportJob, lineups: list[FileLineup]) -> None:
    stating = [found for lineup in lineups for found in lineup.series if found.record.stated or found.stated_scores]
    if not stating:
        return
    sides = [side for match in job.season_now().matches for side in match.sides]
    results = {result.fact.id: result for side in sides for result in side.series}
    for found in stating:
        result = results.get(found.line.series.pk) if found.line else None
        if result is None:
            continue
        source, stated, name = found.source, found.record.stated, result.name
        _compare(source, "average", stated.get("average"), result.average, f"{name}’s average")
        _compare(source, "handicap", stated.get("handicap"), result.handicap, f"{name}’s handicap")
        for number, score in found.stated_scores.items():
            slot = result.slots.get(number)
            if slot:
                _compare(source, f"game{number}", str(score), slot.score, f"{name}’s {slot.kind} score")
        if "series" in stated:
            # Some programs add an absentee's score to the series and some do not.
            counted = sum(slot.score or 0 for slot in result.slots.values())
            bowled = sum(game.total or 0 for game in result.fact.games.values())
            if number_in(stated["series"], thousands=True) != counted:
                _compare(source, "series", stated["series"], bowled, f"{name}’s series")


def _compare(source: Source, key: str, text: str | None, ours: object, what: str) -> None:
    if not text or is_nothing(text) or text.lower() == "new":
        return
    theirs = number_in(_LETTERS_BEFORE_NUMBER.sub("", text), thousands=True)
    if theirs is not None and key == "average":
        theirs //= 1
    if theirs != (number_in(str(ours)) or 0):
        shown = "none" if ours is None else ours
        source.note(About.DIFFERENT, f"{what} is {text[:20]} in the file, {shown} here.", key)
