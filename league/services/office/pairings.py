"""Putting teams on lanes: steps that the schedule's and the teams' services take inside their change."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from itertools import groupby

from league.models import League, LeagueNight, Match, Series, Sheet
from league.queries.office.planning import first_lane, scores
from league.rules.facts import NightKind
from league.rules.refusal import Refused
from league.rules.schedule.planning import Pairing, redraw
from league.rules.settings import MAX_LANE
from league.rules.words import listed
from league.services.changes import Log, snapshot
from league.services.desk.match_day import end_links

_FOLLOWS_THE_TEAMS = ("date", "postponed", "forfeited_by_id", "visit_date", "visit_lane", "asked_on", "bowled_on")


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
    changed = _changed_matches(matches, wanted)
    lineups = _lineups_in(changed)
    scored = set(scores().filter(series__match__in=changed).values_list("series", flat=True))
    matches |= _redraw_matches(log, night, wanted, changed, [lane for lane in wanted if lane not in matches])
    sides = {team: (matches[lane], side) for lane, pairing in wanted.items() for side, team in enumerate(pairing)}
    for series, team in lineups.items():
        if team in sides:
            series.match, series.side = sides[team]
            log.save(series)
        elif series.pk in scored:
            raise Refused(
                f"{names[team]} has scores in week {night.week}, so it must bowl that week. "
                "Choose a later week, or clear those scores at the desk."
            )
        else:
            drop_lineups(log, [series])
    _remove_unwanted(log, changed, wanted)
    return _scores_moved(night, {names[team] for series, team in lineups.items() if series.pk in scored})


def _changed_matches(matches: Mapping[int, Match], wanted: Mapping[int, Pairing]) -> list[Match]:
    changed = [match for lane, match in matches.items() if pairing_of(match) != wanted.get(lane)]
    for match in changed:
        if match.final:
            raise Refused(f"{match} is final, so its teams stay. Choose a later week, or reopen it at the desk.")
    return changed


def _lineups_in(matches: list[Match]) -> dict[Series, int]:
    """Each series of those matches, with the id of the team that it belongs to."""
    rows = Series.objects.filter(match__in=matches).select_related("match").order_by("pk")
    return {series: pairing_of(series.match)[series.side] or 0 for series in rows}


def _redraw_matches(
    log: Log, night: LeagueNight, wanted: Mapping[int, Pairing], changed: list[Match], new_lanes: list[int]
) -> dict[int, Match]:
    """Give the changed matches their new teams, and make those on new lanes, which are returned."""
    as_they_were = {frozenset(pairing_of(match)): copy(match) for match in changed}
    new = [Match(night=night, lane=lane) for lane in new_lanes]
    for match in [*changed, *new]:
        if match.lane in wanted:
            pairing = wanted[match.lane]
            _set_teams(log, match, pairing, as_they_were.get(frozenset(pairing)))
    return {match.lane: match for match in log.create_all(new)}


def _remove_unwanted(log: Log, changed: list[Match], wanted: Mapping[int, Pairing]) -> None:
    Sheet.objects.filter(match__in=changed).update(cursor=None)
    for match in changed:
        if match.lane not in wanted:
            log.delete(match)


def _scores_moved(night: LeagueNight, teams: set[str]) -> list[str]:
    if not teams:
        return []
    return [f"The scores already in for {listed(sorted(teams))} in week {night.week} count in the new match."]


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


def _set_teams(log: Log, match: Match, pairing: Pairing, same_teams: Match | None) -> None:
    """A new match is left for the caller to save."""
    before = snapshot(match)
    match.odd_team_id, match.even_team_id = pairing
    source = same_teams or Match()
    for name in _FOLLOWS_THE_TEAMS:
        setattr(match, name, getattr(source, name))
    if match.pk:
        log.save(match, before=before)
        if match.link_key:
            end_links(log, [match])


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
    divisions = {team.pk: team.division for team in teams}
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
        for night, pairings in zip(run, redraw(field, len(run), met, divisions), strict=True):
            notes += set_pairings(log, night, from_lane(lane, pairings))
            met += pairings
    for night in nights:
        if night.kind == NightKind.POSITION:
            paired = {team for pairing in pairings_of(night).values() for team in pairing}
            if paired and not paired.issuperset(bowling(night)):
                notes.append(f"The position round of week {night.week} leaves a team out. Pair it again.")
    return notes
