"""A small league with pots, and running its night through the desk's pages."""

import datetime

from league.models import BracketSeat
from league.queries.access import COMMAND_LINE
from league.queries.clock import today
from league.queries.pots.grid import cell_id
from league.rules.entry.cells import read_cell
from league.rules.entry.cursor import Spot
from league.services.desk.scores import set_game
from tests.leagues import make_league, match_of

BRACKETS = {"name": "Brackets", "kind": "brackets", "entry": "5.00", "prizes": ["25.00", "10.00"]}
HIGH_GAME = {"name": "High game", "kind": "high-game", "entry": "3.00", "handicap": True}
JACKPOT = {"name": "Strike pot", "kind": "jackpot", "keep": 10}
NAMES = [f"Bowler {team}{place}" for team in (1, 2) for place in "ABCD"]


def pots_league(pots=(BRACKETS, HIGH_GAME), weeks_ago=0, **options):
    """Two teams of four, whose first night is tonight."""
    first_night = today() - datetime.timedelta(weeks=weeks_ago)
    return make_league(**{"team_size": 4, "first_night": first_night, "pots": list(pots)} | options)


class PotsDesk:
    def __init__(self, client, league, week=1):
        self.client, self.league, self.week = client, league, week
        self.url = f"/desk/{league.slug}/{week}/pots/"

    def id_of(self, name):
        return self.league.entries.get(name=name).pk

    def enter(self, name, pot, text, was="", **more):
        """With None for the pot, it is their handicap."""
        fields = {"cell": cell_id(self.id_of(name), pot), "text": text, "was": was}
        return self.client.post(self.url, fields | more).json()

    def enter_all(self, pot, text="1"):
        for name in NAMES:
            assert not self.enter(name, pot, text)["error"]

    def close(self, **fields):
        return self.client.post(f"{self.url}close/", fields, follow=True)

    def seat_in_order(self):
        """Put the one bracket's bowlers in the order of NAMES, as a draw might have."""
        for seat, name in enumerate(NAMES, 1):
            BracketSeat.objects.filter(pot_entry__entry__name=name).update(seat=seat)

    def pay(self, name, text, was="", **more):
        fields = {"cell": f"{self.id_of(name)}-handed", "text": text, "was": was}
        return self.client.post(f"{self.url}payouts/", fields | more).json()

    def due(self):
        sheet = self.client.get(f"{self.url}payouts/").context["sheet"]
        return {line.payout.name[-2:]: str(line.payout.due) for line in sheet.lines}

    def bowl(self, game, cells):
        """One game, with a cell for each of NAMES in turn."""
        match = match_of(self.league, self.week)
        for index, cell in enumerate(cells):
            side = [team.number for team in match.teams].index(index // 4 + 1)
            set_game(COMMAND_LINE, match, side, Spot(game, index % 4 + 1), read_cell(str(cell)).game)

    def bowl_the_night(self):
        """With the seats in order, 1A beats 2A in the final."""
        for game in (1, 2, 3):
            self.bowl(game, [200, 110, 150, 120, 190, 130, 140, 100])
