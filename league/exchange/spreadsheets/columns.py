"""Columns that several tables have."""

from league.exchange.reading.fields import average, text_up_to, whole_number
from league.exchange.reading.headings import FileColumn
from league.exchange.reading.rows import Row
from league.exchange.records import HIGH_KEYS
from league.rules.settings import MAX_WEEKS

NAME = text_up_to(100)
WEEK = FileColumn("week", "Week", whole_number(1, MAX_WEEKS, "week|wk|w|#"), "wk,week no,wk no,league week")
DATE = FileColumn("date", "Date", str, "date bowled,bowl date,bowling date,match date,night,day")
TEAM = FileColumn("team", "Team", NAME, "team no,tm no,team id,team,tm")
TEAM_NAME = FileColumn("team_name", "Team name", NAME, "team")
BOWLER = FileColumn(
    "bowler", "Bowler", NAME, "bowler name,bowlers name,name,full name,player,player name,member,bowlers"
)
NAMES = [
    BOWLER,
    FileColumn("first_name", "First name", NAME, "first,given name,forename,fname"),
    FileColumn("last_name", "Last name", NAME, "last,surname,family name,lname"),
]
AVERAGE = FileColumn(
    "average", "Average (a check)", average, "avg,ave,avge,current average,current avg,old avg", check=True
)
HANDICAP = FileColumn("handicap", "Handicap (a check)", str, "hcp,hdcp,hcap,hdc,hc,old hdcp", check=True)
FIRST_WEEK = FileColumn("first_week", "First week", whole_number(1, MAX_WEEKS + 1), "from week")
LAST_WEEK = FileColumn("last_week", "Last week", whole_number(0, MAX_WEEKS + 1), "to week")

_HIGH_HEADINGS = [
    "hsg,high game,hi scratch game,hi game,hg,high scratch gm",
    "hss,high series,hi scratch series,hi series,hs,high scratch ser",
    "hhg,high hdcp game,high hcp game,high game hdcp,hi game hdcp,hi hdcp game",
    "hhs,high hdcp series,high hcp series,high series hdcp,hi series hdcp,hi hdcp series",
]
HIGH_COLUMNS = [
    FileColumn(key, key.replace("_", " ").capitalize(), whole_number(0, 99_999), headings)
    for key, headings in zip(HIGH_KEYS, _HIGH_HEADINGS, strict=True)
]


def highs_in(row: Row) -> dict[str, int]:
    """The row's high games and series. Standing sheets print 0 for none."""
    return {key: pins for key, pins in row.values(*HIGH_KEYS).items() if pins}
