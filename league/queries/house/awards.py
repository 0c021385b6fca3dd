"""A league's awards: those that its scores have earned, and how far each has got."""

from collections import defaultdict

from league.models import Award, League
from league.queries.tables import Column, Table
from league.rules.house.awards import HONOR_SCORES, AwardFact, AwardKind, Awards, Earned, MarkFact, Occasion
from league.rules.season.results import Season


def award_fact(award: Award) -> AwardFact:
    stored = AwardFact._make(getattr(award, name) for name in AwardFact._fields)
    return stored._replace(kind=AwardKind(award.kind))


def local_awards() -> list[AwardFact]:
    return [award_fact(award) for award in Award.objects.all()]


def marks_of(league: League) -> list[MarkFact]:
    rows = league.award_marks.order_by("pk").values_list("pk", "reported", "presented", *Occasion._fields)
    return [MarkFact(pk, Occasion(*occasion), reported, presented) for pk, reported, presented, *occasion in rows]


def awards_of(league: League, season: Season) -> Awards:
    return Awards(season, local_awards(), marks_of(league))


def has_awards(league: League) -> bool:
    """Whether it has a use for the Awards tab. A 300 that has not been reported leads there from the Overview."""
    return (league.rules.local_awards and Award.objects.exists()) or league.award_marks.exists()


def list_for_association(league: League, earned: list[Earned]) -> Table:
    member_ids = {entry.pk: entry.contact["member_id"] for entry in league.entries.select_related("bowler")}
    rows = [
        {
            "bowler": each.bowler,
            "member_id": member_ids.get(each.occasion.entry_id or 0),
            "award": each.award.name,
            "score": each.score,
            "games": each.games_in_words,
            "average": each.average,
            "date": each.date,
            "reported": each.reported,
            "remark": each.remark,
        }
        for each in earned
    ]
    columns = [
        Column("bowler", "Bowler", text=True),
        Column("member_id", "Member ID", text=True),
        Column("award", "Award", text=True),
        Column("score", "Score"),
        Column("games", "Games", text=True),
        Column("average", "Average"),
        Column("date", "Bowled", text=True),
        Column("reported", "Reported" if any(each.reported for each in earned) else "", text=True),
        Column("remark", "Note" if any(each.remark for each in earned) else "", text=True),
    ]
    return Table("Awards", columns, rows, "No award is waiting to be reported.")


def lists_for_banquet(awards: Awards) -> list[Table]:
    """One for each award, in the order to read them out: the 300s last."""
    teams = {team.number: team.name for team in awards.season.teams.values()}
    rows = defaultdict(list)
    for each in sorted(awards.earned, key=lambda each: (each.score, each.bowler)):
        row = {"bowler": each.bowler, "team": teams[each.occasion.team_number], "score": each.score, "date": each.date}
        rows[each.award].append(row | {"average": each.average, "presented": each.presented})
    columns = [
        Column("bowler", "Bowler", text=True),
        Column("team", "Team", text=True),
        Column("score", "Score"),
        Column("average", "Average"),
        Column("date", "Bowled", text=True),
        Column("presented", "Presented", text=True),
    ]
    local = [award for award in awards.offered if award.is_local]
    return [Table(award.name, columns, rows[award]) for award in [*local, *reversed(HONOR_SCORES)] if award in rows]
