"""Naming a team's captain, and making or withdrawing the captain's link."""

import secrets
from collections.abc import Mapping

from league.models import Captain, Entry, League, Team
from league.queries import topics
from league.queries.access import Actor
from league.rules.refusal import Refused
from league.services.changes import Log, change, must_run


def new_link_key() -> str:
    return secrets.token_urlsafe(16)


def name_captain(actor: Actor, team: Team, entry: Entry | None, why: str = "") -> list[str]:
    """With None, the team has no captain. A new captain gets a new link, and the old one stops. Returns warnings."""
    must_run(actor, team.league)
    what = f"{entry} is captain of {team}" if entry else f"{team} has no captain"
    with change(actor, team.league, what, why) as log:
        earlier = Captain.objects.filter(team=team).first()
        if earlier and earlier.entry == entry:
            return []
        if earlier:
            log.delete(earlier)
        if entry:
            if not team.places.filter(entry=entry).exists():
                raise Refused(f"{entry} is not on {team}, so cannot be its captain.")
            log.save(Captain(team=team, entry=entry, link_key=new_link_key()))
    if earlier and earlier.link_key:
        return [f"The link that {earlier.entry} has for {team} stops working."]
    return []


def make_link(actor: Actor, captain: Captain) -> None:
    """Give the captain a link, unless they have one."""
    must_run(actor, captain.team.league)
    with change(actor, captain.team.league, f"Made a new link for {captain}") as log:
        _replace_key(log, captain, "", new_link_key())


def withdraw_link(actor: Actor, captain: Captain, key: str) -> None:
    """Stop that link for good. One that was made since the page was opened is left alone."""
    must_run(actor, captain.team.league)
    with change(actor, captain.team.league, f"Withdrew the link of {captain}") as log:
        _replace_key(log, captain, key, "")
        log.topics.add(topics.HOUSE)  # which closes the streams that it opened


def _replace_key(log: Log, captain: Captain, old: str, new: str) -> None:
    """Change the secret in a captain's link, if it is still `old`."""
    replaced = Captain.objects.filter(pk=captain.pk, link_key=old).update(link_key=new)
    log.changed_a_secret = bool(replaced)


def name_captains(actor: Actor, league: League, chosen: Mapping[int, int | None], why: str = "") -> list[str]:
    """`chosen` has an entry's id, or None, for each team number that changes. Returns warnings."""
    must_run(actor, league)
    notes = []
    with change(actor, league, "Named the captains", why):
        for team in league.teams.filter(number__in=list(chosen)):
            entry = league.entries.filter(pk=chosen[team.number] or 0).first()
            notes += name_captain(actor, team, entry)
    return notes


def carry_captains_over(last: League, league: League, entries: Mapping[int, Entry]) -> None:
    """Captains who come back with their team lead it again, with new links. `entries` are the new ones, by old id."""
    for captain in Captain.objects.filter(team__league=last, entry__in=list(entries)).select_related("team"):
        entry = entries[captain.entry_id]
        team = league.teams.filter(name=captain.team.name, places__entry=entry).first()
        if team:
            Captain.objects.create(team=team, entry=entry, link_key=new_link_key())
