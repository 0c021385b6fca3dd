"""The one view of a match from which its entry screen, its overhead screen and its public sheet are drawn."""

from league.queries import topics
from league.queries.desk.earlier_games import bests_elsewhere
from league.queries.desk.lineups import Lineups, match_numbered
from league.queries.desk.sheets import MatchView
from league.queries.desk.summaries import sheet_topics
from league.queries.youth import shorten_lineups
from league.views.feeds import shared_by_feeds


class LiveView(MatchView):
    """With personal bests marked, and the topics that a screen must watch to keep it right."""

    def __init__(self, lineups: Lineups) -> None:
        bests = bests_elsewhere(lineups)
        super().__init__(lineups, bests.by_entry)
        self.topics = sorted({*sheet_topics(self.match), *map(topics.league_topic, bests.league_ids)})


@shared_by_feeds
def live_view(match_id: int) -> LiveView:
    return LiveView(Lineups(match_numbered(match_id)))


@shared_by_feeds
def watched_view(match_id: int) -> LiveView:
    """For a screen that anyone may see. A youth league's is read apart from the desk's, whose names stay whole."""
    view = live_view(match_id)
    if not (view.league and view.league.youth):
        return view
    lineups = Lineups(match_numbered(match_id))
    shorten_lineups(lineups)
    return LiveView(lineups)
