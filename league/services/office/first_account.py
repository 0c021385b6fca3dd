"""A new centre's first account. It is not in the change log, which is no place for a password."""

from collections.abc import Mapping

from league.models import Role, User
from league.queries.access import Actor
from league.rules.refusal import NotAllowed
from league.services.changes import locked
from league.services.office.centre import set_centre


def save_first_account(account: User, centre: Mapping[str, object] | None = None) -> User:
    """`centre` has the center's first settings."""
    with locked():
        if User.objects.exists():
            raise NotAllowed("The first account has already been made. Sign in with it.")
        account.role = Role.MANAGER
        account.save()
    if centre:
        set_centre(Actor.of(account), centre)
    return account
