"""Previewing an undo. A big one, such as an import's, is worked out on a draft so that no ball waits for it."""

from contextlib import suppress
from functools import partial

from league.models import Change, League
from league.queries.access import Actor
from league.queries.history.changes import latest_ruling
from league.rules.refusal import Refused
from league.services.changes import must_run
from league.services.drafts import draft_of
from league.services.history.undo import must_be_undoable, take_back, undo, undoing
from league.services.previews import Preview, Token, compare, fingerprint, new_token, preview_or_save, read

MOST_ROWS_UNDER_LOCK = 500


def attempt_undo(actor: Actor, entry: Change, why: str, seen: str | None = None) -> Preview:
    """`attempt`, for the undoing of one of a league's changes."""
    assert entry.league
    must_run(actor, entry.league)
    if len(entry.rows) > MOST_ROWS_UNDER_LOCK:
        # After a refusal it is tried on the real database, which has the history to say what is in the way.
        with suppress(Refused):
            return _on_a_draft(actor, entry.league, entry, why, seen)
    return preview_or_save(entry.league, partial(undo, actor, entry, why), seen)


def _on_a_draft(actor: Actor, league: League, entry: Change, why: str, seen: str | None) -> Preview:
    must_be_undoable(entry, why)
    ruling = latest_ruling(league)
    with draft_of(league) as draft:
        before = read(league)
        take_back(draft.log, entry)
        after = read(league)
    outcome = fingerprint(ruling, draft.log.entry.rows, [])
    shown = Token.read(seen)
    if shown is None or shown.fingerprint != outcome:
        return Preview(compare(before, after), [], new_token(outcome), stale=seen is not None)
    with undoing(actor, entry, why) as log:
        log.record(draft.save(keep_ids=True))
        log.entry.preview = shown.page
    return Preview([], [], str(shown), applied=True)
