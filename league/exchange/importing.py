"""The one driver of every import: run its steps on a draft, show what they do, then save all of that or none."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import dataclass

from league.exchange.findings import About, Findings
from league.exchange.job import ImportJob
from league.exchange.questions import plain_key
from league.models import Answer, Change, League
from league.queries.access import Actor
from league.queries.history.changes import latest_ruling
from league.queries.office.planning import dates_of
from league.rules.differences import FigureChange
from league.rules.refusal import Refused
from league.services.changes import change, must_run, must_score
from league.services.draft_saving import save_as_seen
from league.services.drafts import Draft, Outdated, draft_of
from league.services.money.payments import follow_nights
from league.services.previews import Preview, Token, compare, fingerprint, new_token, read

Steps = Callable[[ImportJob], str]  # reads a file, identifies, checks and writes. Returns its line for the history


@dataclass
class _Outcome:
    """What an import does to a draft of its league."""

    draft: Draft
    job: ImportJob
    what: str
    ruling: int | None
    moves: list[FigureChange]

    @property
    def fingerprint(self) -> str:
        notes = [note for _, section in self.job.findings.effects for note in section]
        return fingerprint(self.ruling, self.draft.log.entry.rows, notes)


class Import:
    """One file for one league. An unsaved league is made by the import.

    `dry_run`, `preview` and `run` raise Refused for a problem or an open question. Whether or not they do,
    `findings` then says what was found. Only `run` takes the write lock, and only to write.
    """

    def __init__(
        self,
        actor: Actor,
        league: League,
        steps: Steps,
        answers: Mapping[str, str] | None = None,
        *,
        ask_again: bool = False,  # use none of the answers that the league remembers
        is_desk_work: bool = False,  # desk staff may do it too
        is_unattended: bool = False,  # whatever is in doubt is left out, and the rest comes in
    ) -> None:
        self._stored = league if league.pk else None
        if is_desk_work:
            must_score(actor, league)
        else:
            must_run(actor, self._stored)
        self.actor = actor
        self.league = league
        self.steps = steps
        self.answers = answers or {}
        self.ask_again = ask_again
        self.is_desk_work = is_desk_work
        self.is_unattended = is_unattended
        self.findings = Findings({}, {})
        self.job: ImportJob | None = None  # the latest attempt
        self._busy_matches: set[int] = set()

    def dry_run(self) -> None:
        """Work it out, and save nothing."""
        self._work_out()

    def preview(self) -> Preview:
        """A dry run that gives the token for `run`, and lists every figure that moves, unless it is desk work."""
        outcome = self._work_out(with_moves=bool(self._stored) and not self.is_desk_work)
        return Preview(outcome.moves, [], new_token(outcome.fingerprint))

    def run(self, why: str = "", seen: str | None = None) -> bool:
        """Import it. With `seen`, a preview's token, it does so only if that preview still holds, and says whether."""
        return save_as_seen(seen, self._work_out, lambda outcome, shown: self._save(outcome, why, shown))

    def _work_out(self, *, with_moves: bool = False) -> _Outcome:
        ruling = latest_ruling(self._stored) if self._stored else None
        self._refuse_taken_slug()
        with draft_of(self._stored) as draft:
            job = self._new_job(draft)
            dates_before = dates_of(job.league)
            before = read(job.league, job.season) if with_moves else None

            what = self.steps(job)
            job.flush()
            if job.findings.notes[About.REPLACED]:
                draft.log.entry.kind = Change.Kind.CORRECTION
            for note in follow_nights(draft.log, job.league, dates_before):
                job.note(About.LOOK, note)
            job.findings.refuse_if_any()
            _remember_answers(job)
            moved = compare(before, read(job.league, job.season), job.season) if before else []
        return _Outcome(draft, job, what, ruling, moved)

    def _new_job(self, draft: Draft) -> ImportJob:
        league = League.objects.get(pk=self._stored.pk) if self._stored else draft.log.save(copy(self.league))
        remembered = {} if self.ask_again else dict(league.answers.values_list("question", "answer"))
        self.findings = Findings(self.answers, remembered, is_unattended=self.is_unattended)
        self.job = ImportJob(self.actor, draft.log, league, self.findings)
        self.job.busy_matches = self._busy_matches
        return self.job

    def _save(self, outcome: _Outcome, why: str, shown: Token | None) -> None:
        drafted = outcome.draft.log.entry
        if not drafted.rows:
            return
        is_only_answers = all(row["model"] == "answer" for row in drafted.rows)
        what = "Remembered an import’s answers" if is_only_answers else outcome.what
        with change(self.actor, self._stored, what, why, kind=drafted.kind) as log:
            self._refuse_taken_slug()
            try:
                rows = outcome.draft.save()
            except Outdated as overtaken:
                if self.is_unattended:
                    self._busy_matches.update(overtaken.match_ids)
                raise
            if self._stored is None:
                rows = rows[:1]  # making a league cannot be undone, so only its own row is kept in the history
                self.league = log.entry.league = League.objects.get(pk=rows[0]["id"])
            log.record(rows)
            if shown:
                log.entry.preview = shown.page
            for finish in outcome.job.on_save:
                finish(log)

    def _refuse_taken_slug(self) -> None:
        if self._stored is None and League.objects.filter(slug__iexact=self.league.slug).exists():
            raise Refused(
                f"The short name (slug) {self.league.slug} already belongs to a league here. "
                "Give this one another (--slug)."
            )


def _remember_answers(job: ImportJob) -> None:
    """Keep each answer that lasts. One that does not still replaces the league's earlier answer."""
    stored = {plain_key(row.question): row for row in job.league.answers.all()}
    for asked in job.findings.to_remember:
        question = asked.question
        key = plain_key(question.key)
        if asked.answer and asked.answer in question.remember:
            row = stored.setdefault(key, Answer(league=job.league, question=question.key))
            if row.answer != asked.answer:
                row.answer = asked.answer
                row.wording = f"{question.text} {asked.label}"
                job.log.save(row)
        elif key in stored:
            job.log.delete(stored.pop(key))
