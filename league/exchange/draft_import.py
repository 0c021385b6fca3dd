"""What every import into a league does: work it out on a draft, show it, then save all of it or none."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from league.exchange.closed_weeks import closed_matches_changed
from league.exchange.job import ImportJob
from league.exchange.reading.choices import Choices
from league.exchange.reading.findings import About, Findings
from league.models import League
from league.queries.access import Actor
from league.queries.history.changes import latest_ruling
from league.queries.money.books import books_for
from league.queries.office.planning import dates_of
from league.queries.seasons import season_of
from league.rules.differences import dues_moves, moves
from league.rules.money.books import Books
from league.rules.refusal import Refused
from league.rules.settings import MAX_WEEKS
from league.services.changes import change, must_run
from league.services.draft_saving import save_as_seen
from league.services.drafts import Draft, draft_of
from league.services.money.payments import follow_nights
from league.services.previews import Preview, Token, fingerprint, new_token


class _Outcome(NamedTuple):
    """What an import does to a draft of its league."""

    draft: Draft
    before: Books
    after: Books
    fingerprint: str


class DraftImport(ABC):
    """One file for one league. After `dry_run`, `preview` or `run`, `findings` says what it does.

    Each of the three raises Refused if the file has problems. Only `run` takes the write lock, and only to write.
    """

    def __init__(self, actor: Actor, league: League, choices: Choices | None = None) -> None:
        must_run(actor, league)
        self.actor = actor
        self.league = league
        self.choices = choices or Choices()
        self.findings = Findings()
        if self.choices.week is not None and not 1 <= self.choices.week <= MAX_WEEKS:
            raise Refused(f"Weeks are numbered from 1 to {MAX_WEEKS}.")

    def prepare(self) -> None:
        """Get ready for an attempt, which starts with nothing found."""
        self.findings = Findings()

    @abstractmethod
    def import_into(self, job: ImportJob) -> None:
        """Write what the file holds."""

    @abstractmethod
    def description(self) -> str:
        """Its line in the history."""

    def dry_run(self) -> None:
        self._work_out()

    def preview(self) -> Preview:
        """A dry run that also lists every figure that moves."""
        _, before, after, outcome = self._work_out()
        moved = moves(before.season, after.season) + dues_moves(before, after)
        return Preview(moved, [], new_token(outcome))

    def run(self, why: str = "", seen: str | None = None) -> bool:
        """Import it. With `seen`, a preview's token, it does so only if that preview still holds, and says whether."""
        return save_as_seen(seen, self._work_out, lambda outcome, shown: self._save(outcome.draft, why, shown))

    def _work_out(self) -> _Outcome:
        self.prepare()
        ruling = latest_ruling(self.league)
        with draft_of(self.league) as draft:
            league = League.objects.get(pk=self.league.pk)
            job = ImportJob(draft.log, league, self.choices, self.findings)
            before, dates = books_for(league, job.season), dates_of(league)
            self.import_into(job)
            for note in follow_nights(draft.log, league, dates):
                self.findings.note(About.LOOK, note)
            self.findings.refuse_if_any()
            after = books_for(league, season_of(league))
        for note in closed_matches_changed(before.season, after.season):
            self.findings.note(About.CLOSED, note)
        notes = [note for _, section in self.findings.sections for note in section]
        return _Outcome(draft, before, after, fingerprint(ruling, draft.log.entry.rows, notes))

    def _save(self, draft: Draft, why: str, shown: Token | None) -> None:
        if not draft.log.entry.rows:
            return
        is_only_answers = all(row["model"] == "answer" for row in draft.log.entry.rows)
        what = "Remembered an import’s answers" if is_only_answers else self.description()
        with change(self.actor, self.league, what, why, kind=draft.log.entry.kind) as log:
            log.record(draft.save())
            if shown:
                log.entry.preview = shown.page
