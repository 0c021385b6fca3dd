"""Walk-ins: a match with no league, which no league's figures ever read."""

from collections.abc import Collection, Mapping, Sequence

from django.utils.formats import time_format

from league.models import Change, Match
from league.queries import topics
from league.queries.access import Actor
from league.queries.clock import today
from league.queries.desk.lineups import Line, Lineups
from league.queries.desk.pairs import league_in_the_way
from league.queries.desk.who_is_up import Cursor
from league.rules.facts import ODD, GameFact, Kind
from league.rules.refusal import NeedsConfirmation, Refused
from league.rules.words import listed
from league.services.changes import Log, change, must_score
from league.services.desk.editing import Edit, editing
from league.services.desk.lineup_writer import LineupWriter, SavedAtOnce
from league.services.desk.scores import give_up
from league.services.office.rosters import tidy_name

MAX_NAMES = 8  # bowling at one time
MAX_PLACES = 10  # with those who have left
MAX_GAMES = 12


def start_open_play(actor: Actor, lane: int, names: Sequence[str], sure: bool = False) -> Match:
    """Put those people on the lane. Earlier open play there is finished first."""
    must_score(actor, None)
    if not 1 <= len(names) <= MAX_NAMES:
        raise Refused(f"Type one to {MAX_NAMES} names, one on each line.")
    names = [tidy_name(name) for name in names]
    _refuse_namesakes(names)
    with change(actor, None, f"Open play on lane {lane}", kind=Change.Kind.ENTRY) as log:
        earlier = Match.objects.filter(night=None, lane=lane, final=False)
        todays = [Lineups(match) for match in earlier.filter(date=today())]
        for lineups in todays:
            if _is_just_started(lineups, names):
                return lineups.match
        if not sure:
            _ask_if_lane_is_busy(lane, todays)
        for match in earlier:
            _finish(log, match)
        match = log.entry.match = log.save(Match(lane=lane, date=today(), open_games=1))
        writer = LineupWriter(SavedAtOnce(log), match, ODD, [])
        for position, name in enumerate(names, 1):
            writer.add_series(guest=name, position=position)
    return match


def _is_just_started(lineups: Lineups, names: list[str]) -> bool:
    """Whether those very people are waiting for their first ball, as they are when the form is sent twice."""
    return [line.name for line in lineups.lines] == names and not any(line.has_scores for line in lineups.lines)


def _ask_if_lane_is_busy(lane: int, open_plays: list[Lineups]) -> None:
    doubts = []
    if (match := league_in_the_way(lane)) and match.league:
        since = "now" if match.visit_date == today() else f"from {time_format(match.league.start_time)}"
        doubts.append(f"A league match has lane {lane} {since}, and the overhead screen will show that instead.")
    for lineups in open_plays:
        if still_bowling := _still_bowling(lineups):
            doubts.append(f"Open play on lane {lane} has not finished: starting again ends it for {still_bowling}.")
    if doubts:
        raise NeedsConfirmation(" ".join(doubts))


def _still_bowling(lineups: Lineups) -> str:
    """The names of those who have not finished the latest game."""
    return listed(line.name for line in lineups.lines if not line.game(lineups.match.open_games).settled)


def _refuse_namesakes(names: Sequence[str]) -> None:
    seen = set()
    for name in names:
        if name.casefold() in seen:
            raise Refused(f"Two people are called {name}. Add an initial to one.")
        seen.add(name.casefold())


def _writer(edit: Edit) -> LineupWriter:
    if edit.lineups.league:
        raise Refused("That is only for open play.")
    return edit.writer(ODD)


def has_left(line: Line) -> bool:
    """Someone who leaves is absent from every game to come."""
    return line.game(MAX_GAMES).kind in (Kind.ABSENT, Kind.WALKED_OUT)


def change_people(
    actor: Actor, match: Match, renamed: Mapping[int, str], removed: Collection[int], added: Sequence[str]
) -> None:
    """Rename and remove people, by the id of their series, and add others."""
    with editing(actor, match) as edit:
        writer = _writer(edit)
        edit.say("Changed who is bowling")
        for line in writer.lines:
            if line.series.pk in renamed:
                writer.rows.update(line.series, guest=tidy_name(renamed[line.series.pk]))
        first_game = _game_to_join(edit.lineups)
        _remove(edit, writer, [line for line in writer.lines if line.series.pk in removed])
        for name in added:
            _add(writer, tidy_name(name), first_game)
        _refuse_namesakes([line.name for line in writer.lines])
        bowling = [line for line in writer.lines if not has_left(line)]
        if not 1 <= len(bowling) <= MAX_NAMES:
            raise Refused(f"One to {MAX_NAMES} people can bowl on a lane. If all have left, the desk finishes it.")
        edit.lineups = Lineups(writer.match)  # its rules count the people


def _game_to_join(lineups: Lineups) -> int:
    """The game being bowled, or between games, the next."""
    latest = lineups.match.open_games
    return latest if _still_bowling(lineups) else latest + 1


def _remove(edit: Edit, writer: LineupWriter, leaving: list[Line]) -> None:
    """Someone who has bowled keeps their scores on the sheet. Anyone else is struck off it."""
    for line in leaving:
        if line.has_scores and line.series.position:
            give_up(edit, ODD, line.series.position, 1, Kind.WALKED_OUT)
            for number in range(writer.match.open_games + 1, MAX_GAMES + 1):
                writer.write_game(line, number, GameFact(Kind.ABSENT))
    for line in leaving:
        if not line.has_scores:
            writer.remove_series(line)
    for position, line in enumerate(writer.lines, 1):
        writer.rows.update(line.series, position=position)


def _add(writer: LineupWriter, name: str, first_game: int) -> None:
    """Someone who left and comes back has their own line again."""
    if first_game > MAX_GAMES:
        raise Refused(f"Open play holds {MAX_GAMES} games. Start again from the desk.")
    for line in writer.lines:
        if has_left(line) and line.name.casefold() == name.casefold():
            for number in range(first_game, MAX_GAMES + 1):
                if line.game(number).kind is Kind.ABSENT:
                    writer.remove_game(line, number)
            return
    if len(writer.lines) >= MAX_PLACES:
        raise Refused(f"A sheet holds {MAX_PLACES} names, with those who have left. Start again from the desk.")
    line = writer.add_series(guest=name, position=len(writer.lines) + 1)
    for number in range(1, first_game):
        writer.write_game(line, number, GameFact(Kind.ABSENT))


def play_again(actor: Actor, match: Match, after_game: int, sure: bool = False) -> None:
    """Start the game after that one, unless it has been started. Anyone still bowling stops where they are."""
    with editing(actor, match, sure=sure) as edit:
        writer = _writer(edit)
        match = writer.match
        if match.open_games != after_game:
            return
        if after_game >= MAX_GAMES:
            raise Refused(f"Open play holds {MAX_GAMES} games. Start again from the desk.")
        if not any(line.game(after_game).has_score for line in writer.lines):
            raise Refused(f"Game {after_game} has not begun yet.")
        if still_bowling := _still_bowling(edit.lineups):
            question = f"Game {after_game} is not over for {still_bowling}. End it here, and start the next?"
            edit.ask(question, f"Start game {after_game + 1}")
        edit.say(f"Game {after_game + 1}")
        _stop_everyone(edit)
        writer.rows.update(match, open_games=after_game + 1)
        edit.set_cursor(ODD, Cursor())


def finish_open_play(actor: Actor, match: Match, sure: bool = False) -> None:
    """Free the lane. Anyone still bowling stops where they are."""
    with editing(actor, match, staff_only=True, sure=sure) as edit:
        writer = _writer(edit)
        latest = writer.match.open_games
        begun = any(line.game(latest).has_score for line in writer.lines)
        still_bowling = _still_bowling(edit.lineups)
        if begun and still_bowling:
            edit.ask(f"Game {latest} is not over for {still_bowling}. End it here?", f"End game {latest}")
        edit.say("Finished open play")
        _stop_everyone(edit)
        _finish(edit.log, writer.match)


def _stop_everyone(edit: Edit) -> None:
    for position in edit.lineups.rules.positions:
        give_up(edit, ODD, position, 1, Kind.WALKED_OUT)


def _finish(log: Log, match: Match) -> None:
    """The match keeps its link key, which scores nothing now but still opens the result."""
    match.final = True
    log.save(match)
    log.topics.add(topics.HOUSE)
