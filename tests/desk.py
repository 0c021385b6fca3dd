"""An entry screen without the browser."""

import uuid

from league.queries.access import COMMAND_LINE
from league.queries.lineups import Lineups, matches
from league.queries.sheets import MatchView
from league.rules.cells import write_cell
from league.services.keys import Batch, send_keys

NAMED = {"<": "ArrowLeft", ">": "ArrowRight", "^": "ArrowUp", "v": "ArrowDown", "b": "Backspace"}


def keys_of(text):
    """Keys from text: < > ^ v are the arrows, b is Backspace, and spaces are for reading."""
    return [NAMED.get(key, key) for key in text.replace(" ", "")]


def key_form(sender, first, keys, *, round=0, side=0, seen=(0, 0)):
    """What a browser posts to /match/<id>/keys/. The answer is JSON: last, round, side, refusal and html."""
    return {
        "sender": sender,
        "round": round,
        "first": first,
        "keys": " ".join(keys),
        "side": side,
        "seen_odd": seen[0],
        "seen_even": seen[1],
    }


def lineups_of(match):
    return Lineups(matches().get(pk=match.pk))


class Screen:
    def __init__(self, match, actor=COMMAND_LINE):
        self.match, self.actor = match, actor
        self.batch = Batch(uuid.uuid4().hex, 0, 1, [], 0, [0, 0])
        self.look()

    def look(self):
        """See the sheet as it is now."""
        sheets = lineups_of(self.match).sheets
        self.batch = self.batch._replace(seen=[sheets[side].version if side in sheets else 0 for side in (0, 1)])
        return self

    def type(self, text):
        """Send keys, and return the refusal, if any."""
        self.sent = self.batch._replace(keys=keys_of(text))
        sender, _ = send_keys(self.actor, self.match, self.sent)
        self.batch = self.batch._replace(round=sender.round, first=sender.last + 1, side=sender.side)
        self.look()
        return sender.refusal if sender.round != self.sent.round else None


class RemoteScreen:
    """The only entry screen on a match of a real server."""

    def __init__(self, client, match_id):
        self.client, self.path = client, f"/match/{match_id}/keys/"
        self.sender, self.saved, self.side = uuid.uuid4().hex, 0, 0

    def send(self, text):
        """The response. Keys that it does not acknowledge keep their numbers, so sending them again is a retry."""
        response = self.client.post(
            self.path, data=key_form(self.sender, self.saved + 1, keys_of(text), side=self.side)
        )
        if response.status_code == 200:
            self.saved, self.side = response.json()["last"], response.json()["side"]
        return response

    def type(self, text):
        """Send keys, and return the refusal, if any."""
        return self.send(text).raise_for_status().json()["refusal"] or None


def cells(match, side=0):
    """A side's sheet as the scores file would hold it: for each name, its games in the places that it holds."""
    found = {}
    for spot, line in sorted(lineups_of(match).spots(side).items()):
        found.setdefault(line.name, []).append(write_cell(line.game(spot.game)).strip("|"))
    return found


def view_of(match):
    return MatchView(lineups_of(match))
