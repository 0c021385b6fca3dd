"""Asking whether the league's rules or the sheet's hold, where the two differ."""

from dataclasses import replace

from league.exchange.findings import About
from league.exchange.job import ImportJob
from league.exchange.moving_in import rule_hints
from league.exchange.moving_in.handicap_hint import handicap_hint
from league.exchange.moving_in.rule_hints import Hint
from league.exchange.questions import Question, Typed
from league.exchange.standing_sheet.sheet import StandingSheet
from league.models import Place
from league.rules.settings import SETTINGS, Rules

_LINEUP_FIELDS = {"team_size", "games_per_night"}


def settle_rules(job: ImportJob, sheet: StandingSheet, week: int) -> None:
    """The order matters: the points on offer depend on the games, the team's size and the segment."""
    _settle(job, sheet, rule_hints.games_hint(sheet, job.rules))
    _settle(job, sheet, rule_hints.team_size_hint(sheet, job.rules, week))
    _settle(job, sheet, handicap_hint(sheet, job.rules.for_week(week + 1)))
    _settle(job, sheet, rule_hints.entering_games_hint(sheet, job.rules))
    _settle(job, sheet, rule_hints.segments_hint(sheet, job.rules, week))
    if sheet.says_it_is_split:  # then that is likelier than other points
        _settle(job, sheet, rule_hints.unshown_segments_hint(sheet, job.rules, week))
    _settle(job, sheet, rule_hints.points_hint(sheet, job.rules, week))
    _settle(job, sheet, rule_hints.unshown_segments_hint(sheet, job.rules, week))
    if doubt := rule_hints.points_doubt(sheet, job.rules, week):
        job.note(About.LOOK, f"{doubt} Check the points, and any split in the season.")
    if job.rules != job.league.rules:
        job.update(job.league, settings=job.rules.write())


def _settle(job: ImportJob, sheet: StandingSheet, hint: Hint | None) -> None:
    if hint is None:
        return
    has_rosters = Place.objects.filter(team__league=job.league).exists()  # then only the Rules page can mend lineups
    if hint.changes is None or (has_rosters and _LINEUP_FIELDS & hint.changes.keys()):
        job.note(About.LOOK, f"{hint.evidence} Compare Rules with the league’s by-laws before the next night.")
        return
    ours, theirs = job.rules, Rules.read(replace(job.rules, **hint.changes).write())
    key = SETTINGS[next(iter(hint.changes))].key

    def as_typed(text: str) -> Rules:
        return Rules.read(theirs.write() | {key: text.replace(",", " ")})

    def check(text: str) -> str:
        as_typed(text)
        return text

    options = {"sheet": f"{hint.words(theirs)}, {hint.basis}", "league": f"{hint.words(ours)}, as set here"}
    typed = Typed(hint.or_typed, check) if hint.or_typed else None
    question = Question(f"rule:{hint.about}", f"{hint.evidence} Which is the rule?", options, typed=typed)
    # With no answer nothing is saved, and the later questions are those that the sheet's rule leads to.
    answer = job.ask(question, sheet.name) or "sheet"
    if answer == "league":
        return
    job.rules = theirs if answer == "sheet" else as_typed(answer)
    job.note(About.LOOK, f"A rule changes. Now: {hint.words(job.rules)}. Before: {hint.words(ours)}.", changed="rule")
