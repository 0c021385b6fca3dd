"""The center's local awards, and marking an award as reported or presented."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any

from league.models import Award, AwardMark, Change, League
from league.queries.access import Actor
from league.queries.clock import today
from league.rules.house.awards import HONOR_SCORES, MOST_AWARDS, Earned
from league.rules.refusal import Refused
from league.rules.words import count
from league.services.changes import change, must_run
from league.services.history.undo import take_back, undoing


class Progress(StrEnum):
    REPORTED = "reported"
    PRESENTED = "presented"
    NEITHER = "neither"


def save_award(actor: Actor, award: Award, fields: Mapping[str, Any], why: str = "") -> None:
    """A new award, or new terms for one. Its marks follow a change of name."""
    must_run(actor, None)
    name = fields["name"]
    what = f"Changed the award {name}" if award.pk else f"Added the award {name}"
    with change(actor, None, what, why, kind=Change.Kind.AWARDS) as log:
        others = [*Award.objects.exclude(pk=award.pk).values_list("name", flat=True)]
        if len(others) >= MOST_AWARDS:
            raise Refused(f"A center can have at most {MOST_AWARDS} awards.")
        for other in [*others, *(honor.name for honor in HONOR_SCORES)]:
            if other.casefold() == name.casefold():
                raise Refused(f"There is already an award called {other}.")
        if award.pk:
            award = _stored(award)
            for mark in AwardMark.objects.filter(award=award.name):
                mark.award = name
                log.save(mark)
        for field, value in fields.items():
            setattr(award, field, value)
        log.save(award, check=True)


def remove_award(actor: Actor, award: Award, why: str = "") -> None:
    must_run(actor, None)
    with change(actor, None, f"Removed the award {award}", why, kind=Change.Kind.AWARDS) as log:
        if AwardMark.objects.filter(award=_stored(award).name).exists():
            raise Refused(f"{award} has been reported or presented, so it stays. To stop giving it, set its last day.")
        log.delete(award)


def undo_award_change(actor: Actor, entry: Change, why: str = "") -> None:
    """Take back a change to an award, unless a league has since marked it under a name that would go."""
    with undoing(actor, entry, why) as log:
        names = set(Award.objects.values_list("name", flat=True))
        take_back(log, entry)
        gone = names - set(Award.objects.values_list("name", flat=True))
        mark = AwardMark.objects.filter(award__in=gone).first()
        if mark:
            raise Refused(f"{mark.award} has been reported or presented since. Change the award itself instead.")


def _stored(award: Award) -> Award:
    stored = Award.objects.filter(pk=award.pk).first()
    if stored is None:
        raise Refused("Someone has just removed that award.")
    return stored


def mark_awards(actor: Actor, league: League, awards: Sequence[Earned], progress: Progress) -> None:
    """Note that those awards were reported or presented today. One that was already keeps its date."""
    must_run(actor, league)
    which = f"{awards[0].bowler}’s {awards[0].award.name}" if len(awards) == 1 else count(len(awards), "award")
    said = "neither reported nor presented" if progress is Progress.NEITHER else progress
    with change(actor, league, f"Marked {which} as {said}") as log:
        for earned in awards:
            occasion = (earned.mark or earned).occasion._asdict()
            mark = league.award_marks.filter(**occasion).last() or AwardMark(league=league, **occasion)
            if progress is Progress.REPORTED:
                mark.reported = mark.reported or today()
                log.save(mark, check=True)
            elif progress is Progress.PRESENTED:
                mark.presented = mark.presented or today()
                log.save(mark, check=True)
            elif mark.pk:
                log.delete(mark)


def dismiss_lost_award(actor: Actor, league: League, mark_id: int) -> None:
    """The secretary has dealt with an award that a correction took away."""
    must_run(actor, league)
    with change(actor, league, "") as log:
        for mark in league.award_marks.filter(pk=mark_id):
            log.entry.what = f"Dealt with the lost {mark}"
            log.delete(mark)
