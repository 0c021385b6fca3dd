"""The part of the guide that each staff screen links to."""

from fnmatch import fnmatchcase
from functools import cache

from league.queries.help.pages import FRONT_PAGE, address_of

# By page and heading: the names of the routes, in which `*` stands for anything. The first that fits is used.
TOPICS = {
    "first-league": {
        "start-the-league": "office-new-league office-suggestions admin:league_league_*",
        "check-the-rules": "office-rules",
        "the-roster-sheet": "office-roster-sheet office-roster office-contact known-people entering-averages",
        "bring-in-a-spreadsheet": "import import-* export",
        "move-in-during-a-season": "move-in* office-carried-in",
    },
    "your-week": {
        "the-checklist": "office-league",
        "scores-in": "desk-grid match-recap",
        "close-the-night": "desk-close",
        "print": "office-pack print standing-sheet recap-sheets",
        "send": "office-send-week office-email office-no-email",
        "notices": "office-*notice* office-*take-down office-by-laws",
        "what-bowlers-see": "standings *-standings week leaders bowlers bowler team",
    },
    "the-desk": {
        "tonight": "desk desk-night",
        "ball-by-ball": "desk-match match match-keys",
        "substitutes-and-absentees": "match-action",
        "phones-on-the-lanes": "desk-codes match-code",
        "scores-from-the-lanes": "desk-lanes* desk-lineups",
        "open-play": "open-play",
    },
    "captains": {
        "hand-out-the-links": "office-*captains",
        "on-the-night": "captain",
        "agree-or-query": "desk-signatures",
    },
    "when-something-happens": {
        "undo-a-mistake": "history match-history undo office-delete admin:league_change_*",
        "a-night-is-lost": "office-snow",
        "a-match-is-bowled-early-or-late": "office-postpone",
        "the-schedule-changes": "office-schedule office-draw office-*week* office-position-round office-fun-night",
        "a-rule-changes": "office-*-rules",
        "a-bowler-comes-or-goes": "office-*bowler* office-join office-move office-leave office-*rerate office-merge",
        "a-team-comes-or-goes": "office-*team* office-withdraw office-replace office-*adjust* office-divisions",
        "cards-and-awards": "*certification cards dues-worksheet league-awards awards-for-* house-*award*",
        "teams-tie-for-first": "office-roll-off",
        "playoffs": "office-*playoff*",
        "the-season-ends": "office-next-season",
    },
    "the-books": {
        "envelopes": "desk-payments",
        "charges-and-discounts": "money-*charge*",
        "the-cashbook": "money-cash*",
        "carry-in-the-money": "money-carry-in",
        "pay-the-prizes": "money-payouts",
        "who-owes-what": "money*",
    },
    "pots": {
        "take-entries": "desk-*pots office-late-pot-entry office-draw-pots-again",
        "pay-out": "desk-pot-payouts desk-jackpot",
        "set-them-up": "office-*pot*",
    },
    "the-center": {
        "accounts": "admin:league_user_* admin:*password*",
        "name-and-look": "office-centre",
        "e-mail": "office-mail",
        "from-home": "office-from-home office-poster",
        "backups": "backup*",
        "the-whole-house": "house* office-merge-people admin:league_*",
    },
    # Everyone who runs a league starts from here, so it opens the whole guide.
    "README": {"the-guide": "office-index admin:index"},
}


@cache
def topic_for(route: str) -> tuple[str, str] | None:
    """The name of the page, and its heading."""
    for page, headings in TOPICS.items():
        for heading, patterns in headings.items():
            if any(fnmatchcase(route, pattern) for pattern in patterns.split()):
                return f"guide/{page}", heading
    return None


def help_address_for(route: str) -> str:
    """A page with no part of its own leads to the guide's front page."""
    return address_of(*(topic_for(route) or (FRONT_PAGE, "")))
