"""The association's tables: the certification, cards, the center's awards, and those reported or presented."""

from league.exchange.findings import About
from league.exchange.folder_tables.declaring import BOWLER, WEEK, FieldsByRow, ModelTable, Rows, Stored
from league.exchange.job import ImportJob
from league.exchange.reading.fields import amount, quoted, whole_number
from league.exchange.reading.rows import Row
from league.models import Award, AwardMark, Card, Certification, League
from league.queries.house.awards import award_fact
from league.rules.house.awards import HONOR_SCORES, MOST_AWARDS
from league.rules.settings import MAX_TEAMS


def _export_awards(league: League) -> Rows:
    """Those of the center's that the league's bowlers can earn, or have been given."""
    awards = Award.objects.all()
    if not league.rules.local_awards:
        awards = awards.filter(name__in=league.award_marks.values("award"))
    return TABLES["awards"].cells_of(awards)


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


_CERTIFICATION = [Stored("number", aliases="certification number"), "secretary", Stored("card_fee", amount(0, 9_999))]
_TERMS = [
    Stored("kind", is_needed=True),
    Stored("threshold", whole_number(1, 900)),
    Stored("highest_average", whole_number(0, 300)),
    Stored("minimum_games", whole_number(0, 200)),
]
_AWARD = ["name", *_TERMS, "division", "once_a_season", "first_day", "last_day"]
_EARNED = [WEEK, Stored("team_number", whole_number(1, MAX_TEAMS)), Stored("game", whole_number(0, 12))]
_MARK = [BOWLER, "award", *_EARNED, "reported", "presented", "guest"]
TABLES: dict[str, ModelTable] = {
    "certification": ModelTable(Certification, _CERTIFICATION, unique=["league"]),
    "cards": ModelTable(Card, [BOWLER, "status", "date"], ["entry__name"], "card", unique=["entry"]),
    "awards": ModelTable(Award, _AWARD, export=_export_awards, save=_import_awards),
    "award_marks": ModelTable(AwardMark, _MARK, ["week"], finish=_finish_mark, only_if_used=["guest"]),
}
