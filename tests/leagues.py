"""Small invented leagues for tests, written as league folders."""

import datetime

import tomli_w

from league.exchange.csv_out import csv_text
from league.models import Match
from league.queries.access import COMMAND_LINE
from league.rules.schedule.draw import draw
from league.services.changes import change
from tests.imported import imported

FIRST_NIGHT = datetime.date(2026, 9, 1)


def league_files(slug="tuesday", *, teams=2, weeks=3, scores=(), bowlers=None, first_night=FIRST_NIGHT, **settings):
    """Teams are "Team 1" and so on; bowlers, unless given as dicts, are "Bowler 1A", "Bowler 1B", entering at 150.

    A score is (week, team, position, bowler, game1, game2 ...). Settings are as in league.toml, but `weeks` is
    the number of weeks, so the [[weeks]] blocks are `week_rules`.
    """
    settings = {"name": slug.title(), "slug": slug, "team_size": 2, "games_per_night": 3} | settings
    if "week_rules" in settings:
        settings["weeks"] = settings.pop("week_rules")
    if bowlers is None:
        bowlers = [
            {
                "bowler": f"Bowler {team}{'ABCDEFGHIJ'[place]}",
                "team": team,
                "position": place + 1,
                "entering_average": 150,
            }
            for team in range(1, teams + 1)
            for place in range(settings["team_size"])
        ]
    columns = list(dict.fromkeys(["bowler", *(key for row in bowlers for key in row)]))
    games = [f"game{number + 1}" for number in range(settings["games_per_night"])]
    schedule = [
        (week + 1, first_night + datetime.timedelta(weeks=week), 2 * pair + 1, odd or "bye", even or "bye")
        for week, matches in enumerate(draw(teams, weeks))
        for pair, (odd, even) in enumerate(matches)
    ]
    tables = {
        "teams.csv": [("team", "name"), *((team, f"Team {team}") for team in range(1, teams + 1))],
        "bowlers.csv": [columns, *([row.get(key) for key in columns] for row in bowlers)],
        "schedule.csv": [("week", "date", "lane", "odd_team", "even_team"), *schedule],
        "scores.csv": [("week", "team", "position", "bowler", *games), *scores],
    }
    return {"league.toml": tomli_w.dumps(settings).encode()} | {
        name: csv_text(rows).encode() for name, rows in tables.items()
    }


def make_league(*args, **kwargs):
    """The same, in the test database. A match with every score in is final."""
    return imported(league_files(*args, **kwargs))


def match_of(league, week=1, lane=1):
    return Match.objects.get(night__league=league, night__week=week, lane=lane)


def misread_145():
    """A season in which Bowler 1A's first game of week 3, entered as 145, was really 175.

    That bowler takes 1,350 pins in 9 games into week 4, whose first game Team 1 wins 850-848. Most games are 150.
    """
    names = [(team, place, f"Bowler {team}{'ABCD'[place - 1]}") for team in (1, 2) for place in (1, 2, 3, 4)]
    special = {(3, "Bowler 1A"): (145, 155, 150), (4, "Bowler 1A"): (148, 200, 200), (4, "Bowler 2A"): (146, 100, 100)}
    scores = [(week, *each, *special.get((week, each[2]), (150,) * 3)) for week in (1, 2, 3, 4) for each in names]
    return {"team_size": 4, "weeks": 4, "scores": scores}


def day(week, later=0):
    return FIRST_NIGHT + datetime.timedelta(weeks=week - 1, days=later)


def edit(league, row, **values):
    with change(COMMAND_LINE, league, "An edit") as log:
        for name, value in values.items():
            setattr(row, name, value)
        log.save(row)
