"""Reading public pages as a visitor would, and leagues with something on every page."""

import csv
import datetime
import html
import re
from urllib.parse import urldefrag, urljoin

from league.queries.clock import today

CLEAN = "X 9/ X X 8/ X 7/ X X 9/X"  # 217


def words(markup):
    """What a reader sees. Look for scores here, since an id or a token in the markup may have the same digits."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def text(response):
    return words(response.text)


def download(client, path, name):
    response = client.get(path, {"csv": name})
    assert response.status_code == 200
    return list(csv.DictReader(response.content.decode("utf-8-sig").splitlines()))


def crawl(client, start):
    """Everything under `start` that its links lead to, by address. No link may be broken."""
    found, waiting = {}, [start]
    while waiting:
        if (path := waiting.pop()) not in found:
            found[path] = response = client.get(path)
            assert response.status_code == 200, path
            links = re.findall(r'<a\s[^>]*href="([^"]+)"', response.text)
            addresses = (urldefrag(urljoin(path, html.unescape(link))).url for link in links)
            waiting += [address for address in addresses if address.startswith(start)]
    return found


def mid_season(teams=4, team_size=2, weeks=4, **settings):
    """For `make_league`: two weeks bowled, and the third under way tonight."""

    def games(week, team, place):
        if week == 3:
            return CLEAN, "X|X|X|X|X|X|X|" if team == place == 1 else "7|2|", ""
        return (
            ("a", "a", "a")
            if (week, team, place) == (2, 1, 2)
            else (100 + 3 * team + 20 * week * (team % 2), 150 + place, CLEAN)
        )

    scores = [
        (week, team, place, f"Bowler {team}{'ABCDEFGHIJ'[place - 1]}", *games(week, team, place))
        for week in (1, 2, 3)
        for team in range(1, teams + 1)
        for place in range(1, team_size + 1)
    ]
    first_night = today() - datetime.timedelta(weeks=2)
    return {
        "teams": teams,
        "team_size": team_size,
        "weeks": weeks,
        "scores": scores,
        "first_night": first_night,
    } | settings


def public_paths(slug, entry_id):
    """One page of each kind, for a league made by `mid_season`."""
    pages = "season/ segments/1/ weeks/2/ weeks/4/ weeks/2/sheet/ weeks/4/recaps/ leaders/ honours/ bowlers/ teams/1/"
    pages += f" bowlers/{entry_id}/ schedule/ rules/ print/ final-averages/"
    return ["/", "/lobby/", "/search/?q=1a", *(f"/leagues/{slug}/{page}" for page in ["", *pages.split()])]
