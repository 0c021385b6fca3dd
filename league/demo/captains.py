"""The demo's captains: one for each team of a league, their word on last week, and substitutes to call."""

from league.models import Captain, League, Signature
from league.queries.access import Actor
from league.queries.captains.signing import signing_of
from league.queries.seasons import season_of
from league.services.captains.naming import name_captains
from league.services.captains.signing import answer_as_captain
from league.services.office.contacts import edit_contact
from league.services.office.members import edit_entry

_DEMO = Actor("Demo", "manager")
_QUERY = "Our lead-off’s second game looks ten pins short."


def stock_captains(league: League) -> None:
    """Each lead-off is captain. All agreed last week's scores, but for one who queried them."""
    season = season_of(league)
    tonight, last_week = season.calendar.latest, season.calendar.last_finished
    chosen: dict[int, int | None] = {}
    for team in season.teams.values():
        chosen[team.number] = season.roster(team.id, tonight)[0].entry_id
    name_captains(_DEMO, league, chosen)

    for match in league.nights.get(week=last_week or 0).matches.all():
        seen = signing_of(match).fingerprint
        for captain in Captain.objects.filter(team__in=[match.odd_team_id, match.even_team_id]):
            if captain.team.number == 1:
                answer_as_captain(captain, match, Signature.Answer.QUERIED, _QUERY, seen)
            else:
                answer_as_captain(captain, match, Signature.Answer.AGREED, "", seen)

    for number, substitute in enumerate(league.entries.filter(places=None)[:3]):
        edit_contact(_DEMO, substitute, {"phone": f"555-010{number}"})  # numbers that are set aside for fiction
        edit_entry(_DEMO, substitute, {"shares_phone": True})
    league.refresh_from_db()
