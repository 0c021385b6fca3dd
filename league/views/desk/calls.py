"""The one service call that each desk form makes.

Each takes the valid form, the reason for changing a final match, and whether the user has said yes to its question.
"""

from league.forms.desk import bowlers, dating, games, late_balls, matches, open_play, teams
from league.forms.desk.entry import spot_of
from league.services.desk import closing, lineups, match_day, order, scores
from league.services.desk import open_play as walk_ins
from league.services.desk.late_balls import settle_late_balls


def score(form: games.GameForm, why: str, sure: bool) -> None:
    was = form.cleaned_data["was"]
    scores.set_game(form.actor, form.match, form.side, form.spot, form.game, was=was, sure=sure, why=why)


def wrong_bowler(form: games.MoveGameForm, why: str, sure: bool) -> None:
    to_side, to_spot = spot_of(form.cleaned_data["to"])
    scores.move_game(form.actor, form.match, form.side, form.spot, to_side, to_spot, why, sure=sure)


def absent(form: bowlers.AwayForm, why: str, sure: bool) -> None:
    first, last = form.games
    spot = form.spot._replace(game=first)
    kind = form.cleaned_data["kind"]
    lineups.mark_away(form.actor, form.match, form.side, spot, kind, last, form.chosen_absentee, why)


def substitute(form: bowlers.SubstituteForm, why: str, sure: bool) -> None:
    typed = form.cleaned_data
    spot = form.spot._replace(game=typed["first"])
    joins = typed.get("joins", lineups.Joins.SUBSTITUTE)
    name, newcomer = typed["bowler"], {"average": typed["average"], "person_id": typed.get("who")}
    lineups.put_in(form.actor, form.match, form.side, spot, name, joins, **newcomer, sure=sure, why=why)


def late(form: bowlers.LateForm, why: str, sure: bool) -> None:
    spot = form.spot._replace(game=form.cleaned_data["game"])
    scores.came_late(form.actor, form.match, form.side, spot, form.cleaned_data["frame"], why)


def left(form: bowlers.LeftForm, why: str, sure: bool) -> None:
    scores.left_early(form.actor, form.match, form.side, form.spot, form.cleaned_data["kind"], why)


def date_bowled(form: bowlers.DateForm, why: str, sure: bool) -> None:
    typed = form.cleaned_data
    lineups.set_date_bowled(form.actor, form.match, form.side, form.spot, typed["date"], typed["team"], why, sure=sure)


def override(form: bowlers.OverrideForm, why: str, sure: bool) -> None:
    typed = form.cleaned_data
    lineups.override(form.actor, form.match, form.side, form.spot, typed["average"], typed["handicap"], why)


def reorder(form: teams.OrderForm, why: str, sure: bool) -> None:
    keep = form.cleaned_data.get("keep", False)
    order.reorder(form.actor, form.match, form.side, form.order, keep, why, first_game=form.first_game, sure=sure)


def pacer(form: teams.PacerForm, why: str, sure: bool) -> None:
    lineups.set_pacer(form.actor, form.match, form.side, form.cleaned_data["pacer"], form.cleaned_data["first"], why)


def pair_up(form: teams.PairUpForm, why: str, sure: bool) -> None:
    order.pair_up(form.actor, form.match, form.cleaned_data["first"], why, sure=sure)


def move(form: matches.MoveMatchForm, why: str, sure: bool) -> None:
    match_day.move_match(form.actor, form.match, form.cleaned_data["lane"], why, sure=sure)


def bowl_now(form: matches.BowlNowForm, why: str, sure: bool) -> None:
    side, place = form.cleaned_data["who"]
    match_day.bowl_now(form.actor, form.match, form.cleaned_data["lane"], side, place, sure=sure)


def postpone(form: matches.PostponeForm, why: str, sure: bool) -> None:
    typed = form.cleaned_data
    match_day.postpone(form.actor, form.match, typed["postponed"], typed["date"], why, sure=sure)


def when_bowled(form: dating.WhenForm, why: str, sure: bool) -> None:
    typed = form.cleaned_data
    match_day.say_when_bowled(form.actor, form.match, typed["date"], warned=typed["sure"] or typed["warned"])


def forfeit(form: matches.ForfeitForm, why: str, sure: bool) -> None:
    match_day.declare_forfeit(form.actor, form.match, form.cleaned_data["against"], why)


def make_final(form: matches.FinalForm, why: str, sure: bool) -> None:
    closing.make_final(form.actor, form.match)


def reopen(form: matches.ReopenForm, why: str, sure: bool) -> None:
    closing.reopen(form.actor, form.match, why)


def choose_late_balls(form: late_balls.LateBallsForm, why: str, sure: bool) -> None:
    settle_late_balls(form.actor, form.match, form.chosen("entered"), form.chosen("sheet"), why)


def people(form: open_play.PeopleForm, why: str, sure: bool) -> None:
    walk_ins.change_people(form.actor, form.match, form.renamed, form.removed, form.cleaned_data["added"])


def play_again(form: open_play.AgainForm, why: str, sure: bool) -> None:
    walk_ins.play_again(form.actor, form.match, form.cleaned_data["after"], sure)


def finish(form: open_play.FinishForm, why: str, sure: bool) -> None:
    walk_ins.finish_open_play(form.actor, form.match, sure)
