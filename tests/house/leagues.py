"""Small singles leagues that share bowlers."""

import datetime

from league.models import Bowler, League, Role, User
from tests.leagues import make_league

TUESDAY = datetime.date(2026, 9, 1)


def singles(slug, games, *, weeks=None, first_night=TUESDAY, entering=None, rules=None, **settings):
    """`games` has each bowler's series by name, from week 1: a score for all three games, or the games themselves.

    A name that is already known is the same person. `entering` has any typed entering averages.
    """
    known = {person.name: person for person in Bowler.objects.all()}
    names = [*games, f"{slug.title()} Opponent"] if len(games) % 2 else list(games)
    bowlers = [
        {"bowler": name, "team": team, "position": 1, "entering_average": (entering or {}).get(name)}
        for team, name in enumerate(names, 1)
    ]
    bowled = max(map(len, games.values()))
    scores = []
    for team, name in enumerate(names, 1):
        own = games.get(name, [])
        for week in range(1, bowled + 1):
            series = own[week - 1] if week <= len(own) else "a"
            scores.append((week, team, 1, name, *(series if isinstance(series, tuple) else [series] * 3)))
    settings |= {"team_size": 1, "first_night": first_night, "entering": rules or {}}
    league = make_league(slug, teams=len(names), weeks=weeks or bowled or 3, bowlers=bowlers, scores=scores, **settings)
    for entry in league.entries.filter(name__in=known):
        spare, entry.bowler, entry.own_contact = entry.bowler, known[entry.name], True
        entry.save()
        spare.delete()
    return League.objects.get(pk=league.pk)


def secretary_of(*leagues):
    user = User.objects.create_user(f"secretary-{leagues[0].slug}", role=Role.SECRETARY)
    user.leagues.add(*leagues)
    return user


def entering_averages(league):
    return dict(league.entries.values_list("name", "entering_average"))
