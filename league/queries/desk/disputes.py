"""Games on which two entry screens disagree. The sheet keeps the first version; the second waits beside it."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from django.db.models import Q

from league.models import Change, League, Sheet
from league.queries.desk.lineups import Line, Lineups, matches
from league.rules.entry.balls import Balls, ball_names, begins_with, merge, named_balls, play, with_later_frames
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact, Kind


class BallEdit(NamedTuple):
    """What a screen did to one bowler's game: a ball, a take-back or a split mark. With no change, it chose them."""

    side: int
    spot: Spot  # where the screen showed the bowler
    bowler: str  # Line.key
    was: Balls
    now: Balls
    passes: bool = False  # it passed the bowler over

    @property
    def address(self) -> tuple[int, int, str]:
        """Side, game and bowler. The place is no part of it, since the order may have changed."""
        return self.side, self.spot.game, self.bowler


@dataclass
class Dispute:
    """An edit that the sheet contradicts."""

    id: str
    edit: BallEdit
    screen: str
    who: str
    late: bool = False  # it came after the match was made final

    @classmethod
    def from_json(cls, side: int, data: dict[str, Any]) -> Self:
        edit = BallEdit(side, Spot(*data["spot"]), data["bowler"], named_balls(data["was"]), named_balls(data["now"]))
        return cls(data["id"], edit, data["screen"], data["who"], data.get("late", False))

    def to_json(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "spot": list(self.edit.spot),
            "bowler": self.edit.bowler,
            "was": ball_names(self.edit.was),
            "now": ball_names(self.edit.now),
            "screen": self.screen,
            "who": self.who,
            "late": self.late,
        }


class Versions(NamedTuple):
    """The two ways in which a dispute can end."""

    dispute: Dispute
    line: Line | None  # whose game it would be: the bowler's, or that of whoever has their place now
    on_sheet: Balls
    entered: Balls


def stored_disputes(lineups: Lineups, side: int) -> list[Dispute]:
    return [Dispute.from_json(side, each) for each in lineups.sheets[side].disputes]


def takes_balls(game: GameFact, scoring: str) -> bool:
    """Whether its balls are all there is to it: it is not an absence, a typed total or a game cut short."""
    if game.kind not in (Kind.BOWLED, Kind.LATE, Kind.SHARED):
        return False
    return not game.settled or play(game.balls, scoring).is_over


def missed_balls(game: GameFact, scoring: str) -> Balls:
    """The misses that stand for the frames before a late bowler came."""
    if game.kind is not Kind.LATE:
        return ()
    return play(game.balls, scoring).balls[: 2 * game.frames_missed]


def merged(lineups: Lineups, edit: BallEdit) -> Balls | None:
    """The game's balls once that edit is in, or None if the sheet contradicts it."""
    line, scoring = lineups.line_of(*edit.address), lineups.rules.scoring
    if line is None or not takes_balls(line.game(edit.spot.game), scoring):
        return None
    game = line.game(edit.spot.game)
    balls = merge(play(game.balls, scoring).balls, edit.was, edit.now)
    if balls is None or not begins_with(balls, missed_balls(game, scoring)):
        return None
    return balls


def versions_of(lineups: Lineups, dispute: Dispute) -> Versions:
    edit, scoring = dispute.edit, lineups.rules.scoring
    line = lineups.line_of(*edit.address) or lineups.spots(edit.side).get(edit.spot)
    if line is None or line.is_vacancy:
        return Versions(dispute, None, (), edit.now)
    game = line.game(edit.spot.game)
    stored = play(game.balls, scoring).balls
    if line.key != edit.bowler or not takes_balls(game, scoring):
        return Versions(dispute, line, stored, edit.now)
    on_sheet = with_later_frames(stored, edit.now, scoring)
    return Versions(dispute, line, on_sheet, with_later_frames(edit.now, stored, scoring))


def open_disputes(lineups: Lineups, side: int) -> list[Versions]:
    """Those that still need someone to choose: a correction may since have made the sheet agree."""
    found = []
    for dispute in stored_disputes(lineups, side):
        versions = versions_of(lineups, dispute)
        if merged(lineups, dispute.edit) is None or not _is_on_sheet(lineups, versions):
            found.append(versions)
    return found


def _is_on_sheet(lineups: Lineups, versions: Versions) -> bool:
    edit = versions.dispute.edit
    if versions.line is None:
        return False
    return begins_with(play(versions.line.game(edit.spot.game).balls, lineups.rules.scoring).balls, edit.now)


def disputed_games(lineups: Lineups) -> list[str]:
    """In words, such as "Ann, game 2"."""
    return [game_name(lineups, each) for side in lineups.sides for each in open_disputes(lineups, side)]


def disputed_games_by_match(league: League) -> dict[int, list[str]]:
    """The same for the league's open matches, by id. One with no stored dispute is left out."""
    sheets = Sheet.objects.filter(disputes__0__isnull=False, match__night__league=league, match__final=False)
    return {match.pk: disputed_games(Lineups(match)) for match in matches().filter(pk__in=sheets.values("match"))}


def game_name(lineups: Lineups, versions: Versions) -> str:
    edit = versions.dispute.edit
    name = versions.line.name if versions.line else lineups.team_name(edit.side)
    return f"{name}, game {edit.spot.game}"


def last_written_by(lineups: Lineups, line: Line | None, number: int) -> str:
    """Who last wrote that game, at the match or since it began, as by an import. Empty if history does not say."""
    if line is None or number not in line.games:
        return ""
    wanted = ("game", line.games[number].pk)
    first = Change.objects.filter(match=lineups.match).order_by("id").values("id")[:1]
    changes = Change.objects.filter(Q(match=lineups.match) | Q(league=lineups.league, match=None, id__gt=first))
    for who, rows in changes.values_list("who", "rows"):
        if any((row["model"], row["id"]) == wanted for row in rows):
            return who
    return ""
