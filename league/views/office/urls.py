from django.urls import path

from league.views.office import leagues

urlpatterns = [path("admin/leagues/<slug:slug>/", leagues.overview, name="office-league")]
