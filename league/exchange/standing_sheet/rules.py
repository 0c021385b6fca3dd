"""Asking whether the league's rules or the sheet's hold, where the two differ."""

from dataclasses import replace

from league.exchange.job import ImportJob
from league.exchange.reading.findings import About
from league.exchange.reading.questions import Option, Question, Typed
from league.exchange.standing_sheet import rule_hints
from league.exchange.standing_sheet.handicap_hint import handicap_hint
from league.exchange.standing_sheet.rule_hints import Hint
from league.exchange.standing_sheet.sheet import StandingSheet
from league.models import Place
from league.rules.settings import SETTINGS, Rules

SHEET, LEAGUE = "sheet", "league"

_LINEUP_FIELDS = {"team_size", "games_per_night"}


def settle_rules(job: ImportJob, sheet: StandingSheet, week: int) -> None:
    """The order matters: the points on offer depend on the games, the team's size and the segment."""
    _settle(job, sheet, rule_hints.games_hint(sheet, job.rules))
    _settle(job, sheet, rule_hints.team_size_hint(sheet, job.rules, week))
    _settle(job, sheet, handicap_hint(sheet, job.rules.for_week(week + 1)))
    _settle(job, sheet, rule_hints.entering_games_hint(sheet, job.rules))
    _settle(job, sheet, rule_hints.segments_hint(sheet, job.rules, week))
    _settle(job, sheet, rule_hints.unshown_segments_hint(sheet, job.rules, week))
    _settle(job, sheet, rule_hints.points_hint(sheet, job.rules, week))
    if job.rules != job.league.rules:
        job.update(job.league, settings=job.rules.write())


def _settle(job: ImportJob, sheet: StandingSheet, hint: Hint | None) -> None:
    if hint is None:
        return
    if hint.changes is None or (_LINEUP_FIELDS & hint.changes.keys() and _has_rosters(job)):
        job.note(About.LOOK, f"{hint.evidence} Compare Rules with the league’s by-laws before the next night.")
        return
    options = [Option(SHEET, f"{hint.theirs}, {hint.basis}"), Option(LEAGUE, f"{hint.ours}, as set here")]
    changes = hint.changes
    setting = SETTINGS[next(iter(changes))]

    def check(text: str) -> str:
        Rules.read(job.rules.write() | {setting.key: text.replace(",", " ")})
        return text

    typed = Typed(hint.or_typed, check) if hint.or_typed else None
    question = Question(f"rule:{hint.about}", f"{hint.evidence} Which is the rule?", options, typed=typed)
    answer = job.ask(question, sheet.name)
    if answer == LEAGUE:
        return
    # Without an answer nothing is saved, and the later questions are those that the sheet's rule leads to.
    written, theirs = replace(job.rules, **changes).write(), hint.theirs
    if answer and answer != SHEET:
        written[setting.key], theirs = answer.replace(",", " "), f"{setting.label}: {answer}"
    job.rules = Rules.read(written)
    job.note(About.LOOK, f"A rule changes. Now: {theirs}. Before: {hint.ours}.", changed="rule")


def _has_rosters(job: ImportJob) -> bool:
    """Then the size of a lineup is for the Rules page to change, which mends them."""
    return Place.objects.filter(team__league=job.league).exists()
