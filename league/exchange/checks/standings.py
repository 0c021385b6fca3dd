"""Teams' points should add up to those that were on offer, and their pins with handicap be the larger."""

from decimal import Decimal
from statistics import mode

from league.exchange.job import ImportJob
from league.exchange.questions import Question
from league.exchange.records import PIN_KEYS, POINT_KEYS, UNLABELED_PIN_KEYS, TeamRecord
from league.exchange.when import can_carry_in, points_on_offer, titled_week, week_question
from league.rules.refusal import Refused
from league.rules.settings import MAX_WEEKS
from league.rules.words import count, plain


def _points(record: TeamRecord) -> Decimal:
    """Won, lost and unearned."""
    return sum((record.figures.get(key, 0) for key in POINT_KEYS), Decimal(0))


def _keys_with_figures(records: list[TeamRecord], keys: list[str]) -> list[str]:
    """Sheets print 0 for what they do not keep."""
    return [key for key in keys if any(record.figures.get(key) for record in records)]


def refuse_percentages(records: list[TeamRecord]) -> None:
    """No league gives less than a quarter of a point."""
    odd = [record for record in records if record.figures.get("won", 0) * 4 % 1]
    if odd and all(_points(record) == 100 for record in odd):
        advice = "Send the points won and lost, or say which columns hold them (--column)."
        raise Refused(f"{odd[0].source.where('won')}: Won and lost add up to 100, as percentages do. {advice}")


def settle_week(job: ImportJob, records: list[TeamRecord], file_name: str) -> int:
    """The week after which these were the standings: the title's, or the one before the schedule starts."""
    if not _keys_with_figures(records, [*POINT_KEYS, *PIN_KEYS, *UNLABELED_PIN_KEYS, "season_won"]):
        return min(job.nights, default=1) - 1
    week = titled_week(job) or min(job.nights, default=1) - 1
    if week:
        return week

    total = max(map(_points, records))
    text = f"These standings have up to {count(total, 'point')} a team, and no week was given. When were they?"
    nights, last_week = job.nights.values(), max(job.nights, default=MAX_WEEKS)
    weeks = [week for week in range(1, last_week + 1) if total and points_on_offer(job.rules, week, nights) == total]
    if not job.rules.segment_starts:
        weeks.append(0)
    return int(job.findings.ask_or_stop(week_question(text, weeks, first=0), file_name))


def check_points(job: ImportJob, records: list[TeamRecord], week: int) -> None:
    """Every team's points should add up to the same number: all that were on offer."""
    records = [record for record in records if record.figures.keys() & POINT_KEYS]
    has_started_again = _keys_with_figures(records, ["won", "season_won"]) == ["season_won"]
    if job.rules.has_bonus_points or has_started_again or not records:  # bonus points are won from nobody
        return
    on_offer = points_on_offer(job.rules, week, job.nights.values())
    totals = sorted(map(_points, records), reverse=True)
    if any("lost" in record.figures for record in records):
        due = on_offer or mode(totals)
        odd = [record for record in records if _points(record) != due]
    else:
        due = on_offer or totals[0]
        odd = [record for record in records if _points(record) > due]
    if not odd:
        return

    worst = max(odd, key=lambda record: abs(_points(record) - due))
    team = worst.name or worst.team
    parts = " + ".join(f"{plain(worst.figures[key])} {key}" for key in POINT_KEYS if key in worst.figures)
    expected = f"{plain(due)} were on offer by week {week}" if on_offer else f"other teams have {plain(due)}"
    more = f" {count(len(odd), 'team')} do not add up." if len(odd) > 1 else ""
    text = (
        f"{'Team ' if team.isdigit() else ''}{team} has {count(_points(worst), 'point')} ({parts}), but {expected}."
        f"{more} Check the file, what its columns hold, the week and the league’s points. Is it right?"
    )
    worst.source.ask(Question("standings:points", text, {"right": "Yes, the figures are right"}), "won")


def label_pins(job: ImportJob, records: list[TeamRecord], week: int | None) -> None:
    """A column headed Pins or Total Pins is whichever kind the file has no other column for. Alone, it is asked."""
    unlabeled = _keys_with_figures(records, UNLABELED_PIN_KEYS)
    kinds = [key for key in PIN_KEYS if not _keys_with_figures(records, [key])]
    if len(unlabeled) == 1 and len(kinds) == 2 and job.rules.has_handicaps:
        if not can_carry_in(job, week):  # then it changes no figure
            return
        source = records[0].source
        heading = source.heading(unlabeled[0]) or "Total Pins"
        options = {"scratch_pins": "Scratch pins", "handicap_pins": "Pins with handicap"}
        text = f"Does “{heading}” hold scratch pins, or pins with handicap?"
        answer = job.ask(Question(f"pins:{heading}", text, options, remember=options), source.file)
        kinds = [answer] if answer else []
    for record in records:
        for key, kind in zip(unlabeled, kinds, strict=False):
            if key in record.figures:
                record.figures[kind] = record.figures[key]


def check_pins(job: ImportJob, records: list[TeamRecord]) -> None:
    """Pins with handicap below scratch pins are a question, unless a handicap can be negative."""
    with_both = [record for record in records if all(map(record.figures.get, PIN_KEYS))]
    below = [record for record in with_both if record.figures["handicap_pins"] < record.figures["scratch_pins"]]
    if not below or any(rules.handicap_negative for rules in job.rules.variants):
        return
    options = {"scratch": "Leave out the pins with handicap", "right": "The figures are right"}
    if below == with_both:
        options = {
            "swap": "They are the other way round",
            "add": "The smaller is the handicap alone: add the two",
            **options,
        }
    scratch, with_handicap = map(below[0].figures.get, PIN_KEYS)
    text = f"Pins with handicap cannot be below scratch pins, but {with_handicap} is below {scratch}. Which is so?"
    answer = below[0].source.ask(Question("standings:pins", text, options, remember=("swap", "add")), "handicap_pins")
    for record in records:
        figures = record.figures
        if answer == "scratch":
            figures.pop("handicap_pins", None)
        elif answer == "swap" and record in with_both:
            figures["scratch_pins"], figures["handicap_pins"] = figures["handicap_pins"], figures["scratch_pins"]
        elif answer == "add" and record in with_both:
            figures["handicap_pins"] += figures["scratch_pins"]
        record.source.read_as |= {key: str(figures.get(key, "")) for key in PIN_KEYS}
