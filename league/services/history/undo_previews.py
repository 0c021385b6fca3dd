"""Previewing an undo. A big one, such as an import's, is worked out on a draft so that no ball waits for it."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from league.models import Change, League
from league.queries.access import Actor
from league.queries.history.changes import latest_ruling
from league.rules.refusal import Refused
from league.services.changes import must_run
from league.services.draft_saving import save_as_seen
from league.services.drafts import Draft, draft_of
from league.services.history.undo import must_be_undoable, take_back, undo, undoing
from league.services.previews import Preview, Reading, Token, compare, fingerprint, new_token, preview_or_save, read

MOST_ROWS_UNDER_LOCK = 500


class _Undone(NamedTuple):
    """What an undo does to a draft of its league."""

    draft: Draft
    before: Reading
    after: Reading
    fingerprint: str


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
    def work_out() -> _Undone:
        must_be_undoable(entry, why)
        ruling = latest_ruling(league)
        with draft_of(league) as draft:
            before = read(league)
            take_back(draft.log, entry)
            after = read(league)
        return _Undone(draft, before, after, fingerprint(ruling, draft.log.entry.rows, []))

    def save(undone: _Undone, shown: Token | None) -> None:
        with undoing(actor, entry, why) as log:
            log.record(undone.draft.save(keep_ids=True))
            log.entry.preview = shown.page if shown else None

    if seen is not None and save_as_seen(seen, work_out, save):
        return Preview([], [], seen, applied=True)
    undone = work_out()
    return Preview(compare(undone.before, undone.after), [], new_token(undone.fingerprint), stale=seen is not None)
