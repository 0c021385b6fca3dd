"""What each page, sheet, letter, calendar and JSON reply says of a match's day and a bowler's next handicap."""

import csv
import datetime
import re
from collections import defaultdict
from contextvars import copy_context

from django.test import Client
from django.utils import timezone
from icalendar import Calendar

from league.models import League, Match
from league.queries.cache import writing
from league.queries.clock import today
from league.queries.desk.earlier_games import result_of
from league.queries.notices.weekly import usual_week, week_mailing
from league.queries.public.leagues import PublicLeague
from league.rules.words import short_date
from tests.desk import lineups_of
from tests.pages import text
from tests.visitor import Visitor

PAGE, API = "/leagues/tuesday/", "/api/v1/leagues/tuesday/"
DATE = r"\w{3} \d+ \w{3}"


def said(day):
    """A day as the pages word it, less the year. None is a match with no date."""
    if isinstance(day, str):
        day = datetime.date.fromisoformat(day) if day else None
    return day and short_date(day, year=False)


def handicaps_at_the_desk(match):
    """By entry: what the scoresheet gives each bowler who is not away."""
    found = {}
    for side in result_of(lineups_of(match)).sides:
        for series in side.series:
            if series.entry and series.handicap and not any(slot.away for slot in series.slots.values()):
                found[series.entry.id] = str(series.handicap)
    return found


def afresh(path):
    """The page, from nothing but the database."""
    context = copy_context()
    context.run(writing.set, True)  # no cache is read
    return context.run(Client().get, path)


class Stories:
    """A visitor who reads everything, keeping each page for as long as its version holds."""

    def __init__(self, league):
        self.league, self.visitor = league, Visitor()
        self.events = {}  # by id: the start and sequence that a subscriber has
        self.promised = {}  # by entry and week: the handicap that every page gave
        self.readings = self.kept_pages_checked = self.promises_checked = 0

    def get(self, path):
        response = self.visitor.get(path)
        assert response.status_code == 200, path
        if response.was_kept:
            assert response.content == afresh(path).content, f"{path} is stale"
            self.kept_pages_checked += 1
        return response

    def rows(self, path, name):
        return list(csv.DictReader(self.get(f"{path}?csv={name}").content.decode("utf-8-sig").splitlines()))

    def check(self):
        self.readings += 1
        self.public = PublicLeague(League.objects.get(pk=self.league.pk))
        found = Match.objects.filter(night__league=self.league, night__cancelled=False)
        self.matches = {(each.night.week, each.lane): each for each in found.select_related("night")}
        self.days = defaultdict(dict)  # by week and lane, then by where it was read
        self.handicaps = defaultdict(dict)  # by entry and week, likewise
        self.coming = {}  # by entry: the week of their next match

        self.read_json()
        self.read_schedule()
        self.read_letters()
        self.read_teams()
        self.read_bowlers()
        self.read_sheets()

        for what, accounts in (*self.days.items(), *self.handicaps.items()):
            assert len(set(accounts.values())) == 1, f"On {today()}, {what}: {accounts}"
        self.promised = {key: next(iter(accounts.values())) for key, accounts in self.handicaps.items()}

    def check_scoring(self, match):
        """Just after its scores are in, on the day that the pages gave."""
        for entry_id, handicap in handicaps_at_the_desk(match).items():
            promised = self.promised.get((entry_id, match.night.week))
            if promised:
                assert handicap == promised, f"{match}: entry {entry_id}"
                self.promises_checked += 1

    def match_of(self, week, team):
        """Its week and lane, or None."""
        for (each, lane), match in self.matches.items():
            if each == week and team.id in (match.odd_team_id, match.even_team_id):
                return week, lane
        return None

    def read_json(self):
        self.to_bowl = []
        for week in sorted({week for week, _ in self.matches}):
            for each in self.get(f"{API}weeks/{week}/").json()["matches"]:
                where = week, each["lane"]
                self.days[where]["JSON"] = said(each["date"]) if each["has_date"] else None
                if each["state"] in ("to come", "postponed"):
                    match = self.matches[where]
                    self.to_bowl.append(where)
                    self.days[where]["stored"] = said(match.date if match.postponed else match.day)
        self.listed = {row["id"]: row["handicap"] for row in self.get(f"{API}bowlers/").json()["bowlers"]}

    def read_schedule(self):
        for row in self.rows(f"{PAGE}schedule/", "schedule"):
            for week, lane in self.to_bowl:
                if str(week) == row["week"]:
                    moved = re.search(rf"† {row[f'lane_{lane}'][:-2]}: (?:Moved to ({DATE})|Postponed)", row["note"])
                    self.days[week, lane]["schedule"] = moved[1] if moved else said(row["date"])

    def read_letters(self):
        week = usual_week(self.public)
        mailing = week and week_mailing(self.public, week)
        for entry in self.league.entries.select_related("bowler"):
            outing = self.public.fixtures.next_of_bowler(self.public.season.entries[entry.pk])
            if outing is None:
                continue
            self.coming[entry.pk] = outing.week
            listed = self.listed[entry.pk]
            self.handicaps[entry.pk, outing.week]["JSON"] = "" if listed is None else str(listed)
            if mailing:
                letter, _ = mailing.bodies(entry)
                told = re.search(r"Your handicap will be (\d+)", letter)
                self.handicaps[entry.pk, outing.week]["letter"] = told[1] if told else ""
                if where := self.match_of(outing.week, self.public.season.teams[outing.team_id]):
                    weekday, day, month = re.search(r"(\w+) (\d+) (\w+) at \d+:", letter).groups()
                    self.days[where][f"letter to {entry}"] = f"{weekday[:3]} {day} {month[:3]}"

    def read_teams(self):
        """Every calendar, and one team's page in turn."""
        teams = list(self.public.season.teams.values())
        for team in teams:
            for event in Calendar.from_ical(self.get(f"{PAGE}teams/{team.number}/calendar.ics").content).events:
                self.read_event(team, event)
        team = teams[self.readings % len(teams)]
        for name in ("schedule", "results"):
            for row in self.rows(f"{PAGE}teams/{team.number}/", name):
                if where := self.match_of(int(row["week"]), team):
                    self.days[where][f"{team.name}’s {name}"] = said(row["date"])
        for row in self.rows(f"{PAGE}teams/{team.number}/", "roster"):
            self.note_handicap(int(row["id"]), "roster", row["handicap"])

    def read_event(self, team, event):
        start = timezone.localdate(event["dtstart"].dt) if event["status"] == "CONFIRMED" else None
        where = self.match_of(int(re.search(r"week-(\d+)", event["uid"])[1]), team)
        if where:
            self.days[where][f"{team.name}’s calendar"] = said(start)
        had_start, had_sequence = self.events.get(event["uid"], (start, 0))
        has_moved = where in self.to_bowl and start != had_start
        assert event["sequence"] >= had_sequence + has_moved, event["uid"]
        self.events[event["uid"]] = start, event["sequence"]

    def note_handicap(self, entry_id, source, handicap):
        if entry_id in self.coming:
            self.handicaps[entry_id, self.coming[entry_id]][source] = handicap

    def read_bowlers(self):
        """The list of everyone, and the own pages of one bowler in turn and of one who has a make-up."""
        for row in self.rows(f"{PAGE}bowlers/", "bowlers"):
            self.note_handicap(int(row["id"]), "list", row["handicap"])
        everyone = list(self.coming)
        making_up = [pk for pk, week in self.coming.items() if week != self.public.calendar.next]
        for entry_id in {each[self.readings % len(each)] for each in (everyone, making_up) if each}:
            for path in self.own_pages(entry_id):
                page = text(self.get(path))
                handicap = re.search(r" Handicap (\d+|–) ", page)[1]
                self.note_handicap(entry_id, path, handicap.strip("–"))
                night = re.search(rf"Next: week (\d+)[^,]*? (Today|{DATE}),(?: \S+ \S+ Lanes (\d+))?", page)
                assert int(night[1]) == self.coming[entry_id]
                if night[3]:
                    self.days[int(night[1]), int(night[3])][path] = night[2].replace("Today", said(today()))

    def own_pages(self, entry_id):
        return f"{PAGE}bowlers/{entry_id}/", f"/bowlers/{self.public.season.entries[entry_id].bowler_id}/"

    def read_sheets(self):
        """The recaps and scoresheets of the next night and of every make-up, and the latest standing sheet."""
        calendar, season = self.public.calendar, self.public.season
        ids = {entry.name: pk for pk, entry in season.entries.items()}
        due = [where for where in self.to_bowl if where[0] == calendar.next or self.matches[where].postponed]
        for week in {week for week, _ in due}:
            recaps = self.get(f"{PAGE}weeks/{week}/recaps/")
            for lane, day in re.findall(rf"Recap, lanes (\d+)–\d+ Week \d+ · ({DATE}|No date)", text(recaps)):
                self.days[week, int(lane)]["recap"] = None if day == "No date" else day
            for row in self.rows(f"{PAGE}weeks/{week}/recaps/", "scores"):
                if row["bowler"] in ids and not row["game1"]:
                    self.handicaps[ids[row["bowler"]], week]["recap"] = row["handicap"]
        for week, lane in due:
            day = re.search(rf"Lanes \d+–\d+ · ({DATE}|No date)", text(self.get(f"{PAGE}weeks/{week}/lanes/{lane}/")))[
                1
            ]
            self.days[week, lane]["scoresheet"] = None if day == "No date" else day
            for entry_id, handicap in handicaps_at_the_desk(self.matches[week, lane]).items():
                self.handicaps[entry_id, week]["desk"] = handicap
        if calendar.latest and calendar.next:
            self.read_standing_sheet(calendar.latest, calendar.next)

    def read_standing_sheet(self, week, coming):
        path = f"{PAGE}weeks/{week}/sheet/"
        for row in self.rows(path, "bowlers"):
            self.handicaps[int(row["id"]), coming]["standing sheet"] = row["handicap"]
        sheet = text(self.get(path)).split(f"Week {coming} lanes ")[1]
        night = re.match(DATE, sheet)
        for each, lane in self.to_bowl:
            if each == coming:
                line = re.search(
                    rf"{lane}–{lane + 1} \w+(?: \d+)? v \w+(?: \d+(?!\d*–))?( Moved to ({DATE})| Postponed)?", sheet
                )
                self.days[each, lane]["standing sheet"] = line[2] if line[1] else night and night[0]

    def follow_a_game(self, match, throw):
        """`throw(key)` enters a ball. The pages that are read after the first must not be kept past the second."""
        lineups = lineups_of(match)
        bowling = [self.own_pages(entry.pk)[0] for entry in lineups.entries]
        week = f"{PAGE}weeks/{match.night.week}/"
        others = ["/", "/lobby/", PAGE, week, f"{week}recaps/", f"{week}lanes/{match.lane}/", f"{API}standings/"]
        for key in "72":
            throw(key)
            for path in (*bowling, *others):
                self.get(path)
