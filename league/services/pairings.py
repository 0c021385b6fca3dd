"""Putting teams on lanes: steps that the schedule's and the teams' services take inside their change."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from itertools import groupby

from league.models import League, LeagueNight, Match, Series, Sheet
from league.queries.planning import first_lane, scores
from league.rules.facts import NightKind
from league.rules.planning import Pairing, redraw
from league.rules.refusal import Refused
from league.rules.settings import MAX_LANE
from league.rules.words import listed
from league.services.changes import Log, snapshot
from league.services.match_day import end_link

_FOLLOWS_THE_TEAMS = ("date", "postponed", "forfeited_by_id", "visit_date", "visit_lane")


def from_lane(lane: int, pairings: Sequence[Pairing]) -> dict[int, Pairing]:
    return {lane + 2 * pair: pairing for pair, pairing in enumerate(pairings)}


def pairing_of(match: Match) -> Pairing:
    return match.odd_team_id, match.even_team_id


def pairings_of(night: LeagueNight) -> dict[int, Pairing]:
    return {match.lane: pairing_of(match) for match in night.matches.all()}


def set_pairings(log: Log, night: LeagueNight, pairings: Mapping[int, Pairing]) -> list[str]:
    """Make these the night's matches, by odd lane and team id. A team's lineup and pre-bowls go where it goes."""
    wanted = {lane: pairing for lane, pairing in pairings.items() if any(pairing)}
    names = dict(night.league.teams.values_list("pk", "name"))
    _check(night, wanted, names)
    matches = {match.lane: match for match in night.matches.all()}
    changed = [match for lane, match in matches.items() if pairing_of(match) != wanted.get(lane)]
    if final := next((match for match in changed if match.final), None):
        raise Refused(f"{final} is final, so its teams stay. Choose a later week, or reopen it at the desk.")
    lineups = [
        (series, pairing_of(series.match)[series.side])
        for series in Series.objects.filter(match__in=changed).select_related("match").order_by("pk")
    ]
    scored = set(scores().filter(series__match__in=changed).values_list("series", flat=True))
    was = {frozenset(pairing_of(match)): copy(match) for match in changed}
    new = [Match(night=night, lane=lane) for lane in wanted if lane not in matches]
    for match in [*changed, *new]:
        if pairing := wanted.get(match.lane):
            _seat(log, match, pairing, was.get(frozenset(pairing)))
    matches |= {match.lane: match for match in log.create_all(new)}
    seats = {team: (lane, side) for lane, pairing in wanted.items() for side, team in enumerate(pairing) if team}
    for series, team in lineups:
        if team in seats:
            series.match, series.side = matches[seats[team][0]], seats[team][1]
            log.save(series)
        elif series.pk in scored:
            raise Refused(
                f"{names[team or 0]} has scores in week {night.week}, so it must bowl that week. "
                "Choose a later week, or clear those scores at the desk."
            )
        else:
            drop_lineups(log, [series])
    Sheet.objects.filter(match__in=changed).update(cursor=None)
    for match in changed:
        if match.lane not in wanted:
            log.delete(match)
    moved = sorted({names[team or 0] for series, team in lineups if series.pk in scored})
    return [f"The scores already in for {listed(moved)} in week {night.week} count in the new match."] * bool(moved)


def _check(night: LeagueNight, wanted: Mapping[int, Pairing], names: Mapping[int, str]) -> None:
    if max(wanted, default=0) >= MAX_LANE:
        raise Refused(f"That would run past lane {MAX_LANE}. Start on a lower lane.")
    if any(lane < 1 or lane % 2 == 0 for lane in wanted):
        raise Refused("Name a pair by its odd lane, such as 1 for lanes 1 and 2.")
    for team, times in Counter(team for pairing in wanted.values() for team in pairing if team).items():
        if team not in names:
            raise Refused("One of those teams is not in this league.")
        if times > 1:
            raise Refused(f"{names[team]} is down twice in week {night.week}. A team bowls one match a week.")


def _seat(log: Log, match: Match, pairing: Pairing, same_teams: Match | None) -> None:
    """A new match is left for the caller to save."""
    before = snapshot(match)
    match.odd_team_id, match.even_team_id = pairing
    source = same_teams or Match()
    for name in _FOLLOWS_THE_TEAMS:
        setattr(match, name, getattr(source, name))
    if match.pk:
        log.save(match, before=before)
        if match.link_key:
            end_link(log, match)


def drop_lineups(log: Log, lineups: Iterable[Series]) -> None:
    """Series that hold no score. The roster stands in for them again."""
    for series in lineups:
        for game in series.games.all():
            log.delete(game)
        log.delete(series)


def redraw_from(log: Log, league: League, week: int, lane: int | None = None) -> list[str]:
    """Draw the regular weeks from that one on, each for the teams that bowl in it."""
    lane = lane or first_lane(league)
    teams = list(league.teams.all())
    nights = list(league.nights.filter(week__gte=week, cancelled=False))
    earlier = Match.objects.filter(night__league=league, night__week__lt=week, night__cancelled=False)
    met: list[Pairing] = list(earlier.filter(night__kind=NightKind.REGULAR).values_list("odd_team", "even_team"))

    def bowling(night: LeagueNight) -> list[int]:
        return [team.pk for team in teams if team.bowls_in(night.week)]

    notes = []
    for field, group in groupby((night for night in nights if night.kind == NightKind.REGULAR), bowling):
        run = list(group)
        if len(field) < 2:
            raise Refused(f"Week {run[0].week} would have fewer than two teams. Add a team first.")
        for night, pairings in zip(run, redraw(field, len(run), met), strict=True):
            notes += set_pairings(log, night, from_lane(lane, pairings))
            met += pairings
    for night in nights:
        if night.kind == NightKind.POSITION:
            paired = {team for pairing in pairings_of(night).values() for team in pairing}
            if paired and not paired.issuperset(bowling(night)):
                notes.append(f"The position round of week {night.week} leaves a team out. Pair it again.")
    return notes
