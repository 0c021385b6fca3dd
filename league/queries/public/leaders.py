"""The prize lists, most improved, bowler points and honours."""

from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.text import capfirst, slugify

from league.models import Game
from league.queries.public.leagues import PublicLeague
from league.queries.tables import Column, Table
from league.rules.facts import EntryFact, Kind
from league.rules.figures import Figure
from league.rules.season.carried_in import covers_only
from league.rules.season.honours import HONOURS, Balls, Honour, honours
from league.rules.season.prizes import Contender, PrizeList, Prizes, ranked
from league.rules.words import count

SHOWN = 5  # places, before "everyone"


class Leaderboard(NamedTuple):
    top: Table
    everyone: Table


def leaderboards(public: PublicLeague, prizes: Prizes) -> list[tuple[str, list[Leaderboard]]]:
    """Under a heading for each division, then for all bowlers, then for the teams."""
    lists = [each for each in prizes.lists() if each.contenders]
    groups = _division_groups(public, [each for each in lists if each.whose == "bowlers"])
    gains = prizes.most_improved_list()
    improved = _board(public, gains.title, "most-improved", "Gain", gains.contenders, gains.caveats)
    others = [board for board in (improved, _points(public, prizes)) if board.everyone.rows]
    if len(groups) == 1:
        groups[0][1].extend(others)
    else:
        groups.append(("All bowlers", others))
    groups.append(("Teams", [_prize_board(public, each, "teams") for each in lists if each.whose == "teams"]))
    return [(heading, [_titled(heading, board) for board in boards]) for heading, boards in groups if boards]


def _titled(heading: str, board: Leaderboard) -> Leaderboard:
    """The full list is also offered as a file, away from its heading."""
    return board._replace(everyone=replace(board.everyone, title=f"{heading}: {board.everyone.title.lower()}"))


def _division_groups(public: PublicLeague, lists: list[PrizeList]) -> list[tuple[str, list[Leaderboard]]]:
    divisions = list(dict.fromkeys(each.division for each in lists))
    groups = []
    for number, division in enumerate(divisions, 1):
        if len(divisions) == 1:
            title, name = capfirst(division) or "Bowlers", "bowlers"
        else:
            title = capfirst(division) or "No division"
            name = f"{number}-{slugify(title)}"
        groups.append((title, [_prize_board(public, each, name) for each in lists if each.division == division]))
    return groups


def _prize_board(public: PublicLeague, prizes: PrizeList, name: str) -> Leaderboard:
    label = "Average" if prizes.key == "average" else "Pins"
    return _board(public, prizes.title, f"{name}-{prizes.key}", label, prizes.contenders, prizes.caveats)


def _board(
    public: PublicLeague, title: str, name: str, label: str, contenders: list[Contender], caveats: list[str]
) -> Leaderboard:
    rows = [
        {
            "place": _place(each),
            "name": public.bowler(each.who) if isinstance(each.who, EntryFact) else public.team(each.who.id),
            "figure": each.figure,
            "eligibility": each.barred or each.note,
        }
        for each in contenders
    ]
    columns = [Column("place", "Place"), Column("name", "Name", text=True), Column("figure", label)]
    why = Column("eligibility", "Eligibility" if any(row["eligibility"] for row in rows) else "", text=True)
    top = [row for row, each in zip(rows, contenders, strict=True) if each.place and each.place <= SHOWN]
    return Leaderboard(
        Table(title, columns, top[: 2 * SHOWN], "Nobody is eligible.", caveats=caveats),
        Table(title, [*columns, why], rows, name=name, caveats=caveats),
    )


def _place(contender: Contender) -> Figure | None:
    place = contender.place
    if place is None:
        return None
    words = f"{contender.figure}, with {count(place - 1, 'better figure')} among those eligible"
    return Figure(place, lambda: f"{words}. {contender.note}" if contender.note else words)


def _points(public: PublicLeague, prizes: Prizes) -> Leaderboard:
    records = prizes.records if public.has_bowler_points else []
    contenders = ranked(
        [Contender(each.entry, Fraction(each.points), each.points_won) for each in records if each.games]
    )
    calendar = public.calendar
    caveats = [covers_only(calendar.carried + 1, calendar.through)] if calendar.carried else []  # none are carried in
    return _board(public, "Bowler match points", "match-points", "Points", contenders, caveats)


def ineligible_table(public: PublicLeague, prizes: Prizes) -> Table:
    """Members short of the games that a prize needs."""
    rows = []
    for entry_id, for_any in prizes.eligibility.items():
        entry, for_average = public.season.entries[entry_id], prizes.eligibility_for_average[entry_id]
        team = public.team_of(entry, public.calendar.next)
        why = for_any.barred or for_any.note
        if (for_average.barred and not for_any.barred) or (for_average.note and not why):
            why = f"For high average and most improved: {(for_average.barred or for_average.note).lower()}"
        if team and why:
            rows.append({"bowler": public.bowler(entry), "team": public.team(team), "why": why})
    columns = [
        Column("bowler", "Bowler", text=True),
        Column("team", "Team", text=True),
        Column("why", "Why", text=True),
    ]
    return Table("Not yet eligible", columns, rows, "Every member has bowled enough games.", "not-eligible")


def league_honours(public: PublicLeague) -> list[Honour]:
    return honours(public.season, _balls(Game.objects.filter(series__match__night__league=public.league)))


def bowler_honours(public: PublicLeague, entry_id: int) -> list[Honour]:
    return honours(public.season, _balls(Game.objects.filter(series__entry=entry_id)), entry_id)


def _balls(games: QuerySet[Game]) -> Balls:
    bowled = games.filter(kind=Kind.BOWLED.value, total__isnull=False).exclude(balls="")
    return {(series, number): balls for series, number, balls in bowled.values_list("series", "number", "balls")}


def honours_table(public: PublicLeague, found: list[Honour], member_ids: dict[int, str] | None = None) -> Table:
    rows = [
        {
            "week": public.night(match.fact.week),
            "date": series.fact.date,
            "bowler": public.who(series),
            "member_id": (member_ids or {}).get(series.fact.entry_id or 0),
            "honour": name,
            "score": score,
            "detail": detail,
        }
        for name, (match, _, series), score, detail in found
    ]
    columns = [
        Column("bowler", "Bowler", text=True),
        *([Column("member_id", "Member ID", text=True)] if member_ids is not None else []),
        Column("honour", "Honor", text=True),
        Column("score", "Score"),
        Column("week", "Week"),
        Column("date", "Date", text=True),
        Column("detail", "Detail", text=True),
    ]
    return Table("Honors", columns, rows, "None yet. They appear here as they are bowled.", "honours")


def by_honour(table: Table) -> list[tuple[str, Table]]:
    """What each honour means, and who has earned it: rarest first, so that clean games do not bury a 300."""
    columns = [column for column in table.columns if column.key != "honour"]
    return [
        (meaning, Table(name, columns, [row for row in table.rows if row["honour"] == name], name=slugify(name)))
        for name, meaning in HONOURS.items()
    ]
