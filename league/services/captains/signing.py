"""Agreeing or querying a match's scores. None of it stands in the way of closing or a correction."""

from django.utils import timezone

from league.models import Captain, Change, Match, Signature, Team
from league.queries.access import Actor
from league.queries.captains.links import captain_with_link, leads_in
from league.queries.captains.signing import signing_of
from league.queries.desk.lineups import match_numbered
from league.rules.refusal import NotAllowed, Refused
from league.services.changes import Log, change, must_score

Answer = Signature.Answer


def answer_as_captain(captain: Captain, match: Match, answer: Answer, note: str, seen: str) -> None:
    """`seen` is the fingerprint of the figures that the captain was shown."""
    if answer == Answer.QUERIED and not note:
        raise Refused("Say what is wrong, so that the secretary can check it.")
    verb = "queried" if answer == Answer.QUERIED else "agreed"
    what = f"{captain.entry} {verb} the scores for {captain.team}"
    with change(Actor.captain(captain), match.league, what, kind=Change.Kind.ENTRY, match=match) as log:
        match = match_numbered(match.pk)
        if captain_with_link(captain.link_key) != captain or not leads_in(captain, match):
            raise NotAllowed("This link does not sign for that match. Ask the league’s secretary.")
        _sign(log, match, Signature(team=captain.team, answer=answer, who=captain.entry.name, note=note), seen)


def tick_signed_on_paper(actor: Actor, match: Match, team: Team, seen: str) -> None:
    must_score(actor, match.league)
    with change(actor, match.league, f"{team} signed on paper", kind=Change.Kind.ENTRY, match=match) as log:
        _sign(log, match_numbered(match.pk), Signature(team=team, answer=Answer.ON_PAPER, who=actor.name), seen)


def untick_signed_on_paper(actor: Actor, match: Match, team: Team) -> None:
    """Whatever the captain said before the tick counts again."""
    must_score(actor, match.league)
    with change(actor, match.league, f"{team} has not signed on paper", kind=Change.Kind.ENTRY, match=match) as log:
        latest = match.signatures.filter(team=team).order_by("pk").last()
        if latest and latest.answer == Answer.ON_PAPER:
            log.delete(latest)


def _sign(log: Log, match: Match, new: Signature, seen: str) -> None:
    """A second tap that says the same adds nothing."""
    if new.team not in match.teams:
        raise Refused(f"{new.team} is not in that match.")
    signing = signing_of(match)
    if not signing.is_ready:
        raise Refused("Some scores are not in yet, so there is nothing to sign for.")
    if seen != signing.fingerprint:
        raise Refused("The scores have just changed, so nothing was signed. Check them again.")
    earlier = signing.word_of(new.team_id).signature
    if earlier and (earlier.answer, earlier.note, earlier.figures) == (new.answer, new.note, signing.figures):
        return
    new.match, new.figures, new.when = match, signing.figures, timezone.now()
    log.save(new)
