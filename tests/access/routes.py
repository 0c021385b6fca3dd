"""Who is let in at each route. A route, desk action or feed that is missing here fails the tests."""

from django.urls import URLResolver, get_resolver

# The secretary runs the league in the address. The other secretary runs another.
VISITORS = ANONYMOUS, LANE, DESK, OTHER, SECRETARY, MANAGER = "anonymous lane desk other secretary manager".split()  # noqa: SIM905

ANYONE = frozenset(VISITORS)
STAFF = frozenset({DESK, OTHER, SECRETARY, MANAGER})
OFFICE = frozenset({OTHER, SECRETARY, MANAGER})
SCORERS = frozenset({DESK, SECRETARY, MANAGER})
RUNNERS = frozenset({SECRETARY, MANAGER})
MANAGERS = frozenset({MANAGER})
PHONES = frozenset({LANE})
NOBODY = frozenset()

# Anyone, until the league is hidden. Then its scorers have the pages, and nobody has the JSON.
LEAGUE_PAGES = """
    standings season-standings segment-standings week standing-sheet recap-sheets leaders honours bowlers bowler team
    team-calendar schedule rules print final-averages live-sheet playoffs pots pots-week pots-bowler"""
LEAGUE_JSON = "api-standings api-weeks api-week api-bowlers api-playoffs"

_LINEUP_ACTIONS = "score absent substitute late left order pacer pair-up when"
_MATCH_ACTIONS = f"{_LINEUP_ACTIONS} wrong-bowler date move bowl-now postpone forfeit final"
_PHONE_ACTIONS = f"{_LINEUP_ACTIONS} again people"
_DESK_ACTIONS = "wrong-bowler date average move bowl-now postpone forfeit final finish reopen late-balls"
_ROWS = "bowler league team leaguenight match game change"


def _each(form, words):
    return " ".join(form.format(word) for word in words.split())


# By a route's name, or its pattern if it has none.
_LISTED = [
    (ANYONE, "healthz login logout home lobby search overhead api help help-page /admin/league/"),
    (ANYONE, _each("centre-{}", "logo icon colours version manifest reach")),
    (ANYONE, f"{LEAGUE_PAGES} {LEAGUE_JSON} person"),
    (NOBODY, "first-account demo-sign-in"),  # with a guessed token: tests/views/test_accounts.py has the real ones
    # The desk
    (PHONES, f"phone phone-keys open-play-result {_each('phone-action:{}', _PHONE_ACTIONS)}"),
    (NOBODY, _each("phone-action:{}", _DESK_ACTIONS)),
    (STAFF, "desk open-play match-action:again match-action:people match-action:finish"),
    (SCORERS, "desk-night desk-match desk-grid desk-codes desk-close desk-payments"),
    (SCORERS, "desk-lanes desk-lanes-review desk-lineups"),
    (SCORERS, f"match match-keys match-recap match-code {_each('match-action:{}', _MATCH_ACTIONS)}"),
    (RUNNERS, "match-action:average match-action:reopen match-action:late-balls"),
    (PHONES, "phone-totals phone-recap"),
    (SCORERS, "desk-signatures"),
    (NOBODY, "captain"),  # with a lane's code for a key: tests/captains has the real ones
    (SCORERS, _each("desk-{}", "pots close-pots reopen-pots pot-payouts jackpot")),
    # A league's own admin pages
    (RUNNERS, _each("office-{}", "pots add-pot pot stop-pot late-pot-entry draw-pots-again")),
    (RUNNERS, _each("office-{}", "roster-sheet pack send-week captains name-captains")),
    (RUNNERS, "history match-history undo import import-review export move-in move-in-review"),
    (RUNNERS, "money money-arrears money-payouts money-account money-remove money-report"),
    (RUNNERS, _each("money-{}", "charges charge remove-charge cashbook cash carry-in season")),
    (RUNNERS, _each("office-{}", "league next-season delete rules change-rules take-back-rules fun-night divisions")),
    (RUNNERS, "office-carried-in"),
    (RUNNERS, _each("office-{}", "playoffs set-up-playoffs playoff-round playoff-tie call-off-playoffs")),
    (RUNNERS, _each("office-{}", "notices notice take-down snow-notice by-laws email email-notice no-email")),
    (RUNNERS, _each("office-{}", "schedule draw add-weeks snow postpone roll-off week position-round remove-week")),
    (RUNNERS, _each("office-{}", "teams add-teams team roster withdraw replace remove-team adjust remove-adjustment")),
    (RUNNERS, _each("office-{}", "bowlers join bowler bowler-details move leave rerate merge")),
    (RUNNERS, "office-remove-bowler office-remove-rerate office-contact"),
    (RUNNERS, "entering-averages certification remove-certification cards dues-worksheet"),
    (RUNNERS, "league-awards awards-for-association awards-for-banquet"),
    (SCORERS, "known-people"),
    # The whole house
    (ANYONE, "house"),  # it only redirects
    (MANAGERS, _each("house-{}", "leagues lanes averages averages-csv lapsed awards add-award award remove-award")),
    (MANAGERS, "house-undo-award"),
    # The rest of the admin site
    (OFFICE, "office-index office-new-league office-suggestions office-sign-in office-script-catalog"),
    (OFFICE, "move-in-new move-in-start"),
    (MANAGERS, "office-centre " + _each("office-centre-{}", "notices notice take-down email-notice")),
    (MANAGERS, "office-from-home office-poster office-mail"),
    (MANAGERS, "office-merge-people import-league import-league-review backups backup"),
    (NOBODY, "office-no-shortcut admin:view_on_site /admin/(?P<url>.*)$"),
    (OFFICE, _each("admin:{}", "index login logout password_change password_change_done autocomplete jsi18n")),
    (ANYONE, "admin:app_list"),  # /admin/league/ stands in front of it, and only redirects
    (MANAGERS, _each("admin:league_user_{}", "changelist add history delete change")),
    (MANAGERS, "admin:auth_user_password_change admin:league_bowler_add admin:league_bowler_delete"),
    (OFFICE, f"admin:league_league_add {_each('admin:league_{}_changelist', _ROWS)}"),
    (OFFICE, _each("/admin/league/{}/<path:object_id>/", f"user {_ROWS}")),  # these only redirect to .../change/
    (RUNNERS, f"{_each('admin:league_{}_history', _ROWS)} {_each('admin:league_{}_change', _ROWS)}"),
    (RUNNERS, _each("admin:league_{}_delete", "league team leaguenight match game")),
    (NOBODY, f"admin:league_change_delete {_each('admin:league_{}_add', 'team leaguenight match game change')}"),
]
LET_IN = {name: visitors for visitors, names in _LISTED for name in names.split()}
LET_IN_IF_HIDDEN = (
    LET_IN | dict.fromkeys([*LEAGUE_PAGES.split(), "person"], SCORERS) | dict.fromkeys(LEAGUE_JSON.split(), NOBODY)
)

# Pages that those who are let in may read, but not send.
READ_ONLY = _each("admin:league_{}_change", "team leaguenight match game change").split()

# Who is handed the address of each feed.
FEEDS_FOR = {
    **dict.fromkeys(("home_feed", "lobby_feed", "standings_feed", "playoffs_feed"), ANYONE),
    **dict.fromkeys(("public_sheet", "overhead_sheet", "pots_feed", "own_pots_feed"), ANYONE),
    "tonights_summaries": STAFF,
    "nights_summaries": SCORERS,
    "grid_versions": SCORERS,
    "pots_versions": SCORERS,
    "totals_versions": PHONES,
    "entry_sheet": SCORERS | PHONES,
}


def routes(patterns=None, prefix="/", namespace=""):
    """Each route's name and pattern."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        pattern = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, pattern, f"{each.namespace}:" if each.namespace else namespace)
        else:
            yield namespace + each.name if each.name else pattern, pattern
