"""Saving a draft just as its preview showed it, while the league goes on bowling."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from league.services.drafts import Outdated
from league.services.previews import Token, saved_from

ATTEMPTS = 5  # to save, while others keep changing the same rows


class _Fingerprinted(Protocol):
    @property
    def fingerprint(self) -> str: ...


_Worked = TypeVar("_Worked", bound=_Fingerprinted)


def save_as_seen(
    seen: str | None, work_out: Callable[[], _Worked], save: Callable[[_Worked, Token | None], None]
) -> bool:
    """Work a change out and save it, starting again if the league changes meanwhile.

    False, with nothing saved, if `seen` is the token of a preview that showed another outcome.
    """
    shown = Token.read(seen)
    for _ in range(ATTEMPTS):
        if saved_from(seen):
            return True
        outcome = work_out()
        if seen is not None and (shown is None or shown.fingerprint != outcome.fingerprint):
            return False
        try:
            save(outcome, shown)
        except Outdated:
            continue
        return True
    raise Outdated
