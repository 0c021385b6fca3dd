"""An entry screen without the browser."""

import json
import re
import uuid

from django.http import QueryDict
from django.utils.http import urlencode

from league.forms.desk.entry import batch_of
from league.queries.access import COMMAND_LINE
from league.queries.desk.entry_screen import sheet_data
from league.queries.desk.lineups import Lineups, matches
from league.queries.desk.sheets import MatchView
from league.rules.entry.balls import bowl, named_balls
from league.rules.entry.cells import from_balls, write_cell
from league.rules.entry.cursor import Spot, TeamSheet, Turn
from league.rules.facts import GameFact, Kind
from league.rules.refusal import Refused
from league.services.desk.absences import record_game
from league.services.desk.editing import editing
from league.services.desk.keys import save_balls
from scoring import ScoringError


def ball_form(sender, first, edits):
    """What a browser posts to /match/<id>/keys/. The answer is JSON: last and versions."""
    return {"sender": sender, "screen": sender, "first": first, "edits": json.dumps(edits)}


def sheet_in(page):
    """The data in an entry screen's page or fragment."""
    return json.loads(re.search(r'id="sheet-data"[^>]*>(.*?)</script>', page, re.DOTALL)[1])


def lineups_of(match):
    return Lineups(matches().get(pk=match.pk))


class Keyboard:
    """Turns keys into edits, as the browser does. < > ^ v are the arrows, b is Backspace, and p passes over."""

    def __init__(self, sheet):
        self.side, self.trail, self.refusal = sheet["teams"][0]["side"], [], None
        self.see(sheet)

    def see(self, sheet):
        self.scoring = sheet["scoring"]
        self.teams = {team["side"]: team for team in sheet["teams"]}

    def edits(self, text):
        """Those up to the first illegal key, whose reason is left in `refusal`."""
        edits, self.refusal = [], None
        try:
            for key in text.replace(" ", ""):
                edits += self._press(key)
        except (Refused, ScoringError) as error:
            self.refusal = str(error)
        return edits

    def _press(self, key):
        if key in "<>":
            self.side = "<>".index(key) if "<>".index(key) in self.teams else self.side
            return []
        if key in "bS":
            return [self._amend(key)]
        team = self.teams[self.side]
        up = self._up(team)
        if key == "p":
            passing = self._edit(up, up["balls"]) | {"passes": True}
            team["passed"].append(up["bowler"])
            return [passing]
        if key in "^v":
            others = [each for each in team["games"] if each["game"] == up["game"] and self._is_open(each)]
            chosen = others[(others.index(up) + (1 if key == "v" else -1)) % len(others)]
            return [self._edit(chosen, chosen["balls"])]
        game = self._game(up["balls"])
        if key == ("/" if game.fresh_rack else "X"):
            raise Refused(f"{key} is not legal here")
        ball = {"-": "0", "X": "10", "/": str(game.pins_standing)}.get(key, key)
        self.trail.append(self._edit(up, [*up["balls"], ball]))
        return self.trail[-1:]

    def _amend(self, key):
        if not self.trail:
            raise Refused("No ball")
        last = self.trail[-1]
        self.side = last["side"]
        games = self.teams[self.side]["games"]
        found = [each for each in games if (each["game"], each["bowler"]) == (last["game"], last["bowler"])]
        if not found or not found[0]["takesBalls"] or found[0]["balls"] != last["now"]:
            raise Refused("That game has changed since")
        if key == "b":
            return self._edit(found[0], self.trail.pop()["was"])
        self.trail.append(self._edit(found[0], [*last["now"][:-1], f"S{last['now'][-1]}"]))
        return self.trail[-1]

    def _edit(self, game, now):
        was = game["balls"]
        self._game(now)
        frame = self._game(min(was, now, key=len)).frame_number
        self.teams[self.side]["latest"] = {"game": game["game"], "bowler": game["bowler"], "frame": frame}
        team = self.teams[self.side]
        team["passed"] = [bowler for bowler in team["passed"] if bowler != game["bowler"]]
        game["balls"] = now
        return {"side": self.side, "was": was, "now": now} | {name: game[name] for name in ("game", "place", "bowler")}

    def _game(self, names):
        return bowl(named_balls(names), self.scoring)

    def _is_open(self, game):
        return game["takesBalls"] and not self._game(game["balls"]).is_over

    def _up(self, team):
        games = {Spot(each["game"], each["place"]): each for each in team["games"]}
        facts = {
            spot: from_balls(self._game(each["balls"])) if each["takesBalls"] else GameFact(Kind.ABSENT)
            for spot, each in games.items()
        }
        latest = team["latest"]
        place = next((each["place"] for each in team["games"] if each["bowler"] == latest["bowler"]), 0)
        passed = [spot for spot, each in games.items() if each["bowler"] in team["passed"]]
        cursor = TeamSheet(self.scoring, facts, Turn(latest["game"], place, latest["frame"]), passed).cursor
        if cursor is None:
            raise Refused(f"{team['name']} has finished.")
        return games[cursor]


class Screen:
    """One that calls the service. It sees what others have done only when it looks, or after it has typed."""

    def __init__(self, match, actor=COMMAND_LINE):
        self.match, self.actor = match, actor
        self.sender, self.saved = uuid.uuid4().hex, 0
        self.keyboard = Keyboard(sheet_data(lineups_of(match)))

    def look(self):
        self.keyboard.see(sheet_data(lineups_of(self.match)))
        return self

    def type(self, text, look=True):
        """Send keys, and return the refusal, if any."""
        edits = self.keyboard.edits(text)
        self.sent = batch_of(QueryDict(urlencode(ball_form(self.sender, self.saved + 1, edits))))
        try:
            self.saved = save_balls(self.actor, self.match, self.sent).last
        except Refused as refusal:
            return str(refusal)
        if look:
            self.look()
        return self.keyboard.refusal


class RemoteScreen:
    """One that posts to a server, and never looks at the sheet again. `saved` counts its acknowledged edits."""

    def __init__(self, client, match_id):
        self.client, self.path = client, f"/match/{match_id}/keys/"
        self.sender, self.saved, self.waiting = uuid.uuid4().hex, 0, []
        self.keyboard = Keyboard(sheet_in(client.get(self.path).json()["html"]))

    def send(self, text):
        """The response. If the last was not acknowledged, this is a retry of it, and the text is not typed again."""
        self.waiting = self.waiting or self.keyboard.edits(text)
        response = self.client.post(self.path, data=ball_form(self.sender, self.saved + 1, self.waiting))
        if response.status_code == 200:
            self.saved, self.waiting = response.json()["last"], []
        return response

    def type(self, text):
        """Send keys, and return the refusal, if any."""
        self.send(text).raise_for_status()
        return self.keyboard.refusal


def next_ball_form(match, key="1"):
    """A new screen's first request."""
    return ball_form("visitor", 1, Keyboard(sheet_data(lineups_of(match))).edits(key))


def fill_in(match, games):
    """Write those games, given by side and spot. As one change, it is far quicker than a cell at a time."""
    with editing(COMMAND_LINE, match, sure=True) as edit:
        edit.say("Typed in a recap")
        for (side, spot), game in games.items():
            record_game(edit, edit.lineups.holder(side, spot), spot.game, game)


def cells(match, side=0):
    """A side's sheet as the scores file would hold it: for each name, its games in the places that it holds."""
    found = {}
    for spot, line in sorted(lineups_of(match).spots(side).items()):
        found.setdefault(line.name, []).append(write_cell(line.game(spot.game)).strip("|"))
    return found


def view_of(match):
    return MatchView(lineups_of(match))
