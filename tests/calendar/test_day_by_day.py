"""Untidy seasons, lived one day at a time. What must hold is checked after every step that changes anything."""

import datetime
import random
import re
from decimal import Decimal
from operator import itemgetter

import pytest

from league.exchange.csv_out import table_csv
from league.models import League, Match
from league.queries.access import COMMAND_LINE
from league.queries.reports import REPORTS
from league.queries.seasons import season_facts, season_of
from league.rules.differences import moves
from league.rules.facts import GameFact, Kind
from league.rules.refusal import NeedsConfirmation
from league.rules.season.results import Season
from league.services.desk.closing import Gap, close_night
from league.services.desk.match_day import say_when_bowled
from league.services.office import teams
from tests.calendar.stories import Stories
from tests.clock import Clock
from tests.desk import Screen, fill_in, lineups_of
from tests.forms import confirm, send
from tests.leagues import FIRST_NIGHT, make_league
from tests.pages import text

PAGE, HUB, API = "/leagues/tuesday/", "/admin/leagues/tuesday/", "/api/v1/leagues/tuesday/"
WEEKS, SECOND_HALF, LONGEST_SEASON = 7, 5, 160
DAY = datetime.timedelta(days=1)
BY_LAWS = {
    1: {},
    2: {
        "average": {"entering_games": 2, "rolling_games": 5, "rounding": "nearest"},
        "absent": {"deduction": "10%"},
        "points": {"high_game": 1, "sweep": 1, "by_rank": [2, 1]},
        "standings": {"segment_starts": [SECOND_HALF], "tie_breaks": ["head_to_head", "scratch_pins"]},
    },
    3: {
        "counted_scores": 1,
        "newcomer": {"games": 3},
        "vacancy": {"average": 150},
        "forfeit": {"deduction": "10%"},
        "points": {"per_pins": 50},
    },
}
WITH_DIVISIONS_AND_PLAYOFFS = 3
VOTES = [
    ("handicap", "handicap_base", range(180, 240)),
    ("averages", "rolling_games", range(2, 9)),
    ("points", "team_game", range(2, 6)),
    ("absentees-and-vacancies", "absent_deduction", ["5%", "15%", 20]),
]


def own_figures(side):
    """A team's figures in a match, but for the bonus, which follows the night's other matches."""
    figures = [side.team_id, *side.record, side.scratch_pins, side.handicap_pins]
    for number, game in enumerate(side.games, 1):
        if game.counts:
            figures += [number, game.scratch, game.handicap, game.forfeited, game.point]
    for series in side.series:
        if position := series.fact.position:
            figures += [series.fact.entry_id, series.name, position, series.average, series.handicap]
            for number, slot in series.slots.items():
                figures += [slot.kind, slot.score, series.own_score(number), side.is_struck_out(position, number)]
    return [f"{figure.normalize():f}" if isinstance(figure, Decimal) else str(figure) for figure in figures]


class Life:
    """A league, the people who run it, and what they know to be true."""

    def __init__(self, seed, client, clock):
        self.random, self.client, self.clock = random.Random(seed), client, clock
        usual = {
            "games_per_night": 2,
            "standings": {"segment_starts": [SECOND_HALF]},
            "bye": {"points": ("earn", "none")[seed % 4 // 2]},
            "average": {"entering_games": 2},
        }
        self.league = make_league(teams=4 + seed % 2, weeks=WEEKS, **usual | BY_LAWS[seed])
        self.ends_in_playoffs = seed == WITH_DIVISIONS_AND_PLAYOFFS
        for team in self.league.teams.all() if self.ends_in_playoffs else ():
            teams.edit_team(COMMAND_LINE, team, {"division": ("East", "West")[team.number % 2]})
        if "newcomer" in BY_LAWS[seed]:
            self.league.entries.filter(name__endswith="A").update(entering_average=None)
        self.carried = 2 if seed % 3 == 0 else 0
        for team in self.league.teams.all() if self.carried else ():
            figures = {"carry_week": self.carried, "carry_won": Decimal(3), "carry_lost": Decimal(3)}
            teams.edit_team(COMMAND_LINE, team, figures)
        clock.day = FIRST_NIGHT + 7 * self.carried * DAY - DAY
        self.bowled = list(range(1, self.carried + 1))  # the nights that have been held, in order
        self.untyped = {}  # make-ups whose recaps are still in someone's bag: the day that each was bowled
        self.announced = set()  # the weeks that a preview or a warning has named since the last check
        self.finals, self.happened = {}, set()
        self.figures = self.read_figures()
        self.overview = ""  # the secretary's page, as it was after the last change
        self.stories, self.agreeing = Stories(self.league), random.Random(seed)  # whether captains agree on a date

    # What people do

    def nights(self):
        return self.league.nights.filter(cancelled=False).exclude(week__in=self.bowled).order_by("date", "week")

    def open_matches(self):
        return Match.objects.filter(night__league=self.league, night__cancelled=False, final=False).order_by("pk")

    def step(self, path, **fields):
        """A secretary's form, with its defaults, then its preview. False if it was refused."""
        preview = send(self.client, HUB + path, **fields)
        if "preview" not in preview.context:
            return False
        self.announced |= set(map(int, re.findall(r"Week (\d+)", text(preview))))
        assert confirm(self.client, preview).status_code == 302
        self.happened.add(path.strip("/").split("/")[-1])
        return True

    def answer(self, match, day):
        try:
            say_when_bowled(COMMAND_LINE, match, day)
        except NeedsConfirmation as warning:
            self.announced |= set(map(int, re.findall(r"\d+", str(warning))))
            self.happened.add("warning")
            say_when_bowled(COMMAND_LINE, match, day, warned=str(warning))

    def type_scores(self, match, sides=(0, 1)):
        lineups, games = lineups_of(match), {}
        for side in set(sides).intersection(lineups.sides):
            absent = self.random.choice([None, None, None, 2])
            for spot, line in lineups.spots(side).items():
                if not line.game(spot.game).settled:
                    score = GameFact(total=self.random.randrange(100, 240))
                    games[side, spot] = GameFact(Kind.ABSENT) if spot.place == absent else score
        fill_in(match, games)

    def close(self, night):
        postponed = night.matches.filter(postponed=True)
        close_night(COMMAND_LINE, night, {(match.pk, side): Gap.POSTPONED for match in postponed for side in (0, 1)})

    def hold(self, night):
        regular = night.kind != "roll-off"
        if regular and self.random.random() < 0.25 and self.snow(night):
            return
        contests = list(night.matches.filter(final=False).exclude(odd_team=None).exclude(even_team=None))
        if regular and len(contests) > 1 and self.random.random() < 0.5:
            self.postpone(contests[0])
        for match in night.matches.filter(final=False, postponed=False):
            if all(match.teams) or self.league.rules.bye_points != "none":
                if len(self.bowled) % 3 == 2 and match.lane == 3 and not match.series.exists():
                    self.stories.follow_a_game(match, Screen(match).type)
                self.type_scores(match)
                self.stories.check_scoring(match)
        self.bowled.append(night.week)
        self.close(night)

    def postpone(self, match):
        date = self.agreeing.choice([None, *(self.clock.day + days * DAY for days in (4, 9, 16))])
        if self.step("schedule/postpone/", match=match.pk, date=date) and date:
            self.untyped[match.pk] = date
        self.stories.check()

    def snow(self, night):
        how = self.random.choice(["push", "make-up", "drop"])
        date = night.date + self.random.choice([10, 17]) * DAY if how == "make-up" else None
        return self.step("schedule/snow/", week=night.week, how=how, date=date)

    def make_up(self):
        for match in self.open_matches().filter(postponed=True):
            if match.pk not in self.untyped:
                self.untyped[match.pk] = self.clock.day + self.random.randrange(1, 12) * DAY
            is_on_the_agreed_day = match.date == self.clock.day
            if is_on_the_agreed_day or (self.untyped[match.pk] <= self.clock.day and self.random.random() < 0.15):
                self.answer(match, self.untyped[match.pk])
                self.type_scores(match)
                if is_on_the_agreed_day:
                    self.stories.check_scoring(match)
                    self.happened.add("made up as agreed")
                self.close(match.night)
                self.happened.add("made up")
                return

    def pre_bowl(self):
        ahead = self.open_matches().filter(night__in=self.nights(), night__date__gt=self.clock.day, series=None)
        if contests := list(ahead.exclude(odd_team=None).exclude(even_team=None).exclude(night__kind="roll-off")):
            match = self.random.choice(contests)
            self.answer(match, self.clock.day)
            self.type_scores(match, [self.random.choice([0, 1])])
            self.happened.add("pre-bowl")

    def rerate(self):
        entry = self.random.choice(list(self.league.entries.all()))
        self.step(f"bowlers/{entry.pk}/re-rate/", average=self.random.randrange(110, 230))

    def move_a_bowler(self):
        entry, team = (
            self.random.choice(list(self.league.entries.all())),
            self.random.choice(list(self.league.teams.all())),
        )
        self.step(f"bowlers/{entry.pk}/move/", team=team.pk, position=2)

    def vote(self):
        """From the week that the form offers, which moves no final match."""
        group, name, values = self.random.choice(VOTES)
        is_mid_season = self.bowled and self.nights().filter(week__gt=max(self.bowled), week__lte=WEEKS)
        if is_mid_season and self.step(f"rules/{group}/", **{name: self.random.choice(values)}):
            self.announced = set()

    def fun_night(self):
        if "fun-night" not in self.happened and 0 < len(self.bowled) < WEEKS - 1:
            kind = self.random.choice(["fun night", "sweeper"])
            self.step("schedule/fun-night/", kind=kind, games_per_night=self.random.choice([1, 2, 3]))

    def withdraw(self):
        if "withdraw" not in self.happened:
            self.step(f"teams/{self.random.randint(1, 4)}/withdraw/")

    def arrange_extra_nights(self):
        if not self.ends_in_playoffs:
            assert "need a roll-off" not in self.overview or self.step("schedule/roll-off/")
        elif "set-up" not in self.happened and not (self.nights() or self.open_matches().filter(postponed=True)):
            assert self.step("playoffs/set-up/", teams=3)

    def todays_steps(self, after_a_change):
        if after_a_change:
            yield self.arrange_extra_nights
        for night in self.nights().filter(date__lte=self.clock.day):
            yield lambda night=night: self.hold(night)
        yield self.make_up
        for event, chance in (
            (self.pre_bowl, 0.07),
            (self.rerate, 0.05),
            (self.move_a_bowler, 0.04),
            (self.withdraw, 0.01),
            (self.vote, 0.06),
            (self.fun_night, 0.3),
        ):
            if self.random.random() < chance:
                yield event

    # What must hold

    def read_figures(self):
        """Each match's figures by week and lane, with whether it is final."""
        figures = {}
        for match in season_of(League.objects.get(pk=self.league.pk)).matches:
            bowled = [side for side in match.sides if any(game.counts for game in side.games)]
            figures[match.fact.week, match.fact.lane] = match.fact.final, [own_figures(side) for side in bowled]
        return figures

    def check_final_matches(self):
        self.figures = figures = self.read_figures()
        for (week, lane), teams_then in self.finals.items():
            assert week in self.announced or figures[week, lane][1] == teams_then, f"Week {week} moved in silence"
        self.finals = {where: teams_now for where, (final, teams_now) in figures.items() if final}
        self.announced = set()

    def check_everyone_agrees(self):
        latest = self.bowled[-1] if self.bowled else None
        coming = self.nights().values_list("week", flat=True).first()
        get = self.stories.get
        page, paper = text(get(PAGE)), text(get(f"{PAGE}print/"))
        overview = self.client.get(HUB)
        self.overview = text(overview)
        if latest and latest > self.carried:
            assert f"Week {latest} results" in page
            assert f"Standing sheet, week {latest} " in paper
        if coming:
            assert re.search(rf"Week {coming} (lanes|results)", page)
            assert f"Recap sheets, week {coming} " in paper
            assert f"/desk/tuesday/{coming}/grid/" in overview.text
        report = table_csv(REPORTS["standings"](League.objects.get(pk=self.league.pk), None)).splitlines()[1:]
        table = [(row["team"], row["won"]) for row in self.stories.rows(PAGE, "standings")]
        assert [tuple(line.split(",")[1:4:2]) for line in report] == table
        assert [(str(row["team"]), str(row["won"])) for row in get(f"{API}standings/").json()["teams"]] == table
        nights = get(f"{API}weeks/").json()
        assert (nights["latest_night"], nights["next_night"]) == (latest, coming)

    def check_nothing_is_stale(self):
        """Results that were reused are those that a fresh start gives."""
        league = League.objects.get(pk=self.league.pk)
        kept, fresh = season_of(league), Season(season_facts(league))
        assert moves(kept, fresh) == []

    def check_the_title(self):
        overview = text(self.client.get(HUB))
        assert "still owed" not in overview
        champion = self.client.get(f"{API}standings/").json()["champion"]
        assert f"Team {champion} won the league" in overview
        if self.ends_in_playoffs:
            (final,) = self.client.get(f"{API}weeks/{self.bowled[-1]}/").json()["matches"]
            assert max(final["teams"], key=itemgetter("won", "handicap_pins"))["team"] == champion
        else:
            assert f"Team {champion} won the title" in text(self.client.get(PAGE))

    def stamp(self):
        return League.objects.get(pk=self.league.pk).stamp

    def live(self):
        busy = True
        for _ in range(LONGEST_SEASON):
            self.clock.advance()
            if busy or self.nights().filter(date=self.clock.day):
                assert self.read_figures() == self.figures, "The clock alone changed a figure"
            steps, busy = self.todays_steps(after_a_change=busy), False
            for step in steps:
                before = self.stamp()
                step()
                if self.stamp() != before:
                    busy = True
                    self.check_final_matches()
                    self.check_everyone_agrees()
                    self.check_nothing_is_stale()
                    self.stories.check()
            if not (busy or self.nights() or self.open_matches().filter(postponed=True)):
                return self.check_the_title()
        raise AssertionError("The season never ended")


@pytest.mark.parametrize("seed", BY_LAWS)
def test_a_season_stays_right_whatever_happens_in_it(seed, client, manager, monkeypatch, settings):
    clock = Clock(monkeypatch, settings, FIRST_NIGHT)
    client.force_login(manager)
    life = Life(seed, client, clock)
    life.live()
    print(sorted(life.happened))
    assert "fun-night" in life.happened
    assert life.happened & {group for group, _, _ in VOTES}
    assert len(life.happened) >= 6
    assert "made up" in life.happened
    assert life.stories.promises_checked > 20
    assert life.stories.kept_pages_checked > 5
