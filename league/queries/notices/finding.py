"""Finding a mailing again from the name in its letters' rows, so that any process can send them."""

from league.models import Captain, League, Notice
from league.queries.captains.letters import link_mailing
from league.queries.notices.mailings import Mailing, notice_mailing
from league.queries.notices.weekly import week_mailing, weeks_to_send
from league.queries.public.leagues import PublicLeague


def mailing_about(about: str) -> Mailing | None:
    """None if there is no longer such a thing to send, as when a notice has been reworded or taken down."""
    found = None
    match about.replace(",", "").split():
        case ["league", pk, "week", week]:
            found = _week(int(pk), int(week))
        case ["notice", pk, _]:
            notice = Notice.objects.filter(pk=pk).first()
            found = notice_mailing(notice) if notice else None
        case ["captain", pk, _]:
            captain = Captain.objects.filter(pk=pk).exclude(link_key="").first()
            found = link_mailing(captain) if captain else None
    return found if found and found.about == about else None


def _week(league_id: int, week: int) -> Mailing | None:
    league = League.objects.filter(pk=league_id).first()
    if league is None:
        return None
    public = PublicLeague(league)
    return week_mailing(public, week) if week in weeks_to_send(public) else None
