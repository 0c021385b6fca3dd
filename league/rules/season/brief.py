"""The week in brief: what a night's bowlers will be talking about."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from league.rules.facts import EntryFact, TeamFact
from league.rules.match.lineups import SeriesResult
from league.rules.match.matches import MatchResult
from league.rules.playoffs.knockout import Knockout
from league.rules.playoffs.outcome import playoffs_of
from league.rules.season.bonuses import won_every_game
from league.rules.season.results import Season
from league.rules.season.standings import DivisionTable, standings
from league.rules.words import count, listed, plain

MOST_NAMED = 5  # under one title; the rest are only counted
GAMES_FOR_A_BEST = 9  # with fewer, most games would be one


class Mention(NamedTuple):
    """A bowler or a team, and what they did."""

    who: EntryFact | TeamFact
    name: str  # as it was that night
    feat: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.feat})" if self.feat else self.name


class Highlight(NamedTuple):
    title: str
    mentions: list[Mention]
    more: int = 0  # how many others there were

    @property
    def sentence(self) -> str:
        """What follows the title."""
        return listed([*self.mentions, *([f"{self.more} more"] if self.more else [])])


class Brief(NamedTuple):
    week: int
    highlights: list[Highlight]  # none for a night that has not begun
    part_bowled: bool = False

    @property
    def title(self) -> str:
        return f"Week {self.week} {'so far' if self.part_bowled else 'in brief'}"

    def as_text(self, league_name: str) -> str:
        """For a group chat or a letter."""
        lines = [f"{each.title}: {each.sentence}" for each in self.highlights]
        return "\n".join([f"{league_name}: {self.title.lower()}", *lines])


class _Night(NamedTuple):
    """One bowler's complete games that night, and what came before them."""

    entry: EntryFact
    scores: list[int]
    is_full_series: bool
    average: int | None  # the one that they came with
    earlier: list[SeriesResult]  # this season's, that count in the highs
    has_bowled_before: bool

    def mention(self, feat: str = "") -> Mention:
        return Mention(self.entry, self.entry.name, feat)


def week_in_brief(season: Season, week: int) -> Brief:
    """A night outside the averages has nothing that compares with one. A night without points has a top team."""
    if week not in season.calendar.begun:
        return Brief(week, [])
    nights = sorted(_bowlers_nights(season, week), key=lambda night: night.entry.name)
    part_bowled = week in season.calendar.part_bowled
    found = _playoff_winners(season, week) | ({} if part_bowled else _new_leaders(season, week))
    if not (part_bowled or season.rules_for(week).counts_in_standings):
        found["Top team"] = _highest(list(_teams_pins(season, week)))
    found["High game"] = _highest([(max(each.scores), each.mention(str(max(each.scores)))) for each in nights])
    found["High series"] = _highest(
        [(sum(each.scores), each.mention(str(sum(each.scores)))) for each in nights if each.is_full_series]
    )
    if season.rules_for(week).counts_in_averages:
        found["Most over average"] = _highest(list(_over_average(nights)))
        found["Personal bests this season"] = _personal_bests(season, nights) if week in season.weeks else []
    found["Sweeps"] = [each for match in season.by_week[week] for each in _sweeps(season, match)]
    found["First night"] = _first_nights(nights)
    highlights = [
        Highlight(title, mentions[:MOST_NAMED], len(mentions[MOST_NAMED:]))
        for title, mentions in found.items()
        if mentions
    ]
    return Brief(week, highlights, part_bowled)


def _playoff_winners(season: Season, week: int) -> dict[str, list[Mention]]:
    """The teams that won their way to the next round that night, or the champions."""
    playoffs = playoffs_of(season)
    if playoffs is None:
        return {}
    rounds = playoffs.rounds if isinstance(playoffs, Knockout) else []
    for bowled, following in pairwise(rounds):
        if bowled.night and bowled.night.week == week:
            teams = [each.winner.team for each in bowled.contests if each.winner]
            return {f"Into the {following.name.lower()}": [Mention(team, team.name) for team in teams]}
    last = rounds[-1].night if rounds else season.playoff_nights[0]
    team = playoffs.champion
    return {"Champions": [Mention(team, team.name)]} if team and last and last.week == week else {}


def _bowlers_nights(season: Season, week: int) -> Iterator[_Night]:
    for match in season.by_week[week]:
        for side in match.sides:
            for series in side.series:
                if series.entry and series.fact.scores:
                    yield _bowlers_night(season, match, series, series.entry)


def _bowlers_night(season: Season, match: MatchResult, series: SeriesResult, entry: EntryFact) -> _Night:
    own = season.all_series[entry.id]
    before = own[: [each.series for each in own].index(series)]
    for_highs = [
        each.series for each in before if each.match.rules.counts_in_averages and each.match.fact.week in season.weeks
    ]
    came_with = season.averages(match.fact.week).going_in(entry, series.fact.date, series.fact.sitting)
    average = series.fact.average_override
    if average is None and came_with:
        average = came_with.value
    scores = series.fact.scores
    has_bowled = bool(entry.carry_games or entry.earlier_games) or any(each.series.fact.scores for each in before)
    return _Night(entry, scores, len(scores) == match.rules.games_per_night > 1, average, for_highs, has_bowled)


def _highest(candidates: list[tuple[int, Mention]]) -> list[Mention]:
    """The best, and anyone level."""
    best = max((pins for pins, _ in candidates), default=0)
    return [mention for pins, mention in candidates if pins == best]


def _teams_pins(season: Season, week: int) -> Iterator[tuple[int, Mention]]:
    """With handicap, which is what decides a night without points."""
    for match in season.by_week[week]:
        for side in match.sides:
            pins = sum(game.total for game in side.games if game.settled)
            yield pins, Mention(season.teams[side.team_id], season.team_name(side.team_id, week), count(pins, "pin"))


def _over_average(nights: list[_Night]) -> Iterator[tuple[int, Mention]]:
    for night in nights:
        if night.average is None:
            continue
        pins, games = sum(night.scores), len(night.scores)
        over = pins - night.average * games
        if over > 0:
            yield over, night.mention(f"+{over}: {pins} in {count(games, 'game')}, on an average of {night.average}")


def _personal_bests(season: Season, nights: list[_Night]) -> list[Mention]:
    """Whoever beat their old best by most comes first."""
    found = []
    for night in nights:
        bests = list(_bests_beaten(night, season.rules.games_per_night))
        if bests:
            found.append((max(margin for margin, _ in bests), night.mention(", ".join(feat for _, feat in bests))))
    return [mention for _, mention in sorted(found, key=lambda each: -each[0])]


def _bests_beaten(night: _Night, usual_games: int) -> Iterator[tuple[int, str]]:
    """By how much, and with what. Games carried in without their high leave the old best unknown."""
    entry, earlier = night.entry, [series.fact.scores for series in night.earlier]
    if entry.carry_games + sum(map(len, earlier)) < GAMES_FOR_A_BEST:
        return
    tries = {"game": (max(night.scores), [score for scores in earlier for score in scores])}
    if night.is_full_series and len(night.scores) == usual_games:
        tries["series"] = (sum(night.scores), [sum(scores) for scores in earlier if len(scores) == usual_games])
    for what, (pins, others) in tries.items():
        carried = entry.carry_highs.get(f"scratch_{what}")
        if carried is None and entry.carry_games:
            continue
        best = max([carried or 0, *others])
        if pins > best > 0:
            yield pins - best, f"{pins} {what}"


def _first_nights(nights: list[_Night]) -> list[Mention]:
    """On a league's own first night everyone is new, which is no news."""
    if not any(night.has_bowled_before for night in nights):
        return []
    return [night.mention() for night in nights if not night.has_bowled_before]


def _sweeps(season: Season, match: MatchResult) -> Iterator[Mention]:
    """A team that won every game, against a team that bowled them."""
    week = match.fact.week
    for side in match.sides:
        other = match.opponent(side)
        if other and len(side.games) > 1 and won_every_game(side) and not any(game.forfeited for game in other.games):
            score = f"{plain(side.record.won)}–{plain(other.record.won)}"
            yield Mention(season.teams[side.team_id], season.team_name(side.team_id, week), score)


def _new_leaders(season: Season, week: int) -> dict[str, list[Mention]]:
    """By title, for each division whose first place changed hands. A week bowled late has no table of its own."""
    if week not in season.counted_weeks or season.calendar.table_week(week) != week:
        return {}
    after = standings(season, week)
    before = standings(season, week - 1, after.segment)
    found = {}
    for name, division in after.divisions.items():
        leaders, earlier = _leaders(division), _leaders(before.divisions.get(name))
        new = [team for team in leaders if team not in earlier]
        if earlier and new:
            feat = "sharing first place" if len(leaders) > 1 else f"taking over from {_names(season, earlier, week)}"
            title = f"New leader in {name}" if name else "New leader"
            found[title] = [Mention(team, season.team_name(team.id, week), feat) for team in new]
    return found


def _leaders(division: DivisionTable | None) -> list[TeamFact]:
    """Nobody leads before a point has been won."""
    return [row.team for row in division.rows if row.place.value == 1 and row.points_in_all] if division else []


def _names(season: Season, teams: list[TeamFact], week: int) -> str:
    return listed(season.team_name(team.id, week) for team in teams)
