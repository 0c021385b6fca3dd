from django.urls import path

from league.views.money import bookkeeping, envelopes, statements

_MONEY = "admin/leagues/<slug:slug>/money/"

urlpatterns = [
    path("desk/<slug:slug>/<int:week>/payments/", envelopes.grid, name="desk-payments"),
    path(_MONEY, statements.league_statement, name="money"),
    path(f"{_MONEY}arrears/", statements.arrears, name="money-arrears"),
    path(f"{_MONEY}payouts/", statements.payout_sheet, name="money-payouts"),
    path(f"{_MONEY}charges/", statements.charges, name="money-charges"),
    path(f"{_MONEY}charges/add/", bookkeeping.add_charge, name="money-charge"),
    path(f"{_MONEY}charges/remove/", bookkeeping.remove_charge, name="money-remove-charge"),
    path(f"{_MONEY}cashbook/", statements.cashbook, name="money-cashbook"),
    path(f"{_MONEY}cashbook/line/", bookkeeping.cash_line, name="money-cash"),
    path(f"{_MONEY}carry-in/", bookkeeping.carry_in, name="money-carry-in"),
    path(f"{_MONEY}season/", statements.season_account, name="money-season"),
    path(f"{_MONEY}accounts/<slug:key>/", statements.account_statement, name="money-account"),
    path(f"{_MONEY}payments/<int:payment_id>/remove/", statements.remove, name="money-remove"),
    path(f"{_MONEY}<slug:name>.csv", statements.report, name="money-report"),
]
