"""What a secretary's pages show: the rosters, the weeks, and what needs doing."""

from collections import defaultdict
from typing import NamedTuple

from django.urls import reverse

from league.models import League
from league.queries.access import Actor
from league.queries.house import nights_left_open
from league.queries.planning import coming_week, lane_clashes, last_bowled, make_ups, week_in_hand
from league.queries.tables import Column, Link, Table
from league.rules.bowlers import bowler_record
from league.rules.facts import EntryFact, MatchFact, NightFact, NightKind, TeamFact
from league.rules.figures import Figure
from league.rules.names import name_key
from league.rules.planning import position_order
from league.rules.season import Season
from league.rules.standings import standings, title_contenders
from league.rules.words import count, listed


class Task(NamedTuple):
    what: str
    action: str
    url: str


class Member(NamedTuple):
    position: int | None
    entry: EntryFact | None  # None is a vacancy
    average: Figure | None


class Week(NamedTuple):
    night: NightFact
    matches: list[tuple[str, MatchFact] | None]  # for each pair of lanes: the teams' numbers, and the match
    status: str


def tasks(actor: Actor, league: League, season: Season) -> list[Task]:
    def at(name: str, *args: object) -> str:
        return reverse(f"office-{name}", args=[league.slug, *args])

    week, found = coming_week(season), []
    over = bool(season.weeks) and last_bowled(season) >= season.weeks[-1]
    empty = [team for team in season.teams.values() if team.bowls_in(week) and not season.roster(team.id, week)]
    if empty and not over:
        what = f"{empty[0].name} has" if len(empty) == 1 else f"{len(empty)} teams have"
        found.append(Task(f"{what} no bowlers yet.", "Type them in", at("roster", empty[0].number)))
    if week in season.weeks and not season.by_week[week]:
        if season.nights[week].kind == NightKind.POSITION:
            found.append(Task(f"Week {week} is a position round.", "Pair it", at("position-round", week)))
        else:
            found.append(Task(f"Week {week} has no matches.", "Draw the schedule", at("draw")))
    for night in nights_left_open(actor).filter(league=league, week__lte=last_bowled(season))[:3]:
        found.append(
            Task(f"Week {night.week} is still open.", "Close it", reverse("desk-close", args=[league.slug, night.week]))
        )
    for made_up in sorted({match.fact.week for match in season.matches if match.fact.postponed and match.settled}):
        close = reverse("desk-close", args=[league.slug, made_up])
        found.append(Task(f"A make-up of week {made_up} has been bowled, and is still open.", "Close it", close))
    if owed := make_ups(season):
        found.append(Task(f"{count(len(owed), 'make-up')} still owed.", "See which", at("schedule")))
    if level := roll_off_teams(season)[1]:
        found.append(Task(f"{listed(team.name for team in level)} need a roll-off.", "Arrange it", at("roll-off")))
    found += [Task(clash, "Change lanes", at("draw")) for clash in lane_clashes(actor, league, week)]
    if over:
        found.append(Task("The last week has been bowled.", "Start next season", at("next-season")))
    return found


def roll_off_teams(season: Season) -> tuple[int | None, list[TeamFact]]:
    """The first roll-off that is needed and not arranged: its segment (None for the title), and its teams."""
    split, last = bool(season.rules.segment_starts), max(season.weeks, default=0)
    arranged = {
        night.decides if split else None
        for week, night in season.nights.items()
        if night.kind == NightKind.ROLL_OFF and not all(match.settled for match in season.by_week[week])
    }
    for segment in range(1, season.rules.segment_of(last) + 1):
        decides = segment if split else None
        if decides not in arranged and (level := standings(season, last, segment).roll_off_needed):
            return decides, level
    contenders = title_contenders(season) if split and None not in arranged else []
    return None, contenders if len(contenders) > 1 else []


def lineup(season: Season, team: TeamFact, week: int) -> list[Member]:
    """Every position, then any extra members."""
    members = [
        Member(place.position, entry := season.entries[place.entry_id], season.going_in(entry, week)[0])
        for place in season.roster(team.id, week)
    ]
    held = {member.position: member for member in members}
    regulars = [held.get(position, Member(position, None, None)) for position in season.rules.positions]
    return regulars + [member for member in members if member.position is None]


def bowlers_table(league: League, season: Season, wanted: str = "", substitutes: bool = False) -> Table:
    week, rows = coming_week(season), []
    teams = {place.entry_id: season.teams[place.team_id] for place in season.facts.places if place.holds_in(week)}
    words = name_key(wanted).split()
    for entry in season.entries.values():
        team = teams.get(entry.id)
        if not (substitutes and team) and all(
            word in name_key(f"{entry.name} {team.name if team else ''}") for word in words
        ):
            average, handicap = season.going_in(entry, week)
            rows.append(
                {
                    "name": Link(entry.name, reverse("office-bowler", args=[league.slug, entry.id])),
                    "team": team.name if team else "Substitute",
                    "division": entry.division,
                    "entering": entry.entering_average,
                    "games": bowler_record(season, entry).games,
                    "average": average,
                    "handicap": handicap,
                }
            )
    columns = [Column("name", "Bowler", True), Column("team", "Team", True)]
    columns += [Column("division", "Division", True)] * any(row["division"] for row in rows)
    columns += [Column(key, key.title()) for key in ("entering", "games", "average", "handicap")]
    empty = "Nobody matches." if season.entries else "No bowlers yet. Type each team's roster, or import a spreadsheet."
    return Table("Bowlers", columns, rows, empty)


def weeks(season: Season) -> tuple[list[int], list[Week]]:
    """The odd lanes in use, and a row for each week."""
    by_week: dict[int, dict[int, MatchFact]] = defaultdict(dict)
    for match in season.facts.matches:
        by_week[match.week][match.lane] = match
    lanes, coming = sorted({match.lane for match in season.facts.matches}), week_in_hand(season)

    def cell(match: MatchFact | None) -> tuple[str, MatchFact] | None:
        if match is None:
            return None
        return "–".join(str(season.teams[each].number) if each else "bye" for each in match.team_ids), match

    def status(night: NightFact) -> str:
        matches = by_week[night.week].values()
        if night.cancelled:
            return "Dropped"
        return "Final" if matches and all(match.final for match in matches) else "Next" * (night.week == coming)

    nights = season.nights.values()
    return lanes, [
        Week(night, [cell(by_week[night.week].get(lane)) for lane in lanes], status(night)) for night in nights
    ]


def position_table(season: Season, week: int) -> Table:
    order, by_percentage = position_order(season, week)
    columns = [Column("seed", "Order"), Column("team", "Team", True), Column("won", "Won")]
    columns += [Column("share", "% won"), Column("games", "Games"), Column("pins", "Pins")]
    rows = [
        {
            "seed": seed,
            "team": row.team.name,
            "won": row.points("won"),
            "share": row.percentage,
            "games": row.games,
            "pins": f"{row.handicap_pins:,}",
        }
        for seed, row in enumerate(order, 1)
    ]
    return Table(
        "By percentage, since teams have bowled unequal games" if by_percentage else "The standings", columns, rows
    )
