from django.urls import include, path
from django.views.generic import RedirectView

from league.views.house import association, entering, house, local_awards

_house = [
    path("", RedirectView.as_view(pattern_name="office-index"), name="house"),
    path("leagues/", house.leagues, name="house-leagues"),
    path("lanes/", house.lanes, name="house-lanes"),
    path("averages/", house.averages, name="house-averages"),
    path("averages.csv", house.averages_csv, name="house-averages-csv"),
    path("not-back/", house.lapsed, name="house-lapsed"),
    path("awards/", local_awards.awards, name="house-awards"),
    path("awards/add/", local_awards.award, name="house-add-award"),
    path("awards/<int:pk>/", local_awards.award, name="house-award"),
    path("awards/<int:pk>/remove/", local_awards.remove, name="house-remove-award"),
    path("awards/history/<int:change_id>/undo/", local_awards.undo, name="house-undo-award"),
]

_league = [
    path("entering-averages/", entering.entering_averages, name="entering-averages"),
    path("certification/", association.certification, name="certification"),
    path("certification/remove/", association.uncertify, name="remove-certification"),
    path("cards/", association.cards, name="cards"),
    path("cards/worksheet/", association.worksheet, name="dues-worksheet"),
    path("awards/", association.awards, name="league-awards"),
    path("awards/association/", association.awards_for_association, name="awards-for-association"),
    path("awards/banquet/", association.awards_for_banquet, name="awards-for-banquet"),
]

urlpatterns = [
    path("desk/<slug:slug>/known-people/", entering.known_people, name="known-people"),
    path("admin/house/", include(_house)),
    path("admin/leagues/<slug:slug>/", include(_league)),
]
