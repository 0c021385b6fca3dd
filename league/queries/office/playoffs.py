"""What the secretary is shown about playoffs: the table that they are seeded from, and what to do next."""

import datetime
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from django.urls import reverse

from league.models import League
from league.queries.tables import Column, Table
from league.rules.facts import NightFact
from league.rules.playoffs.entrants import LevelTeams
from league.rules.playoffs.knockout import Knockout
from league.rules.playoffs.outcome import Playoffs, playoff_warnings, playoffs_of
from league.rules.playoffs.planning import dates_out_of_order
from league.rules.playoffs.seeding import seeding_order, table_winners
from league.rules.season.carried_in import Figures
from league.rules.season.gaps import gaps
from league.rules.season.results import Season
from league.rules.words import listed

Step = tuple[str, str, str]  # what needs doing, the words of its link, and the link's address


class NightRow(NamedTuple):
    name: str
    week: int | None  # None if it has been taken off the schedule
    date: datetime.date | None
    links: list[tuple[str, str]]


def night_rows(league: League, playoffs: Playoffs) -> list[NightRow]:
    if not isinstance(playoffs, Knockout):
        return [_night_row(league, "Total pins", playoffs.night)]
    rows = []
    for each in playoffs.rounds:
        rows.append(_night_row(league, each.name, each.night))
        if each.is_drawn and playoffs.can_draw(each):
            rows[-1].links.append(("Draw it again", reverse("office-playoff-round", args=[league.slug, each.number])))
    return rows


def _night_row(league: League, name: str, night: NightFact | None) -> NightRow:
    if night is None:
        return NightRow(name, None, None, [])
    links = [("Enter scores", reverse("desk-grid", args=[league.slug, night.week]))] if night.seeds else []
    links.append(("Date, lanes and other matches", reverse("office-week", args=[league.slug, night.week])))
    return NightRow(name, night.week, night.date, links)


def seeding_table(season: Season) -> Table:
    winners, by_share = table_winners(season), season.rules.rank_by == "percentage"
    rows = [
        {
            "seed": seed,
            "team": row.team.name,
            "merit": row.percentage if by_share else row.points_in_all,
            "pins": f"{row.handicap_pins:,}" if row.knows("handicap_pins") else None,
            "top": f"Top of {row.team.division or 'a segment'}" if row.team in winners else "",
        }
        for seed, row in enumerate(seeding_order(season), 1)
    ]
    columns = [
        Column("seed", "Order"),
        Column("team", "Team", True),
        Column("merit", "% won" if by_share else "Points"),
    ]
    columns += [Column("pins", "Pins"), Column("top", "Note" if len(winners) > 1 else "", True)]
    missing = [gap for gap in gaps(season) if gap.figures in (Figures.POINTS, Figures.EARLIER_POINTS, Figures.WINNERS)]
    return Table("The standings", columns, rows, caveats=[f"Lacks {gap.name}" for gap in missing])


def warnings(playoffs: Playoffs) -> list[str]:
    return playoff_warnings(playoffs) + dates_out_of_order(playoffs.season)


def playoff_tasks(league: League, season: Season) -> list[Step]:
    """For the overview's list. A league with no playoffs hears of them only once its last week is bowled."""
    playoffs = playoffs_of(season)
    if playoffs is None:
        return list(_setting_up(league, season))
    page = reverse("office-playoffs", args=[league.slug])
    doubts = [] if playoffs.is_finished else [(each, "See the playoffs", page) for each in warnings(playoffs)]
    return next_steps(league, playoffs) + doubts


def _setting_up(league: League, season: Season) -> Iterator[Step]:
    address = reverse("office-set-up-playoffs", args=[league.slug])
    if not season.calendar.is_over(season.weeks):
        return
    if season.playoff_nights:
        yield f"Week {season.playoff_nights[0].week} starts the playoffs.", "Set them up", address
    else:
        yield "Does this league end in playoffs?", "Set them up", address


def next_steps(league: League, playoffs: Playoffs) -> list[Step]:
    """What the playoffs are waiting for the secretary to do."""
    steps = [
        (describe_tie(tie), "Put them in order" if tie.teams[2:] else "Name the winner", tie_address(league, tie))
        for tie in playoffs.level_teams
        if not tie.is_ordered
    ]
    return [*steps, *_draws(league, playoffs)] if isinstance(playoffs, Knockout) else steps


def _draws(league: League, knockout: Knockout) -> Iterator[Step]:
    """A round whose turn has come, or one that can still follow a correction to the round before."""
    for earlier, later in pairwise(knockout.rounds):
        name, address = later.name.lower(), reverse("office-playoff-round", args=[league.slug, later.number])
        if later is knockout.round_to_draw:
            yield f"The teams for the {name} are known.", f"Draw the {name}", address
        elif any(pairing.is_overtaken for pairing in earlier.pairings) and knockout.can_draw(later):
            yield f"There is still time for the {name} to follow the corrected scores.", "Draw it again", address


def describe_tie(tie: LevelTeams) -> str:
    names = listed(team.name for team in tie.teams)
    return f"{names} are tied in {tie.what}." if tie.was_bowled else f"{names} have no match in {tie.what}."


def tie_address(league: League, tie: LevelTeams) -> str:
    return reverse("office-playoff-tie", args=[league.slug, tie.week, min(team.number for team in tie.teams)])
