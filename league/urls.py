from django.contrib import admin
from django.contrib.auth.views import LoginView
from django.urls import include, path

from league.views import accounts
from league.views.health import healthz

handler500 = "league.views.middleware.server_error"

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("accounts/login/", LoginView.as_view(), name="login"),
    path("accounts/logout/", accounts.SignOut.as_view(), name="logout"),
    path("accounts/first/<str:token>/", accounts.first_account, name="first-account"),
    path("accounts/demo/<str:token>/", accounts.demo_sign_in, name="demo-sign-in"),
    path("", include("league.views.desk.urls")),
    path("", include("league.views.public.urls")),
    path("", include("league.views.money.urls")),
    path("", include("league.views.history")),
    path("", include("league.views.office.urls")),
    path("", include("league.views.files.urls")),
    path("", include("league.views.files.move_in")),
    path("", include("league.views.centre")),
    path("admin/", admin.site.urls),
]
