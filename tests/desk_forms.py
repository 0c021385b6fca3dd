"""Filling in the desk's forms and the grid's cells without a browser."""

from league.queries.access import COMMAND_LINE
from league.rules.entry.cursor import Spot
from league.services.desk.match_day import issue_link
from tests.desk import view_of


def shown(form):
    """What a browser would send back for an untouched form."""
    values = {}
    for field in form:
        if field.value() is not None:
            values[field.name] = field.value()
        elif field.widget_type == "select":
            values[field.name] = field[0].data["value"]
        if field.field.show_hidden_initial:
            values[field.html_initial_name] = field.value()
    return values


def said_against(response):
    """A form's question or errors. None if it was saved."""
    if response.status_code == 302:
        return None
    form = response.context["form"]
    return str(form.question or "") or " ".join(error for errors in form.errors.values() for error in errors)


class Forms:
    """One match's forms, as a signed-in clerk has them, or with `phone`, a lane's phone."""

    def __init__(self, client, match, phone=False):
        self.client, self.match, self.base = client, match, f"/match/{match.pk}/"
        if phone:
            issue_link(COMMAND_LINE, match)
            match.refresh_from_db()
            self.base = f"/lane/{match.pk}/{match.link_key}/"

    def open(self, action, at="0.1.1"):
        return shown(self.client.get(f"{self.base}{action}/?at={at}").context["form"])

    def post(self, action, at, fields):
        return self.client.post(f"{self.base}{action}/?at={at}", fields)

    def __call__(self, action, at="0.1.1", **fields):
        """Open a form, change those fields and send it. Returns what it says against that, if anything."""
        return said_against(self.post(action, at, self.open(action, at) | fields))

    def cell(self, at, text, **fields):
        """Type into the grid. Returns why it was not saved, by the kind of reason."""
        side, game, place = map(int, at.split("."))
        box = view_of(self.match).teams[side].boxes[Spot(game, place)]
        sent = {"at": at, "text": text, "was": box.cell, "bowler": box.series.name} | fields
        answer = self.client.post(f"{self.base}recap/", sent).json()
        return {key: answer[key] for key in answer.keys() - {"url", "version", "html"}}


def scores(match, side=0, place=1):
    """What one place counts for its team in each game."""
    return [box.pins for spot, box in view_of(match).teams[side].boxes.items() if spot.place == place]


def order(match, game, side=0):
    return [box.series.name for box in view_of(match).teams[side].games[game - 1].boxes]
