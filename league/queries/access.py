"""Who is acting, and which leagues they may see, score and run. Every read starts here."""

from dataclasses import dataclass
from typing import Self

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet

from league.models import Captain, League, Match, Role, User


@dataclass(frozen=True)
class Actor:
    name: str = ""  # as the change log shows it
    role: str = ""  # a Role; empty for the public and for a lane's phone
    user_id: int | None = None
    link_key: str = ""  # names the one match that a lane's phone may score

    @classmethod
    def of(cls, user: User | AnonymousUser) -> Self:
        return cls(user.username, user.role, user.pk) if isinstance(user, User) and user.is_active else cls()

    @classmethod
    def lane(cls, match: Match, letters: str = "") -> Self:
        """A phone that has the match's code. Its `letters` tell it from another."""
        return cls(f"Lane {match.lane} phone {letters}".strip(), link_key=match.link_key)

    @classmethod
    def captain(cls, captain: Captain) -> Self:
        return cls(f"{captain.entry.name} (captain)", link_key=captain.link_key)

    @property
    def is_manager(self) -> bool:
        return self.role == Role.MANAGER

    def run_leagues(self) -> QuerySet[League]:
        """Those whose rules, rosters, history and money are theirs."""
        if self.role == Role.SECRETARY:
            return League.objects.filter(secretaries=self.user_id or 0)
        return League.objects.all() if self.is_manager else League.objects.none()

    def scored_leagues(self) -> QuerySet[League]:
        """Those that they may work on at the desk."""
        return League.objects.all() if self.role == Role.DESK else self.run_leagues()

    def visible_leagues(self) -> QuerySet[League]:
        """Those whose public pages they may read."""
        if self.role == Role.SECRETARY:
            return League.objects.filter(Q(hidden=False) | Q(pk__in=self.run_leagues()))
        return League.objects.all() if self.role else League.objects.filter(hidden=False)

    def runs(self, league: League | None) -> bool:
        return self.is_manager or (league is not None and self.run_leagues().filter(pk=league.pk).exists())

    def scores(self, league: League | None) -> bool:
        """Open play, which has no league, is for any member of staff."""
        return self.role == Role.DESK or (bool(self.role) if league is None else self.runs(league))


PUBLIC = Actor()
COMMAND_LINE = Actor("Command line", Role.MANAGER)
