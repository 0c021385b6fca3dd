"""A manager's settings for the whole centre."""

import hashlib
from collections.abc import Mapping

from league.models.centre import Centre, Logo
from league.queries import centre
from league.queries.access import Actor
from league.rules.refusal import NotAllowed
from league.services.changes import change


def set_centre(actor: Actor, fields: Mapping[str, object], logo: bytes | None = None) -> None:
    """`logo` is a PNG from `read_logo`. With None the logo stays as it is, and with b"" it goes."""
    if not actor.is_manager:
        raise NotAllowed("Only a manager can change the center's settings.")
    with change(actor, None, "Changed the center's settings") as log:
        stored = Centre.objects.select_for_update().first() or Centre(pk=1)
        for name, value in fields.items():
            setattr(stored, name, value)
        if logo is not None:
            stored.logo = _replace_logo(logo)
        log.save(stored, check=True)
    centre.refresh()


def _replace_logo(png: bytes) -> str:
    Logo.objects.all().delete()
    if not png:
        return ""
    return Logo.objects.create(digest=hashlib.sha256(png).hexdigest()[:16], png=png).digest
