"""What a key does at an entry screen, and who is up next."""

from dataclasses import dataclass, field
from typing import NamedTuple

from league.rules.cells import from_balls
from league.rules.facts import EVEN, ODD, GameFact
from league.rules.refusal import Refused
from scoring import Game, ScoringError

BALL_KEYS = "0123456789X/-F"
SPOT_PATTERN = r"[01]\.[0-9]{1,2}\.[0-9]{1,2}"  # side, game and place
KEY_PATTERN = rf"[0-9X/FS-]|Backspace|Arrow(Left|Right|Up|Down)|Page(Up|Down)|@{SPOT_PATTERN}"
TRAIL = 100  # how many balls Backspace can reach


class Conflict(Refused):
    """Nothing is wrong with the key, but it was typed against a sheet that has changed since."""


class Spot(NamedTuple):
    """One bowler's game on a sheet. A place is a position; pacers come after every position."""

    game: int
    place: int

    def __str__(self) -> str:
        return f"{self.game}.{self.place}"


class Thrown(NamedTuple):
    side: int
    game: int
    place: int
    balls: str  # the game just after it


@dataclass
class TeamSheet:
    name: str
    scoring: str
    games: dict[Spot, GameFact]
    names: dict[Spot, str]
    cursor: Spot | None = None
    echo: str = ""
    stale: bool = False  # someone else has written on it since these keys were typed

    def play(self, spot: Spot) -> Game:
        return Game.from_notation(self.games[spot].balls or "|", self.scoring)

    def open_spots(self, game: int | None = None) -> list[Spot]:
        return sorted(spot for spot, fact in self.games.items() if not fact.settled and game in (None, spot.game))

    def find_cursor(self) -> None:
        """Leave the cursor where it is if that game is still open; else move it on."""
        if self.cursor not in self.games or (self.cursor and self.games[self.cursor].settled):
            self.cursor = self.after(self.cursor) if self.cursor else self._furthest_behind(self.open_spots())

    def after(self, spot: Spot) -> Spot | None:
        """The next bowler in this game, or whoever starts the next game."""
        if same := self.open_spots(spot.game):
            return next((each for each in same if each > spot), same[0])
        remaining = self.open_spots()
        return self._furthest_behind([each for each in remaining if each > spot] or remaining)

    def _furthest_behind(self, spots: list[Spot]) -> Spot | None:
        def progress(spot: Spot) -> tuple[bool, int]:
            game = self.play(spot)
            return not game.frames[game.frame_number - 1].balls, game.frame_number

        return min((spot for spot in spots if spot.game == spots[0].game), key=progress, default=None)


@dataclass
class Screen:
    sheets: dict[int, TeamSheet]  # by side
    side: int = ODD
    trail: list[Thrown] = field(default_factory=list)


def legal_keys(game: Game) -> str:
    standing = game.pins_standing
    return "".join(str(pins) for pins in range(standing)) + "-F" + ("X" if game.fresh_rack else "/")


def step(screen: Screen, key: str) -> None:
    """Apply one key. A refused key changes nothing."""
    if key in ("ArrowLeft", "ArrowRight"):
        wanted = ODD if key == "ArrowLeft" else EVEN
        screen.side = wanted if wanted in screen.sheets else screen.side
    elif key in ("Backspace", "S"):
        _amend(screen, key)
    elif key in BALL_KEYS:
        _throw(screen, key)
    else:
        _pick(screen, key)


def _writable(screen: Screen, side: int) -> TeamSheet:
    if side not in screen.sheets:
        raise Refused("Nobody is bowling on that lane.")
    sheet = screen.sheets[side]
    if sheet.stale:
        did = f" ({sheet.echo})" if sheet.echo else ""
        raise Conflict(f"Someone else has just written on {sheet.name}’s sheet{did}. This is the sheet now.")
    return sheet


def _throw(screen: Screen, key: str) -> None:
    sheet = _writable(screen, screen.side)
    if (spot := sheet.cursor) is None:
        others = any(other.cursor for other in screen.sheets.values())
        raise Refused(f"{sheet.name} has finished." + " The left and right arrows switch team." * others)
    game, name = sheet.play(spot), sheet.names[spot]
    frame = game.frame_number
    if key == "X" and not game.fresh_rack:
        raise Refused(f"{name} is on a second ball, so it cannot be a strike. Press / for a spare.")
    if key == "/" and game.fresh_rack:
        raise Refused(f"{name} is on a first ball, so it cannot be a spare. Press X for a strike.")
    try:
        if key == "F":
            game.foul()
        else:
            game.roll(game.pins_standing if key in "X/" else 0 if key == "-" else int(key))
    except ScoringError as error:
        raise Refused(f"{error} for {name}.") from None
    mark = game.frames[frame - 1].marks[-1]
    said = {"X": "strike", "/": "spare", "-": "miss", "F": "foul"}.get(mark, mark)
    _write(sheet, spot, game, f"{name}: {said} in frame {frame}" + f", game {game.score()}" * game.is_over)
    screen.trail = [*screen.trail[1 - TRAIL :], Thrown(screen.side, *spot, sheet.games[spot].balls)]
    if game.is_over or game.frame_number != frame:
        sheet.cursor = sheet.after(spot)


def _amend(screen: Screen, key: str) -> None:
    if not screen.trail:
        raise Refused("This screen has no ball to " + ("mark as a split." if key == "S" else "take back."))
    last = screen.trail[-1]
    sheet, spot = _writable(screen, last.side), Spot(last.game, last.place)
    fact = sheet.games.get(spot)
    if fact is None or fact.balls != last.balls or (fact.settled and not sheet.play(spot).is_over):
        raise Refused("That game has been changed since. Open it to correct a ball.")
    game, name = sheet.play(spot), sheet.names[spot]
    if key == "Backspace":
        game.undo()
        _write(sheet, spot, game, f"{name}: took back a ball in frame {game.frame_number}")
        screen.trail, screen.side, sheet.cursor = screen.trail[:-1], last.side, spot
        return
    was_split = game.balls[-1].split
    try:
        if was_split:
            game.roll(game.undo().pins)
        else:
            game.mark_split()
    except ScoringError as error:
        raise Refused(f"{error}.") from None
    _write(sheet, spot, game, f"{name}: {game.balls[-1].pins}, {'not a split' if was_split else 'a split'}")
    screen.trail = [*screen.trail[:-1], last._replace(balls=sheet.games[spot].balls)]


def _write(sheet: TeamSheet, spot: Spot, game: Game, echo: str) -> None:
    before = sheet.games[spot]
    sheet.games[spot], sheet.echo = from_balls(game, before.kind, before.frames_missed), echo


def _pick(screen: Screen, key: str) -> None:
    """Up and down: another bowler. Page up and down: another game. `@side.game.place`: a tap on a row."""
    side, *tapped = map(int, key[1:].split(".")) if key.startswith("@") else [screen.side]
    sheet = _writable(screen, side)
    screen.side = side
    if (now := sheet.cursor) is None:
        return
    if tapped:
        choices = [spot for spot in sheet.open_spots() if list(spot) == tapped]
    elif key.startswith("Page"):
        games = [spot for spot in sheet.open_spots() if spot.game == now.game + (1 if key == "PageDown" else -1)]
        choices = sorted(games, key=lambda spot: spot.place != now.place)
    else:
        same = sheet.open_spots(now.game)
        choices = [same[(same.index(now) + (1 if key == "ArrowDown" else -1)) % len(same)]]
    sheet.cursor = next(iter(choices), now)
