"""Noticing that a file's games for one week are another week's, as when last week's file is sent again."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from league.exchange.findings import About
from league.exchange.job import ImportJob
from league.exchange.questions import Question
from league.rules.words import count

Totals = Mapping[int, Sequence[int]]  # by entry id, the games of one night

# Two bowlers who both repeat three games on the same two nights are no coincidence. Nor is most of a small file.
_LONG_SERIES = 3
_ENOUGH_SERIES = 2
_ENOUGH_GAMES = 3
_MOST_OF_THE_FILE = 0.8


def repeated_weeks(job: ImportJob, weeks: Mapping[int, Totals], file_name: str) -> set[int]:
    """The weeks to leave out. Games that repeat another week's, in the league or in the file, are a question."""
    if not weeks:
        return set()
    known: dict[int, dict[int, tuple[int, ...]]] = defaultdict(dict)  # by week and entry id
    for entry_id, bowled in job.season.all_series.items():
        for match, _, series in bowled:
            games = [game for _, game in sorted(series.fact.games.items())]
            known[match.fact.week][entry_id] = tuple(game.total for game in games if game.total is not None)

    left_out = set()
    for week, night in sorted(weeks.items()):
        new = {entry: tuple(totals) for entry, totals in night.items() if not _is_flat(totals)}
        new = {entry: totals for entry, totals in new.items() if totals != known[week].get(entry)}
        for other, theirs in sorted(known.items()):
            same = [totals for entry, totals in new.items() if theirs.get(entry) == totals]
            if other != week and _is_no_coincidence(same, len(night)):
                if not _confirm(job, file_name, week, other, sum(map(len, same))):
                    left_out.add(week)
                break
        if week not in left_out:
            known[week].update(new)
    return left_out


def _is_flat(totals: Sequence[int]) -> bool:
    """An absentee's score that is typed as a number is the same in each game, week after week."""
    return not totals or (len(totals) > 1 and len(set(totals)) == 1)


def _is_no_coincidence(same: list[tuple[int, ...]], bowlers: int) -> bool:
    if sum(len(totals) >= _LONG_SERIES for totals in same) >= _ENOUGH_SERIES:
        return True
    return sum(map(len, same)) >= _ENOUGH_GAMES and len(same) >= _MOST_OF_THE_FILE * bowlers


def _confirm(job: ImportJob, where: str, week: int, other: int, games: int) -> bool:
    text = (
        f"{count(games, 'game')} for week {week} are the very scores that the same bowlers have in week {other}. "
        f"Are they really week {week}’s?"
    )
    options = {"yes": f"Yes. If week {other} got them by mistake, undo that import in History"}
    options["no"] = f"No, leave week {week} out"
    answer = job.ask(Question(f"repeat:week {week}", text, options, unattended="no"), where)
    if answer == "no":
        job.note(About.LEFT_OUT, f"Week {week}’s scores, which repeat week {other}’s.")
    return answer == "yes"
