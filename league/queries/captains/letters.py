"""The e-mail that gives a captain their link."""

import hashlib

from django.urls import reverse

from league.models import Captain
from league.queries.addresses import shared_address
from league.queries.notices.mailings import Mailing


def link_mailing(captain: Captain) -> Mailing:
    """A new link is news again. Its name holds only a digest, since letters' rows outlast the link."""
    digest = hashlib.sha256(captain.link_key.encode()).hexdigest()[:8]
    league = captain.team.league
    context = {"team": captain.team.name, "own_link": shared_address() + reverse("captain", args=[captain.link_key])}
    subject = f"{league.name}: your captain’s link"
    about = f"captain {captain.pk}, {digest}"
    return Mailing(about, league, subject, "captain", lambda entry: context, only=captain.entry_id)
