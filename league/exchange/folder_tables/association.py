"""The association's tables: the certification, cards, the center's awards, and those reported or presented."""

from league.exchange.folder_tables.declaring import (
    FieldsByRow,
    Rows,
    Stored,
    bowler,
    cells_of,
    date,
    declared_table,
    model_table,
    value,
)
from league.exchange.job import ImportJob
from league.exchange.reading.fields import amount, choice, flag, quoted, text_up_to, whole_number
from league.exchange.reading.findings import About
from league.exchange.reading.rows import Row
from league.exchange.spreadsheets import columns
from league.models import Award, AwardMark, Card, Certification, League
from league.queries.house.awards import award_fact
from league.rules.house.awards import HONOR_SCORES, MOST_AWARDS, AwardKind
from league.rules.settings import MAX_TEAMS

CERTIFICATION = model_table(
    "certification",
    Certification,
    [
        value("number", text_up_to(40), "certification number"),
        value("secretary", text_up_to(100)),
        value("card_fee", amount(0, 9_999)),
    ],
    unique=["league"],
)
CARDS = model_table(
    "cards",
    Card,
    [bowler(), value("status", choice({status: status for status in Card.Status.values}), needed=True), date()],
    order_by=["entry__name"],
    noun="card",
    unique=["entry"],
)

_AWARD_COLUMNS = [
    value("name", text_up_to(60), needed=True),
    value("kind", choice({kind.value: kind.value for kind in AwardKind}), needed=True),
    value("threshold", whole_number(1, 900), needed=True),
    value("highest_average", whole_number(0, 300)),
    value("minimum_games", whole_number(0, 200)),
    value("division", text_up_to(40)),
    value("once_a_season", flag),
    date("first_day", needed=False),
    date("last_day", needed=False),
]


def _export_awards(league: League) -> Rows:
    """Those of the center's that the league's bowlers can earn, or have been given."""
    awards = Award.objects.all()
    if not league.rules.local_awards:
        awards = awards.filter(name__in=league.award_marks.values("award"))
    return cells_of(awards, _AWARD_COLUMNS)


def _import_awards(job: ImportJob, rows: FieldsByRow) -> None:
    """An award belongs to the whole center, so one that it has already stays as it is."""
    known = {award.name.casefold(): award for award in Award.objects.all()}
    for row, fields in rows.items():
        award = Award(**fields)
        own = known.get(award.name.casefold())
        if any(honor.name == award.name.casefold() for honor in HONOR_SCORES):
            row.refuse("name", f"Every league has {quoted(award.name)} already. Remove this row.")
        elif own is None and len(known) >= MOST_AWARDS:
            row.refuse("name", f"A center can have at most {MOST_AWARDS} awards.")
        elif own is None:
            known[award.name.casefold()] = job.log.save(award)
            row.note(About.LOOK, f"The award {quoted(award.name)} is added to this center, for all its leagues.")
        elif award_fact(own).terms != award_fact(award).terms:
            row.note(About.LOOK, f"This center’s own {quoted(own.name)} is used instead: {award_fact(own).terms}.")


AWARDS = declared_table("awards", _AWARD_COLUMNS, _export_awards, _import_awards)


def _finish_mark(job: ImportJob, row: Row, mark: AwardMark) -> None:
    if mark.entry is None and not mark.guest:
        row.need("bowler")
    if not (mark.reported or mark.presented):
        row.refuse("reported", "Give the day on which it was reported or presented, or remove this row.")
    names = [*Award.objects.values_list("name", flat=True), *(honor.name for honor in HONOR_SCORES)]
    spellings = {name.casefold(): name for name in names}
    if mark.award.casefold() in spellings:
        mark.award = spellings[mark.award.casefold()]
    else:
        row.refuse("award", f"{quoted(mark.award)} is not one of the center’s awards. Add it to awards.csv.")


AWARD_MARKS = model_table(
    "award_marks",
    AwardMark,
    [
        bowler(needed=False),
        value("award", text_up_to(60), needed=True),
        Stored(columns.WEEK, "week", is_needed=True),
        value("team_number", whole_number(1, MAX_TEAMS), needed=True),
        value("game", whole_number(0, 12)),
        date("reported", needed=False),
        date("presented", needed=False),
        value("guest", text_up_to(100)),
    ],
    order_by=["week"],
    finish=_finish_mark,
    only_if_used=["guest"],
)
TABLES = [CERTIFICATION, CARDS, AWARDS, AWARD_MARKS]
