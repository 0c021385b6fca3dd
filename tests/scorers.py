"""An invented league, and what its lanes' scorer exports."""

from functools import partial
from xml.sax.saxutils import escape

from league.exchange.importing import Import
from league.exchange.kinds import import_from_lanes
from league.exchange.reading.sources import File
from league.management.answers import answers_from
from league.queries.access import COMMAND_LINE
from scoring import Game
from tests.desk import lineups_of
from tests.files import run_as_command
from tests.leagues import make_league, match_of

G90 = "9- 9- 9- 9- 9- 9- 9- 9- 9- 9-"
G150 = "5/ 5/ 5/ 5/ 5/ 5/ 5/ 5/ 5/ 5/5"
G159 = "X 7/ S81 F9 X X 9- -/ 72 XS8/"
G300 = "X X X X X X X X X XXX"

TEAMS = {
    1: ["Zoë Ibáñez", "Robert Quill"],
    2: ["Ray McKay Jr.", "Uma Van Horn"],
    3: ["Mike Adler", "Mike Brandt"],
    4: ["Nell Ford", "Otis Gray"],
}


def lanes_league(slug="tuesday", **options):
    """In week 1, on 1 September 2026, each team is on the lane of its number. Sam Subb is a substitute."""
    bowlers = [
        {"bowler": name, "team": team, "position": position, "entering_average": 150}
        for team, names in TEAMS.items()
        for position, name in enumerate(names, 1)
    ]
    return make_league(slug, teams=4, bowlers=[*bowlers, {"bowler": "Sam Subb", "entering_average": 120}], **options)


def series(lane, position, name, *games, first=1, total=None, handicap=0, scoring="traditional"):
    """A bowler's Game elements. A game is its marks, a bare total, or empty if it has not begun."""
    elements = []
    for number, marks in enumerate(games, first):
        game = Game.from_notation(marks if marks and isinstance(marks, str) else "|", scoring)
        stated = total or (marks if isinstance(marks, int) else game.score())
        elements.append(
            f"<Game><LaneNumber>{lane}</LaneNumber><PlayerName>{escape(name)}</PlayerName>"
            f"<PlayerPosition>{position}</PlayerPosition><GameNumber>{number}</GameNumber>"
            f"<Hdcp>{handicap}</Hdcp><Total>{stated}</Total>"
            f"<Frames>{''.join(_frame(frame) for frame in game.frames if frame.balls)}</Frames></Game>"
        )
    return "\n".join(elements)


def _frame(frame):
    bowls, down = [], 0
    for number, (ball, mark) in enumerate(zip(frame.balls, frame.marks, strict=True), 1):
        down += ball.pins
        flags = {"IsStrike": mark == "X", "IsSpare": mark == "/", "IsSplit": ball.split, "IsFoul": ball.foul}
        tags = "".join(f"<{tag}>{'Yes' if is_set else 'No'}</{tag}>" for tag, is_set in flags.items())
        bowls.append(f"<Bowl{number}><Total>{down}</Total>{tags}</Bowl{number}>")
        down = 0 if mark in "X/" else down
    return f"<Frame><FrameNumber>{frame.number}</FrameNumber>{''.join(bowls)}</Frame>"


def event(*games, day="20260901", opened="1900", closed="2130"):
    times = f"<OpenDateTime>{day}{opened}</OpenDateTime><CloseDateTime>{day}{closed}</CloseDateTime>"
    return f"<Event>{times}<Games>{''.join(games)}</Games></Event>"


def xml(*events):
    return f'<?xml version="1.0" ?>\n<Scores><Events>{"".join(events)}</Events></Scores>'


def night(*games, **when):
    """Those games on lane 1, against Team 2's first game on lane 2."""
    return xml(event(*games, series(2, 1, "Ray", G90), series(2, 2, "UMA", G150), **when))


def lanes_import(league, content, *, actor=COMMAND_LINE, unattended=False, answers=(), **flags):
    file = File("export", content.encode() if isinstance(content, str) else content)
    given = answers_from(flags) | dict(answers)
    return Import(actor, league, partial(import_from_lanes, file), given, is_desk_work=True, is_unattended=unattended)


def take(league, content, **options):
    """Import an export, and return the findings."""
    job = lanes_import(league, content, **options)
    run_as_command(job)
    return job.findings


def games_on(league, lane=1, week=1):
    """By name, in the order of the positions: each game's total, its balls so far, or what stands for it."""
    lineups = lineups_of(match_of(league, week, lane - 1 + lane % 2))
    found = {}
    for spot, line in sorted(lineups.spots(1 - lane % 2).items(), key=lambda each: (each[0].place, each[0].game)):
        game = line.game(spot.game)
        found.setdefault(line.name, []).append(game.total or game.balls or (game.kind.value if game.settled else ""))
    return found
